; REQUIRES: x86-registered-target

; A minsize function is priced in bytes. The back end drops the dead division
; anyway, so there removing it gains nothing.
; RUN: sandbox-opt -passes='sandbox-try(dce)' -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @small(
; CHECK-NEXT: %dead = udiv
define i32 @small(i32 %x) minsize optsize {
  %dead = udiv i32 %x, 7
  ret i32 %x
}

; CHECK-LABEL: @fast(
; CHECK-NEXT: ret i32 %x
define i32 @fast(i32 %x) {
  %dead = udiv i32 %x, 7
  ret i32 %x
}
