; A pointer that is wider than a segment of a register is no lane.
; REQUIRES: x86-registered-target
; RUN: opt -load-pass-plugin %plugin -passes=sandbox-slp -mtriple=x86_64 -mcpu=x86-64-v3 -S %s | FileCheck %s

target datalayout = "e-p1:256:256:256:64"

; CHECK-LABEL: @pair(
; CHECK-COUNT-2: load ptr addrspace(1)
define <2 x ptr addrspace(1)> @pair(ptr %in) {
  %x0 = load ptr addrspace(1), ptr %in
  %p1 = getelementptr ptr addrspace(1), ptr %in, i64 8
  %x1 = load ptr addrspace(1), ptr %p1
  %v0 = insertelement <2 x ptr addrspace(1)> poison, ptr addrspace(1) %x0, i32 0
  %v1 = insertelement <2 x ptr addrspace(1)> %v0, ptr addrspace(1) %x1, i32 1
  ret <2 x ptr addrspace(1)> %v1
}
