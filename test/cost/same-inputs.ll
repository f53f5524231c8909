; A function and its vector form are priced for the same inputs, even by two
; models that know nothing of each other.
; REQUIRES: x86-registered-target
; DEFINE: %{opt} = sandbox-opt -mtriple=x86_64 -mcpu=x86-64-v3 -disable-output %s
; RUN: %{opt} -passes='print<sandbox-cost>,sandbox-slp,print<sandbox-cost>' 2>&1 \
; RUN:   | FileCheck %s --check-prefixes=CHECK,SLP
; RUN: %{opt} -passes='print<sandbox-cost>,loop-vectorize,print<sandbox-cost>' \
; RUN:   -force-vector-width=8 -force-vector-interleave=1 2>&1 \
; RUN:   | FileCheck %s --check-prefixes=CHECK,LLVM

; CHECK: %loop: runs 169.35,
; SLP: %slp.body: runs {{5|10|20}}.{{[0-9]+}},
; LLVM: %vector.body: runs 20.{{[0-9]+}},
define void @range(ptr noalias %begin, ptr %end) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %begin, %entry ], [ %next, %loop ]
  %x = load i32, ptr %p
  %y = add i32 %x, 3
  store i32 %y, ptr %p
  %next = getelementptr inbounds i32, ptr %p, i64 1
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
