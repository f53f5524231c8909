; REQUIRES: x86-registered-target
; RUN: sandbox-opt -mtriple=x86_64 -S -passes=sandbox-sink -sandbox-check -pass-remarks=. %s 2>&1 | FileCheck %s
; RUN: sandbox-opt -mtriple=x86_64 -S -passes='sandbox-sink<budget=0>' %s | FileCheck %s --check-prefix=SAME
; RUN: sandbox-opt -S -passes=sandbox-sink -pass-remarks-missed=. %s 2>&1 | FileCheck %s --check-prefixes=NO-TARGET,SAME
; RUN: sandbox-opt -disable-output -print-pipeline-passes -passes='sandbox-sink<always-revert;budget=7>' %s | FileCheck %s --check-prefix=PIPELINE

; PIPELINE: sandbox-sink<always-revert;budget=7>
; NO-TARGET: the module names no registered target

; The variable is restated, since its value is no longer there to describe it.
; CHECK:      f.c:2:0: {{.*}}sink address
; CHECK-LABEL: @moved(
; CHECK-NEXT: entry:
; CHECK-NEXT:   #dbg_value(ptr %p, !{{[0-9]+}}, !DIExpression(DW_OP_plus_uconst, 4, DW_OP_stack_value)
; CHECK:      next:
; CHECK-NEXT:   %field = getelementptr i8, ptr %p, i64 4, !dbg
; SAME-LABEL: @moved(
; SAME-NEXT:  entry:
; SAME-NEXT:    %field = getelementptr
define i32 @moved(ptr %p, i1 %go) !dbg !3 {
entry:
  %field = getelementptr i8, ptr %p, i64 4, !dbg !5
    #dbg_value(ptr %field, !4, !DIExpression(), !5)
  br i1 %go, label %next, label %done
next:
  %v = load i32, ptr %field
  ret i32 %v
done:
  ret i32 0
}

; Unreachable code may use its own results.
; CHECK-LABEL: @unreachable(
define void @unreachable(ptr %p) {
entry:
  %field = getelementptr i8, ptr %p, i64 4
  ret void
dead:
  %self = phi ptr [ %self, %dead ]
  %cycle = getelementptr i8, ptr %cycle, i64 4
  %inner = getelementptr i8, ptr %field, i64 4
  store ptr %cycle, ptr %inner
  br label %dead
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "moved", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "field", scope: !3)
!5 = !DILocation(line: 2, scope: !3)
