; The vectors of 32-bit ARM flush denormals to zero, so only fast math uses them.
; REQUIRES: arm-registered-target
; RUN: opt -load-pass-plugin %plugin -passes=sandbox-slp -mtriple=armv7-linux-gnueabihf -mattr=+neon -S %s | FileCheck %s

; CHECK-LABEL: @exact(
; CHECK-COUNT-4: fmul float
define void @exact(ptr noalias %out, ptr noalias %in) {
  %in0 = getelementptr float, ptr %in, i32 0
  %out0 = getelementptr float, ptr %out, i32 0
  %l0 = load float, ptr %in0
  %m0 = fmul float %l0, 0.5
  store float %m0, ptr %out0
  %in1 = getelementptr float, ptr %in, i32 1
  %out1 = getelementptr float, ptr %out, i32 1
  %l1 = load float, ptr %in1
  %m1 = fmul float %l1, 0.5
  store float %m1, ptr %out1
  %in2 = getelementptr float, ptr %in, i32 2
  %out2 = getelementptr float, ptr %out, i32 2
  %l2 = load float, ptr %in2
  %m2 = fmul float %l2, 0.5
  store float %m2, ptr %out2
  %in3 = getelementptr float, ptr %in, i32 3
  %out3 = getelementptr float, ptr %out, i32 3
  %l3 = load float, ptr %in3
  %m3 = fmul float %l3, 0.5
  store float %m3, ptr %out3
  ret void
}

; CHECK-LABEL: @fast(
; CHECK: fmul fast <4 x float>
define void @fast(ptr noalias %out, ptr noalias %in) {
  %in0 = getelementptr float, ptr %in, i32 0
  %out0 = getelementptr float, ptr %out, i32 0
  %l0 = load float, ptr %in0
  %m0 = fmul fast float %l0, 0.5
  store float %m0, ptr %out0
  %in1 = getelementptr float, ptr %in, i32 1
  %out1 = getelementptr float, ptr %out, i32 1
  %l1 = load float, ptr %in1
  %m1 = fmul fast float %l1, 0.5
  store float %m1, ptr %out1
  %in2 = getelementptr float, ptr %in, i32 2
  %out2 = getelementptr float, ptr %out, i32 2
  %l2 = load float, ptr %in2
  %m2 = fmul fast float %l2, 0.5
  store float %m2, ptr %out2
  %in3 = getelementptr float, ptr %in, i32 3
  %out3 = getelementptr float, ptr %out, i32 3
  %l3 = load float, ptr %in3
  %m3 = fmul fast float %l3, 0.5
  store float %m3, ptr %out3
  ret void
}

; CHECK-LABEL: @sum(
; CHECK-COUNT-7: fadd reassoc nsz float
define float @sum(ptr %in) {
  %in0 = getelementptr float, ptr %in, i32 0
  %l0 = load float, ptr %in0
  %in1 = getelementptr float, ptr %in, i32 1
  %l1 = load float, ptr %in1
  %in2 = getelementptr float, ptr %in, i32 2
  %l2 = load float, ptr %in2
  %in3 = getelementptr float, ptr %in, i32 3
  %l3 = load float, ptr %in3
  %in4 = getelementptr float, ptr %in, i32 4
  %l4 = load float, ptr %in4
  %in5 = getelementptr float, ptr %in, i32 5
  %l5 = load float, ptr %in5
  %in6 = getelementptr float, ptr %in, i32 6
  %l6 = load float, ptr %in6
  %in7 = getelementptr float, ptr %in, i32 7
  %l7 = load float, ptr %in7
  %s1 = fadd reassoc nsz float %l0, %l1
  %s2 = fadd reassoc nsz float %s1, %l2
  %s3 = fadd reassoc nsz float %s2, %l3
  %s4 = fadd reassoc nsz float %s3, %l4
  %s5 = fadd reassoc nsz float %s4, %l5
  %s6 = fadd reassoc nsz float %s5, %l6
  %s7 = fadd reassoc nsz float %s6, %l7
  ret float %s7
}
