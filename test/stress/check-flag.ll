; -sandbox-check compares each revert with a snapshot, and changes no result.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes=sandbox-slp -S %s -o %t.plain
; RUN: sandbox-opt -passes=sandbox-slp -sandbox-check -S %s -o %t.checked
; RUN: diff %t.plain %t.checked
; RUN: FileCheck %s --check-prefix=KEPT < %t.checked
; RUN: sandbox-opt -passes='sandbox-slp<always-revert>' -sandbox-check -S %s \
; RUN:   | FileCheck %s --check-prefix=REVERTED

; KEPT: store <2 x i64>
; REVERTED-COUNT-2: store i64

target triple = "x86_64-unknown-linux-gnu"

define void @copy(ptr noalias %to, ptr noalias %from) {
  %from1 = getelementptr i64, ptr %from, i64 1
  %to1 = getelementptr i64, ptr %to, i64 1
  %a = load i64, ptr %from
  %b = load i64, ptr %from1
  store i64 %a, ptr %to
  store i64 %b, ptr %to1
  ret void
}
