; What sandbox-shrink may inline, merge and erase, and what it must leave.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes=sandbox-shrink -sandbox-check -S %s | FileCheck %s \
; RUN:   --implicit-check-not=@local --implicit-check-not=@shared --implicit-check-not=@second

; Nothing is left of the work, however it ends.
; DEFINE: %{opt} = sandbox-opt -preserve-ll-uselistorder -S %s
; RUN: %{opt} -passes=verify > %t.before
; RUN: %{opt} -passes='sandbox-shrink<always-revert>' | diff %t.before -
; RUN: %{opt} -passes='sandbox-shrink<budget=0>' | diff %t.before -
; RUN: %{opt} -passes=sandbox-shrink -sandbox-accept-limit=0 | diff %t.before -
; RUN: %{opt} -passes=verify -mtriple=unknown > %t.unknown
; RUN: %{opt} -passes=sandbox-shrink -mtriple=unknown | diff %t.unknown -

; RUN: %{opt} -passes=sandbox-shrink -pass-remarks=sandbox-shrink -o %t 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REMARK
; REMARK: kept inline all calls of local, cost {{.*}} (in @inlines, @local)
; REMARK: kept the whole module, cost

; RUN: %{opt} -passes='sandbox-shrink<shared-weight=7>' -print-pipeline-passes \
; RUN:   | FileCheck %s --check-prefix=PIPELINE
; PIPELINE: sandbox-shrink<budget=20;shared-weight=7>
; RUN: not %{opt} -passes='sandbox-shrink<fast>' 2>&1 | FileCheck %s --check-prefix=ERROR
; ERROR: sandbox-shrink<fast>: {{.*}}budget

target triple = "x86_64-unknown-linux-gnu"

$shared = comdat any
$group = comdat any
@member = weak_odr global i32 1, comdat($group)
@llvm.used = appending global [1 x ptr] [ptr @marked], section "llvm.metadata"
@note = global i32 1, section "notes", !associated !99

declare void @use(i32)

; CHECK-LABEL: define i32 @inlines(
; CHECK-NEXT:    add i32 %x, 3
; CHECK-NEXT:    ret
define i32 @inlines(i32 %x) minsize {
  %a = call i32 @local(i32 %x)
  %b = call i32 @shared(i32 %a)
  ret i32 %b
}
define internal i32 @local(i32 %x) minsize {
  %y = add i32 %x, 1
  ret i32 %y
}
define linkonce_odr i32 @shared(i32 %x) minsize comdat {
  %y = add i32 %x, 2
  ret i32 %y
}

; CHECK-LABEL: define i32 @forbidden(
; CHECK:         call i32 @never(
; CHECK:         call i32 @replaceable(
; CHECK:         call i32 @site(
define i32 @forbidden(i32 %x) minsize {
  %a = call i32 @never(i32 %x)
  %b = call i32 @replaceable(i32 %a)
  %c = call i32 @site(i32 %b) noinline
  ret i32 %c
}
define internal i32 @never(i32 %x) minsize noinline {
  ret i32 %x
}
define linkonce i32 @replaceable(i32 %x) minsize {
  ret i32 %x
}
define internal i32 @site(i32 %x) minsize {
  ret i32 7
}

; CHECK-LABEL: define i32 @untouched(
; CHECK-NEXT:    %a = call i32 @helper(i32 %x)
; CHECK-NEXT:    %b = add i32 %a, 0
define i32 @untouched(i32 %x) noinline optnone {
  %a = call i32 @helper(i32 %x)
  %b = add i32 %a, 0
  ret i32 %b
}
define internal i32 @helper(i32 %x) minsize {
  ret i32 8
}

; These callees are inlined, but must stay.
; CHECK-LABEL: define i32 @keeps(
; CHECK-NEXT:    ret i32 30
; CHECK:       define internal i32 @marked(
; CHECK:       define linkonce_odr i32 @group(
; CHECK:       define internal i32 @noted(
define i32 @keeps() minsize {
  %a = call i32 @marked()
  %b = call i32 @group()
  %c = call i32 @noted()
  %d = add i32 %a, %b
  %e = add i32 %d, %c
  ret i32 %e
}
define internal i32 @marked() minsize {
  ret i32 9
}
define linkonce_odr i32 @group() minsize comdat {
  ret i32 10
}
define internal i32 @noted() minsize {
  ret i32 11
}

; Twins are merged, unless an address could tell.
; CHECK-LABEL: define ptr @merges(
; CHECK-COUNT-2: call void @first(
; CHECK:         call void @compared(
define ptr @merges() minsize {
  call void @first(i32 1)
  call void @second(i32 2)
  call void @compared(i32 3)
  ret ptr @compared
}
define internal void @first(i32 %x) minsize noinline {
  call void @use(i32 %x)
  call void @use(i32 5)
  ret void
}
define internal void @second(i32 %x) minsize noinline {
  call void @use(i32 %x)
  call void @use(i32 5)
  ret void
}
define internal void @compared(i32 %x) minsize noinline {
  call void @use(i32 %x)
  call void @use(i32 5)
  ret void
}

; The back end calls @memcpy for the long copy, so it must stay.
; CHECK-LABEL: define void @copies(
; CHECK:       define internal ptr @memcpy(
define void @copies(ptr %to, ptr %from, i64 %n) minsize "no-builtins" {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %n, i1 false)
  call ptr @memcpy(ptr %from, ptr %to, i64 1)
  ret void
}
define internal ptr @memcpy(ptr %to, ptr %from, i64 %n) minsize "no-builtins" {
  call void @copy(ptr %to, ptr %from, i64 %n)
  ret ptr %to
}
declare void @copy(ptr, ptr, i64)

; CHECK-LABEL: define void @limits_stack(
; CHECK-NOT:     call void @within(
; CHECK:         call {{.*}}@beyond(
; CHECK-NOT:     call void @within(
define void @limits_stack() minsize "inline-max-stacksize"="100" {
  call void @beyond()
  call void @within()
  ret void
}
define internal void @beyond() minsize {
  %buffer = alloca [101 x i8]
  call void @copy(ptr %buffer, ptr null, i64 1)
  ret void
}
define internal void @within() minsize {
  %buffer = alloca [100 x i8]
  call void @copy(ptr %buffer, ptr null, i64 2)
  ret void
}

!99 = distinct !{ptr @noted}
