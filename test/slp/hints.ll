; What a loop's metadata forbids, and what becomes of it.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes=sandbox-slp -mtriple=x86_64 -S %s | FileCheck %s

declare i1 @again()

; CHECK-LABEL: @other_hints(
; CHECK: label %slp.body, !llvm.loop ![[COPY:[0-9]+]]
; CHECK: label %loop, !llvm.loop ![[REST:[0-9]+]]
define void @other_hints(ptr noalias %out, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %out, i64 %i
  %x = load i32, ptr %to
  %y = add i32 %x, 5
  store i32 %y, ptr %to
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @no_unrolling(
; CHECK-NOT: slp.
define void @no_unrolling(ptr noalias %out, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %out, i64 %i
  %x = load i32, ptr %to
  %y = add i32 %x, 5
  store i32 %y, ptr %to
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !3
exit:
  ret void
}

; CHECK-LABEL: @unrolled_once(
; CHECK-NOT: slp.
define void @unrolled_once(ptr noalias %out, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %out, i64 %i
  %x = load i32, ptr %to
  %y = add i32 %x, 5
  store i32 %y, ptr %to
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !5
exit:
  ret void
}

; CHECK-LABEL: @smallest(
; CHECK-NOT: slp.
define void @smallest(ptr noalias %out, i64 %n) minsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %out, i64 %i
  %x = load i32, ptr %to
  %y = add i32 %x, 5
  store i32 %y, ptr %to
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @two_blocks(
; CHECK: slp.apart:
define void @two_blocks(ptr %out, ptr %in) {
entry:
  br label %loop
loop:
  %p0 = getelementptr float, ptr %in, i64 0
  %x0 = load float, ptr %p0
  %y0 = fdiv float %x0, 3.0
  %q0 = getelementptr float, ptr %out, i64 0
  store float %y0, ptr %q0
  %p1 = getelementptr float, ptr %in, i64 1
  %x1 = load float, ptr %p1
  %y1 = fdiv float %x1, 3.0
  %q1 = getelementptr float, ptr %out, i64 1
  store float %y1, ptr %q1
  %p2 = getelementptr float, ptr %in, i64 2
  %x2 = load float, ptr %p2
  %y2 = fdiv float %x2, 3.0
  %q2 = getelementptr float, ptr %out, i64 2
  store float %y2, ptr %q2
  %p3 = getelementptr float, ptr %in, i64 3
  %x3 = load float, ptr %p3
  %y3 = fdiv float %x3, 3.0
  %q3 = getelementptr float, ptr %out, i64 3
  store float %y3, ptr %q3
  br label %latch
latch:
  %again = call i1 @again()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @two_blocks_not_to_be_vectorized(
; CHECK-NOT: slp.
; CHECK: ret void
define void @two_blocks_not_to_be_vectorized(ptr %out, ptr %in) {
entry:
  br label %loop
loop:
  %p0 = getelementptr float, ptr %in, i64 0
  %x0 = load float, ptr %p0
  %y0 = fdiv float %x0, 3.0
  %q0 = getelementptr float, ptr %out, i64 0
  store float %y0, ptr %q0
  %p1 = getelementptr float, ptr %in, i64 1
  %x1 = load float, ptr %p1
  %y1 = fdiv float %x1, 3.0
  %q1 = getelementptr float, ptr %out, i64 1
  store float %y1, ptr %q1
  %p2 = getelementptr float, ptr %in, i64 2
  %x2 = load float, ptr %p2
  %y2 = fdiv float %x2, 3.0
  %q2 = getelementptr float, ptr %out, i64 2
  store float %y2, ptr %q2
  %p3 = getelementptr float, ptr %in, i64 3
  %x3 = load float, ptr %p3
  %y3 = fdiv float %x3, 3.0
  %q3 = getelementptr float, ptr %out, i64 3
  store float %y3, ptr %q3
  br label %latch
latch:
  %again = call i1 @again()
  br i1 %again, label %loop, label %exit, !llvm.loop !7
exit:
  ret void
}

; CHECK: ![[COPY]] = distinct !{![[COPY]], ![[LICM:[0-9]+]], ![[DONE:[0-9]+]], ![[ROLLED:[0-9]+]]}
; CHECK: ![[LICM]] = !{!"llvm.licm.disable"}
; CHECK: ![[DONE]] = !{!"llvm.loop.isvectorized", i32 1}
; CHECK: ![[ROLLED]] = !{!"llvm.loop.unroll.runtime.disable"}
; CHECK: ![[REST]] = distinct !{![[REST]], ![[LICM]], ![[DONE]], ![[ROLLED]]}
!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.licm.disable"}
!2 = !{!"llvm.loop.vectorize.enable", i1 true}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.unroll.disable"}
!5 = distinct !{!5, !6}
!6 = !{!"llvm.loop.unroll.count", i32 1}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.vectorize.enable", i1 false}
