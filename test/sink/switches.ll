; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-sink %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @loaded(
; CHECK:        [[W:%.*]] = zext i8 %v to i32
; CHECK-NEXT:   switch i32 [[W]], label %other [
; CHECK-NEXT:     i32 200, label %match
define i32 @loaded(ptr %p) {
  %v = load i8, ptr %p
  switch i8 %v, label %other [ i8 -56, label %match ]
match:
  ret i32 1
other:
  ret i32 0
}

; CHECK-LABEL: @computed(
; CHECK:        switch i8
define i32 @computed(i8 %a) {
  %v = add i8 %a, 1
  switch i8 %v, label %other [ i8 -56, label %match ]
match:
  ret i32 1
other:
  ret i32 0
}
