; What the default price is made of.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes='print<sandbox-cost>' -mtriple=x86_64 -mcpu=x86-64-v3 \
; RUN:   -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: Function straddles: cost 104
; CHECK-NEXT: (work 8, stalls 96)
define <4 x i32> @straddles(ptr %p, i32 %x) {
  %second = getelementptr i32, ptr %p, i64 1
  store i32 %x, ptr %second
  %all = load <4 x i32>, ptr %p
  ret <4 x i32> %all
}

; CHECK-LABEL: Function straddles_the_last_iteration:
; CHECK: %loop: {{.*}} latency {{[0-9]+}}, stalls 9600)
define void @straddles_the_last_iteration(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %old = load <2 x i32>, ptr %at
  %new = add <2 x i32> %old, <i32 1, i32 2>
  store <2 x i32> %new, ptr %at
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Each value fills all 16 registers.
; CHECK-LABEL: Function crowded:
; CHECK-NEXT: spills
define <128 x i32> @crowded(<128 x i32> %a, <128 x i32> %b) {
  %sum = add <128 x i32> %a, %b
  %x = xor <128 x i32> %sum, %a
  %y = and <128 x i32> %x, %b
  %z = sub <128 x i32> %y, %sum
  ret <128 x i32> %z
}

; One load.
; CHECK-LABEL: Function big_endian: cost 4{{$}}
define i16 @big_endian(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 1
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %wide.a = zext i8 %a to i16
  %wide.b = zext i8 %b to i16
  %high = shl i16 %wide.a, 8
  %word = or i16 %high, %wide.b
  ret i16 %word
}

; The loads fill 24 registers, and cannot move down past the first store.
; CHECK-LABEL: Function loads_before_stores:
; CHECK-NEXT: spills
define void @loads_before_stores(ptr %a, ptr %b, ptr %c) {
  %x = load <64 x i32>, ptr %a
  %y = load <64 x i32>, ptr %b
  %z = load <64 x i32>, ptr %c
  store i32 0, ptr %a
  store <64 x i32> %x, ptr %b
  store <64 x i32> %y, ptr %c
  store <64 x i32> %z, ptr %a
  ret void
}
