; What the pass does under each attribute, and what it tells the pass manager.
; REQUIRES: x86-registered-target
; DEFINE: %{run} = sandbox-opt -S -passes=sandbox-widen-iv -pass-remarks=. -pass-remarks-missed=. - 2>&1
; RUN: %{run} < %s | FileCheck %s --check-prefix=SPEED
; RUN: sed 's/{ nounwind }/{ noimplicitfloat }/' %s | %{run} | FileCheck %s --check-prefix=SPEED --implicit-check-not='{{ x i[0-9]|double}}'
; RUN: sed 's/{ nounwind }/{ optsize }/' %s | %{run} | FileCheck %s --check-prefix=SIZE --implicit-check-not='.wide'
; RUN: sed 's/{ nounwind }/{ minsize }/' %s | %{run} | FileCheck %s --check-prefix=SIZE --implicit-check-not='.wide'
; RUN: sed 's/{ nounwind }/{ noinline optnone }/' %s | %{run} | FileCheck %s --check-prefix=NONE --implicit-check-not=remark --implicit-check-not='.wide'
; DEFINE: %{manager} = opt -load-pass-plugin %plugin -disable-output -debug-pass-manager %s
; RUN: %{manager} -passes='require<scalar-evolution>,sandbox-widen-iv' 2>&1 | FileCheck %s --check-prefix=EDITED --implicit-check-not='Invalidating analysis: {{Dom|Loop}}'
; RUN: %{manager} -passes='require<scalar-evolution>,sandbox-widen-iv<always-revert>' 2>&1 | FileCheck %s --check-prefix=REVERTED --implicit-check-not=Invalidating

; NONE: define void @f(
; EDITED: Invalidating analysis: ScalarEvolutionAnalysis
; REVERTED: Running pass: {{.*}}WidenIVPass

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Two extensions before the loop replace the one inside it.
; SPEED: f.c:7:3: i: kept signed, cost {{[0-9]+}} -> {{[0-9]+}}: gains
; SPEED: %i.wide = phi
; SIZE: f.c:7:3: i: reverted signed, cost {{[0-9]+}} -> {{[0-9]+}}: loses
define void @f(ptr %p, i32 %start, i32 %n) #0 !dbg !3 {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %x = sext i32 %i to i64, !dbg !4
  store volatile i64 %x, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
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
