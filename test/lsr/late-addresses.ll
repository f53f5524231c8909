; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-lsr -sandbox-check %s | FileCheck %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Counting up to zero would make the address wait for two loads and a product.
; CHECK-LABEL: @late_count(
; CHECK:       %p = getelementptr i32, ptr %a, i64 %i
; CHECK:       %done = icmp eq i64 %next, %n
define void @late_count(ptr %a, ptr %rows, ptr %columns) {
entry:
  %r = load i64, ptr %rows
  %c = load i64, ptr %columns
  %n = mul i64 %r, %c
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; So would that of a load. A pointer from %a needs no count.
; CHECK-LABEL: @late_load(
; CHECK:       [[P:%.*]] = phi ptr {{.*}}[ %a, %entry ]
; CHECK:       load volatile i32, ptr [[P]],
define void @late_load(ptr %a, ptr %rows, ptr %columns) {
entry:
  %r = load i64, ptr %rows
  %c = load i64, ptr %columns
  %n = mul i64 %r, %c
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  %x = load volatile i32, ptr %p
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; An argument is at hand.
; CHECK-LABEL: @early_count(
; CHECK:       %done = icmp eq i64 {{.*}}, 0
define void @early_count(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A long loop pays for the wait.
; CHECK-LABEL: @long_by_profile(
; CHECK:       %done = icmp eq i64 {{.*}}, 0
define void @long_by_profile(ptr %a, ptr %rows, ptr %columns) !prof !0 {
entry:
  %r = load i64, ptr %rows
  %c = load i64, ptr %columns
  %n = mul i64 %r, %c
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !prof !1
exit:
  ret void
}

!0 = !{!"function_entry_count", i64 10}
!1 = !{!"branch_weights", i32 1, i32 999}
