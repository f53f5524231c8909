; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-sink %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @carry(
; CHECK-NEXT:   @llvm.uadd.with.overflow.i64(i64 %a, i64 %b)
; CHECK-NOT:    icmp
define i64 @carry(i64 %a, i64 %b) {
  %m = add i64 %a, %b
  %c = icmp ugt i64 %b, %m
  %r = select i1 %c, i64 7, i64 %m
  ret i64 %r
}

; CHECK-LABEL: @increment(
; CHECK-NEXT:   @llvm.uadd.with.overflow.i64(i64 %a, i64 1)
; CHECK-NOT:    icmp
define i64 @increment(i64 %a, i64 %b) {
  %m = add i64 %a, 1
  %c = icmp eq i64 %m, 0
  %r = select i1 %c, i64 7, i64 %m
  ret i64 %r
}

; CHECK-LABEL: @all_ones(
; CHECK-NEXT:   @llvm.uadd.with.overflow.i64(i64 %a, i64 1)
; CHECK-NOT:    icmp
define i64 @all_ones(i64 %a, i64 %b) {
  %m = add i64 %a, 1
  %c = icmp eq i64 %a, -1
  %r = select i1 %c, i64 7, i64 %m
  ret i64 %r
}

; CHECK-LABEL: @not_zero(
; CHECK-NEXT:   @llvm.uadd.with.overflow.i64(i64 %a, i64 -1)
; CHECK-NOT:    icmp
define i64 @not_zero(i64 %a, i64 %b) {
  %m = add i64 %a, -1
  %c = icmp ne i64 %a, 0
  %r = select i1 %c, i64 7, i64 %m
  ret i64 %r
}

; CHECK-LABEL: @complement(
; CHECK-NEXT:   @llvm.uadd.with.overflow.i64(i64 %a, i64 %b)
; CHECK-NOT:    icmp
define i64 @complement(i64 %a, i64 %b) {
  %m = xor i64 %a, -1
  %c = icmp ult i64 %m, %b
  %r = select i1 %c, i64 7, i64 %b
  ret i64 %r
}

; CHECK-LABEL: @borrow(
; CHECK-NEXT:   @llvm.usub.with.overflow.i64(i64 %a, i64 %b)
; CHECK-NOT:    icmp
define i64 @borrow(i64 %a, i64 %b) {
  %m = sub i64 %a, %b
  %c = icmp ult i64 %a, %b
  %r = select i1 %c, i64 7, i64 %m
  ret i64 %r
}

; CHECK-LABEL: @constant(
; CHECK-NEXT:   @llvm.usub.with.overflow.i64(i64 %a, i64 9)
; CHECK-NOT:    icmp
define i64 @constant(i64 %a, i64 %b) {
  %m = add i64 %a, -9
  %c = icmp ult i64 %a, 9
  %r = select i1 %c, i64 7, i64 %m
  ret i64 %r
}

; CHECK-LABEL: @negation(
; CHECK-NEXT:   @llvm.usub.with.overflow.i64(i64 0, i64 %a)
; CHECK-NOT:    icmp
define i64 @negation(i64 %a, i64 %b) {
  %m = sub i64 0, %a
  %c = icmp ne i64 %a, 0
  %r = select i1 %c, i64 7, i64 %m
  ret i64 %r
}

; CHECK-LABEL: @or_equal(
; CHECK-NOT:    with.overflow
; CHECK:        ret
define i64 @or_equal(i64 %a, i64 %b) {
  %m = add i64 %a, %b
  %c = icmp ule i64 %m, %a
  %r = select i1 %c, i64 7, i64 %m
  ret i64 %r
}

; CHECK-LABEL: @swapped(
; CHECK-NOT:    with.overflow
; CHECK:        ret
define i64 @swapped(i64 %a, i64 %b) {
  %m = sub i64 %a, %b
  %c = icmp ult i64 %b, %a
  %r = select i1 %c, i64 7, i64 %m
  ret i64 %r
}

; CHECK-LABEL: @other_constant(
; CHECK-NOT:    with.overflow
; CHECK:        ret
define i64 @other_constant(i64 %a, i64 %b) {
  %m = add i64 %a, -9
  %c = icmp ult i64 %a, 8
  %r = select i1 %c, i64 7, i64 %m
  ret i64 %r
}

declare void @work()

; CHECK-LABEL: @count_down(
; CHECK:      head:
; CHECK-NEXT:   phi
; CHECK-NEXT:   @llvm.usub.with.overflow.i64(i64 %i, i64 1)
define void @count_down(i64 %n) {
entry:
  br label %head
head:
  %i = phi i64 [ %n, %entry ], [ %next, %latch ]
  %c = icmp eq i64 %i, 0
  br i1 %c, label %exit, label %latch
latch:
  call void @work()
  %next = add i64 %i, -1
  br label %head
exit:
  ret void
}

; CHECK-LABEL: @different_paths(
; CHECK-NOT:    call
; CHECK:        ret i1
define i1 @different_paths(i64 %a, ptr %p, i1 %go) {
entry:
  br i1 %go, label %math, label %test
math:
  %m = add i64 %a, 1
  store i64 %m, ptr %p
  unreachable
test:
  %c = icmp eq i64 %a, -1
  ret i1 %c
}
