; A sum that leaves its loop only for a PHI that nothing reads.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes='sandbox-slp<no-unroll>' -sandbox-check -mtriple=x86_64 -S %s | FileCheck %s

; CHECK-LABEL: @unused(
; CHECK: ret void
define void @unused(ptr %in, i32 %k, i1 %again) {
entry:
  %start = mul i32 %k, %k
  br label %loop
loop:
  %sum = phi i32 [ %start, %entry ], [ %s3, %loop ]
  %x0 = load i32, ptr %in
  %s0 = add i32 %sum, %x0
  %p1 = getelementptr i32, ptr %in, i64 1
  %x1 = load i32, ptr %p1
  %s1 = add i32 %s0, %x1
  %p2 = getelementptr i32, ptr %in, i64 2
  %x2 = load i32, ptr %p2
  %s2 = add i32 %s1, %x2
  %p3 = getelementptr i32, ptr %in, i64 3
  %x3 = load i32, ptr %p3
  %s3 = add i32 %s2, %x3
  br i1 %again, label %loop, label %exit
exit:
  %result = phi i32 [ %s3, %loop ]
  ret void
}
