; A profile says how long a loop runs, and whether it is worth more code.
; DEFINE: %{opt} = opt -load-pass-plugin=%plugin -mtriple=x86_64 -mcpu=x86-64-v3 -S %s
; RUN: %{opt} -passes='require<profile-summary>,function(sandbox-vectorize)' | FileCheck %s
; RUN: %{opt} -passes='require<profile-summary>,function(sandbox-vectorize<no-loop-vectorize>)' \
; RUN:   | FileCheck %s --check-prefixes=CHECK,COPY

; The 800 iterations become 100 rounds, and leave a few for the original.
; CHECK-LABEL: @long(
; CHECK: store <8 x float>
; COPY: br i1 {{.*}}, label %slp.body, !prof ![[ROUNDS:[0-9]+]]
; COPY: store float
; COPY: br i1 {{.*}}, label %loop, !prof ![[REST:[0-9]+]]
define void @long(ptr noalias %a, ptr %b, i64 %n) !prof !20 {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds float, ptr %b, i64 %i
  %to = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %from
  %y = fmul float %x, 3.0
  store float %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !prof !22

exit:
  ret void
}

; CHECK-LABEL: @short(
; CHECK-NOT: <8 x float>
define void @short(ptr noalias %a, ptr %b, i64 %n) !prof !20 {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds float, ptr %b, i64 %i
  %to = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %from
  %y = fmul float %x, 3.0
  store float %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !prof !23

exit:
  ret void
}

; CHECK-LABEL: @cold(
; CHECK-NOT: slp.body
; CHECK: ret void
define void @cold(ptr noalias %a, ptr %b, i64 %n) !prof !21 {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds float, ptr %b, i64 %i
  %to = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %from
  %y = fmul float %x, 3.0
  store float %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !prof !22

exit:
  ret void
}

; COPY-DAG: ![[ROUNDS]] = !{!"branch_weights", i32 1, i32 99}
; COPY-DAG: ![[REST]] = !{!"branch_weights", i32 1, i32 3}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ProfileSummary", !1}
!1 = !{!2, !3, !4, !5, !6, !7, !8, !9}
!2 = !{!"ProfileFormat", !"InstrProf"}
!3 = !{!"TotalCount", i64 804000}
!4 = !{!"MaxCount", i64 800000}
!5 = !{!"MaxInternalCount", i64 800000}
!6 = !{!"MaxFunctionCount", i64 1000}
!7 = !{!"NumCounts", i64 6}
!8 = !{!"NumFunctions", i64 3}
!9 = !{!"DetailedSummary", !10}
!10 = !{!11, !12}
!11 = !{i32 990000, i64 500, i32 3}
!12 = !{i32 999999, i64 10, i32 4}
!20 = !{!"function_entry_count", i64 1000}
!21 = !{!"function_entry_count", i64 0}
!22 = !{!"branch_weights", i32 1000, i32 799000}
!23 = !{!"branch_weights", i32 1000, i32 1000}
