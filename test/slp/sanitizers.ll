; Vectors give a sanitizer nothing to report that the scalars did not.
; REQUIRES: x86-registered-target
; DEFINE: %{slp} = sandbox-opt -passes=sandbox-slp -mtriple=x86_64 -mcpu=x86-64-v3 -S
; RUN: sed s/SANITIZER/nounwind/ %s | %{slp} | FileCheck %s --check-prefix=PLAIN
; RUN: sed s/SANITIZER/sanitize_address/ %s | %{slp} | FileCheck %s
; RUN: sed s/SANITIZER/sanitize_hwaddress/ %s | %{slp} | FileCheck %s
; RUN: sed s/SANITIZER/sanitize_memtag/ %s | %{slp} | FileCheck %s
; RUN: sed s/SANITIZER/sanitize_thread/ %s | %{slp} | FileCheck %s
; RUN: sed s/SANITIZER/sanitize_memory/ %s | %{slp} | FileCheck %s --check-prefixes=CHECK,VALUES
; RUN: sed s/SANITIZER/sanitize_numerical_stability/ %s | %{slp} | FileCheck %s --check-prefixes=CHECK,VALUES
; RUN: %if llvm-22 %{ sed s/SANITIZER/sanitize_type/ %s | %{slp} | FileCheck %s %}

; PLAIN-LABEL: @gap(
; PLAIN: load <4 x float>
; CHECK-LABEL: @gap(
; CHECK-NOT: load <4 x float>
define void @gap(ptr noalias %out, ptr noalias %in) SANITIZER {
  %p0 = getelementptr float, ptr %in, i64 0
  %x0 = load float, ptr %p0, align 16
  %y0 = fdiv float %x0, 3.0
  %q0 = getelementptr float, ptr %out, i64 0
  store float %y0, ptr %q0, align 16
  %p2 = getelementptr float, ptr %in, i64 2
  %x2 = load float, ptr %p2, align 4
  %y2 = fdiv float %x2, 3.0
  %q2 = getelementptr float, ptr %out, i64 1
  store float %y2, ptr %q2, align 4
  %p3 = getelementptr float, ptr %in, i64 3
  %x3 = load float, ptr %p3, align 4
  %y3 = fdiv float %x3, 3.0
  %q3 = getelementptr float, ptr %out, i64 2
  store float %y3, ptr %q3, align 4
  ret void
}

; The fourth lane is never stored, but may be checked.
; PLAIN-LABEL: @idle_lane(
; PLAIN: shufflevector <3 x float> {{.*}} <i32 0, i32 1, i32 2, i32 poison>
; CHECK-LABEL: @idle_lane(
; VALUES: [[X:%.*]] = shufflevector <3 x float> {{.*}} <i32 0, i32 1, i32 2, i32 0>
; VALUES: call <4 x float> @llvm.sqrt.v4f32(<4 x float> [[X]])
define void @idle_lane(ptr noalias %out, ptr noalias %in) SANITIZER {
  %p0 = getelementptr float, ptr %in, i64 0
  %x0 = load float, ptr %p0, align 16
  %y0 = call float @llvm.sqrt.f32(float %x0)
  %q0 = getelementptr float, ptr %out, i64 0
  store float %y0, ptr %q0, align 16
  %p1 = getelementptr float, ptr %in, i64 1
  %x1 = load float, ptr %p1, align 4
  %y1 = call float @llvm.sqrt.f32(float %x1)
  %q1 = getelementptr float, ptr %out, i64 1
  store float %y1, ptr %q1, align 4
  %p2 = getelementptr float, ptr %in, i64 2
  %x2 = load float, ptr %p2, align 4
  %y2 = call float @llvm.sqrt.f32(float %x2)
  %q2 = getelementptr float, ptr %out, i64 2
  store float %y2, ptr %q2, align 4
  ret void
}
