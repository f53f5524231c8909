; A vector promises only what all of its lanes did.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes=sandbox-slp -sandbox-check -mtriple=x86_64 -mcpu=x86-64-v3 -S %s | FileCheck %s

; CHECK-LABEL: @flags(
; CHECK: load <4 x i32>, ptr %x0p, align 4, !tbaa
; CHECK: add nsw <4 x i32>
; CHECK: store <4 x i32> %{{.*}}, align 4{{$}}
define void @flags(ptr noalias %o, ptr noalias %a) {
  %x0p = getelementptr i32, ptr %a, i64 0
  %x0 = load i32, ptr %x0p, align 4, !tbaa !0
  %y0 = add nuw nsw i32 %x0, 5
  %x1p = getelementptr i32, ptr %a, i64 1
  %x1 = load i32, ptr %x1p, align 4, !tbaa !0
  %y1 = add nuw nsw i32 %x1, 5
  %x2p = getelementptr i32, ptr %a, i64 2
  %x2 = load i32, ptr %x2p, align 4, !tbaa !0
  %y2 = add nsw i32 %x2, 5
  %x3p = getelementptr i32, ptr %a, i64 3
  %x3 = load i32, ptr %x3p, align 16, !tbaa !0
  %y3 = add nuw nsw i32 %x3, 5
  %y0o = getelementptr i32, ptr %o, i64 0
  store i32 %y0, ptr %y0o
  %y1o = getelementptr i32, ptr %o, i64 1
  store i32 %y1, ptr %y1o, !tbaa !0
  %y2o = getelementptr i32, ptr %o, i64 2
  store i32 %y2, ptr %y2o, !tbaa !0
  %y3o = getelementptr i32, ptr %o, i64 3
  store i32 %y3, ptr %y3o, !tbaa !0
  ret void
}

; The idle lane of a division repeats a real one, and is not stored.
; CHECK-LABEL: @three_divisions(
; CHECK: udiv <4 x i32> %{{.*}}, {{splat \(i32 7\)|<i32 7, i32 7, i32 7, i32 7>}}
; CHECK: store <3 x i32>
define void @three_divisions(ptr noalias %o, ptr noalias %a) {
  %x0p = getelementptr i32, ptr %a, i64 0
  %x0 = load i32, ptr %x0p
  %q0 = udiv i32 %x0, 7
  %r0 = xor i32 %q0, 5
  %s0 = add i32 %r0, 9
  %t0 = shl i32 %s0, 2
  %u0 = or i32 %t0, 1
  %v0 = xor i32 %u0, 6
  %y0 = add i32 %v0, 3
  %x1p = getelementptr i32, ptr %a, i64 1
  %x1 = load i32, ptr %x1p
  %q1 = udiv i32 %x1, 7
  %r1 = xor i32 %q1, 5
  %s1 = add i32 %r1, 9
  %t1 = shl i32 %s1, 2
  %u1 = or i32 %t1, 1
  %v1 = xor i32 %u1, 6
  %y1 = add i32 %v1, 3
  %x2p = getelementptr i32, ptr %a, i64 2
  %x2 = load i32, ptr %x2p
  %q2 = udiv i32 %x2, 7
  %r2 = xor i32 %q2, 5
  %s2 = add i32 %r2, 9
  %t2 = shl i32 %s2, 2
  %u2 = or i32 %t2, 1
  %v2 = xor i32 %u2, 6
  %y2 = add i32 %v2, 3
  %y0o = getelementptr i32, ptr %o, i64 0
  store i32 %y0, ptr %y0o
  %y1o = getelementptr i32, ptr %o, i64 1
  store i32 %y1, ptr %y1o
  %y2o = getelementptr i32, ptr %o, i64 2
  store i32 %y2, ptr %y2o
  ret void
}

; CHECK-LABEL: @regrouped(
; CHECK-NOT: add nsw
; CHECK-COUNT-2: add <4 x i32>
define void @regrouped(ptr noalias %o, ptr noalias %a, i32 %k) {
  %x0p = getelementptr i32, ptr %a, i64 0
  %x0 = load i32, ptr %x0p
  %y0p = getelementptr i32, ptr %a, i64 16
  %y0 = load i32, ptr %y0p
  %m0 = mul i32 %y0, 3
  %s0 = add nsw i32 %m0, %k
  %t0 = add nsw i32 %s0, %x0
  %t0o = getelementptr i32, ptr %o, i64 0
  store i32 %t0, ptr %t0o
  %x1p = getelementptr i32, ptr %a, i64 1
  %x1 = load i32, ptr %x1p
  %y1p = getelementptr i32, ptr %a, i64 17
  %y1 = load i32, ptr %y1p
  %m1 = mul i32 %y1, 3
  %s1 = add nsw i32 %x1, %k
  %t1 = add nsw i32 %s1, %m1
  %t1o = getelementptr i32, ptr %o, i64 1
  store i32 %t1, ptr %t1o
  %x2p = getelementptr i32, ptr %a, i64 2
  %x2 = load i32, ptr %x2p
  %y2p = getelementptr i32, ptr %a, i64 18
  %y2 = load i32, ptr %y2p
  %m2 = mul i32 %y2, 3
  %s2 = add nsw i32 %m2, %k
  %t2 = add nsw i32 %s2, %x2
  %t2o = getelementptr i32, ptr %o, i64 2
  store i32 %t2, ptr %t2o
  %x3p = getelementptr i32, ptr %a, i64 3
  %x3 = load i32, ptr %x3p
  %y3p = getelementptr i32, ptr %a, i64 19
  %y3 = load i32, ptr %y3p
  %m3 = mul i32 %y3, 3
  %s3 = add nsw i32 %x3, %k
  %t3 = add nsw i32 %s3, %m3
  %t3o = getelementptr i32, ptr %o, i64 3
  store i32 %t3, ptr %t3o
  ret void
}

; CHECK-LABEL: @all_tests(
; CHECK: freeze <4 x i1>
; CHECK: @llvm.vector.reduce.and
define i1 @all_tests(ptr %a) {
  %x0p = getelementptr i32, ptr %a, i64 0
  %x0 = load i32, ptr %x0p
  %s0 = shl i32 1, %x0
  %c0 = icmp ult i32 %s0, 9
  %x1p = getelementptr i32, ptr %a, i64 1
  %x1 = load i32, ptr %x1p
  %s1 = shl i32 1, %x1
  %c1 = icmp ult i32 %s1, 9
  %r1 = select i1 %c0, i1 %c1, i1 false
  %x2p = getelementptr i32, ptr %a, i64 2
  %x2 = load i32, ptr %x2p
  %s2 = shl i32 1, %x2
  %c2 = icmp ult i32 %s2, 9
  %r2 = select i1 %r1, i1 %c2, i1 false
  %x3p = getelementptr i32, ptr %a, i64 3
  %x3 = load i32, ptr %x3p
  %s3 = shl i32 1, %x3
  %c3 = icmp ult i32 %s3, 9
  %r3 = select i1 %r2, i1 %c3, i1 false
  ret i1 %r3
}

; CHECK-LABEL: @loose_sum(
; CHECK: call reassoc nsz float @llvm.vector.reduce.fadd.v8f32
define float @loose_sum(ptr %a) {
  %x0p = getelementptr float, ptr %a, i64 0
  %x0 = load float, ptr %x0p
  %x1p = getelementptr float, ptr %a, i64 1
  %x1 = load float, ptr %x1p
  %r1 = fadd reassoc nsz nnan float %x0, %x1
  %x2p = getelementptr float, ptr %a, i64 2
  %x2 = load float, ptr %x2p
  %r2 = fadd reassoc nsz nnan float %r1, %x2
  %x3p = getelementptr float, ptr %a, i64 3
  %x3 = load float, ptr %x3p
  %r3 = fadd reassoc nsz nnan float %r2, %x3
  %x4p = getelementptr float, ptr %a, i64 4
  %x4 = load float, ptr %x4p
  %r4 = fadd reassoc nsz float %r3, %x4
  %x5p = getelementptr float, ptr %a, i64 5
  %x5 = load float, ptr %x5p
  %r5 = fadd reassoc nsz nnan float %r4, %x5
  %x6p = getelementptr float, ptr %a, i64 6
  %x6 = load float, ptr %x6p
  %r6 = fadd reassoc nsz nnan float %r5, %x6
  %x7p = getelementptr float, ptr %a, i64 7
  %x7 = load float, ptr %x7p
  %r7 = fadd reassoc nsz nnan float %r6, %x7
  ret float %r7
}

; CHECK-LABEL: @external_use(
; CHECK: %[[SUM:.*]] = add <4 x i32>
; CHECK: %[[LANE:.*]] = extractelement <4 x i32> %[[SUM]], i64 2
; CHECK: ret i32 %[[LANE]]
define i32 @external_use(ptr noalias %o, ptr noalias %a) {
  %x0p = getelementptr i32, ptr %a, i64 0
  %x0 = load i32, ptr %x0p
  %y0 = add i32 %x0, 5
  %x1p = getelementptr i32, ptr %a, i64 1
  %x1 = load i32, ptr %x1p
  %y1 = add i32 %x1, 5
  %x2p = getelementptr i32, ptr %a, i64 2
  %x2 = load i32, ptr %x2p
  %y2 = add i32 %x2, 5
  %x3p = getelementptr i32, ptr %a, i64 3
  %x3 = load i32, ptr %x3p
  %y3 = add i32 %x3, 5
  %y0o = getelementptr i32, ptr %o, i64 0
  store i32 %y0, ptr %y0o
  %y1o = getelementptr i32, ptr %o, i64 1
  store i32 %y1, ptr %y1o
  %y2o = getelementptr i32, ptr %o, i64 2
  store i32 %y2, ptr %y2o
  %y3o = getelementptr i32, ptr %o, i64 3
  store i32 %y3, ptr %y3o
  ret i32 %y2
}

; Lanes that are not inserted keep their old values.
; CHECK-LABEL: @inserted(
; CHECK: fdiv <4 x float>
; CHECK: shufflevector <4 x float> %{{.*}}, <4 x float> %v0, <4 x i32> <i32 0, i32 1, i32 2, i32 7>
define <4 x float> @inserted(ptr %a, <4 x float> %v0) {
  %x0p = getelementptr float, ptr %a, i64 0
  %x0 = load float, ptr %x0p
  %y0 = fdiv float 1.0, %x0
  %v1 = insertelement <4 x float> %v0, float %y0, i64 0
  %x1p = getelementptr float, ptr %a, i64 1
  %x1 = load float, ptr %x1p
  %y1 = fdiv float 1.0, %x1
  %v2 = insertelement <4 x float> %v1, float %y1, i64 1
  %x2p = getelementptr float, ptr %a, i64 2
  %x2 = load float, ptr %x2p
  %y2 = fdiv float 1.0, %x2
  %v3 = insertelement <4 x float> %v2, float %y2, i64 2
  ret <4 x float> %v3
}

; CHECK-LABEL: @aggregate(
; CHECK: fdiv <2 x double>
define [2 x double] @aggregate(ptr %a) {
  %x0p = getelementptr double, ptr %a, i64 0
  %x0 = load double, ptr %x0p
  %y0 = fdiv double 1.0, %x0
  %v1 = insertvalue [2 x double] poison, double %y0, 0
  %x1p = getelementptr double, ptr %a, i64 1
  %x1 = load double, ptr %x1p
  %y1 = fdiv double 1.0, %x1
  %v2 = insertvalue [2 x double] %v1, double %y1, 1
  ret [2 x double] %v2
}

; CHECK-LABEL: @short_vectors(
; CHECK: fmul <4 x float>
; CHECK: store <4 x float>
define void @short_vectors(ptr noalias %o, ptr noalias %a) {
  %x0p = getelementptr <2 x float>, ptr %a, i64 0
  %x0 = load <2 x float>, ptr %x0p
  %y0 = fmul <2 x float> %x0, %x0
  %y0o = getelementptr <2 x float>, ptr %o, i64 0
  store <2 x float> %y0, ptr %y0o
  %x1p = getelementptr <2 x float>, ptr %a, i64 1
  %x1 = load <2 x float>, ptr %x1p
  %y1 = fmul <2 x float> %x1, %x1
  %y1o = getelementptr <2 x float>, ptr %o, i64 1
  store <2 x float> %y1, ptr %y1o
  ret void
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"root"}
