; Loops that LLVM has vectorized or unrolled are priced with no help.
; REQUIRES: x86-registered-target
; DEFINE: %{try} = sandbox-opt -mtriple=x86_64 -mcpu=x86-64-v3 -disable-output %s \
; DEFINE:   -pass-remarks=sandbox-try -pass-remarks-missed=sandbox-try
; RUN: %{try} -passes='sandbox-try(loop-vectorize)' -force-vector-width=8 2>&1 \
; RUN:   | FileCheck %s --check-prefix=VECTOR
; RUN: %{try} -passes='sandbox-try(loop-unroll<runtime>,instcombine<no-verify-fixpoint>)' \
; RUN:   -unroll-count=4 2>&1 | FileCheck %s --check-prefix=UNROLL

; VECTOR: kept {{.*}}: gains
; UNROLL: kept {{.*}}: gains
define void @long(ptr %out, ptr %in, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr %in, i64 %i
  %to = getelementptr inbounds i32, ptr %out, i64 %i
  %x = load i32, ptr %from
  %y = add i32 %x, 3
  store i32 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The profile says that the vector loop would never be reached.
; VECTOR: reverted {{.*}}: loses
define void @short(ptr %out, ptr %in, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr %in, i64 %i
  %to = getelementptr inbounds i32, ptr %out, i64 %i
  %x = load i32, ptr %from
  %y = add i32 %x, 3
  store i32 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !prof !{!"branch_weights", i32 1, i32 2}, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.enable", i1 true}
