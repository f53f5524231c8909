; What the pass does under each attribute, and what it tells the pass manager.
; REQUIRES: x86-registered-target
; DEFINE: %{run} = sandbox-opt -S -passes=sandbox-lsr -pass-remarks=. -pass-remarks-missed=. - 2>&1
; RUN: %{run} < %s | FileCheck %s --check-prefix=SPEED
; RUN: sed 's/{ nounwind }/{ noimplicitfloat }/' %s | %{run} | FileCheck %s --check-prefix=SPEED --implicit-check-not='{{ x i[0-9]|double}}'
; RUN: sed 's/{ nounwind }/{ optsize }/' %s | %{run} | FileCheck %s --check-prefix=SIZE --implicit-check-not='lsr.iv'
; RUN: sed 's/{ nounwind }/{ minsize }/' %s | %{run} | FileCheck %s --check-prefix=SIZE --implicit-check-not='lsr.iv'
; RUN: sed 's/{ nounwind }/{ noinline optnone }/' %s | %{run} | FileCheck %s --check-prefix=NONE --implicit-check-not=remark --implicit-check-not='lsr.iv'
; DEFINE: %{manager} = opt -load-pass-plugin %plugin -disable-output -debug-pass-manager %s
; RUN: %{manager} -passes='require<scalar-evolution>,sandbox-lsr' 2>&1 | FileCheck %s --check-prefix=EDITED --implicit-check-not='Invalidating analysis: {{Dom|Loop}}'
; RUN: %{manager} -passes='require<scalar-evolution>,sandbox-lsr<always-revert>' 2>&1 | FileCheck %s --check-prefix=REVERTED --implicit-check-not=Invalidating

; NONE: define void @f(
; EDITED: Invalidating analysis: ScalarEvolutionAnalysis
; REVERTED: Running pass: {{.*}}LSRPass

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; The set-up is larger than the compare that it saves.
; SPEED: f.c:7:3: kept 1 variable, counting to zero, cost {{[0-9]+}} -> {{[0-9]+}}: gains
; SPEED: %lsr.iv = phi
; SIZE: f.c:7:3: reverted 1 variable, counting to zero, cost {{[0-9]+}} -> {{[0-9]+}}: loses
define void @f(ptr %a, ptr %b, i64 %n) #0 !dbg !3 {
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
  br i1 %done, label %exit, label %loop, !dbg !4
exit:
  ret void
}

attributes #0 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 7, column: 3, scope: !3)
