; The terms of the sum %t3 lead round the outer loop to %t3 itself. So a vector
; holds the running sum, which must stay whole in every iteration.
; REQUIRES: x86-registered-target, host-x86_64
; RUN: opt -load-pass-plugin %plugin -passes=sandbox-slp -mtriple=x86_64 -mattr=+sse4.1 -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=IR < %t.ll
; RUN: lli %s | FileCheck %s
; RUN: lli %t.ll | FileCheck %s

; IR: phi <4 x i32>
; CHECK: {{^}}6683{{$}}

define i32 @fed_back(ptr %m, i64 %n, i32 %rounds) {
entry:
  br label %outer
outer:
  %round = phi i32 [ 0, %entry ], [ %round.next, %latch ]
  %v0 = phi i32 [ 1, %entry ], [ %t0, %latch ]
  %v1 = phi i32 [ 2, %entry ], [ %t1, %latch ]
  %v2 = phi i32 [ 3, %entry ], [ %t2, %latch ]
  %v3 = phi i32 [ 4, %entry ], [ %t3, %latch ]
  br label %inner
inner:
  %i = phi i64 [ 0, %outer ], [ %i.next, %inner ]
  %s0 = phi i32 [ 0, %outer ], [ %t0, %inner ]
  %s1 = phi i32 [ 0, %outer ], [ %t1, %inner ]
  %s2 = phi i32 [ 0, %outer ], [ %t2, %inner ]
  %s3 = phi i32 [ 0, %outer ], [ %t3, %inner ]
  %row = getelementptr [4 x i32], ptr %m, i64 %i
  %k = trunc i64 %i to i32
  %p0 = getelementptr i32, ptr %row, i64 0
  %l0 = load i32, ptr %p0
  %p1 = getelementptr i32, ptr %row, i64 1
  %l1 = load i32, ptr %p1
  %p2 = getelementptr i32, ptr %row, i64 2
  %l2 = load i32, ptr %p2
  %p3 = getelementptr i32, ptr %row, i64 3
  %l3 = load i32, ptr %p3
  %y0 = mul i32 %l0, %v0
  %r00 = lshr i32 %y0, 1
  %z00 = xor i32 %r00, %y0
  %r10 = lshr i32 %z00, 2
  %z10 = xor i32 %r10, %z00
  %r20 = lshr i32 %z10, 3
  %z20 = xor i32 %r20, %z10
  %r30 = lshr i32 %z20, 4
  %z30 = xor i32 %r30, %z20
  %x0 = xor i32 %z30, 9
  %y1 = mul i32 %l1, %v1
  %r01 = lshr i32 %y1, 1
  %z01 = xor i32 %r01, %y1
  %r11 = lshr i32 %z01, 2
  %z11 = xor i32 %r11, %z01
  %r21 = lshr i32 %z11, 3
  %z21 = xor i32 %r21, %z11
  %r31 = lshr i32 %z21, 4
  %z31 = xor i32 %r31, %z21
  %x1 = xor i32 %z31, 9
  %y2 = mul i32 %l2, %v2
  %r02 = lshr i32 %y2, 1
  %z02 = xor i32 %r02, %y2
  %r12 = lshr i32 %z02, 2
  %z12 = xor i32 %r12, %z02
  %r22 = lshr i32 %z12, 3
  %z22 = xor i32 %r22, %z12
  %r32 = lshr i32 %z22, 4
  %z32 = xor i32 %r32, %z22
  %x2 = xor i32 %z32, 9
  %y3 = mul i32 %l3, %v3
  %r03 = lshr i32 %y3, 1
  %z03 = xor i32 %r03, %y3
  %r13 = lshr i32 %z03, 2
  %z13 = xor i32 %r13, %z03
  %r23 = lshr i32 %z13, 3
  %z23 = xor i32 %r23, %z13
  %r33 = lshr i32 %z23, 4
  %z33 = xor i32 %r33, %z23
  %x3 = xor i32 %z33, 9
  %t0 = add i32 %s0, %l0
  %t1 = add i32 %s1, %l1
  %t2 = add i32 %s2, %l2
  %u0 = add i32 %s3, %k
  %u1 = add i32 %u0, %x0
  %u2 = add i32 %u1, %x1
  %u3 = add i32 %u2, %x2
  %t3 = add i32 %u3, %x3
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %inner, label %latch
latch:
  %round.next = add i32 %round, 1
  %again = icmp ult i32 %round.next, %rounds
  br i1 %again, label %outer, label %exit
exit:
  ret i32 %v3
}

@m = constant [12 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12]
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() {
  %r = call i32 @fed_back(ptr @m, i64 3, i32 3)
  call i32 (ptr, ...) @printf(ptr @format, i32 %r)
  ret i32 0
}
