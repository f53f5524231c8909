// The pass stands in for LLVM's vectorizers, and heeds the flags about them.
// RUN: %vectorize %avx2 -O2 -Xclang -fdebug-pass-manager -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PLACE
// PLACE: Running pass: {{.*}}::VectorizePass on scale
// PLACE: Skipping pass: LoopVectorizePass on scale
// PLACE: Skipping pass: SLPVectorizerPass on scale

// RUN: %vectorize %avx2 -O2 %remarks -fno-vectorize -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SLP --implicit-check-not=loop-vectorize
// SLP: slp-vectorizer
// RUN: %vectorize %avx2 -O2 %remarks -fno-slp-vectorize -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LOOP --implicit-check-not=slp-vectorizer
// LOOP: loop-vectorize

// RUN: %vectorize %avx2 -O2 -fno-unroll-loops -S -emit-llvm %s -o - | FileCheck %s
// RUN: %vectorize %avx2 -O2 -fno-unroll-loops -fno-vectorize -S -emit-llvm %s -o - | FileCheck %s
// CHECK: store <8 x float>

// Without vector registers, LLVM's own passes run as usual.
// RUN: %vectorize --target=x86_64-linux-gnu -mgeneral-regs-only -O2 -Xclang -fdebug-pass-manager \
// RUN:   -S -emit-llvm %s -o %t.ll 2>&1 | FileCheck %s --check-prefix=ASIDE
// ASIDE: Running pass: LoopVectorizePass on scale

// A loop of unknown length would need a remainder.
// RUN: %vectorize %avx2 -Os -S -emit-llvm %s -o - | FileCheck %s --check-prefix=SMALL
// RUN: %vectorize %avx2 -Oz -S -emit-llvm %s -o - | FileCheck %s --check-prefix=SMALL
// SMALL: @scale(
// SMALL-NOT: x float>

// A bisection counts one transaction for each function.
// DEFINE: %{limit} = %vectorize %avx2 -O2 -S -emit-llvm %s -o - -fplugin=%plugin -mllvm
// RUN: %{limit} -sandbox-accept-limit=0 | not grep -E "x (float|double)>"
// RUN: %{limit} -sandbox-accept-limit=1 | FileCheck %s --implicit-check-not="x double>"
// RUN: %{limit} -sandbox-accept-limit=2 | grep "x double>"

void scale(float *restrict A, const float *B, int N) {
  for (int I = 0; I < N; ++I)
    A[I] = B[I] * 3;
}

void pair(double *restrict A, const double *B) { A[0] = B[0] * 2, A[1] = B[1] * 3; }
