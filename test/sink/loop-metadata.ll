; A loop's metadata stays with its back edges, and goes to no other loop.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -mtriple=x86_64 -S -passes=sandbox-sink -sandbox-check -pass-remarks-missed=. %s 2>&1 | FileCheck %s
; RUN: sandbox-opt -mtriple=x86_64 -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -mtriple=x86_64 -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -
; RUN: opt -mtriple=x86_64 -load-pass-plugin %plugin -disable-output -debug-pass-manager -passes=sandbox-sink %s 2>&1 | FileCheck %s --check-prefix=MANAGER

; MANAGER: Invalidating analysis: DominatorTreeAnalysis on empty_latch
; CHECK: bypass empty block: one branch cannot hold the metadata of two loops

declare i1 @test()

; CHECK-LABEL: @empty_latch(
; CHECK:      br i1 %early, label %loop, label %rest, !llvm.loop [[ID:![0-9]+]]
; CHECK:      br i1 %again, label %loop, label %exit, !llvm.loop [[ID]]
; CHECK-NOT:  latch:
define void @empty_latch() {
entry:
  br label %loop
loop:
  %early = call i1 @test()
  br i1 %early, label %latch, label %rest
rest:
  %again = call i1 @test()
  br i1 %again, label %latch, label %exit
latch:
  br label %loop, !llvm.loop !0
exit:
  ret void
}

; The outer loop may run for ever, and must not be told to make progress.
; CHECK-LABEL: @after_inner_latch(
; CHECK:      br i1 %again, label %inner, label %latch, !llvm.loop
; CHECK:      latch:
; CHECK-NEXT:   br label %outer{{$}}
define void @after_inner_latch() {
entry:
  br label %outer
outer:
  call i1 @test()
  br label %inner
inner:
  %again = call i1 @test()
  br i1 %again, label %inner, label %latch, !llvm.loop !1
latch:
  br label %outer
}

; CHECK: [[ID]] = distinct !{[[ID]], [[HINT:![0-9]+]]}
; CHECK: [[HINT]] = !{!"llvm.loop.align", i32 64}
!0 = distinct !{!0, !2}
!1 = distinct !{!1, !3}
!2 = !{!"llvm.loop.align", i32 64}
!3 = !{!"llvm.loop.mustprogress"}
