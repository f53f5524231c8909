; A plugin adds a seed finder, a packer and an idiom.
; REQUIRES: x86-registered-target
; RUN: opt -load-pass-plugin %extension-plugin -passes=extended-slp -mtriple=x86_64 -S %s | FileCheck %s
; RUN: sandbox-opt -passes=sandbox-slp -mtriple=x86_64 -S %s | FileCheck %s --check-prefix=PLAIN

; CHECK: %[[X:.*]] = load <4 x float>
; CHECK: %[[SQUARE:.*]] = fmul <4 x float> %[[X]], %[[X]]
; CHECK: %[[CUBE:.*]] = fmul <4 x float> %[[SQUARE]], %[[X]]
; CHECK: fadd <4 x float> %[[CUBE]], %[[CUBE]]
; CHECK-NOT: call float @cube
; CHECK: call void @emit

; PLAIN-COUNT-4: call float @cube
define void @f(ptr %a) {
  %p0 = getelementptr float, ptr %a, i64 0
  %x0 = load float, ptr %p0
  %c0 = call float @cube(float %x0)
  %d0 = fmul float %c0, 2.0
  %p1 = getelementptr float, ptr %a, i64 1
  %x1 = load float, ptr %p1
  %c1 = call float @cube(float %x1)
  %d1 = fmul float %c1, 2.0
  %p2 = getelementptr float, ptr %a, i64 2
  %x2 = load float, ptr %p2
  %c2 = call float @cube(float %x2)
  %d2 = fmul float %c2, 2.0
  %p3 = getelementptr float, ptr %a, i64 3
  %x3 = load float, ptr %p3
  %c3 = call float @cube(float %x3)
  %d3 = fmul float %c3, 2.0
  call void @emit(float %d0, float %d1, float %d2, float %d3)
  ret void
}

declare float @cube(float) memory(none) nounwind willreturn
declare void @emit(float, float, float, float)
