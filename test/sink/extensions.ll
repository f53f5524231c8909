; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-sink %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @moved_and_reused(
; CHECK:        %v = load
; CHECK-NEXT:   [[W:%.*]] = sext i16 %v to i32
; CHECK:      next:
; CHECK-NEXT:   [[N:%.*]] = trunc i32 [[W]] to i16
; CHECK-NEXT:   store i16 [[N]]
; CHECK-NEXT:   ret i32 [[W]]
define i32 @moved_and_reused(ptr %p, ptr %q, i1 %go) {
entry:
  %v = load i16, ptr %p
  br i1 %go, label %next, label %done
next:
  %wide = sext i16 %v to i32
  store i16 %v, ptr %q
  ret i32 %wide
done:
  ret i32 0
}

; The stored value may be negative.
; CHECK-LABEL: @loses_nneg(
; CHECK:        %wide = zext i32 %v to i64
; CHECK:        trunc i64 %wide to i32
define i64 @loses_nneg(ptr %p, ptr %q, i1 %go) {
entry:
  %v = load i32, ptr %p
  %wide = zext nneg i32 %v to i64
  br i1 %go, label %next, label %done
next:
  ret i64 %wide
done:
  store i32 %v, ptr %q
  ret i64 0
}

; CHECK-LABEL: @wide_stays_home(
; CHECK-NOT:    trunc
define i32 @wide_stays_home(ptr %p, ptr %q, i1 %go) {
entry:
  %v = load i32, ptr %p
  %wide = sext i32 %v to i64
  store i64 %wide, ptr %q
  br i1 %go, label %next, label %done
next:
  ret i32 %v
done:
  ret i32 0
}
