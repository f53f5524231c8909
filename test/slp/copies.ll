; What a copy of a loop or block must not assume about its instructions.
; REQUIRES: x86-registered-target
; RUN: opt -load-pass-plugin %plugin -passes=sandbox-slp -mtriple=x86_64 -mcpu=x86-64-v3 -S %s | FileCheck %s

; A swifterror pointer may only be loaded from and stored to.
; CHECK-LABEL: @swift_error(
; CHECK-NOT: ptrtoint ptr %error
; CHECK: ret void
define swiftcc void @swift_error(ptr %out, ptr noalias %in, ptr swifterror %error, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %in, i64 %i
  %x = load i32, ptr %from
  %y = add i32 %x, 5
  %to = getelementptr i32, ptr %out, i64 %i
  store i32 %y, ptr %to
  store ptr null, ptr %error
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The pointer is dereferenceable only on the path that says so.
; CHECK-LABEL: @promise_on_one_path(
; CHECK:      then:
; CHECK-NEXT:   call dereferenceable(4) ptr @llvm.ptrmask
define void @promise_on_one_path(ptr noalias %out, ptr noalias %in, ptr %maybe, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr i32, ptr %in, i64 %i
  %x = load i32, ptr %from
  %test = icmp sgt i32 %x, 0
  br i1 %test, label %then, label %latch
then:
  %aligned = call dereferenceable(4) ptr @llvm.ptrmask.p0.i64(ptr %maybe, i64 -4)
  %bits = ptrtoint ptr %aligned to i32
  br label %latch
latch:
  %y = phi i32 [ %bits, %then ], [ %x, %loop ]
  %to = getelementptr i32, ptr %out, i64 %i
  store i32 %y, ptr %to
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A rough quotient does not stand in for an exact one.
; CHECK-LABEL: @two_accuracies(
; CHECK: slp.body:
; CHECK: %[[EXACT:[0-9]+]] = fdiv <8 x float> %{{[0-9]+}}, %{{[0-9]+}}{{$}}
; CHECK: store <8 x float> %[[EXACT]],
define void @two_accuracies(ptr noalias %rough, ptr noalias %exact, ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %pa = getelementptr float, ptr %a, i64 %i
  %x = load float, ptr %pa
  %pb = getelementptr float, ptr %b, i64 %i
  %y = load float, ptr %pb
  %q0 = fdiv float %x, %y, !fpmath !0
  %to0 = getelementptr float, ptr %rough, i64 %i
  store float %q0, ptr %to0
  %q1 = fdiv float %x, %y
  %to1 = getelementptr float, ptr %exact, i64 %i
  store float %q1, ptr %to1
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

!0 = !{float 2.5}
