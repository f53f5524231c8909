; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-widen-iv %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-widen-iv<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @signed(
; CHECK-DAG:    %start.wide = sext i32 %start to i64
; CHECK-DAG:    %n.wide = sext i32 %n to i64
; CHECK:      loop:
; CHECK-NEXT:   %i.wide = phi i64 [ %start.wide, %entry ], [ %next.wide, %loop ]
; CHECK-NEXT:   store volatile i64 %i.wide
; CHECK-NEXT:   %next.wide = add nsw i64 %i.wide, 1
; CHECK-NEXT:   %more.wide = icmp slt i64 %next.wide, %n.wide
define void @signed(ptr %p, i32 %start, i32 %n) {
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
  ret void
}

; CHECK-LABEL: @unsigned(
; CHECK:        %start.wide = zext i32 %start to i64
; CHECK:        store volatile i64 %i.wide
; CHECK-NEXT:   %next.wide = add nuw nsw i64 %i.wide, 1
; CHECK-NEXT:   icmp ult i64
define void @unsigned(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %x = zext i32 %i to i64
  store volatile i64 %x, ptr %p
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The trip count shows that it cannot wrap.
; CHECK-LABEL: @no_flags(
; CHECK:        phi i64 [ 0, %entry ]
; CHECK-NEXT:   store volatile i64 %i.wide
define void @no_flags(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = zext i32 %i to i64
  store volatile i64 %x, ptr %p
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The step is sign-extended, and wraps only on the way out.
; CHECK-LABEL: @down_past_zero(
; CHECK:        store volatile i64 %i.wide
; CHECK-NEXT:   %next.wide = add nsw i64 %i.wide, -1
define void @down_past_zero(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %x = zext i32 %i to i64
  store volatile i64 %x, ptr %p
  %next = add i32 %i, -1
  %more = icmp ne i32 %i, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @sometimes_stepped(
; CHECK:        store volatile i64 %i.wide
; CHECK:        %next.wide = select i1 %take, i64 %up.wide, i64 %i.wide
define void @sometimes_stepped(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %x = sext i32 %i to i64
  store volatile i64 %x, ptr %p
  %take = load volatile i1, ptr %p
  %up = add nsw i32 %i, 1
  %next = select i1 %take, i32 %up, i32 %i
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @signed_wrap(
; CHECK-NOT:    .wide
; CHECK:        ret
define void @signed_wrap(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %x = sext i32 %i to i64
  store volatile i64 %x, ptr %p
  %next = add nuw i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @unsigned_wrap(
; CHECK-NOT:    .wide
; CHECK:        ret
define void @unsigned_wrap(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %x = zext i32 %i to i64
  store volatile i64 %x, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @never_extended(
; CHECK-NOT:    .wide
; CHECK:        ret
define void @never_extended(ptr %p, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @not_optimized(
; CHECK-NOT:    .wide
; CHECK:        ret
define void @not_optimized(ptr %p, i32 %start, i32 %n) noinline optnone {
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
  ret void
}

; A negative value would make the address poison, so the sext goes as well.
; CHECK-LABEL: @known_by_its_use(
; CHECK:      loop:
; CHECK-NOT:    {{[sz]ext}}
; CHECK:        ret void
define void @known_by_its_use(ptr %p, i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %z = zext nneg i32 %i to i64
  %s = sext i32 %i to i64
  %a = getelementptr i64, ptr %p, i64 %z
  store i64 %s, ptr %a
  %next = add nuw i32 %i, 1
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Here the poison may go unused, so the value may be negative.
; CHECK-LABEL: @poison_is_harmless(
; CHECK:      loop:
; CHECK:        %s = sext i32 %i to i64
define void @poison_is_harmless(ptr %p, i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %more = load volatile i1, ptr %p
  %z = zext nneg i32 %i to i64
  %s = sext i32 %i to i64
  %either = select i1 %more, i64 %z, i64 %s
  store i64 %either, ptr %p
  %next = add nuw i32 %i, 1
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
