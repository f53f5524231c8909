; RUN: opt -load-pass-plugin %plugin -passes='sandbox-stress<seed=7>' -S %s \
; RUN:   -pass-remarks-analysis=sandbox-stress 2>&1 | FileCheck %s -DN=300
; RUN: sandbox-opt -passes='sandbox-stress<edits=25;check-limit=0>' -S %s \
; RUN:   -pass-remarks-analysis=sandbox-stress 2>&1 | FileCheck %s -DN=25
; RUN: opt -load-pass-plugin %plugin -passes='sandbox-stress<seed=7>' %s \
; RUN:   -print-pipeline-passes -disable-output | FileCheck %s -check-prefix=PIPELINE

; PIPELINE: sandbox-stress<seed=7;edits=300;check-limit=400>

; Even the least of functions gets all its edits, and so does an optnone one.
; CHECK-COUNT-2: remark: {{.*}} [[N]] edits
; CHECK:      define void @least() {
; CHECK-NEXT:   ret void
; CHECK-NEXT: }
; CHECK-NOT:  declare

define void @least() {
  ret void
}

define i32 @untouchable(i32 %a) noinline optnone {
  %x = add i32 %a, 1
  ret i32 %x
}
