; What the pass tells its user, and its options.
; REQUIRES: x86-registered-target
; DEFINE: %{opt} = opt -load-pass-plugin %plugin -S %s -pass-remarks=sandbox-slp -pass-remarks-missed=sandbox-slp
; RUN: %{opt} -mtriple=x86_64 -passes=sandbox-slp 2>&1 | FileCheck %s --check-prefix=KEPT
; RUN: %{opt} -mtriple=x86_64 -passes='sandbox-slp<budget=1000>' 2>&1 | FileCheck %s --check-prefix=MORE
; RUN: %{opt} -mtriple=x86_64 -passes='sandbox-slp<always-revert>' 2>&1 | FileCheck %s --check-prefixes=REVERT,SCALAR
; RUN: %{opt} -mtriple=x86_64 -passes='sandbox-slp<budget=0>' 2>&1 | FileCheck %s --check-prefixes=BUDGET,SCALAR
; RUN: %{opt} -passes=sandbox-slp 2>&1 | FileCheck %s --check-prefixes=NO-TARGET,SCALAR
; RUN: %{opt} -mtriple=i386 -mcpu=i386 -passes=sandbox-slp 2>&1 | FileCheck %s --check-prefixes=NO-VECTORS,SCALAR
; RUN: %{opt} -passes='sandbox-slp<no-unroll;budget=7>' -print-pipeline-passes | FileCheck %s --check-prefix=PIPELINE

; KEPT: remark: {{.*}} kept stores, 4 wide, cost
; KEPT: store <4 x i32>
; MORE: reverted stores, 2 wide, {{.*}} but stores, 4 wide won
; REVERT: remark: {{.*}} reverted stores, 4 wide
; BUDGET: remark: {{.*}} budget
; NO-TARGET: nothing is vectorized because the module names no target
; NO-VECTORS: nothing is vectorized because the target has no vector registers
; SCALAR-COUNT-4: store i32
; PIPELINE: sandbox-slp<budget=7;no-unroll>

define void @f(ptr noalias %o, ptr noalias %a) {
  %x0p = getelementptr i32, ptr %a, i64 0
  %x0 = load i32, ptr %x0p
  %y0 = add i32 %x0, 5
  %x1p = getelementptr i32, ptr %a, i64 1
  %x1 = load i32, ptr %x1p
  %y1 = add i32 %x1, 5
  %x2p = getelementptr i32, ptr %a, i64 2
  %x2 = load i32, ptr %x2p
  %y2 = add i32 %x2, 5
  %x3p = getelementptr i32, ptr %a, i64 3
  %x3 = load i32, ptr %x3p
  %y3 = add i32 %x3, 5
  %y0o = getelementptr i32, ptr %o, i64 0
  store i32 %y0, ptr %y0o
  %y1o = getelementptr i32, ptr %o, i64 1
  store i32 %y1, ptr %y1o
  %y2o = getelementptr i32, ptr %o, i64 2
  store i32 %y2, ptr %y2o
  %y3o = getelementptr i32, ptr %o, i64 3
  store i32 %y3, ptr %y3o
  ret void
}
