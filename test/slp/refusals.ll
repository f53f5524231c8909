; Where vectors would be wrong, or slower, or are not wanted.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes=sandbox-slp -sandbox-check -mtriple=x86_64 -mcpu=x86-64-v3 -S %s | FileCheck %s

declare void @may_exit() memory(none)
declare void @fill(ptr)

; The same code as most cases below, with nothing in its way.
; CHECK-LABEL: @control(
; CHECK: load <4 x i32>
define void @control(ptr noalias %o, ptr noalias %a) {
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
  ret void
}

; CHECK-LABEL: @no_implicit_float(
; CHECK-NOT: x i32>
define void @no_implicit_float(ptr noalias %o, ptr noalias %a) noimplicitfloat {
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
  ret void
}

; CHECK-LABEL: @not_optimized(
; CHECK-NOT: x i32>
define void @not_optimized(ptr noalias %o, ptr noalias %a) noinline optnone {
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
  ret void
}

; CHECK-LABEL: @volatile(
; CHECK-NOT: x i32>
define void @volatile(ptr noalias %o, ptr noalias %a) {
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
  store volatile i32 %y0, ptr %y0o
  %y1o = getelementptr i32, ptr %o, i64 1
  store volatile i32 %y1, ptr %y1o
  %y2o = getelementptr i32, ptr %o, i64 2
  store volatile i32 %y2, ptr %y2o
  %y3o = getelementptr i32, ptr %o, i64 3
  store volatile i32 %y3, ptr %y3o
  ret void
}

; CHECK-LABEL: @call_between_loads(
; CHECK-NOT: load <
define void @call_between_loads(ptr noalias %o, ptr noalias %a) {
  %x0p = getelementptr i32, ptr %a, i64 0
  %x0 = load i32, ptr %x0p
  %y0 = add i32 %x0, 5
  call void @may_exit()
  %x1p = getelementptr i32, ptr %a, i64 1
  %x1 = load i32, ptr %x1p
  %y1 = add i32 %x1, 5
  call void @may_exit()
  %x2p = getelementptr i32, ptr %a, i64 2
  %x2 = load i32, ptr %x2p
  %y2 = add i32 %x2, 5
  call void @may_exit()
  %x3p = getelementptr i32, ptr %a, i64 3
  %x3 = load i32, ptr %x3p
  %y3 = add i32 %x3, 5
  call void @may_exit()
  %y0o = getelementptr i32, ptr %o, i64 0
  store i32 %y0, ptr %y0o
  %y1o = getelementptr i32, ptr %o, i64 1
  store i32 %y1, ptr %y1o
  %y2o = getelementptr i32, ptr %o, i64 2
  store i32 %y2, ptr %y2o
  %y3o = getelementptr i32, ptr %o, i64 3
  store i32 %y3, ptr %y3o
  ret void
}

; Each lane reads what the one before it wrote.
; CHECK-LABEL: @serial(
; CHECK-NOT: x i32>
define void @serial(ptr noalias %o, ptr noalias %a) {
  %x0p = getelementptr i32, ptr %o, i64 -1
  %x0 = load i32, ptr %x0p
  %y0 = add i32 %x0, 5
  %y0o = getelementptr i32, ptr %o, i64 0
  store i32 %y0, ptr %y0o
  %x1p = getelementptr i32, ptr %o, i64 0
  %x1 = load i32, ptr %x1p
  %y1 = add i32 %x1, 5
  %y1o = getelementptr i32, ptr %o, i64 1
  store i32 %y1, ptr %y1o
  %x2p = getelementptr i32, ptr %o, i64 1
  %x2 = load i32, ptr %x2p
  %y2 = add i32 %x2, 5
  %y2o = getelementptr i32, ptr %o, i64 2
  store i32 %y2, ptr %y2o
  %x3p = getelementptr i32, ptr %o, i64 2
  %x3 = load i32, ptr %x3p
  %y3 = add i32 %x3, 5
  %y3o = getelementptr i32, ptr %o, i64 3
  store i32 %y3, ptr %y3o
  ret void
}

; CHECK-LABEL: @booleans(
; CHECK-NOT: store <
define void @booleans(ptr noalias %o, ptr noalias %a) {
  %p0 = getelementptr i1, ptr %o, i64 0
  store i1 true, ptr %p0
  %p1 = getelementptr i1, ptr %o, i64 1
  store i1 true, ptr %p1
  %p2 = getelementptr i1, ptr %o, i64 2
  store i1 true, ptr %p2
  %p3 = getelementptr i1, ptr %o, i64 3
  store i1 true, ptr %p3
  %p4 = getelementptr i1, ptr %o, i64 4
  store i1 true, ptr %p4
  %p5 = getelementptr i1, ptr %o, i64 5
  store i1 true, ptr %p5
  %p6 = getelementptr i1, ptr %o, i64 6
  store i1 true, ptr %p6
  %p7 = getelementptr i1, ptr %o, i64 7
  store i1 true, ptr %p7
  ret void
}

; Nothing is read after the last element, at offset 24.
; CHECK-LABEL: @every_other(
; CHECK-NOT: load <8
; CHECK: getelementptr i8, ptr %x0p, i64 12
; CHECK-NEXT: load <4 x i32>
define void @every_other(ptr noalias %o, ptr noalias %a) {
  %x0p = getelementptr i32, ptr %a, i64 0
  %x0 = load i32, ptr %x0p
  %y0 = add i32 %x0, 5
  %x1p = getelementptr i32, ptr %a, i64 2
  %x1 = load i32, ptr %x1p
  %y1 = add i32 %x1, 5
  %x2p = getelementptr i32, ptr %a, i64 4
  %x2 = load i32, ptr %x2p
  %y2 = add i32 %x2, 5
  %x3p = getelementptr i32, ptr %a, i64 6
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
  ret void
}

; A sanitizer would report the elements in between.
; CHECK-LABEL: @sanitized(
; CHECK-NOT: load <
define void @sanitized(ptr noalias %o, ptr noalias %a) sanitize_address {
  %x0p = getelementptr i32, ptr %a, i64 0
  %x0 = load i32, ptr %x0p
  %y0 = add i32 %x0, 5
  %x1p = getelementptr i32, ptr %a, i64 2
  %x1 = load i32, ptr %x1p
  %y1 = add i32 %x1, 5
  %x2p = getelementptr i32, ptr %a, i64 4
  %x2 = load i32, ptr %x2p
  %y2 = add i32 %x2, 5
  %x3p = getelementptr i32, ptr %a, i64 6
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
  ret void
}

; A wide load would wait for the narrow stores of the callee.
; CHECK-LABEL: @just_written(
; CHECK-NOT: load <
define void @just_written(ptr noalias %o) {
  %a = alloca [4 x i32]
  call void @fill(ptr %a)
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
  ret void
}

; The vector multiply would lengthen the chain that the loop carries.
; CHECK-LABEL: @latency(
; CHECK-NOT: phi <
define void @latency(ptr %o, i1 %more) {
entry:
  br label %loop
loop:
  %h0 = phi i32 [ 0, %entry ], [ %n0, %loop ]
  %h1 = phi i32 [ 1, %entry ], [ %n1, %loop ]
  %h2 = phi i32 [ 2, %entry ], [ %n2, %loop ]
  %h3 = phi i32 [ 3, %entry ], [ %n3, %loop ]
  %t0 = xor i32 %h0, 9
  %n0 = mul i32 %t0, 16777619
  %t1 = xor i32 %h1, 10
  %n1 = mul i32 %t1, 16777619
  %t2 = xor i32 %h2, 11
  %n2 = mul i32 %t2, 16777619
  %t3 = xor i32 %h3, 12
  %n3 = mul i32 %t3, 16777619
  br i1 %more, label %loop, label %exit
exit:
  store volatile i32 %n0, ptr %o
  store volatile i32 %n1, ptr %o
  store volatile i32 %n2, ptr %o
  store volatile i32 %n3, ptr %o
  ret void
}

; Each wide load would straddle the last wide store.
; CHECK-LABEL: @sliding(
; CHECK-NOT: load <
define void @sliding(ptr %o, i1 %more) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %o, %entry ], [ %next, %loop ]
  %p0 = getelementptr i32, ptr %at, i64 0
  %x0 = load i32, ptr %p0
  %y0 = add i32 %x0, 5
  store i32 %y0, ptr %p0
  %p1 = getelementptr i32, ptr %at, i64 1
  %x1 = load i32, ptr %p1
  %y1 = add i32 %x1, 5
  store i32 %y1, ptr %p1
  %p2 = getelementptr i32, ptr %at, i64 2
  %x2 = load i32, ptr %p2
  %y2 = add i32 %x2, 5
  store i32 %y2, ptr %p2
  %p3 = getelementptr i32, ptr %at, i64 3
  %x3 = load i32, ptr %p3
  %y3 = add i32 %x3, 5
  store i32 %y3, ptr %p3
  %next = getelementptr i32, ptr %at, i64 1
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @sliding_past_a_branch(
; CHECK-NOT: load <
define void @sliding_past_a_branch(ptr %o, i1 %more, i1 %rare) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %o, %entry ], [ %next, %latch ]
  %p0 = getelementptr i32, ptr %at, i64 0
  %x0 = load i32, ptr %p0
  %y0 = add i32 %x0, 5
  store i32 %y0, ptr %p0
  %p1 = getelementptr i32, ptr %at, i64 1
  %x1 = load i32, ptr %p1
  %y1 = add i32 %x1, 5
  store i32 %y1, ptr %p1
  %p2 = getelementptr i32, ptr %at, i64 2
  %x2 = load i32, ptr %p2
  %y2 = add i32 %x2, 5
  store i32 %y2, ptr %p2
  %p3 = getelementptr i32, ptr %at, i64 3
  %x3 = load i32, ptr %p3
  %y3 = add i32 %x3, 5
  store i32 %y3, ptr %p3
  br i1 %rare, label %side, label %latch
side:
  call void @may_exit()
  br label %latch
latch:
  %next = getelementptr i32, ptr %at, i64 1
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @stepping(
; CHECK: load <4 x i32>
define void @stepping(ptr %o, i1 %more) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %o, %entry ], [ %next, %loop ]
  %p0 = getelementptr i32, ptr %at, i64 0
  %x0 = load i32, ptr %p0
  %y0 = add i32 %x0, 5
  store i32 %y0, ptr %p0
  %p1 = getelementptr i32, ptr %at, i64 1
  %x1 = load i32, ptr %p1
  %y1 = add i32 %x1, 5
  store i32 %y1, ptr %p1
  %p2 = getelementptr i32, ptr %at, i64 2
  %x2 = load i32, ptr %p2
  %y2 = add i32 %x2, 5
  store i32 %y2, ptr %p2
  %p3 = getelementptr i32, ptr %at, i64 3
  %x3 = load i32, ptr %p3
  %y3 = add i32 %x3, 5
  store i32 %y3, ptr %p3
  %next = getelementptr i32, ptr %at, i64 4
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
