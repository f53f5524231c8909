// The pass stands in for LLVM's vectorizers, and heeds the flags about them.
// RUN: %vectorize %avx2 -O2 -Xclang -fdebug-pass-manager -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PLACE
// PLACE: Running pass: {{.*}}::VectorizePass on scale
// PLACE: Skipping pass: LoopVectorizePass on scale
// PLACE: Skipping pass: SLPVectorizerPass on scale

// RUN: %vectorize %avx2 -O2 %remarks -fno-vectorize -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SLP --implicit-check-not=loop-vectorize
// SLP: reverted slp-vectorizer
// RUN: %vectorize %avx2 -O2 %remarks -fno-slp-vectorize -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LOOP --implicit-check-not=slp-vectorizer
// LOOP: loop-vectorize

// RUN: %vectorize %avx2 -O2 -fno-unroll-loops -S -emit-llvm %s -o - | FileCheck %s
// CHECK: store <8 x float>

// A loop of unknown length would need a remainder.
// RUN: %vectorize %avx2 -Os -S -emit-llvm %s -o - | FileCheck %s --check-prefix=SMALL
// RUN: %vectorize %avx2 -Oz -S -emit-llvm %s -o - | FileCheck %s --check-prefix=SMALL
// SMALL: @scale(
// SMALL-NOT: x float>

void scale(float *restrict A, const float *B, int N) {
  for (int I = 0; I < N; ++I)
    A[I] = B[I] * 3;
}
