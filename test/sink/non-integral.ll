; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-sink -sandbox-check %s | FileCheck %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128-ni:1"
target triple = "x86_64-unknown-linux-gnu"

declare void @collect_garbage()

; The object may have moved by the time the address is used.
; CHECK-LABEL: @casts(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %moving = ptrtoint
; CHECK-NEXT:   call void @collect_garbage()
; CHECK:      next:
; CHECK-NEXT:   %fixed = ptrtoint
define i64 @casts(ptr addrspace(1) %managed, ptr %plain, i1 %go) {
entry:
  %moving = ptrtoint ptr addrspace(1) %managed to i64
  %fixed = ptrtoint ptr %plain to i64
  call void @collect_garbage()
  br i1 %go, label %next, label %done
next:
  %sum = xor i64 %moving, %fixed
  ret i64 %sum
done:
  ret i64 0
}
