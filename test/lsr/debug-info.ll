; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-lsr -sandbox-check %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-lsr<always-revert>' %s | diff %t -
; RUN: opt -S -strip-debug %s | sandbox-opt -S -passes=sandbox-lsr | grep '^ ' > %t.plain
; RUN: sandbox-opt -passes=sandbox-lsr %s -o - | opt -S -strip-debug | grep '^ ' | diff %t.plain -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; The old counter is the new one plus %n.
; CHECK-LABEL: @shifted(
; CHECK: #dbg_value(!DIArgList(i64 %lsr.iv, i64 %n), {{.*}}(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)
define void @shifted(ptr %a, i64 %n) !dbg !3 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
    #dbg_value(i64 %i, !4, !DIExpression(), !5)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The new one runs from -1200 in steps of 12.
; CHECK-LABEL: @scaled(
; CHECK: #dbg_value(!DIArgList(i64 %lsr.iv), {{.*}}(DW_OP_LLVM_arg, 0, DW_OP_consts, 18446744073709550416, DW_OP_minus, DW_OP_consts, 12, DW_OP_div, DW_OP_stack_value)
define void @scaled(ptr %a) !dbg !6 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
    #dbg_value(i64 %i, !7, !DIExpression(), !8)
  %p = getelementptr inbounds [3 x i32], ptr %a, i64 %i
  store i32 7, ptr %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A shift would bring down the high bits of the wide sum.
; CHECK-LABEL: @narrow(
; CHECK: #dbg_value(!DIArgList(i64 %lsr.iv, {{.*}}DW_OP_constu, 4294967295, DW_OP_and, DW_OP_constu, 2, DW_OP_shr, DW_OP_stack_value)
define void @narrow(ptr %a, i32 %first) !dbg !9 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i32 [ %first, %entry ], [ %j.next, %loop ]
    #dbg_value(i32 %j, !10, !DIExpression(DW_OP_constu, 2, DW_OP_shr, DW_OP_stack_value), !11)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 7, ptr %p
  %j.next = add i32 %j, 1
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; No record names a value before it is computed.
; CHECK-LABEL: @moved(
; CHECK:      #dbg_value(!DIArgList(i64 %lsr.iv), {{.*}}DW_OP_eq, DW_OP_stack_value)
; CHECK:      %done = icmp
; CHECK:      exit:
; CHECK:      [[LAST:%.*]] = add i64
; CHECK-NEXT:   #dbg_value(i64 [[LAST]],
define i64 @moved(ptr %a, i1 %stop) !dbg !12 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %stop, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 100
    #dbg_value(i1 %done, !13, !DIExpression(), !15)
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 7, ptr %p
  br i1 %done, label %end, label %loop
exit:
  %last = phi i64 [ %i, %loop ]
    #dbg_value(i64 %last, !14, !DIExpression(), !15)
  ret i64 %last
end:
  ret i64 -1
}

; The new variable wraps, so it does not tell the old one.
; CHECK-LABEL: @wrapping(
; CHECK: #dbg_value(i64 poison,
; CHECK: add i64 %lsr.iv, 72057594037927936
define void @wrapping(ptr %a, i1 %go) !dbg !16 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
    #dbg_value(i64 %i, !17, !DIExpression(), !18)
  %high = shl i64 %i, 56
  store volatile i64 %high, ptr %a
  %next = add i64 %i, 1
  br i1 %go, label %loop, label %exit
exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "loops.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "shifted", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "i", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = distinct !DISubprogram(name: "scaled", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!7 = !DILocalVariable(name: "i", scope: !6)
!8 = !DILocation(line: 2, scope: !6)
!9 = distinct !DISubprogram(name: "narrow", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!10 = !DILocalVariable(name: "quarter", scope: !9)
!11 = !DILocation(line: 3, scope: !9)
!12 = distinct !DISubprogram(name: "moved", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!13 = !DILocalVariable(name: "done", scope: !12)
!14 = !DILocalVariable(name: "last", scope: !12)
!15 = !DILocation(line: 4, scope: !12)
!16 = distinct !DISubprogram(name: "wrapping", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!17 = !DILocalVariable(name: "i", scope: !16)
!18 = !DILocation(line: 5, scope: !16)
