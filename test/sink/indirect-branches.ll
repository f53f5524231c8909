; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-sink %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @one_pointer(
; CHECK:        %next = getelementptr i8, ptr %pc, i64 1
; CHECK:        %after = getelementptr i8, ptr %next, i64 2
define ptr @one_pointer(ptr %slot, ptr %to) {
entry:
  %pc = load ptr, ptr %slot
  %next = getelementptr inbounds i8, ptr %pc, i64 1
  indirectbr ptr %to, [label %short, label %long]
short:
  ret ptr %next
long:
  %after = getelementptr inbounds i8, ptr %pc, i64 3
  store ptr %next, ptr %slot
  ret ptr %after
}

; CHECK-LABEL: @base_is_live_anyway(
; CHECK:        %after = getelementptr inbounds i8, ptr %pc, i64 3
define ptr @base_is_live_anyway(ptr %slot, ptr %to) {
entry:
  %pc = load ptr, ptr %slot
  %next = getelementptr inbounds i8, ptr %pc, i64 1
  indirectbr ptr %to, [label %short, label %long]
short:
  ret ptr %next
long:
  %after = getelementptr inbounds i8, ptr %pc, i64 3
  store ptr %pc, ptr %slot
  ret ptr %after
}
