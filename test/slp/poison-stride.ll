; A loop that runs once may have a poison stride. Its check must not branch on it.
; REQUIRES: x86-registered-target
; RUN: opt -load-pass-plugin %plugin -passes=sandbox-slp -mtriple=x86_64 -mcpu=x86-64-v3 -S %s | FileCheck %s

; CHECK:      slp.check:
; CHECK:        %[[STRIDE:.*]] = sub i64 %{{.*}}, %{{.*}}
; CHECK-NEXT:   freeze i64 %[[STRIDE]]
; CHECK:      slp.body:
define void @poison_stride(ptr %to, ptr %from, i64 %stride, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %in = phi ptr [ %from, %entry ], [ %in.next, %loop ]
  %out = phi ptr [ %to, %entry ], [ %out.next, %loop ]
  %in0 = getelementptr i32, ptr %in, i64 0
  %out0 = getelementptr i32, ptr %out, i64 0
  %l0 = load i32, ptr %in0
  %m0 = mul i32 %l0, 77
  store i32 %m0, ptr %out0
  %in1 = getelementptr i32, ptr %in, i64 1
  %out1 = getelementptr i32, ptr %out, i64 1
  %l1 = load i32, ptr %in1
  %m1 = mul i32 %l1, 77
  store i32 %m1, ptr %out1
  %in2 = getelementptr i32, ptr %in, i64 2
  %out2 = getelementptr i32, ptr %out, i64 2
  %l2 = load i32, ptr %in2
  %m2 = mul i32 %l2, 77
  store i32 %m2, ptr %out2
  %in3 = getelementptr i32, ptr %in, i64 3
  %out3 = getelementptr i32, ptr %out, i64 3
  %l3 = load i32, ptr %in3
  %m3 = mul i32 %l3, 77
  store i32 %m3, ptr %out3
  %in4 = getelementptr i32, ptr %in, i64 4
  %out4 = getelementptr i32, ptr %out, i64 4
  %l4 = load i32, ptr %in4
  %m4 = mul i32 %l4, 77
  store i32 %m4, ptr %out4
  %in5 = getelementptr i32, ptr %in, i64 5
  %out5 = getelementptr i32, ptr %out, i64 5
  %l5 = load i32, ptr %in5
  %m5 = mul i32 %l5, 77
  store i32 %m5, ptr %out5
  %in6 = getelementptr i32, ptr %in, i64 6
  %out6 = getelementptr i32, ptr %out, i64 6
  %l6 = load i32, ptr %in6
  %m6 = mul i32 %l6, 77
  store i32 %m6, ptr %out6
  %in7 = getelementptr i32, ptr %in, i64 7
  %out7 = getelementptr i32, ptr %out, i64 7
  %l7 = load i32, ptr %in7
  %m7 = mul i32 %l7, 77
  store i32 %m7, ptr %out7
  %in.next = getelementptr i8, ptr %in, i64 %stride
  %out.next = getelementptr i8, ptr %out, i64 32
  %i.next = add i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
