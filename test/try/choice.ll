; REQUIRES: x86-registered-target

; A result is kept only if it is cheaper.
; RUN: sandbox-opt -sandbox-check -passes='sandbox-try(instsimplify)' -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,SIMPLER
; RUN: opt -load-pass-plugin %plugin -passes='sandbox-try(instsimplify)' -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,SIMPLER
; RUN: sandbox-opt -passes=verify -S %s -o %t.before
; RUN: sandbox-opt -passes='sandbox-try(reg2mem)' -S %s | diff %t.before -
; RUN: sandbox-opt -passes='sandbox-best(reg2mem,instnamer)' -S %s | diff %t.before -

; The parameters and the limit on accepts overrule the price.
; RUN: sandbox-opt -passes='sandbox-try<always-revert>(gvn)' -S %s | diff %t.before -
; RUN: sandbox-opt -passes='sandbox-best<always-revert>(dce,gvn)' -S %s | diff %t.before -
; RUN: sandbox-opt -passes='sandbox-try<always-keep>(gvn)' -sandbox-accept-limit=0 \
; RUN:   -S %s | diff %t.before -
; RUN: sandbox-opt -passes=reg2mem -S %s -o %t.worse
; RUN: sandbox-opt -passes='sandbox-try<always-keep>(reg2mem)' -S %s | diff %t.worse -

; The cheapest wins, wherever it stands, and the passes nest.
; RUN: sandbox-opt -sandbox-check -passes='sandbox-best(function(reg2mem,gvn,mem2reg),instsimplify)' \
; RUN:   -S %s | FileCheck %s --check-prefixes=CHECK,SIMPLEST
; RUN: sandbox-opt -sandbox-check -passes='sandbox-best(instsimplify,sandbox-try(sandbox-best(dce,gvn)))' \
; RUN:   -S %s | FileCheck %s --check-prefixes=CHECK,SIMPLEST
; RUN: sandbox-opt -passes='sandbox-best(reg2mem,instsimplify,gvn)' -disable-output %s \
; RUN:   -pass-remarks=sandbox -pass-remarks-missed=sandbox 2>&1 | FileCheck %s --check-prefix=WHY
; WHY:      reverted reg2mem, cost {{.*}}: loses
; WHY-NEXT: reverted instsimplify, cost {{.*}}, but gvn won
; WHY-NEXT: kept gvn, cost

; RUN: sandbox-opt -passes='sandbox-try<always-revert>(instsimplify)' -disable-output %s \
; RUN:   -sandbox-print-attempts 2>&1 | FileCheck %s --check-prefix=DIFF
; DIFF: {{^}}- %same = mul i32 %x, 1

target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @f(
; CHECK-NOT:    %same
; SIMPLER:      %y = load
; SIMPLEST-NOT: %y = load
; CHECK:        ret i32
define i32 @f(ptr %p) {
entry:
  %x = load i32, ptr %p
  %same = mul i32 %x, 1
  br label %next
next:
  %y = load i32, ptr %p
  %r = mul i32 %same, %y
  ret i32 %r
}
