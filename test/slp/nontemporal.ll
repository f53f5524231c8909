; An access that bypasses the cache still does, and no other begins to.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes=sandbox-slp -mtriple=x86_64 -mcpu=x86-64-v3 -S %s | FileCheck %s

; CHECK-LABEL: @aligned(
; CHECK: load <4 x float>, {{.*}} align 16, !nontemporal
; CHECK: store <4 x float> {{.*}} align 16, !nontemporal
define void @aligned(ptr noalias %out, ptr noalias %in) {
  %p0 = getelementptr float, ptr %in, i64 0
  %x0 = load float, ptr %p0, align 16, !nontemporal !0
  %y0 = fdiv float %x0, 3.0
  %q0 = getelementptr float, ptr %out, i64 0
  store float %y0, ptr %q0, align 16, !nontemporal !0
  %p1 = getelementptr float, ptr %in, i64 1
  %x1 = load float, ptr %p1, align 4, !nontemporal !0
  %y1 = fdiv float %x1, 3.0
  %q1 = getelementptr float, ptr %out, i64 1
  store float %y1, ptr %q1, align 4, !nontemporal !0
  %p2 = getelementptr float, ptr %in, i64 2
  %x2 = load float, ptr %p2, align 4, !nontemporal !0
  %y2 = fdiv float %x2, 3.0
  %q2 = getelementptr float, ptr %out, i64 2
  store float %y2, ptr %q2, align 4, !nontemporal !0
  %p3 = getelementptr float, ptr %in, i64 3
  %x3 = load float, ptr %p3, align 4, !nontemporal !0
  %y3 = fdiv float %x3, 3.0
  %q3 = getelementptr float, ptr %out, i64 3
  store float %y3, ptr %q3, align 4, !nontemporal !0
  ret void
}

; x86 has no such instruction for a vector that may be misaligned.
; CHECK-LABEL: @misaligned(
; CHECK-NOT: {{load|store}} <
; CHECK-COUNT-4: store float {{.*}} !nontemporal
define void @misaligned(ptr noalias %out, ptr noalias %in) {
  %p0 = getelementptr float, ptr %in, i64 0
  %x0 = load float, ptr %p0, align 4, !nontemporal !0
  %y0 = fdiv float %x0, 3.0
  %q0 = getelementptr float, ptr %out, i64 0
  store float %y0, ptr %q0, align 4, !nontemporal !0
  %p1 = getelementptr float, ptr %in, i64 1
  %x1 = load float, ptr %p1, align 4, !nontemporal !0
  %y1 = fdiv float %x1, 3.0
  %q1 = getelementptr float, ptr %out, i64 1
  store float %y1, ptr %q1, align 4, !nontemporal !0
  %p2 = getelementptr float, ptr %in, i64 2
  %x2 = load float, ptr %p2, align 4, !nontemporal !0
  %y2 = fdiv float %x2, 3.0
  %q2 = getelementptr float, ptr %out, i64 2
  store float %y2, ptr %q2, align 4, !nontemporal !0
  %p3 = getelementptr float, ptr %in, i64 3
  %x3 = load float, ptr %p3, align 4, !nontemporal !0
  %y3 = fdiv float %x3, 3.0
  %q3 = getelementptr float, ptr %out, i64 3
  store float %y3, ptr %q3, align 4, !nontemporal !0
  ret void
}

; CHECK-LABEL: @mixed(
; CHECK-NOT: {{load|store}} <4
; CHECK-DAG: load float, ptr %p3, align 4, !nontemporal
; CHECK-DAG: store float {{.*}} ptr %q3, align 4, !nontemporal
; CHECK-NOT: {{load|store}} <4
define void @mixed(ptr noalias %out, ptr noalias %in) {
  %p0 = getelementptr float, ptr %in, i64 0
  %x0 = load float, ptr %p0, align 16
  %y0 = fdiv float %x0, 3.0
  %q0 = getelementptr float, ptr %out, i64 0
  store float %y0, ptr %q0, align 16
  %p1 = getelementptr float, ptr %in, i64 1
  %x1 = load float, ptr %p1, align 4
  %y1 = fdiv float %x1, 3.0
  %q1 = getelementptr float, ptr %out, i64 1
  store float %y1, ptr %q1, align 4
  %p2 = getelementptr float, ptr %in, i64 2
  %x2 = load float, ptr %p2, align 4
  %y2 = fdiv float %x2, 3.0
  %q2 = getelementptr float, ptr %out, i64 2
  store float %y2, ptr %q2, align 4
  %p3 = getelementptr float, ptr %in, i64 3
  %x3 = load float, ptr %p3, align 4, !nontemporal !0
  %y3 = fdiv float %x3, 3.0
  %q3 = getelementptr float, ptr %out, i64 3
  store float %y3, ptr %q3, align 4, !nontemporal !0
  ret void
}

; A load with a gap could not keep the mark.
; CHECK-LABEL: @gap(
; CHECK-NOT: load <
; CHECK-COUNT-3: load float, {{.*}} !nontemporal
define void @gap(ptr noalias %out, ptr noalias %in) {
  %p0 = getelementptr float, ptr %in, i64 0
  %x0 = load float, ptr %p0, align 16, !nontemporal !0
  %y0 = fdiv float %x0, 3.0
  %q0 = getelementptr float, ptr %out, i64 0
  store float %y0, ptr %q0, align 16
  %p2 = getelementptr float, ptr %in, i64 2
  %x2 = load float, ptr %p2, align 4, !nontemporal !0
  %y2 = fdiv float %x2, 3.0
  %q2 = getelementptr float, ptr %out, i64 1
  store float %y2, ptr %q2, align 4
  %p3 = getelementptr float, ptr %in, i64 3
  %x3 = load float, ptr %p3, align 4, !nontemporal !0
  %y3 = fdiv float %x3, 3.0
  %q3 = getelementptr float, ptr %out, i64 2
  store float %y3, ptr %q3, align 4
  ret void
}

!0 = !{i32 1}
