; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-lsr -sandbox-check %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-lsr<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Both arrays are indexed from their ends by one counter that runs up to zero.
; CHECK-LABEL: @copy(
; CHECK: [[BYTES:%.*]] = shl i64 %n, 2
; CHECK: [[END:%.*]] = getelementptr i8, ptr %b, i64 [[BYTES]]
; CHECK: loop:
; CHECK-NEXT: [[IV:%.*]] = phi i64
; CHECK-NOT: = phi
; CHECK: [[INDEX:%.*]] = shl i64 [[IV]], 2
; CHECK-NEXT: getelementptr i8, ptr [[END]], i64 [[INDEX]]
; CHECK: [[NEXT:%.*]] = add i64 [[IV]], 1
; CHECK-NEXT: %done = icmp eq i64 [[NEXT]], 0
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

; The invariant part of an index moves into a base, the constant into an offset.
; CHECK-LABEL: @reassociate(
; CHECK: [[GAP:%.*]] = sub i64 0, %back
; CHECK: loop:
; CHECK-NEXT: [[IV:%.*]] = phi ptr
; CHECK-NEXT: [[SUM:%.*]] = getelementptr i8, ptr [[IV]], i64 [[GAP]]
; CHECK-NEXT: [[FROM:%.*]] = getelementptr i8, ptr [[SUM]], i64 3
; CHECK-NEXT: load i8, ptr [[FROM]]
; CHECK-NEXT: store i8 %x, ptr [[IV]]
define void @reassociate(ptr %a, i64 %n, i64 %back) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = sub i64 %i, %back
  %k = add i64 %j, 3
  %from = getelementptr i8, ptr %a, i64 %k
  %x = load i8, ptr %from
  %to = getelementptr i8, ptr %a, i64 %i
  store i8 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i8 %x, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Three variables become one, which each access scales.
; CHECK-LABEL: @merge_variables(
; CHECK: loop:
; CHECK-NEXT: [[IV:%.*]] = phi i64 {{.*}}[ -100, %entry ]
; CHECK-NEXT: shl i64 [[IV]], 1
; CHECK: getelementptr i8, ptr {{.*}}, i64 200
; CHECK: shl i64 [[IV]], 2
; CHECK: getelementptr i8, ptr {{.*}}, i64 400
; CHECK: [[NEXT:%.*]] = add i64 [[IV]], 1
; CHECK-NEXT: %done = icmp eq i64 [[NEXT]], 0
define void @merge_variables(ptr %a, ptr %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr [ %a, %entry ], [ %p.next, %loop ]
  %q = phi ptr [ %b, %entry ], [ %q.next, %loop ]
  %x = load i16, ptr %p
  %wide = sext i16 %x to i32
  store i32 %wide, ptr %q
  %p.next = getelementptr i8, ptr %p, i64 2
  %q.next = getelementptr i8, ptr %q, i64 4
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A multiplication by an invariant becomes an addition. The stride may be zero,
; so the exit test must keep a counter of its own.
; CHECK-LABEL: @variable_stride(
; CHECK-NOT: mul
; CHECK: [[LEFT:%.*]] = phi i64 {{.*}}[ %n, %entry ]
; CHECK-NEXT: [[P:%.*]] = phi ptr
; CHECK-NEXT: store i8 0, ptr [[P]]
; CHECK-NEXT: getelementptr i8, ptr [[P]], i64 %s
; CHECK-NEXT: add i64 [[LEFT]], -1
define void @variable_stride(ptr %a, i64 %n, i64 %s) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %row = mul i64 %i, %s
  %p0 = getelementptr i8, ptr %a, i64 %row
  store i8 0, ptr %p0
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; An index that may wrap before it is extended is not an induction value.
; CHECK-LABEL: @wrapping_index(
; CHECK: %i = phi i32
; CHECK-NEXT: %wide = zext i32 %i to i64
define void @wrapping_index(ptr %a, i32 %first) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %wide = zext i32 %i to i64
  %p = getelementptr i8, ptr %a, i64 %wide
  %x = load i8, ptr %p
  %next = add i32 %i, 1
  %done = icmp eq i8 %x, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A division that only some iterations make must stay where it is.
; CHECK-LABEL: @guarded_division(
; CHECK-NOT: udiv
; CHECK: write:
; CHECK-NEXT: %s = udiv i64 %size, %parts
define void @guarded_division(ptr %a, i64 %n, i64 %size, i64 %parts) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %none = icmp eq i64 %parts, 0
  br i1 %none, label %latch, label %write
write:
  %s = udiv i64 %size, %parts
  %row = mul i64 %i, %s
  %p0 = getelementptr i8, ptr %a, i64 %row
  store i8 0, ptr %p0
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Nothing is cheaper than this, so it stays as it is.
; CHECK-LABEL: @already_best(
; CHECK-NOT: lsr.iv
; CHECK: %next = add nsw i64 %i, 1
define void @already_best(ptr %a, i64 %first) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %first, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %next = add nsw i64 %i, 1
  %done = icmp eq i64 %next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Rows one and two strides away are addressing modes.
; CHECK-LABEL: @short_column(
; CHECK: [[P:%.*]] = phi ptr
; CHECK-NEXT: store i8 0, ptr [[P]]
; CHECK-NEXT: getelementptr i8, ptr [[P]], i64 %s
; CHECK: [[TWICE:%.*]] = shl i64 %s, 1
; CHECK-NEXT: getelementptr i8, ptr [[P]], i64 [[TWICE]]
define void @short_column(ptr %a, i64 %n, i64 %s) {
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
  %next = add nuw nsw i64 %i, 3
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A prefetch has addressing modes too.
; CHECK-LABEL: @prefetch(
; CHECK: loop:
; CHECK-NEXT: [[IV:%.*]] = phi i64
; CHECK-NOT: = phi
; CHECK: [[AHEAD:%.*]] = getelementptr i8, ptr {{.*}}, i64 256
; CHECK-NEXT: @llvm.prefetch.p0(ptr [[AHEAD]],
; CHECK: [[NEXT:%.*]] = add i64 [[IV]], 1
; CHECK-NEXT: %done = icmp eq i64 [[NEXT]], 0
define void @prefetch(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %ahead = getelementptr i8, ptr %p, i64 256
  call void @llvm.prefetch.p0(ptr %ahead, i32 0, i32 3, i32 1)
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare void @llvm.prefetch.p0(ptr, i32, i32, i32)

; Each read of %first may differ, so no other use can be based on %k.
; CHECK-LABEL: @uninitialized_start(
; CHECK-NOT: sub i64 {{.*}}%first
; CHECK: %k = phi i64 [ %first, %before ], [ %k.next, %latch ]
; CHECK: call void @use(i64 %k)
define void @uninitialized_start(ptr %a, ptr %from, i1 %set) {
entry:
  br i1 %set, label %read, label %before
read:
  %known = load i64, ptr %from
  br label %before
before:
  %first = phi i64 [ undef, %entry ], [ %known, %read ]
  br label %loop
loop:
  %i = phi i64 [ 0, %before ], [ %next, %latch ]
  %k = phi i64 [ %first, %before ], [ %k.next, %latch ]
  br i1 %set, label %report, label %latch
report:
  call void @use(i64 %k)
  br label %latch
latch:
  %p = getelementptr i8, ptr %a, i64 %i
  %x = load i8, ptr %p
  %k.next = add i64 %k, 1
  %next = add i64 %i, 1
  %done = icmp eq i8 %x, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare void @use(i64)
