; %i steps over 100, and the loop goes on until its inner loop never ends. So
; %small does wrap, though ScalarEvolution counts nine trips.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-widen-iv %s | FileCheck %s
; RUN: sed 's/%i, 12/%i, 4/' %s | sandbox-opt -S -passes=sandbox-widen-iv | FileCheck %s --check-prefix=LANDS

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare i1 @decides(i64) nounwind willreturn

; CHECK: add i8 %small, 1
; LANDS: add {{.*}}i64 %small.wide, 1
define void @f() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %small = phi i8 [ 0, %entry ], [ %small.next, %latch ]
  %x = zext i8 %small to i64
  %done = icmp eq i64 %i, 100
  br i1 %done, label %exit, label %inner
inner:
  %spin = call i1 @decides(i64 %x)
  br i1 %spin, label %inner, label %latch
latch:
  %next = add nuw i64 %i, 12
  %small.next = add i8 %small, 1
  br label %loop
exit:
  ret void
}
