; How often the default price expects each block to run.
; RUN: sandbox-opt -passes='print<sandbox-cost>' -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: Function known:
; CHECK: %loop: runs 25.00,
define void @known() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 100, %entry ], [ %next, %loop ]
  %next = add i32 %i, -4
  %more = icmp sgt i32 %next, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function profiled:
; CHECK: %loop: runs 500.00,
; CHECK: %rare: runs 50.00,
define void @profiled(i64 %n, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %rare, label %latch, !prof !{!"branch_weights", i32 1, i32 9}
rare:
  br label %latch
latch:
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !prof !{!"branch_weights", i32 1, i32 499}
exit:
  ret void
}

; The counts are 3, 6, 6 and 6.
; CHECK-LABEL: Function bounded:
; CHECK: %loop: runs 4.3{{[01]}},
define void @bounded(i64 %n) {
entry:
  %count = call i64 @llvm.umin.i64(i64 %n, i64 6)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: Function remainder:
; CHECK: %wide: runs 12.00,
; CHECK: %rest: runs 4.00,
define void @remainder() {
entry:
  br label %wide
wide:
  %i = phi i64 [ 0, %entry ], [ %next, %wide ]
  %next = add i64 %i, 8
  %more = icmp ult i64 %next, 96
  br i1 %more, label %wide, label %rest
rest:
  %j = phi i64 [ %next, %wide ], [ %after, %rest ]
  %after = add i64 %j, 1
  %done = icmp eq i64 %after, 100
  br i1 %done, label %exit, label %rest
exit:
  ret void
}

; Half of the calls leave in the first iteration, and no other is mispredicted.
; CHECK-LABEL: Function invariant:
; CHECK: %loop: runs 5{{[01]\.[0-9]+}},
; CHECK-NOT: branches {{[0-9][0-9][0-9]}}
define void @invariant(i1 %leaves, i1 %skips) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %leaves, label %exit, label %body
body:
  br i1 %skips, label %latch, label %arm
arm:
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Where the guard skips the second loop, its count wraps round and is ignored.
; CHECK-LABEL: Function wrapped:
; CHECK: %second: runs 2{{[01]\.[0-9]+}},
define void @wrapped(i32 %n) {
entry:
  br label %first
first:
  %i = phi i32 [ 0, %entry ], [ %next, %first ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %guard, label %first
guard:
  %rest = sub i32 %n, 8
  %shifted = lshr i32 %rest, 3
  %rounds = add i32 %shifted, 1
  %few = icmp ult i32 %n, 8
  br i1 %few, label %exit, label %second
second:
  %j = phi i32 [ %rounds, %guard ], [ %fewer, %second ]
  %fewer = add i32 %j, -1
  %last = icmp eq i32 %fewer, 0
  br i1 %last, label %exit, label %second
exit:
  ret void
}

; The value that is made up for %n does not decide a test of a quotient.
; CHECK-LABEL: Function stride_check:
; CHECK: %unit: runs 0.50,
define void @stride_check(i64 %n) {
entry:
  %step = udiv i64 4096, %n
  %one = icmp eq i64 %step, 1
  br i1 %one, label %unit, label %loop
unit:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ 0, %unit ], [ %next, %loop ]
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A loop in a nest runs 3, 14, 100 or 523 times, in each of 32 outer iterations.
; CHECK-LABEL: Function nested:
; CHECK: %inner: runs 1781.92,
define void @nested(i64 %m, i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
  %j.next = add i64 %j, 1
  %row.done = icmp eq i64 %j.next, %n
  br i1 %row.done, label %latch, label %inner
latch:
  %i.next = add i64 %i, 1
  %done = icmp eq i64 %i.next, %m
  br i1 %done, label %exit, label %outer
exit:
  ret void
}

; No factor of a trip count is taken to be 0, however short the loop should be.
; CHECK-LABEL: Function area:
; CHECK: %start: runs 1.00,
define void @area(i64 %width, i64 %height) {
entry:
  %n = mul i64 %width, %height
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %start
start:
  br label %loop
loop:
  %i = phi i64 [ 0, %start ], [ %next, %loop ]
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: Function unreachable_predecessor:
; CHECK: %join: runs 1.00,
define void @unreachable_predecessor() {
entry:
  br label %join
dead:
  br label %join
join:
  ret void
}
