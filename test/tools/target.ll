; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -mtriple=x86_64-linux-gnu -mcpu=haswell %s > %t
; RUN: FileCheck %s < %t
; RUN: opt -S -mtriple=x86_64-linux-gnu -mcpu=haswell %s | diff - %t

; CHECK: target datalayout = "e-m:e-
; CHECK: target triple = "x86_64-unknown-linux-gnu"
; CHECK: load i64, ptr %p, align 8
; CHECK: "target-cpu"="haswell"
define i64 @f(ptr %p) {
  %x = load i64, ptr %p
  ret i64 %x
}
