; Which bytes a wide load may read beside those of its lanes.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes=sandbox-slp -mtriple=x86_64 -mcpu=x86-64-v3 -S %s | FileCheck %s

; Each byte up to the store shares a page with it, or with the last lane.
; CHECK-LABEL: @less_than_a_page(
; CHECK: load <4 x float>
define void @less_than_a_page(ptr noalias %out, ptr noalias %in) {
  %p0 = getelementptr float, ptr %in, i64 0
  %x0 = load float, ptr %p0
  %y0 = fdiv float %x0, 3.0
  %p1 = getelementptr float, ptr %in, i64 1
  %x1 = load float, ptr %p1
  %y1 = fdiv float %x1, 3.0
  %p2 = getelementptr float, ptr %in, i64 2
  %x2 = load float, ptr %p2
  %y2 = fdiv float %x2, 3.0
  %q0 = getelementptr float, ptr %out, i64 0
  store float %y0, ptr %q0
  %q1 = getelementptr float, ptr %out, i64 1
  store float %y1, ptr %q1
  %q2 = getelementptr float, ptr %out, i64 2
  store float %y2, ptr %q2
  %other = getelementptr i8, ptr %in, i64 4107
  store i32 0, ptr %other
  ret void
}

; One mapping can have an inaccessible page in its middle.
; CHECK-LABEL: @room_for_a_page(
; CHECK: load <3 x float>
define void @room_for_a_page(ptr noalias %out, ptr noalias %in) {
  %p0 = getelementptr float, ptr %in, i64 0
  %x0 = load float, ptr %p0
  %y0 = fdiv float %x0, 3.0
  %p1 = getelementptr float, ptr %in, i64 1
  %x1 = load float, ptr %p1
  %y1 = fdiv float %x1, 3.0
  %p2 = getelementptr float, ptr %in, i64 2
  %x2 = load float, ptr %p2
  %y2 = fdiv float %x2, 3.0
  %q0 = getelementptr float, ptr %out, i64 0
  store float %y0, ptr %q0
  %q1 = getelementptr float, ptr %out, i64 1
  store float %y1, ptr %q1
  %q2 = getelementptr float, ptr %out, i64 2
  store float %y2, ptr %q2
  %other = getelementptr i8, ptr %in, i64 4108
  store i32 0, ptr %other
  ret void
}

; A load that takes in part of a recent store waits for that to complete.
; CHECK-LABEL: @just_stored(
; CHECK: load <3 x float>
define void @just_stored(ptr noalias %out, ptr noalias %in) {
  %other = getelementptr i8, ptr %in, i64 12
  store i32 0, ptr %other
  %p0 = getelementptr float, ptr %in, i64 0
  %x0 = load float, ptr %p0
  %y0 = fdiv float %x0, 3.0
  %p1 = getelementptr float, ptr %in, i64 1
  %x1 = load float, ptr %p1
  %y1 = fdiv float %x1, 3.0
  %p2 = getelementptr float, ptr %in, i64 2
  %x2 = load float, ptr %p2
  %y2 = fdiv float %x2, 3.0
  %q0 = getelementptr float, ptr %out, i64 0
  store float %y0, ptr %q0
  %q1 = getelementptr float, ptr %out, i64 1
  store float %y1, ptr %q1
  %q2 = getelementptr float, ptr %out, i64 2
  store float %y2, ptr %q2
  ret void
}

; Thirteen bytes would be loaded in three pieces, to get at four of them.
; CHECK-LABEL: @odd_length(
; CHECK-NOT: load <13 x i8>
define void @odd_length(ptr noalias %out, ptr noalias %in) {
  %p0 = getelementptr i8, ptr %in, i64 0
  %x0 = load i8, ptr %p0
  %y0 = zext i8 %x0 to i32
  %q0 = getelementptr i32, ptr %out, i64 0
  store i32 %y0, ptr %q0
  %p1 = getelementptr i8, ptr %in, i64 4
  %x1 = load i8, ptr %p1
  %y1 = zext i8 %x1 to i32
  %q1 = getelementptr i32, ptr %out, i64 1
  store i32 %y1, ptr %q1
  %p2 = getelementptr i8, ptr %in, i64 8
  %x2 = load i8, ptr %p2
  %y2 = zext i8 %x2 to i32
  %q2 = getelementptr i32, ptr %out, i64 2
  store i32 %y2, ptr %q2
  %p3 = getelementptr i8, ptr %in, i64 12
  %x3 = load i8, ptr %p3
  %y3 = zext i8 %x3 to i32
  %q3 = getelementptr i32, ptr %out, i64 3
  store i32 %y3, ptr %q3
  ret void
}
