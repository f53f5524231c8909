; The price of one compare must not be remembered for another that x86 prices
; differently: with any constant, even poison, it needs no inversion.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes='print<sandbox-cost>' -mtriple=x86_64 -disable-output %s 2>&1 \
; RUN:   | FileCheck %s

; CHECK: %variable: runs 1.00, cost 8
; CHECK: %constant: runs 1.00, cost 4
define void @compares(<4 x i32> %x, <4 x i32> %y) {
variable:
  %a = icmp ne <4 x i32> %x, %y
  br label %constant
constant:
  %b = icmp ne <4 x i32> %x, poison
  ret void
}
