; Where x86's prices differ from those of TargetTransformInfo.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes='print<sandbox-cost>' -mtriple=x86_64 \
; RUN:   -disable-output %s 2>&1 | FileCheck %s

; Two cycles for a lane, unless the processor is known to do better.
; CHECK-LABEL: Function masked_store_anywhere: cost 256{{$}}
define void @masked_store_anywhere(<8 x float> %v, ptr %p, <8 x i1> %m) #0 {
  call void @llvm.masked.store.v8f32.p0(<8 x float> %v, ptr %p, i32 4, <8 x i1> %m)
  ret void
}

; CHECK-LABEL: Function masked_store_on_skylake: cost 32{{$}}
define void @masked_store_on_skylake(<8 x float> %v, ptr %p, <8 x i1> %m) #1 {
  call void @llvm.masked.store.v8f32.p0(<8 x float> %v, ptr %p, i32 4, <8 x i1> %m)
  ret void
}

; CHECK-LABEL: Function masked_store_with_mask_registers: cost 4{{$}}
define void @masked_store_with_mask_registers(<8 x float> %v, ptr %p, <8 x i1> %m) #2 {
  call void @llvm.masked.store.v8f32.p0(<8 x float> %v, ptr %p, i32 4, <8 x i1> %m)
  ret void
}

; A whole register is divided as fast as half of one.
; CHECK-LABEL: Function divide_4:
; CHECK-NEXT: (work 28
define <4 x float> @divide_4(<4 x float> %a, <4 x float> %b) #0 {
  %q = fdiv <4 x float> %a, %b
  ret <4 x float> %q
}

; CHECK-LABEL: Function divide_8:
; CHECK-NEXT: (work 28
define <8 x float> @divide_8(<8 x float> %a, <8 x float> %b) #0 {
  %q = fdiv <8 x float> %a, %b
  ret <8 x float> %q
}

; A compare, an extension of its mask, and an `and`.
; CHECK-LABEL: Function select_wider_lanes: cost 18{{$}}
define <8 x i32> @select_wider_lanes(<8 x i16> %a, <8 x i16> %b, <8 x i32> %x) #0 {
  %test = icmp sgt <8 x i16> %a, %b
  %kept = select <8 x i1> %test, <8 x i32> %x, <8 x i32> zeroinitializer
  ret <8 x i32> %kept
}

; Two extensions across segments, and an extract.
; CHECK-LABEL: Function extend_to_two_registers: cost 24{{$}}
define <16 x i32> @extend_to_two_registers(<16 x i16> %a) #0 {
  %wide = zext <16 x i16> %a to <16 x i32>
  ret <16 x i32> %wide
}

; CHECK-LABEL: Function multiply_16_bytes: cost 36{{$}}
define <16 x i8> @multiply_16_bytes(<16 x i8> %a, <16 x i8> %b) #0 {
  %product = mul <16 x i8> %a, %b
  ret <16 x i8> %product
}

; The upper segment is no dearer to fill than the lower.
; CHECK-LABEL: Function fill_both_segments: cost 18{{$}}
define <4 x double> @fill_both_segments(double %a, double %b, double %c, double %d) #0 {
  %v0 = insertelement <4 x double> poison, double %a, i64 0
  %v1 = insertelement <4 x double> %v0, double %b, i64 1
  %v2 = insertelement <4 x double> %v1, double %c, i64 2
  %v3 = insertelement <4 x double> %v2, double %d, i64 3
  ret <4 x double> %v3
}

; A blend and one permutation.
; CHECK-LABEL: Function every_third: cost 19{{$}}
define <8 x float> @every_third(<8 x float> %a, <8 x float> %b) #0 {
  %s = shufflevector <8 x float> %a, <8 x float> %b, <8 x i32> <i32 0, i32 3, i32 6, i32 9, i32 12, i32 15, i32 poison, i32 poison>
  ret <8 x float> %s
}

; A shuffle within segments, and a permutation of quarters.
; CHECK-LABEL: Function every_other: cost 18{{$}}
define <8 x float> @every_other(<8 x float> %a, <8 x float> %b) #0 {
  %s = shufflevector <8 x float> %a, <8 x float> %b, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  ret <8 x float> %s
}

; The back end has a sequence of its own for this. The load costs 8.
; CHECK-LABEL: Function every_third_byte: cost 24{{$}}
define <16 x i8> @every_third_byte(ptr %p) #0 {
  %all = load <48 x i8>, ptr %p
  %s = shufflevector <48 x i8> %all, <48 x i8> poison, <16 x i32> <i32 0, i32 3, i32 6, i32 9, i32 12, i32 15, i32 18, i32 21, i32 24, i32 27, i32 30, i32 33, i32 36, i32 39, i32 42, i32 45>
  ret <16 x i8> %s
}

; The unpacks cost 4 each, and become part of two permutations and a blend.
; CHECK-LABEL: Function interleave_doubles: cost 36{{$}}
define <4 x double> @interleave_doubles(<4 x double> %a, <4 x double> %b) #0 {
  %low = shufflevector <4 x double> %a, <4 x double> %b, <4 x i32> <i32 0, i32 4, i32 2, i32 6>
  %high = shufflevector <4 x double> %a, <4 x double> %b, <4 x i32> <i32 1, i32 5, i32 3, i32 7>
  %s = shufflevector <4 x double> %low, <4 x double> %high, <4 x i32> <i32 0, i32 1, i32 4, i32 5>
  ret <4 x double> %s
}

; The extensions and the multiplication are one instruction, which costs 4.
; CHECK-LABEL: Function sum:
; CHECK-NEXT: (work [[#SUM:]]
; CHECK-LABEL: Function dot_product:
; CHECK-NEXT: (work [[#SUM + 4]]
define i32 @sum(<16 x i32> %products) #0 {
  %sum = call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %products)
  ret i32 %sum
}

define i32 @dot_product(<16 x i16> %a, <16 x i16> %b) #0 {
  %wide.a = sext <16 x i16> %a to <16 x i32>
  %wide.b = sext <16 x i16> %b to <16 x i32>
  %products = mul <16 x i32> %wide.a, %wide.b
  %sum = call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %products)
  ret i32 %sum
}

; SSE2 has no such maximum. The tables give 2 for its five instructions.
; CHECK-LABEL: Function emulated_maximum:
; CHECK-NEXT: (work 14
; CHECK-LABEL: Function native_maximum:
; CHECK-NEXT: (work 4
define <4 x i32> @emulated_maximum(<4 x i32> %a, <4 x i32> %b) {
  %max = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %a, <4 x i32> %b)
  ret <4 x i32> %max
}

define <4 x i32> @native_maximum(<4 x i32> %a, <4 x i32> %b) "target-cpu"="x86-64-v2" {
  %max = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %a, <4 x i32> %b)
  ret <4 x i32> %max
}

attributes #0 = { "target-cpu"="x86-64-v3" }
attributes #1 = { "target-cpu"="skylake" }
attributes #2 = { "target-cpu"="znver4" }
