; Debug info changes no decision, and a bypassed block's records are not lost.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -mtriple=x86_64 -S -passes=sandbox-sink -sandbox-check %s | FileCheck %s
; RUN: sandbox-opt -mtriple=x86_64 -S -passes='strip,function(sandbox-sink),strip' %s | sed 's/, !.*//; /^!/d' > %t
; RUN: sandbox-opt -mtriple=x86_64 -S -passes='function(sandbox-sink),strip' %s | sed 's/, !.*//; /^!/d' | diff %t -
; RUN: sandbox-opt -mtriple=x86_64 -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -mtriple=x86_64 -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -

declare i1 @test()
declare void @use(i32)

; CHECK-LABEL: @only_locations(
; CHECK: br i1 %again, label %inner, label %outer
define void @only_locations() !dbg !10 {
entry:
  br label %outer
outer:
  call i1 @test()
  br label %inner
inner:
  %again = call i1 @test()
  br i1 %again, label %inner, label %latch, !llvm.loop !12
latch:
  br label %outer, !llvm.loop !13
}

; Inlining gives each latch its own copy of the loop's ID.
; CHECK-LABEL: @same_hints(
; CHECK-NOT: latch:
define void @same_hints() !dbg !20 {
entry:
  br label %loop
loop:
  %again = call i1 @test()
  br i1 %again, label %loop, label %latch, !llvm.loop !22
latch:
  br label %loop, !llvm.loop !23
}

; CHECK-LABEL: @after_jumps(
; CHECK:      left:
; CHECK-NEXT:   call
; CHECK-NEXT:   #dbg_value(i32 1,
; CHECK-NEXT:   br label %join
; CHECK:      right:
; CHECK-NEXT:   call
; CHECK-NEXT:   #dbg_value(i32 2,
; CHECK-NEXT:   br label %join
; CHECK-NOT:  #dbg_value
define void @after_jumps(i32 %n) !dbg !30 {
entry:
  switch i32 %n, label %join [ i32 1, label %left
                               i32 2, label %right ]
left:
  call i1 @test()
  br label %empty
right:
  call i1 @test()
  br label %empty
empty:
  %x = phi i32 [ 1, %left ], [ 2, %right ]
    #dbg_value(i32 %x, !32, !DIExpression(), !31)
  br label %join
join:
  %y = phi i32 [ 0, %entry ], [ %x, %empty ]
  call void @use(i32 %y)
  ret void
}

; The variable is 7 on one path, so it may not go on reading as 0.
; CHECK-LABEL: @after_a_choice(
; CHECK:        br i1 %c, label %join, label %other
; CHECK:      join:
; CHECK-NEXT:   #dbg_value(i32 poison,
; CHECK-NEXT:   #dbg_label(
; CHECK-NEXT:   #dbg_declare(ptr %p,
define void @after_a_choice(i1 %c, ptr %p) !dbg !40 {
entry:
    #dbg_value(i32 0, !42, !DIExpression(), !41)
  br i1 %c, label %empty, label %other
empty:
    #dbg_value(i32 7, !42, !DIExpression(), !41)
    #dbg_label(!43, !41)
    #dbg_declare(ptr %p, !44, !DIExpression(), !41)
  br label %join
other:
  call i1 @test()
  br label %join
join:
  call void @use(i32 0)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{!"llvm.loop.mustprogress"}
!10 = distinct !DISubprogram(name: "f1", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!11 = !DILocation(line: 1, scope: !10)
!12 = distinct !{!12, !11}
!13 = distinct !{!13, !11}
!20 = distinct !DISubprogram(name: "f2", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!21 = !DILocation(line: 2, scope: !20)
!22 = distinct !{!22, !21, !3}
!23 = distinct !{!23, !21, !3}
!30 = distinct !DISubprogram(name: "f3", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!31 = !DILocation(line: 3, scope: !30)
!32 = !DILocalVariable(name: "v", scope: !30)
!40 = distinct !DISubprogram(name: "f4", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!41 = !DILocation(line: 4, scope: !40)
!42 = !DILocalVariable(name: "v", scope: !40)
!43 = !DILabel(name: "here", scope: !40, file: !1, line: 4)
!44 = !DILocalVariable(name: "w", scope: !40)
