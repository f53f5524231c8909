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

; The select tests the subscript and does not keep it, so the element at that
; subscript must be loaded anew in each iteration.
; CHECK-LABEL: @flag_as_subscript(
; CHECK-NOT: phi i32
; CHECK: ret float
define float @flag_as_subscript(ptr %a, ptr %b, i1 %yes, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %flag = phi i1 [ false, %entry ], [ %flag.next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %sum.next, %loop ]
  %old.index = zext i1 %flag to i64
  %new.index = zext i1 %yes to i64
  %po = getelementptr i32, ptr %a, i64 %old.index
  %pn = getelementptr i32, ptr %a, i64 %new.index
  %pb = getelementptr float, ptr %b, i64 %i
  %old = load i32, ptr %po
  %new = load i32, ptr %pn
  %x = load float, ptr %pb
  %positive = fcmp ogt float %x, 0.0
  %flag.next = select i1 %flag, i1 %yes, i1 %positive
  %both = add i32 %old, %new
  %real = sitofp i32 %both to float
  %q1 = fdiv float %real, %x
  %q2 = fdiv float %x, %q1
  %q3 = fdiv float %real, %q2
  %sum.next = fadd float %sum, %q3
  %i.next = add nuw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret float %sum.next
}
