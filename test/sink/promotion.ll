; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-sink %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @into_address(
; CHECK:        [[I:%.*]] = sext i32 %i to i64
; CHECK:      next:
; CHECK-NEXT:   [[J:%.*]] = add nsw i64 [[I]], 5
; CHECK-NEXT:   getelementptr i32, ptr %p, i64 [[J]]
define i32 @into_address(ptr %p, i32 %i, i1 %go) {
entry:
  %j = add nsw i32 %i, 5
  %wide = sext i32 %j to i64
  %a = getelementptr i32, ptr %p, i64 %wide
  br i1 %go, label %next, label %done
next:
  %v = load i32, ptr %a
  ret i32 %v
done:
  ret i32 0
}

; CHECK-LABEL: @may_wrap(
; CHECK-NEXT:   add nuw i32
; CHECK-NEXT:   sext
define i32 @may_wrap(ptr %p, i32 %i) {
  %j = add nuw i32 %i, 5
  %wide = sext i32 %j to i64
  %a = getelementptr i32, ptr %p, i64 %wide
  %v = load i32, ptr %a
  ret i32 %v
}

; Two extensions would replace one.
; CHECK-LABEL: @does_not_pay(
; CHECK-NEXT:   add nsw i32
; CHECK-NEXT:   sext
define i32 @does_not_pay(ptr %p, i32 %i, i32 %k) {
  %j = add nsw i32 %i, %k
  %wide = sext i32 %j to i64
  %a = getelementptr i32, ptr %p, i64 %wide
  %v = load i32, ptr %a
  ret i32 %v
}

; CHECK-LABEL: @up_to_load(
; CHECK-NEXT:   %v = load
; CHECK-NEXT:   [[V:%.*]] = sext i32 %v to i64
; CHECK-NEXT:   [[M:%.*]] = mul nsw i64 [[V]], 7
; CHECK-NEXT:   [[S:%.*]] = add nsw i64 [[M]], -1
; CHECK-NEXT:   ret i64 [[S]]
define i64 @up_to_load(ptr %p) {
  %v = load i32, ptr %p
  %m = mul nsw i32 %v, 7
  %s = add nsw i32 %m, -1
  %wide = sext i32 %s to i64
  ret i64 %wide
}
