; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-sink %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @work()

; CHECK-LABEL: @again(
; CHECK:      next:
; CHECK-NEXT:   call void @work()
; CHECK-NEXT:   [[C:%.*]] = icmp slt i32 %a, %b
; CHECK-NEXT:   select i1 [[C]]
define i32 @again(i32 %a, i32 %b, i1 %go) {
entry:
  %c = icmp slt i32 %a, %b
  %first = select i1 %c, i32 3, i32 4
  br i1 %go, label %next, label %done
next:
  call void @work()
  %second = select i1 %c, i32 %first, i32 9
  ret i32 %second
done:
  ret i32 %first
}

; CHECK-LABEL: @feeds_phi(
; CHECK:      rare:
; CHECK-NEXT:   call void @work()
; CHECK-NEXT:   %c = icmp
; CHECK-NEXT:   br label %join
define i1 @feeds_phi(i32 %a, i1 %go) {
entry:
  %c = icmp slt i32 %a, 7
  br i1 %go, label %rare, label %join
rare:
  call void @work()
  br label %join
join:
  %r = phi i1 [ %c, %rare ], [ false, %entry ]
  ret i1 %r
}

; The loop would hold two registers instead of one, and run no less.
; CHECK-LABEL: @invariant(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %c = icmp
define void @invariant(i32 %a, i32 %b) {
entry:
  %c = icmp slt i32 %a, %b
  br label %loop
loop:
  call void @work()
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @library_call(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %c = fcmp
define i32 @library_call(fp128 %a, fp128 %b, i1 %go) {
entry:
  %c = fcmp olt fp128 %a, %b
  br i1 %go, label %next, label %done
next:
  %r = select i1 %c, i32 1, i32 9
  ret i32 %r
done:
  ret i32 0
}
