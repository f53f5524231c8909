; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-lsr -sandbox-check %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-lsr<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @work()
declare void @use(i32)

; A counter that serves only the exit test counts down.
; CHECK-LABEL: @count_down(
; CHECK: [[LEFT:%.*]] = phi i32 {{.*}}[ %n, %entry ]
; CHECK: [[NEXT:%.*]] = add i32 [[LEFT]], -1
; CHECK: %done = icmp eq i32 [[NEXT]], 0
define void @count_down(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @work()
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; An ordered compare with a known count becomes a count too.
; CHECK-LABEL: @ordered(
; CHECK: [[IV:%.*]] = phi i64 {{.*}}[ -408, %entry ]
; CHECK: [[NEXT:%.*]] = add i64 [[IV]], 12
; CHECK-NEXT: %done = icmp eq i64 [[NEXT]], 0
define void @ordered(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %next = add nuw nsw i64 %i, 3
  %done = icmp uge i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Every iteration stores, so twelve times the count cannot wrap.
; CHECK-LABEL: @scaled_by_access(
; CHECK: mul i64 %n, 12
; CHECK: loop:
; CHECK-NEXT: [[IV:%.*]] = phi i64
; CHECK-NOT: = phi
; CHECK: [[NEXT:%.*]] = add i64 [[IV]], 12
; CHECK-NEXT: %done = icmp eq i64 [[NEXT]], 0
define void @scaled_by_access(ptr %a, i64 %n) !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds [3 x i32], ptr %a, i64 %i
  store i32 7, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !prof !1
exit:
  ret void
}

; Here the loop may end early, and twelve times %n may wrap.
; CHECK-LABEL: @not_scaled_with_two_exits(
; CHECK-NOT: mul
; CHECK: [[LEFT:%.*]] = phi i64 {{.*}}[ %n, %entry ]
; CHECK: [[NEXT:%.*]] = add i64 [[LEFT]], -1
; CHECK: %done = icmp eq i64 [[NEXT]], 0
define void @not_scaled_with_two_exits(ptr %a, i64 %n) !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr inbounds [3 x i32], ptr %a, i64 %i
  %x = load i32, ptr %p
  %found = icmp eq i32 %x, 0
  br i1 %found, label %exit, label %latch, !prof !1
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !prof !1
exit:
  ret void
}

; Nor does a store say anything if a call may leave the loop.
; CHECK-LABEL: @not_scaled_with_call(
; CHECK-NOT: mul
; CHECK: [[LEFT:%.*]] = phi i64 {{.*}}[ %n, %entry ]
; CHECK: [[NEXT:%.*]] = add i64 [[LEFT]], -1
; CHECK: %done = icmp eq i64 [[NEXT]], 0
define void @not_scaled_with_call(ptr %a, i64 %n) !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds [3 x i32], ptr %a, i64 %i
  store i32 7, ptr %p
  call void @work()
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !prof !1
exit:
  ret void
}

; A narrow count cannot wrap in a wide counter.
; CHECK-LABEL: @scaled_by_type(
; CHECK: [[COUNT:%.*]] = add i32 %n.fr, -1
; CHECK-NEXT: [[WIDE:%.*]] = zext i32 [[COUNT]] to i64
; CHECK-NEXT: mul i64 [[WIDE]], 12
; CHECK: loop:
; CHECK-NEXT: [[IV:%.*]] = phi i64
; CHECK-NOT: = phi
; CHECK: [[NEXT:%.*]] = add i64 [[IV]], 12
; CHECK-NEXT: %done = icmp eq i64 [[NEXT]], 0
define void @scaled_by_type(ptr %a, i32 %n) !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr [ %a, %entry ], [ %p.next, %loop ]
  store i32 7, ptr %p
  call void @work()
  %p.next = getelementptr i8, ptr %p, i64 12
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop, !prof !1
exit:
  ret void
}

; A loop that runs to max(n, 1) runs while it is below n.
; CHECK-LABEL: @max(
; CHECK-NOT: smax
; CHECK: %done = icmp sge i32 %lsr.iv.next, %n
define void @max(i32 %n) {
entry:
  %max = call i32 @llvm.smax.i32(i32 %n, i32 1)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, %max
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; With another least count, the max decides something.
; CHECK-LABEL: @max_that_matters(
; CHECK: %done = icmp eq i32 %next, %max
define void @max_that_matters(i32 %n) {
entry:
  %max = call i32 @llvm.smax.i32(i32 %n, i32 5)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, %max
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A test of the old value would need a copy of it, so the new one is tested.
; CHECK-LABEL: @post_increment(
; CHECK: [[LIMIT:%.*]] = add i32 %n, 1
; CHECK: %done = icmp eq i32 %lsr.iv.next, [[LIMIT]]
define void @post_increment(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Set-up that pays in a long loop does not in a short one.
; CHECK-LABEL: @short_loop(
; CHECK: %done = icmp eq i64 %next, %n
define void @short_loop(ptr %a, ptr %b, i64 %m) {
entry:
  %odd = and i64 %m, 1
  %n = add nuw nsw i64 %odd, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare i32 @llvm.smax.i32(i32, i32)

; These loops are long enough to pay for a multiplication before them.
!0 = !{!"function_entry_count", i64 10}
!1 = !{!"branch_weights", i32 1, i32 999}
