; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-widen-iv %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-widen-iv<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @invariant_operand(
; CHECK:        %n.wide = sext i32 %n to i64
; CHECK:      loop:
; CHECK:        %row.wide = mul nsw i64 %i.wide, %n.wide
; CHECK-NEXT:   store volatile i64 %row.wide
define void @invariant_operand(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %row = mul nsw i32 %i, %n
  %x = sext i32 %row to i64
  store volatile i64 %x, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @variant_operand(
; CHECK:        %v.wide = sext i32 %v to i64
; CHECK-NEXT:   %sum.wide = add nsw i64 %i.wide, %v.wide
; CHECK-NEXT:   store volatile i64 %sum.wide
define void @variant_operand(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %v = load i32, ptr %p
  %sum = add nsw i32 %i, %v
  %x = sext i32 %sum to i64
  store volatile i64 %x, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @wrapping_sum(
; CHECK:        %i = trunc nsw i64 %i.wide to i32
; CHECK:        %sum = add i32 %i, %n
; CHECK-NEXT:   %y = zext i32 %sum to i64
define void @wrapping_sum(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %x = sext i32 %i to i64
  store volatile i64 %x, ptr %p
  %sum = add i32 %i, %n
  %y = zext i32 %sum to i64
  store volatile i64 %y, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @unsigned_test_of_signed(
; CHECK:        %n.wide = sext i32 %n to i64
; CHECK:        icmp ult i64 %next.wide, %n.wide
define void @unsigned_test_of_signed(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %x = sext i32 %i to i64
  store volatile i64 %x, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @signed_test_of_unsigned(
; CHECK:        store volatile i64 %i.wide
; CHECK:        icmp slt i32 %next, %n
define void @signed_test_of_unsigned(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %x = zext i32 %i to i64
  store volatile i64 %x, ptr %p
  %next = add nuw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @after_the_loop(
; CHECK-NOT:    trunc
; CHECK:      exit:
; CHECK-NEXT:   %last.wide = phi i64 [ %next.wide, %loop ]
; CHECK-NEXT:   %last = trunc nsw i64 %last.wide to i32
; CHECK-NEXT:   store i64 %last.wide
; CHECK-NEXT:   ret i32 %last
define i32 @after_the_loop(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %x = sext i32 %i to i64
  store volatile i64 %x, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %last = phi i32 [ %next, %loop ]
  %y = sext i32 %last to i64
  store i64 %y, ptr %p
  ret i32 %last
}

; The extension that the inner loop hoists vanishes in the outer one.
; CHECK-LABEL: @nested(
; CHECK:      outer:
; CHECK-NOT:    sext
; CHECK:        %j.wide{{.*}} = phi i64 [ %i.wide{{.*}}, %outer ]
; CHECK-NOT:    sext
define void @nested(ptr %p, i32 %n) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i32 [ %i, %outer ], [ %j.next, %inner ]
  %x = sext i32 %j to i64
  store volatile i64 %x, ptr %p
  %j.next = add nsw i32 %j, -1
  %more = icmp sgt i32 %j.next, -5
  br i1 %more, label %inner, label %latch
latch:
  %i.next = add nsw i32 %i, 1
  %again = icmp slt i32 %i.next, %n
  br i1 %again, label %outer, label %exit
exit:
  ret void
}

; The start exists only on the edge, where no extension can go.
; CHECK-LABEL: @start_from_invoke(
; CHECK-NOT:    .wide
declare i32 @first()
define void @start_from_invoke(ptr %p) personality ptr @first {
entry:
  %start = invoke i32 @first() to label %loop unwind label %pad
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %x = sext i32 %i to i64
  store volatile i64 %x, ptr %p
  %next = add nsw i32 %i, 1
  br label %loop
pad:
  %e = landingpad i32 cleanup
  ret void
}

; Using %old after its loop would need a PHI to stay in LCSSA form.
; CHECK-LABEL: @extension_in_earlier_loop(
; CHECK:      between:
; CHECK-NEXT:   %start.wide = sext i32 %start to i64
define void @extension_in_earlier_loop(ptr %p, i32 %start, i1 %c) {
entry:
  br label %first
first:
  %old = sext i32 %start to i64
  store volatile i64 %old, ptr %p
  br i1 %c, label %first, label %between
between:
  br label %loop
loop:
  %i = phi i32 [ %start, %between ], [ %next, %loop ]
  %x = sext i32 %i to i64
  store volatile i64 %x, ptr %p
  %next = add nsw i32 %i, 1
  br label %loop
}
