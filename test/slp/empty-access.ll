; The address of an empty access may be poison, so no check may branch on it.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes=sandbox-slp -mtriple=x86_64 -S %s | FileCheck %s

; CHECK:     slp.check:
; CHECK-NOT: ptrtoint ptr %nowhere
; CHECK:     store <4 x i32>
define void @empty_access(ptr %to, ptr %from, ptr %nowhere, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  call void @llvm.memset.p0.i64(ptr %nowhere, i8 0, i64 0, i1 false)
  %in0 = getelementptr [4 x i32], ptr %from, i64 %i, i64 0
  %out0 = getelementptr [4 x i32], ptr %to, i64 %i, i64 0
  %l0 = load i32, ptr %in0
  %m0 = xor i32 %l0, 77
  store i32 %m0, ptr %out0
  %in1 = getelementptr [4 x i32], ptr %from, i64 %i, i64 1
  %out1 = getelementptr [4 x i32], ptr %to, i64 %i, i64 1
  %l1 = load i32, ptr %in1
  %m1 = xor i32 %l1, 77
  store i32 %m1, ptr %out1
  %in2 = getelementptr [4 x i32], ptr %from, i64 %i, i64 2
  %out2 = getelementptr [4 x i32], ptr %to, i64 %i, i64 2
  %l2 = load i32, ptr %in2
  %m2 = xor i32 %l2, 77
  store i32 %m2, ptr %out2
  %in3 = getelementptr [4 x i32], ptr %from, i64 %i, i64 3
  %out3 = getelementptr [4 x i32], ptr %to, i64 %i, i64 3
  %l3 = load i32, ptr %in3
  %m3 = xor i32 %l3, 77
  store i32 %m3, ptr %out3
  %i.next = add i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
