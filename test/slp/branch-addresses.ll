; A load is made unconditional only if its address is sound on every path.
; REQUIRES: x86-registered-target
; RUN: opt -load-pass-plugin %plugin -passes=sandbox-slp -mtriple=x86_64 -mcpu=x86-64-v3 -S %s | FileCheck %s

; The address moves out of its branch, and loses its flag on the way.
; CHECK-LABEL: @computed_on_the_path(
; CHECK-NOT:     inbounds
; CHECK:         store <8 x i32>
define void @computed_on_the_path(ptr noalias %out, ptr noalias %in, ptr noalias %tests, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = getelementptr i32, ptr %in, i64 %i
  %test.at = getelementptr i32, ptr %tests, i64 %i
  %test = load i32, ptr %test.at
  %is.set = icmp sgt i32 %test, 0
  br i1 %is.set, label %then, label %else
then:
  %x.at = getelementptr inbounds i8, ptr %at, i64 4
  %x = load i32, ptr %x.at
  %product = mul i32 %x, 77
  br label %latch
else:
  %y.at = getelementptr i8, ptr %at, i64 4
  %y = load i32, ptr %y.at
  %sum = add i32 %y, 5
  br label %latch
latch:
  %result = phi i32 [ %product, %then ], [ %sum, %else ]
  %to = getelementptr i32, ptr %out, i64 %i
  store i32 %result, ptr %to
  %i.next = add i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; If %in points just before an array, %x.at is poison where %y.at is not.
; CHECK-LABEL: @computed_before(
; CHECK:       then:
; CHECK-NEXT:    load i32, ptr %x.at
define void @computed_before(ptr noalias %out, ptr noalias %in, ptr noalias %tests, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = getelementptr i32, ptr %in, i64 %i
  %test.at = getelementptr i32, ptr %tests, i64 %i
  %test = load i32, ptr %test.at
  %is.set = icmp sgt i32 %test, 0
  %x.at = getelementptr inbounds i8, ptr %at, i64 4
  br i1 %is.set, label %then, label %else
then:
  %x = load i32, ptr %x.at
  %product = mul i32 %x, 77
  br label %latch
else:
  %y.at = getelementptr i8, ptr %at, i64 4
  %y = load i32, ptr %y.at
  %sum = add i32 %y, 5
  br label %latch
latch:
  %result = phi i32 [ %product, %then ], [ %sum, %else ]
  %to = getelementptr i32, ptr %out, i64 %i
  store i32 %result, ptr %to
  %i.next = add i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
