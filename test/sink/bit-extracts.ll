; REQUIRES: aarch64-registered-target
; RUN: sandbox-opt -S -passes=sandbox-sink %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-unknown-linux-gnu"

; CHECK-LABEL: @mask_and_truncate(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1
; CHECK:      left:
; CHECK-NEXT:   lshr i64 %a, 20
; CHECK-NEXT:   and i64
; CHECK:      right:
; CHECK-NEXT:   lshr i64 %a, 20
; CHECK-NEXT:   trunc i64
; CHECK-NEXT:   icmp
define i64 @mask_and_truncate(i64 %a, i16 %b, i1 %go) {
entry:
  %s = lshr i64 %a, 20
  %t = trunc i64 %s to i16
  br i1 %go, label %left, label %right
left:
  %m = and i64 %s, 255
  ret i64 %m
right:
  %c = icmp ult i16 %t, %b
  %r = zext i1 %c to i64
  ret i64 %r
}

; CHECK-LABEL: @not_a_field(
; CHECK-NEXT: entry:
; CHECK-NEXT:   lshr
define i64 @not_a_field(i64 %a, i1 %go) {
entry:
  %s = lshr i64 %a, 20
  br i1 %go, label %left, label %right
left:
  %m = and i64 %s, 5
  ret i64 %m
right:
  ret i64 0
}
