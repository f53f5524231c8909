; REQUIRES: x86-registered-target
; RUN: sandbox-opt -disable-output -passes=sandbox-lsr -pass-remarks=sandbox-lsr %s 2>&1 | FileCheck %s --check-prefix=KEPT
; RUN: sandbox-opt -S -passes=sandbox-lsr %s | FileCheck %s
; RUN: sandbox-opt -S -passes='sandbox-lsr<max-uses=2>' -pass-remarks-missed=sandbox-lsr %s 2>&1 | FileCheck %s --check-prefix=USES --implicit-check-not=lsr.iv
; RUN: sandbox-opt -S -passes='sandbox-lsr<max-loop-size=7>' -pass-remarks-missed=sandbox-lsr %s 2>&1 | FileCheck %s --check-prefix=SIZE --implicit-check-not=lsr.iv
; RUN: sandbox-opt -S -passes='sandbox-lsr<budget=1>' %s | not grep lsr.iv
; RUN: sandbox-opt -S -passes='sandbox-lsr<max-attempts=0>' %s | not grep lsr.iv
; RUN: sandbox-opt -S -passes='sandbox-lsr<max-candidates=0>' %s | not grep lsr.iv
; RUN: opt -load-pass-plugin %plugin -disable-output -passes='sandbox-lsr<max-attempts=2>' -print-pipeline-passes %s | FileCheck %s --check-prefix=PIPELINE

; KEPT: remark: {{.*}}1 variable, counting to zero
; USES: loop left alone: it has more uses than max-uses
; SIZE: loop left alone: it has more instructions than max-loop-size
; PIPELINE: sandbox-lsr<max-attempts=2;max-candidates=40;max-uses=64;max-loop-size=4096;budget=2000>

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @speed(
; CHECK: lsr.iv
define void @speed(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr %b, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
