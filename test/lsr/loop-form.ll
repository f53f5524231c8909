; Loops that lack a preheader.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-lsr -sandbox-check -pass-remarks-missed=. %s 2>&1 | FileCheck %s
; RUN: opt -load-pass-plugin %plugin -disable-output -debug-pass-manager -passes=sandbox-lsr %s 2>&1 | FileCheck %s --check-prefix=MANAGER --implicit-check-not='Invalidating analysis: Dom'

; CHECK: loop left alone: it cannot be given a preheader and a single latch
; MANAGER: Invalidating analysis: DominatorTreeAnalysis on guarded

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @guarded(
; CHECK: loop.preheader:
; CHECK: %lsr.iv = phi
define void @guarded(ptr %a, i64 %n, i1 %go) {
entry:
  br i1 %go, label %loop, label %exit
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @computed_goto(
; CHECK-NOT: {{lsr.iv|loopexit}}
define void @computed_goto(ptr %a, i64 %n, ptr %to) {
entry:
  indirectbr ptr %to, [label %loop, label %exit]
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
