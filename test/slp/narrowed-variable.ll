; A variable whose high bits are no longer computed is shown as optimized out.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes=sandbox-slp -sandbox-check -mtriple=x86_64 -mcpu=x86-64-v3 -S %s | FileCheck %s

; CHECK:      %[[SQUARE:.*]] = mul <8 x i16>
; CHECK:      %[[CUBE:.*]] = mul <8 x i16> %[[SQUARE]],
; CHECK-NEXT: #dbg_value(<8 x i32> poison,
; CHECK-NEXT: %[[KEPT:.*]] = zext <8 x i16> %[[CUBE]] to <8 x i32>
; CHECK:      store <8 x i32> %[[KEPT]], ptr %other
define void @f(ptr noalias %out, ptr noalias %in, ptr noalias %other) !dbg !3 {
  %p0 = getelementptr i8, ptr %in, i64 0
  %l0 = load i8, ptr %p0
  %x0 = zext i8 %l0 to i32
  %v0 = insertelement <8 x i32> poison, i32 %x0, i64 0
  %p1 = getelementptr i8, ptr %in, i64 1
  %l1 = load i8, ptr %p1
  %x1 = zext i8 %l1 to i32
  %v1 = insertelement <8 x i32> %v0, i32 %x1, i64 1
  %p2 = getelementptr i8, ptr %in, i64 2
  %l2 = load i8, ptr %p2
  %x2 = zext i8 %l2 to i32
  %v2 = insertelement <8 x i32> %v1, i32 %x2, i64 2
  %p3 = getelementptr i8, ptr %in, i64 3
  %l3 = load i8, ptr %p3
  %x3 = zext i8 %l3 to i32
  %v3 = insertelement <8 x i32> %v2, i32 %x3, i64 3
  %p4 = getelementptr i8, ptr %in, i64 4
  %l4 = load i8, ptr %p4
  %x4 = zext i8 %l4 to i32
  %v4 = insertelement <8 x i32> %v3, i32 %x4, i64 4
  %p5 = getelementptr i8, ptr %in, i64 5
  %l5 = load i8, ptr %p5
  %x5 = zext i8 %l5 to i32
  %v5 = insertelement <8 x i32> %v4, i32 %x5, i64 5
  %p6 = getelementptr i8, ptr %in, i64 6
  %l6 = load i8, ptr %p6
  %x6 = zext i8 %l6 to i32
  %v6 = insertelement <8 x i32> %v5, i32 %x6, i64 6
  %p7 = getelementptr i8, ptr %in, i64 7
  %l7 = load i8, ptr %p7
  %x7 = zext i8 %l7 to i32
  %v7 = insertelement <8 x i32> %v6, i32 %x7, i64 7
  %square = mul <8 x i32> %v7, %v7
  %cube = mul <8 x i32> %square, %v7
    #dbg_value(<8 x i32> %cube, !5, !DIExpression(), !4)
  %cut = trunc <8 x i32> %cube to <8 x i16>
  %kept = zext <8 x i16> %cut to <8 x i32>
  %half = lshr <8 x i32> %kept, splat (i32 1)
  %sum = add <8 x i32> %half, %square
  %low = trunc <8 x i32> %sum to <8 x i16>
  store <8 x i16> %low, ptr %out
  store <8 x i32> %kept, ptr %other
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 1, scope: !3)
!5 = !DILocalVariable(name: "cube", scope: !3)
