; What the pass does under each attribute, and what it tells the pass manager.
; REQUIRES: x86-registered-target
; DEFINE: %{run} = sandbox-opt -S -passes=sandbox-sink -pass-remarks=. -pass-remarks-missed=. - 2>&1
; RUN: %{run} < %s | FileCheck %s --check-prefix=SPEED
; RUN: sed 's/{ nounwind }/{ noimplicitfloat }/' %s | %{run} | FileCheck %s --check-prefix=SPEED --implicit-check-not='{{ x i[0-9]|double}}'
; RUN: sed 's/{ nounwind }/{ optsize }/' %s | %{run} | FileCheck %s --check-prefix=SIZE --implicit-check-not='.sunk'
; RUN: sed 's/{ nounwind }/{ minsize }/' %s | %{run} | FileCheck %s --check-prefix=SIZE --implicit-check-not='.sunk'
; RUN: sed 's/{ nounwind }/{ noinline optnone }/' %s | %{run} | FileCheck %s --check-prefix=NONE --implicit-check-not=remark --implicit-check-not='.sunk'
; DEFINE: %{manager} = opt -load-pass-plugin %plugin -disable-output -debug-pass-manager %s
; RUN: %{manager} -passes='require<scalar-evolution>,sandbox-sink' 2>&1 | FileCheck %s --check-prefix=EDITED --implicit-check-not='Invalidating analysis: {{Dom|Loop}}'
; RUN: %{manager} -passes='require<scalar-evolution>,sandbox-sink<always-revert>' 2>&1 | FileCheck %s --check-prefix=REVERTED --implicit-check-not=Invalidating

; NONE: define void @f(
; EDITED: Invalidating analysis: ScalarEvolutionAnalysis
; REVERTED: Running pass: {{.*}}SinkPass

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Three compares take more room than one, but they seldom run.
; SPEED: f.c:7:3: kept sink compare, cost {{[0-9]+}} -> {{[0-9]+}}: gains
; SPEED: %less.sunk = icmp
; SIZE: f.c:7:3: reverted sink compare, cost {{[0-9]+}} -> {{[0-9]+}}: loses
define void @f(ptr %p, i64 %a, i64 %b, i32 %way) #0 !dbg !3 {
entry:
  %less = icmp slt i64 %a, %b, !dbg !4
  switch i32 %way, label %exit [ i32 0, label %first
                                 i32 1, label %second
                                 i32 2, label %third ], !prof !{!"branch_weights", i32 99, i32 1, i32 1, i32 1}
first:
  store i1 %less, ptr %p
  ret void
second:
  store volatile i1 %less, ptr %p
  ret void
third:
  store i1 %less, ptr %p, align 8
  ret void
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
