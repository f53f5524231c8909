; Guesses and made-up values must not make a loop seem never to run.
; RUN: sandbox-opt -passes='print<sandbox-cost>' -disable-output %s 2>&1 | FileCheck %s

; If each check took half, the loop would run 0.98 times.
; CHECK-LABEL: Function behind_checks:
; CHECK: %check3: runs 0.12,
; CHECK: %loop: runs {{[345][0-9]\.}}
define void @behind_checks(ptr %p) {
check0:
  %byte0 = load volatile i8, ptr %p
  %bad0 = icmp eq i8 %byte0, 0
  br i1 %bad0, label %exit, label %check1
check1:
  %byte1 = load volatile i8, ptr %p
  %bad1 = icmp eq i8 %byte1, 1
  br i1 %bad1, label %exit, label %check2
check2:
  %byte2 = load volatile i8, ptr %p
  %bad2 = icmp eq i8 %byte2, 2
  br i1 %bad2, label %exit, label %check3
check3:
  %byte3 = load volatile i8, ptr %p
  %bad3 = icmp eq i8 %byte3, 3
  br i1 %bad3, label %exit, label %check4
check4:
  %byte4 = load volatile i8, ptr %p
  %bad4 = icmp eq i8 %byte4, 4
  br i1 %bad4, label %exit, label %check5
check5:
  %byte5 = load volatile i8, ptr %p
  %bad5 = icmp eq i8 %byte5, 5
  br i1 %bad5, label %exit, label %check6
check6:
  %byte6 = load volatile i8, ptr %p
  %bad6 = icmp eq i8 %byte6, 6
  br i1 %bad6, label %exit, label %check7
check7:
  %byte7 = load volatile i8, ptr %p
  %bad7 = icmp eq i8 %byte7, 7
  br i1 %bad7, label %exit, label %check8
check8:
  %byte8 = load volatile i8, ptr %p
  %bad8 = icmp eq i8 %byte8, 8
  br i1 %bad8, label %exit, label %check9
check9:
  %byte9 = load volatile i8, ptr %p
  %bad9 = icmp eq i8 %byte9, 9
  br i1 %bad9, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %check9 ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 1000
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: Function modes:
; CHECK: %narrow: runs 0.50,
; CHECK: %same: runs 0.50,
define void @modes(i32 %width, i32 %depth) {
entry:
  %n = mul i32 %width, %depth
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %first, label %loop
first:
  %is.narrow = icmp slt i32 %depth, 8
  br i1 %is.narrow, label %narrow, label %second
narrow:
  br label %second
second:
  %is.same = icmp eq i32 %width, %depth
  br i1 %is.same, label %same, label %exit
same:
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: Function least_of_two:
; CHECK: %loop: runs {{[1-9][0-9]+\.}}
define void @least_of_two(i32 %room, i8 %high, i8 %low) {
entry:
  %h = zext i8 %high to i32
  %l = zext i8 %low to i32
  %shifted = shl i32 %h, 8
  %length = or i32 %shifted, %l
  %n = call i32 @llvm.smin.i32(i32 %room, i32 %length)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare i32 @llvm.smin.i32(i32, i32)

; The cube of the longest count is too great to be believed. That must hold for
; a vector loop too, or it would seem far dearer than its scalar loop.
; CHECK-LABEL: Function cube:
; CHECK: %scalar: runs [[#%u,SCALAR:]].
; CHECK: %vector: runs [[#%u,div(SCALAR,128)]].
define void @cube(i64 %n) {
entry:
  %square = mul i64 %n, %n
  %cube = mul i64 %square, %n
  %count = shl i64 %cube, 7
  br label %first
first:
  %i = phi i64 [ 0, %entry ], [ %i.next, %first ]
  %i.next = add i64 %i, 1
  %i.done = icmp eq i64 %i.next, %n
  br i1 %i.done, label %scalar, label %first
scalar:
  %j = phi i64 [ 0, %first ], [ %j.next, %scalar ]
  %j.next = add i64 %j, 1
  %j.done = icmp eq i64 %j.next, %count
  br i1 %j.done, label %vector, label %scalar
vector:
  %k = phi i64 [ 0, %scalar ], [ %k.next, %vector ]
  %k.next = add i64 %k, 128
  %k.done = icmp eq i64 %k.next, %count
  br i1 %k.done, label %exit, label %vector, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.isvectorized", i32 1}
