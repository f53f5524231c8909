; RUN: sandbox-opt -print-pipeline-passes -disable-output %s \
; RUN:   -passes='sandbox-try<always-keep>(dce,sandbox-best<always-revert>(adce,function(dce,bdce)))' \
; RUN:   | FileCheck %s --check-prefix=PRINT
; PRINT: function(sandbox-try<always-keep>(dce,sandbox-best<always-revert>(function(adce),function(dce,bdce))))

; Like LLVM's function passes, they may stand among module and CGSCC passes.
; RUN: sandbox-opt -passes='globaldce,sandbox-try(dce)' -S %s | FileCheck %s
; RUN: opt -load-pass-plugin %plugin -passes='cgscc(inline,sandbox-best(dce))' -S %s | FileCheck %s
; RUN: sandbox-opt -passes='default<O2>' -sandbox-passes='sandbox-try(dce)' \
; RUN:   -print-pipeline-passes -disable-output %s | grep -F '(sandbox-try(dce))'

; A loop pass may come first.
; RUN: sandbox-opt -passes='sandbox-try(loop-rotate,dce)' -S %s | FileCheck %s
; RUN: sandbox-opt -passes='sandbox-best(indvars,dce)' -S %s | FileCheck %s

; RUN: not sandbox-opt -passes=sandbox-try -disable-output %s 2>&1 | FileCheck %s --check-prefix=BARE
; BARE: sandbox-try: needs function passes in parentheses
; RUN: not sandbox-opt -passes='sandbox-try(dce,globaldce)' %s 2>&1 | FileCheck %s --check-prefix=MODULE
; MODULE: sandbox-try: unknown function pass 'globaldce'
; RUN: not sandbox-opt -passes='sandbox-best<always-keep>(dce)' %s 2>&1 | FileCheck %s --check-prefix=KEEP
; KEEP: unknown parameter 'always-keep'; the pass takes always-revert
; RUN: not sandbox-opt -passes='sandbox-try<always-keep;always-revert>(dce)' %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=BOTH
; BOTH: always-keep and always-revert exclude each other

; CHECK-LABEL: @f(
; CHECK-NEXT: ret void
define void @f(i32 %x) {
  %dead = mul i32 %x, %x
  ret void
}
