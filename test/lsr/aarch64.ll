; REQUIRES: aarch64-registered-target
; RUN: sandbox-opt -S -passes=sandbox-lsr -sandbox-check %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-lsr<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-unknown-linux-gnu"

; Each access can advance its own pointer, so two pointers cost nothing.
; CHECK-LABEL: @post_increment(
; CHECK: loop:
; CHECK-NEXT: [[A:%.*]] = phi ptr {{.*}}[ %a, %entry ]
; CHECK-NEXT: [[B:%.*]] = phi ptr {{.*}}[ %b, %entry ]
; CHECK-NEXT: load i32, ptr [[B]]
; CHECK-NEXT: store i32 %x, ptr [[A]]
define void @post_increment(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds [3 x i32], ptr %b, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; No mode has both an index and an offset, so neighbours share a pointer.
; CHECK-LABEL: @neighbours(
; CHECK: [[P:%.*]] = phi ptr
; CHECK-NEXT: load i32, ptr [[P]]
; CHECK-NEXT: getelementptr i8, ptr [[P]], i64 -4
define void @neighbours(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %q = getelementptr inbounds i32, ptr %p, i64 1
  %x = load i32, ptr %q
  store i32 %x, ptr %p
  %next = add nuw nsw i64 %i, 2
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
