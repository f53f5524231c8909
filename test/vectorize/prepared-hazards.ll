; The widener lets no poison into a result that the scalar code keeps it out of.
; REQUIRES: llvm-22
; RUN: sandbox-opt -passes=sandbox-vectorize -mcpu=x86-64-v3 -S %s | FileCheck %s

target triple = "x86_64-linux-gnu"

; The sum may wrap wherever the element is no new minimum.
; CHECK-LABEL: @late_guard(
; CHECK: [[SUM:%.+]] = freeze <
; CHECK: icmp sgt <{{.*}}> [[SUM]], splat (i32 5)
define i64 @late_guard(ptr %a, ptr %b, i32 %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %least = phi i32 [ 1000, %entry ], [ %least.next, %loop ]
  %at = phi i64 [ 0, %entry ], [ %at.next, %loop ]
  %pa = getelementptr i32, ptr %a, i64 %i
  %pb = getelementptr i32, ptr %b, i64 %i
  %key = load i32, ptr %pa
  %other = load i32, ptr %pb
  %sum = add nsw i32 %other, %x
  %guard = icmp sgt i32 %sum, 5
  %less = icmp slt i32 %key, %least
  %takes = select i1 %less, i1 %guard, i1 false
  %least.next = select i1 %takes, i32 %key, i32 %least
  %at.next = select i1 %takes, i64 %i, i64 %at
  %i.next = add nuw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %at.next
}

; No stored sum holds the last term, which may be poison.
; CHECK-LABEL: @exclusive_sum(
; CHECK: freeze <
; CHECK: store <
define void @exclusive_sum(ptr noalias %out, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %total.next, %loop ]
  %pa = getelementptr i32, ptr %a, i64 %i
  %po = getelementptr i32, ptr %out, i64 %i
  %term = load i32, ptr %pa
  store i32 %total, ptr %po
  %total.next = add i32 %total, %term
  %i.next = add nuw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
