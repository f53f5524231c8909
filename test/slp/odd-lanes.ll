; Lanes of one bit, and lanes wider than a segment of a register.
; REQUIRES: x86-registered-target
; RUN: opt -load-pass-plugin %plugin -passes=sandbox-slp -mtriple=x86_64 -mcpu=x86-64-v3 -S %s | FileCheck %s
; RUN: opt -load-pass-plugin %plugin -passes=sandbox-slp -mtriple=x86_64 -mcpu=x86-64-v3 -disable-output %s \
; RUN:   -pass-remarks=sandbox-slp -pass-remarks-missed=sandbox-slp 2>&1 | FileCheck %s --check-prefix=TRIED

; The last lane is multiplied by true, and -1 * -1 overflows one bit.
; CHECK-LABEL: @padded_product(
; CHECK:         mul <4 x i1>
define <4 x i1> @padded_product(<4 x i1> %a, <4 x i1> %b) {
  %a0 = extractelement <4 x i1> %a, i32 0
  %a1 = extractelement <4 x i1> %a, i32 1
  %a2 = extractelement <4 x i1> %a, i32 2
  %a3 = extractelement <4 x i1> %a, i32 3
  %b0 = extractelement <4 x i1> %b, i32 0
  %m0 = mul nsw i1 %a0, %b0
  %b1 = extractelement <4 x i1> %b, i32 1
  %m1 = mul nsw i1 %a1, %b1
  %b2 = extractelement <4 x i1> %b, i32 2
  %m2 = mul nsw i1 %a2, %b2
  %v0 = insertelement <4 x i1> poison, i1 %m0, i32 0
  %v1 = insertelement <4 x i1> %v0, i1 %m1, i32 1
  %v2 = insertelement <4 x i1> %v1, i1 %m2, i32 2
  %v3 = insertelement <4 x i1> %v2, i1 %a3, i32 3
  ret <4 x i1> %v3
}

; CHECK-LABEL: @wide_lanes(
; CHECK:         ret <2 x i256>
; TRIED-COUNT-2: inserted elements, cost
define <2 x i256> @wide_lanes(<2 x i256> %a, <2 x i256> %b) {
  %x = extractelement <2 x i256> %a, i32 1
  %y = extractelement <2 x i256> %b, i32 0
  %low = insertelement <2 x i256> poison, i256 %x, i32 0
  %both = insertelement <2 x i256> %low, i256 %y, i32 1
  ret <2 x i256> %both
}
