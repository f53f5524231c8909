; A loop of 100 iterations takes as long as its busiest kind of unit. Of the
; time beyond its work, seven eighths count.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes='print<sandbox-cost>' -mtriple=x86_64 -mcpu=x86-64-v3 \
; RUN:   -disable-output %s 2>&1 | FileCheck %s

; 3 cycles.
; CHECK-LABEL: Function stores_to_one_place:
; CHECK: %loop: {{.*}} (work 3200, ports 1400)
define void @stores_to_one_place(ptr %p, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p0 = getelementptr i8, ptr %p, i64 0
  store i32 %x, ptr %p0
  %p1 = getelementptr i8, ptr %p, i64 0
  store i32 %x, ptr %p1
  %p2 = getelementptr i8, ptr %p, i64 0
  store i32 %x, ptr %p2
  %p3 = getelementptr i8, ptr %p, i64 0
  store i32 %x, ptr %p3
  %p4 = getelementptr i8, ptr %p, i64 0
  store i32 %x, ptr %p4
  %p5 = getelementptr i8, ptr %p, i64 0
  store i32 %x, ptr %p5
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; 5.5 cycles, since no store shares a line with the one before.
; CHECK-LABEL: Function stores_to_six_lines:
; CHECK: %loop: {{.*}} (work 3200, ports 4900)
define void @stores_to_six_lines(ptr %p, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p0 = getelementptr i8, ptr %p, i64 0
  store i32 %x, ptr %p0
  %p1 = getelementptr i8, ptr %p, i64 64
  store i32 %x, ptr %p1
  %p2 = getelementptr i8, ptr %p, i64 128
  store i32 %x, ptr %p2
  %p3 = getelementptr i8, ptr %p, i64 192
  store i32 %x, ptr %p3
  %p4 = getelementptr i8, ptr %p, i64 256
  store i32 %x, ptr %p4
  %p5 = getelementptr i8, ptr %p, i64 320
  store i32 %x, ptr %p5
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; 6 cycles.
; CHECK-LABEL: Function float_stores:
; CHECK: %loop: {{.*}} (work 3200, ports 5600)
define void @float_stores(ptr %p, float %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p0 = getelementptr i8, ptr %p, i64 0
  store float %x, ptr %p0
  %p1 = getelementptr i8, ptr %p, i64 4
  store float %x, ptr %p1
  %p2 = getelementptr i8, ptr %p, i64 8
  store float %x, ptr %p2
  %p3 = getelementptr i8, ptr %p, i64 12
  store float %x, ptr %p3
  %p4 = getelementptr i8, ptr %p, i64 16
  store float %x, ptr %p4
  %p5 = getelementptr i8, ptr %p, i64 20
  store float %x, ptr %p5
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; 4 cycles.
; CHECK-LABEL: Function float_additions:
; CHECK: %loop: {{.*}} (work 4000, ports 2100)
define void @float_additions(float %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s0 = fadd float %x, 0.0
  %s1 = fadd float %x, 1.0
  %s2 = fadd float %x, 2.0
  %s3 = fadd float %x, 3.0
  %s4 = fadd float %x, 4.0
  %s5 = fadd float %x, 5.0
  %s6 = fadd float %x, 6.0
  %s7 = fadd float %x, 7.0
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; 4 cycles.
; CHECK-LABEL: Function vector_operations:
; CHECK: %loop: {{.*}} (work 4800, ports 1400)
define void @vector_operations(<4 x i32> %x, <4 x i32> %y) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s0 = xor <4 x i32> %x, %y
  %s1 = xor <4 x i32> %x, %y
  %s2 = xor <4 x i32> %x, %y
  %s3 = xor <4 x i32> %x, %y
  %s4 = xor <4 x i32> %x, %y
  %s5 = xor <4 x i32> %x, %y
  %s6 = xor <4 x i32> %x, %y
  %s7 = xor <4 x i32> %x, %y
  %s8 = xor <4 x i32> %x, %y
  %s9 = xor <4 x i32> %x, %y
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; 4 cycles.
; CHECK-LABEL: Function multiplications:
; CHECK: %loop: {{.*}} (work 2400, ports 3500)
define void @multiplications(i32 %x, i32 %y) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s0 = mul i32 %x, %y
  %s1 = mul i32 %x, %y
  %s2 = mul i32 %x, %y
  %s3 = mul i32 %x, %y
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
