; REQUIRES: x86-registered-target
; RUN: sandbox-opt -S -passes=sandbox-sink %s | FileCheck %s
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes=verify %s -o %t
; RUN: sandbox-opt -S -preserve-ll-uselistorder -passes='sandbox-sink<always-revert>' %s | diff %t -

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @use(ptr)

; CHECK-LABEL: @base_index_offset(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1
; CHECK:      next:
; CHECK-NEXT:   %twice = shl
; CHECK-NEXT:   %row = getelementptr
; CHECK-NEXT:   %field = getelementptr
; CHECK-NEXT:   load
; CHECK-NEXT:   store
define void @base_index_offset(ptr %p, i64 %i, i1 %go) {
entry:
  %twice = shl i64 %i, 1
  %row = getelementptr inbounds i32, ptr %p, i64 %twice
  %field = getelementptr inbounds i8, ptr %row, i64 12
  br i1 %go, label %next, label %done
next:
  %v = load i32, ptr %field
  store i32 0, ptr %field
  ret void
done:
  ret void
}

; No addressing mode scales by 100.
; CHECK-LABEL: @legal_part_only(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %row = getelementptr
; CHECK:      next:
; CHECK-NEXT:   %field = getelementptr
define i32 @legal_part_only(ptr %p, i64 %i, i1 %go) {
entry:
  %row = getelementptr [100 x i8], ptr %p, i64 %i
  %field = getelementptr i8, ptr %row, i64 12
  br i1 %go, label %next, label %done
next:
  %v = atomicrmw add ptr %field, i32 1 monotonic
  ret i32 %v
done:
  ret i32 0
}

; The offset costs the loop no register, but the index would.
; CHECK-LABEL: @invariant(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %row = getelementptr
; CHECK:      loop:
; CHECK-NEXT:   %field = getelementptr
define void @invariant(ptr %p, i64 %i) {
entry:
  %row = getelementptr i32, ptr %p, i64 %i
  %field = getelementptr i8, ptr %row, i64 12
  br label %loop
loop:
  %v = load volatile i1, ptr %field
  br i1 %v, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @stored_not_accessed(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %field = getelementptr
define void @stored_not_accessed(ptr %p, ptr %q, i1 %go) {
entry:
  %field = getelementptr i8, ptr %p, i64 12
  br i1 %go, label %next, label %done
next:
  store ptr %field, ptr %q
  ret void
done:
  ret void
}

; CHECK-LABEL: @fields_of_either(
; CHECK:      join:
; CHECK-NEXT:   %object = phi ptr [ %p, %entry ], [ %q, %other ]
; CHECK-NEXT:   %uneven = phi
; CHECK-DAG:    %x = getelementptr i8, ptr %object, i64 4
; CHECK-DAG:    %y = getelementptr i8, ptr %object, i64 8
define void @fields_of_either(ptr %p, ptr %q, i1 %go) {
entry:
  %p.x = getelementptr i8, ptr %p, i64 4
  %p.y = getelementptr i8, ptr %p, i64 8
  %p.z = getelementptr i8, ptr %p, i64 12
  br i1 %go, label %other, label %join
other:
  %q.x = getelementptr i8, ptr %q, i64 4
  %q.y = getelementptr i32, ptr %q, i64 2
  %q.w = getelementptr i8, ptr %q, i64 16
  br label %join
join:
  %x = phi ptr [ %p.x, %entry ], [ %q.x, %other ]
  %y = phi ptr [ %p.y, %entry ], [ %q.y, %other ]
  %uneven = phi ptr [ %p.z, %entry ], [ %q.w, %other ]
  store i32 1, ptr %x
  store i32 2, ptr %y
  store i32 3, ptr %uneven
  ret void
}
