; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-sink %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @use(i64)

; CHECK-LABEL: @one_copy_a_block(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1
; CHECK:      left:
; CHECK-NEXT:   [[L:%.*]] = ptrtoint ptr %p
; CHECK-NEXT:   call void @use(i64 [[L]])
; CHECK-NEXT:   call void @use(i64 [[L]])
; CHECK:      right:
; CHECK-NEXT:   call void @use(i64 0)
; CHECK-NEXT:   [[R:%.*]] = ptrtoint ptr %p
; CHECK-NEXT:   br label %join
; CHECK:        phi i64 [ 0, %left ], [ [[R]], %right ]
define i64 @one_copy_a_block(ptr %p, i1 %c) {
entry:
  %x = ptrtoint ptr %p to i64
  br i1 %c, label %left, label %right
left:
  call void @use(i64 %x)
  call void @use(i64 %x)
  br label %join
right:
  call void @use(i64 0)
  br label %join
join:
  %r = phi i64 [ 0, %left ], [ %x, %right ]
  ret i64 %r
}

; CHECK-LABEL: @real_conversion(
; CHECK-NEXT: entry:
; CHECK-NEXT:   bitcast
define i64 @real_conversion(double %d, i1 %c) {
entry:
  %x = bitcast double %d to i64
  br i1 %c, label %use, label %skip
use:
  ret i64 %x
skip:
  ret i64 0
}

; CHECK-LABEL: @not_into_a_pad(
; CHECK-NEXT: entry:
; CHECK-NEXT:   ptrtoint
; CHECK-NOT:    ptrtoint
define i64 @not_into_a_pad(ptr %p) personality ptr @use {
entry:
  %x = ptrtoint ptr %p to i64
  invoke void @use(i64 0) to label %done unwind label %pad
pad:
  %e = landingpad i32 cleanup
  ret i64 %x
done:
  ret i64 0
}
