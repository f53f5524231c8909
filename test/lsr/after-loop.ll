; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-lsr -sandbox-check %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-lsr<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; What only the exit needs is computed there, where the counter is zero.
; CHECK-LABEL: @in_exit_block(
; CHECK: [[BYTES:%.*]] = mul i64 %n, 24
; CHECK: loop:
; CHECK-NOT: mul
; CHECK: exit:
; CHECK-NEXT: [[LAST:%.*]] = add i64 [[BYTES]], -24
; CHECK-NEXT: ret i64 [[LAST]]
define i64 @in_exit_block(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %bytes = mul i64 %i, 24
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %last = phi i64 [ %bytes, %loop ]
  ret i64 %last
}

; The first exit comes before the increment, and the second after it.
; CHECK-LABEL: @two_exits(
; CHECK: [[BACK:%.*]] = sub i64 0, %s
; CHECK: [[P:%.*]] = phi ptr
; CHECK: [[NEXT:%.*]] = getelementptr i8, ptr [[P]], i64 %s
; CHECK: [[LAST:%.*]] = getelementptr i8, ptr [[NEXT]], i64 [[BACK]]
; CHECK: %where = phi ptr [ [[P]], %loop ], [ [[LAST]], %latch ]
define ptr @two_exits(ptr %a, i64 %n, i64 %s) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %row = mul i64 %i, %s
  %p = getelementptr i8, ptr %a, i64 %row
  %x = load i8, ptr %p
  %found = icmp eq i8 %x, 0
  br i1 %found, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %where = phi ptr [ %p, %loop ], [ %p, %latch ]
  ret ptr %where
}

; Both edges of a switch must bring the same value.
; CHECK-LABEL: @repeated_edge(
; CHECK: lsr.iv
; CHECK: %r = phi i64 [ [[V:%[0-9]+]], %loop ], [ [[V]], %loop ], [ -1, %latch ]
define i64 @repeated_edge(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr inbounds [3 x i32], ptr %a, i64 %i
  store i32 7, ptr %p
  %x = load volatile i8, ptr %a
  %twice = shl i64 %i, 1
  switch i8 %x, label %latch [ i8 0, label %exit i8 9, label %exit ]
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %r = phi i64 [ %twice, %loop ], [ %twice, %loop ], [ -1, %latch ]
  ret i64 %r
}

; Input that is not in LCSSA form needs no PHI.
; CHECK-LABEL: @without_lcssa(
; CHECK: [[END:%.*]] = getelementptr i8, ptr %a,
; CHECK: exit:
; CHECK-NEXT: [[LAST:%.*]] = getelementptr i8, ptr [[END]], i64 -4
; CHECK-NEXT: ret ptr [[LAST]]
define ptr @without_lcssa(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret ptr %p
}
