; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-widen-iv -sandbox-check -pass-remarks=. -pass-remarks-missed=. %s 2>&1 | FileCheck %s
; RUN: sandbox-opt -S -passes='sandbox-widen-iv<budget=0>' %s | FileCheck %s --check-prefix=SAME
; RUN: sandbox-opt -S -passes='sandbox-widen-iv<max-values=1>' %s | FileCheck %s --check-prefix=SAME
; RUN: sandbox-opt -disable-output -print-pipeline-passes -passes='sandbox-widen-iv<max-values=9>' %s | FileCheck %s --check-prefix=PIPELINE

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; PIPELINE: sandbox-widen-iv<budget=256;max-values=9>
; SAME-NOT: .wide

; CHECK-DAG: i: kept unsigned
; CHECK-DAG: i: reverted signed
; CHECK:     %i.wide = phi i64
; CHECK-NEXT:  #dbg_value(i64 %i.wide, !{{[0-9]+}}, !DIExpression(DW_OP_LLVM_convert, 64, DW_ATE_unsigned, DW_OP_LLVM_convert, 32
; CHECK-NEXT:  %twice.wide = shl nuw nsw i64 %i.wide, 1, !dbg
define void @f(ptr %p, i32 %n) !dbg !3 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
    #dbg_value(i32 %i, !4, !DIExpression(), !5)
  %twice = shl nuw nsw i32 %i, 1, !dbg !5
  %x = sext i32 %twice to i64
  store volatile i64 %x, ptr %p
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "i", scope: !3)
!5 = !DILocation(line: 2, scope: !3)
