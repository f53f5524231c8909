; REQUIRES: riscv-registered-target
; RUN: sandbox-opt -S -passes=sandbox-lsr -sandbox-check %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-lsr<always-revert>' %s | diff %t -

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

; There is no index, so each array gets a pointer, and one of them ends the loop.
; CHECK-LABEL: @copy(
; CHECK: loop:
; CHECK-NEXT: [[A:%.*]] = phi ptr {{.*}}[ %a, %entry ]
; CHECK-NEXT: [[B:%.*]] = phi ptr {{.*}}[ %b, %entry ]
; CHECK-NEXT: load i32, ptr [[B]]
; CHECK-NEXT: store i32 %x, ptr [[A]]
; CHECK: %done = icmp eq ptr
define void @copy(ptr %a, ptr %b, i64 %n) {
entry:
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

; An offset of 40 fits in an access, and one of 40000 does not.
; CHECK-LABEL: @offsets(
; CHECK: [[P:%.*]] = phi ptr {{.*}}[ %a, %entry ]
; CHECK: getelementptr i8, ptr [[P]], i64 40{{$}}
; CHECK-NOT: i64 40000
; CHECK: store i32 9
define void @offsets(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %near = getelementptr i8, ptr %p, i64 40
  store i32 8, ptr %near
  %far = getelementptr i8, ptr %p, i64 40000
  store i32 9, ptr %far
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Rows follow one another, and the last leads on to the next iteration.
; CHECK-LABEL: @chain(
; CHECK-NOT: mul
; CHECK: [[P0:%.*]] = phi ptr {{.*}}[ %a, %entry ]
; CHECK: [[P1:%.*]] = getelementptr i8, ptr [[P0]], i64 %s
; CHECK: [[P2:%.*]] = getelementptr i8, ptr [[P1]], i64 %s
; CHECK: [[P3:%.*]] = getelementptr i8, ptr [[P2]], i64 %s
; CHECK: lsr.iv.next{{.*}} = getelementptr i8, ptr [[P3]], i64 %s
define void @chain(ptr %a, i64 %n, i64 %s) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %row = mul i64 %i, %s
  %p0 = getelementptr i8, ptr %a, i64 %row
  store i8 0, ptr %p0
  %p1 = getelementptr i8, ptr %p0, i64 %s
  store i8 1, ptr %p1
  %p2 = getelementptr i8, ptr %p1, i64 %s
  store i8 2, ptr %p2
  %p3 = getelementptr i8, ptr %p2, i64 %s
  store i8 3, ptr %p3
  %next = add nuw nsw i64 %i, 4
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A row that may be skipped cannot be a link.
; CHECK-LABEL: @broken_chain(
; CHECK: second:
; CHECK: [[P1:%.*]] = getelementptr
; CHECK: latch:
; CHECK-NOT: ptr [[P1]],
; CHECK: store i8 2
define void @broken_chain(ptr %a, i64 %n, i64 %s, i1 %skip) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %row = mul i64 %i, %s
  %p0 = getelementptr i8, ptr %a, i64 %row
  store i8 0, ptr %p0
  %p1 = getelementptr i8, ptr %p0, i64 %s
  br i1 %skip, label %latch, label %second
second:
  store i8 1, ptr %p1
  br label %latch
latch:
  %p2 = getelementptr i8, ptr %p1, i64 %s
  store i8 2, ptr %p2
  %next = add nuw nsw i64 %i, 3
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
