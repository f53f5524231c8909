; A call may end the loop long before its counter wraps, so the counter's flags
; do not show that the trip count fits its type.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-lsr -sandbox-check %s | FileCheck %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @may_exit()
declare void @returns() nounwind willreturn
declare i1 @decides(i64) nounwind willreturn

; For n = -1, a count of (n + 3) / 4 would be zero.
; CHECK-LABEL: @any_bound(
; CHECK: %more = icmp ult i64 {{.*}}, %n
define void @any_bound(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  call void @may_exit()
  %next = add nuw i64 %i, 4
  br label %loop
exit:
  ret void
}

; CHECK-LABEL: @small_bound(
; CHECK: %more = icmp ne i64 {{.*}}, 0
define void @small_bound(i32 %small) {
entry:
  %n = zext i32 %small to i64
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  call void @may_exit()
  %next = add nuw i64 %i, 4
  br label %loop
exit:
  ret void
}

; CHECK-LABEL: @no_other_end(
; CHECK: %more = icmp ne i64 {{.*}}, 0
define void @no_other_end(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  call void @returns()
  %next = add nuw i64 %i, 4
  br label %loop
exit:
  ret void
}

; So may a cycle that never ends, even one that is no natural loop.
; CHECK-LABEL: @irreducible_cycle(
; CHECK: %more = icmp ult i64 {{.*}}, %n
define void @irreducible_cycle(i64 %n, i1 %side, i1 %spin) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  br i1 %side, label %left, label %right
left:
  call void @returns()
  br i1 %spin, label %right, label %latch
right:
  br i1 %spin, label %left, label %latch
latch:
  %next = add nuw i64 %i, 4
  br label %loop
exit:
  ret void
}

; The counter steps over 100 and some later trip never ends, so the test is no
; count of eight trips, and %small wraps.
; CHECK-LABEL: @missed_bound(
; CHECK: zext i8
; CHECK: add i64 {{.*}}, -12
; CHECK: %done = icmp eq i64 {{.*}}, 0
define void @missed_bound() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %small = phi i8 [ 0, %entry ], [ %small.next, %latch ]
  %trip = zext i8 %small to i64
  %done = icmp eq i64 %i, 100
  br i1 %done, label %exit, label %inner
inner:
  %spin = call i1 @decides(i64 %trip)
  br i1 %spin, label %inner, label %latch
latch:
  %next = add nuw i64 %i, 12
  %small.next = add i8 %small, 1
  br label %loop
exit:
  ret void
}
