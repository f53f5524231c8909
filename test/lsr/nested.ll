; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-lsr -sandbox-check %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-lsr<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; The inner loop's set-up is a use of the outer counter, and is reduced in turn.
; CHECK-LABEL: @matrix(
; CHECK-NOT: mul
; CHECK: [[BYTES:%.*]] = shl i64 %columns, 2
; CHECK: outer:
; CHECK-NEXT: phi i64 {{.*}}[ %rows, %entry ]
; CHECK-NEXT: [[ROW:%.*]] = phi ptr
; CHECK-NEXT: br label %inner
; CHECK: %row.done = icmp eq i64 {{.*}}, 0
; CHECK: getelementptr i8, ptr [[ROW]], i64 [[BYTES]]
; CHECK: %done = icmp eq i64 {{.*}}, 0
define void @matrix(ptr %a, i64 %rows, i64 %columns) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %row = mul i64 %i, %columns
  br label %inner
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
  %k = add i64 %row, %j
  %p = getelementptr inbounds i32, ptr %a, i64 %k
  store i32 7, ptr %p
  %j.next = add nuw nsw i64 %j, 1
  %row.done = icmp eq i64 %j.next, %columns
  br i1 %row.done, label %latch, label %inner
latch:
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %rows
  br i1 %done, label %exit, label %outer
exit:
  ret void
}

; A loop gets a preheader if that lets it gain.
; CHECK-LABEL: @no_preheader(
; CHECK: loop.preheader:
; CHECK-NEXT: sub i64 0, %n
; CHECK: %done = icmp eq i64 %lsr.iv.next, 0
define void @no_preheader(ptr %a, i64 %n) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Otherwise it gets none.
; CHECK-LABEL: @no_gain(
; CHECK: br i1 %skip, label %exit, label %loop{{$}}
define void @no_gain(ptr %a, i1 %skip) {
entry:
  br i1 %skip, label %exit, label %loop
loop:
  %p = phi ptr [ %a, %entry ], [ %next, %loop ]
  %next = load ptr, ptr %p
  %done = icmp eq ptr %next, null
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
