; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-sink %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare i32 @g()
declare void @h()

; CHECK-LABEL: @tail_call(
; CHECK:        %a = tail call i32 @g()
; CHECK-NEXT:   ret i32 %a
; CHECK:        %b = tail call i32 @g()
; CHECK-NEXT:   br label %exit
define i32 @tail_call(i32 %way) {
entry:
  switch i32 %way, label %exit [ i32 1, label %returned
                                 i32 2, label %ignored ]
returned:
  %a = tail call i32 @g()
  br label %exit
ignored:
  %b = tail call i32 @g()
  br label %exit
exit:
  %r = phi i32 [ 0, %entry ], [ %a, %returned ], [ 1, %ignored ]
  ret i32 %r
}

; CHECK-LABEL: @all_paths(
; CHECK-COUNT-2: ret void
; CHECK-NOT:  exit:
define void @all_paths(i1 %go) {
entry:
  br i1 %go, label %left, label %right
left:
  tail call void @h()
  br label %exit
right:
  tail call i32 @g()
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: @not_marked_tail(
; CHECK:        call void @h()
; CHECK-NEXT:   br label %exit
define void @not_marked_tail(i1 %go) {
entry:
  br i1 %go, label %left, label %exit
left:
  call void @h()
  br label %exit
exit:
  ret void
}
