; A value that is poison must not spread to uses that did not depend on it.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-lsr -sandbox-check %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-lsr<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @take(ptr) nounwind willreturn
declare void @may_exit()

; The exit test moves to a pointer that is never read.
; CHECK-LABEL: @start(
; CHECK-NEXT: entry:
; CHECK-NEXT: %a.fr = freeze ptr %a
; CHECK-NOT: %a{{[^.]}}
; CHECK: %done = icmp eq ptr
define void @start(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr [ %a, %entry ], [ %p.next, %loop ]
  call void @take(ptr %p)
  %p.next = getelementptr i8, ptr %p, i64 12
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @noundef_start(
; CHECK-NOT: freeze
; CHECK: %done = icmp eq ptr
define void @noundef_start(ptr noundef %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr [ %a, %entry ], [ %p.next, %loop ]
  call void @take(ptr %p)
  %p.next = getelementptr i8, ptr %p, i64 12
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The step did not matter to the first test, but now comes before it.
; CHECK-LABEL: @step(
; CHECK: %step.fr = freeze i64 %step
; CHECK: %lsr.iv.next = add i64 %lsr.iv, %step.fr
; CHECK-NEXT: %done = icmp eq i64 %lsr.iv.next, 0
define void @step(i64 %n, i64 %step) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %done = icmp eq i64 %i, %n
  br i1 %done, label %exit, label %latch
latch:
  %next = add i64 %i, %step
  br label %loop
exit:
  ret void
}

; The store comes to depend on %n, and the call may end the program before the
; branch on %n is reached.
; CHECK-LABEL: @bound(
; CHECK-NEXT: entry:
; CHECK-NEXT: %n.fr = freeze i64 %n
; CHECK-NOT: %n{{[^.]}}
; CHECK: %done = icmp eq i64 %lsr.iv.next, 0
define void @bound(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 7, ptr %p
  call void @may_exit()
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Without the call, a poison %n makes the program undefined in any case.
; CHECK-LABEL: @certain_branch(
; CHECK-NOT: freeze
; CHECK: %done = icmp eq i64 %lsr.iv.next, 0
define void @certain_branch(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A freeze is priced as its operand, which in unreachable code may be itself.
; CHECK-LABEL: @endless_freeze(
; CHECK: %lsr.iv = phi
define void @endless_freeze(ptr %a, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br label %latch
dead:
  %self = freeze i64 %self
  br label %latch
latch:
  %x = phi i64 [ 7, %loop ], [ %self, %dead ]
  %p = getelementptr i64, ptr %a, i64 %i
  store i64 %x, ptr %p
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
