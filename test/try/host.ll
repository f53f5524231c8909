; REQUIRES: x86-registered-target

; The passes inside have the host's target, library and module analyses.
; DEFINE: %{opt} = opt -load-pass-plugin %plugin -vector-library=SVML \
; DEFINE:   -S -preserve-ll-uselistorder %s
; DEFINE: %{passes} = gvn,inject-tli-mappings,loop-vectorize,sandbox-slp
; RUN: %{opt} -passes='require<globals-aa>,function(%{passes})' -o %t.plain \
; RUN:   -pass-remarks=. -pass-remarks-missed=. -pass-remarks-filter='gvn|loop-vec' \
; RUN:   -pass-remarks-output=%t.plain.yaml 2>%t.plain.log
; RUN: FileCheck %s <%t.plain
; RUN: %{opt} -passes='require<globals-aa>,function(sandbox-try<always-keep>(%{passes}))' \
; RUN:   -pass-remarks=. -pass-remarks-missed=. -pass-remarks-filter='gvn|loop-vec' \
; RUN:   -pass-remarks-output=%t.kept.yaml 2>%t.kept.log | diff %t.plain -

; Their remarks are plain opt's if the result is kept, and otherwise there are none.
; RUN: grep -q 'vectorized loop' %t.plain.log && grep -q 'Name: *Vectorized' %t.plain.yaml
; RUN: grep -v 'gvn,inject' %t.kept.log | diff %t.plain.log -
; RUN: diff %t.plain.yaml %t.kept.yaml
; RUN: %{opt} -passes=verify -o %t.before
; RUN: %{opt} -passes='require<globals-aa>,function(sandbox-try<always-revert>(%{passes}))' \
; RUN:   -pass-remarks='gvn|loop-vec' -pass-remarks-filter='gvn|loop-vec' -sandbox-check \
; RUN:   -pass-remarks-output=%t.yaml 2>%t.log | diff %t.before -
; RUN: cat %t.log %t.yaml | count 0

target triple = "x86_64-unknown-linux-gnu"

@private = internal global i32 0
; CHECK: @llvm.compiler.used = {{.*}}@__svml_sinf4
@llvm.compiler.used = appending global [1 x ptr] [ptr @writes], section "llvm.metadata"

declare float @sinf(float) nounwind memory(none) willreturn

define void @writes(ptr %p) nosync nocallback {
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: @globals_aa(
; CHECK: ret i32 5
define i32 @globals_aa(ptr %p) {
  store i32 5, ptr @private
  call void @writes(ptr %p)
  %x = load i32, ptr @private
  ret i32 %x
}

; CHECK-LABEL: @library(
; CHECK: call {{.*}}@__svml_sinf4
define void @library(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds float, ptr %p, i64 %i
  %x = load float, ptr %at
  %y = call float @sinf(float %x)
  store float %y, ptr %at
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; As in plain opt, only required passes run here.
; CHECK-LABEL: @untouched(
; CHECK-NEXT: add i32 %x, 0
define i32 @untouched(i32 %x) noinline optnone {
  %y = add i32 %x, 0
  ret i32 %y
}
