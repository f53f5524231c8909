; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-sink %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @follows_its_compare(
; CHECK:      next:
; CHECK-NEXT:   %m = and i32 %a, 8
; CHECK-NEXT:   %c = icmp eq i32 %m, 0
define i32 @follows_its_compare(i32 %a, i1 %go) {
entry:
  %m = and i32 %a, 8
  %c = icmp eq i32 %m, 0
  br i1 %go, label %next, label %done
next:
  %r = select i1 %c, i32 1, i32 9
  ret i32 %r
done:
  ret i32 0
}

; CHECK-LABEL: @needed_anyway(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %m = and
; CHECK-NOT:    = and
define i32 @needed_anyway(i32 %a, i1 %go) {
entry:
  %m = and i32 %a, 8
  br i1 %go, label %next, label %done
next:
  %c = icmp eq i32 %m, 0
  %r = select i1 %c, i32 1, i32 9
  ret i32 %r
done:
  ret i32 %m
}
