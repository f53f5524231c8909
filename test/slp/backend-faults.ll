; Fences keep shuffles away from what the x86 back end gets wrong.
; REQUIRES: x86-registered-target, aarch64-registered-target
; DEFINE: %{opt} = sandbox-opt -S %s -mtriple=x86_64 -mcpu=znver4
; RUN: %{opt} -passes=sandbox-avoid-backend-faults -o %t.once.ll
; RUN: FileCheck %s < %t.once.ll

; A second run adds nothing, and LLVM's passes remove no fence.
; RUN: %{opt} -passes=sandbox-avoid-backend-faults,sandbox-avoid-backend-faults \
; RUN:   | diff - %t.once.ll
; RUN: %{opt} -passes='function(sandbox-avoid-backend-faults),default<O2>' -sandbox-passes= \
; RUN:   | FileCheck %s

; Without the fence, the first function is folded to zero.
; RUN: llc -mtriple=x86_64 -mcpu=x86-64-v3 < %t.once.ll | FileCheck %s --check-prefix=ASM
; ASM-LABEL: reversed_quotient:
; ASM: vpmul
; ASM: retq

; RUN: sandbox-opt -S %s -mtriple=aarch64 -passes=sandbox-avoid-backend-faults \
; RUN:   | FileCheck %s --check-prefix=NONE --implicit-check-not=fence
; NONE: udiv <8 x i8>

; CHECK-LABEL: @reversed_quotient(
; CHECK: udiv
; CHECK: call <2 x float> @llvm.arithmetic.fence
; CHECK: shufflevector
define <8 x i16> @reversed_quotient(ptr %p) {
  %x = load <8 x i8>, ptr %p
  %q = udiv <8 x i8> %x, splat (i8 10)
  %r = shufflevector <8 x i8> %q, <8 x i8> poison, <8 x i32> <i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  %wide = zext <8 x i8> %r to <8 x i16>
  %low = and <8 x i16> %wide, splat (i16 1)
  ret <8 x i16> %low
}

; CHECK-LABEL: @arithmetic_between(
; CHECK: srem
; CHECK: call <3 x float> @llvm.arithmetic.fence
; CHECK: shufflevector
define <3 x i8> @arithmetic_between(<3 x i8> %x) {
  %q = srem <3 x i8> %x, splat (i8 10)
  %y = xor <3 x i8> %q, splat (i8 5)
  %r = shufflevector <3 x i8> %y, <3 x i8> poison, <3 x i32> <i32 2, i32 1, i32 0>
  ret <3 x i8> %r
}

; InstCombine would narrow this division, and sink the shuffle below it.
; CHECK-LABEL: @reversed_dividend(
; CHECK: shufflevector
; CHECK: @llvm.arithmetic.fence
; CHECK: udiv
; CHECK-NOT: shufflevector
define <4 x i32> @reversed_dividend(<4 x i8> %x) {
  %r = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %wide = zext <4 x i8> %r to <4 x i32>
  %q = udiv <4 x i32> %wide, splat (i32 10)
  ret <4 x i32> %q
}

; CHECK-LABEL: @no_shuffle(
; CHECK-NOT: fence
define <8 x i8> @no_shuffle(<8 x i8> %x) {
  %q = udiv <8 x i8> %x, splat (i8 10)
  ret <8 x i8> %q
}

; CHECK-LABEL: @repeated_bytes(
; CHECK: add <64 x i8>
; CHECK: @llvm.arithmetic.fence
; CHECK: shufflevector
; CHECK: @llvm.arithmetic.fence
; CHECK: xor <64 x i8>
define <64 x i8> @repeated_bytes(<64 x i8> %x, <64 x i8> %y) {
  %sum = add <64 x i8> %x, %y
  %r = shufflevector <64 x i8> %sum, <64 x i8> poison, <64 x i32> <i32 0, i32 0, i32 1, i32 1, i32 2, i32 2, i32 3, i32 3, i32 4, i32 4, i32 5, i32 5, i32 6, i32 6, i32 7, i32 7, i32 8, i32 8, i32 9, i32 9, i32 10, i32 10, i32 11, i32 11, i32 12, i32 12, i32 13, i32 13, i32 14, i32 14, i32 15, i32 15, i32 16, i32 16, i32 17, i32 17, i32 18, i32 18, i32 19, i32 19, i32 20, i32 20, i32 21, i32 21, i32 22, i32 22, i32 23, i32 23, i32 24, i32 24, i32 25, i32 25, i32 26, i32 26, i32 27, i32 27, i32 28, i32 28, i32 29, i32 29, i32 30, i32 30, i32 31, i32 31>
  %z = xor <64 x i8> %r, %y
  ret <64 x i8> %z
}

; CHECK-LABEL: @bytes_only_moved(
; CHECK-NOT: fence
; CHECK: ret void
define void @bytes_only_moved(ptr %p) {
  %x = load <64 x i8>, ptr %p
  %r = shufflevector <64 x i8> %x, <64 x i8> poison, <64 x i32> <i32 0, i32 0, i32 1, i32 1, i32 2, i32 2, i32 3, i32 3, i32 4, i32 4, i32 5, i32 5, i32 6, i32 6, i32 7, i32 7, i32 8, i32 8, i32 9, i32 9, i32 10, i32 10, i32 11, i32 11, i32 12, i32 12, i32 13, i32 13, i32 14, i32 14, i32 15, i32 15, i32 16, i32 16, i32 17, i32 17, i32 18, i32 18, i32 19, i32 19, i32 20, i32 20, i32 21, i32 21, i32 22, i32 22, i32 23, i32 23, i32 24, i32 24, i32 25, i32 25, i32 26, i32 26, i32 27, i32 27, i32 28, i32 28, i32 29, i32 29, i32 30, i32 30, i32 31, i32 31>
  store <64 x i8> %r, ptr %p
  ret void
}
