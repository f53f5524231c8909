; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-sink %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @work()

; CHECK-LABEL: @phis_combine(
; CHECK-NOT:  empty:
; CHECK:      join:
; CHECK-NEXT:   phi i32
; CHECK-DAG:      [ 0, %entry ]
; CHECK-DAG:      [ 1, %first ]
; CHECK-DAG:      [ 2, %second ]
define i32 @phis_combine(i1 %a, i1 %b) {
entry:
  br i1 %a, label %first, label %join
first:
  br i1 %b, label %second, label %empty
second:
  call void @work()
  br label %empty
empty:
  %p = phi i32 [ 1, %first ], [ 2, %second ]
  br label %join
join:
  %r = phi i32 [ 0, %entry ], [ %p, %empty ]
  ret i32 %r
}

; CHECK-LABEL: @tells_edges_apart(
; CHECK:      empty:
define i32 @tells_edges_apart(i1 %a) {
entry:
  br i1 %a, label %empty, label %join
empty:
  br label %join
join:
  %r = phi i32 [ 0, %entry ], [ 1, %empty ]
  ret i32 %r
}

; CHECK-LABEL: @preheader_stays_and_exit_folds(
; CHECK:      preheader:
; CHECK-NOT:  exit:
; CHECK:      done:
; CHECK-NEXT:   phi i32 [ 0, %entry ], [ %v, %loop ]
define i32 @preheader_stays_and_exit_folds(i1 %a, ptr %p) {
entry:
  br i1 %a, label %preheader, label %done
preheader:
  br label %loop
loop:
  %v = load volatile i32, ptr %p
  %c = icmp eq i32 %v, 3
  br i1 %c, label %loop, label %exit
exit:
  %lcssa = phi i32 [ %v, %loop ]
  br label %done
done:
  %r = phi i32 [ 0, %entry ], [ %lcssa, %exit ]
  ret i32 %r
}

; The copy for the PHI would run for every case.
; CHECK-LABEL: @rare_case(
; CHECK:      rare:
define i32 @rare_case(i32 %a) {
entry:
  switch i32 %a, label %usual [ i32 1, label %rare ], !prof !0
rare:
  br label %join
usual:
  call void @work()
  br label %join
join:
  %r = phi i32 [ 5, %rare ], [ 6, %usual ]
  ret i32 %r
}

; CHECK-LABEL: @straight_line(
; CHECK-NOT:    br
; CHECK:        ret void
define void @straight_line() {
entry:
  call void @work()
  br label %next
next:
  call void @work()
  ret void
}

!0 = !{!"branch_weights", i32 100, i32 1}
