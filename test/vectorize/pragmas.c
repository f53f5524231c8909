// Pragmas decide, whatever the price and whichever vectorizers compete.
// RUN: %vectorize %avx2 -O2 -fopenmp-simd -Werror -S -emit-llvm %s -o - | FileCheck %s
// RUN: %vectorize %avx2 -O2 -fopenmp-simd -Werror -fno-vectorize -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s

// CHECK-LABEL: @narrow(
// CHECK-NOT: <8 x i32>
// CHECK: store <2 x i32>
// CHECK-NOT: <8 x i32>
void narrow(int *restrict A, const int *B, int N) {
#pragma clang loop vectorize_width(2) interleave_count(1)
  for (int I = 0; I < N; ++I)
    A[I] = B[I] + 1;
}

// CHECK-LABEL: @forbidden(
// CHECK-NOT: x i32>
void forbidden(int *restrict A, const int *B, int N) {
#pragma clang loop vectorize(disable)
  for (long I = 0; I < N; ++I) {
    A[4 * I] = B[4 * I] + 1;
    A[4 * I + 1] = B[4 * I + 1] + 1;
    A[4 * I + 2] = B[4 * I + 2] + 1;
    A[4 * I + 3] = B[4 * I + 3] + 1;
  }
}

// CHECK-LABEL: @simd(
// CHECK: fadd {{.*}}x float>
float simd(const float *A, int N) {
  float Sum = 0;
#pragma omp simd reduction(+ : Sum)
  for (int I = 0; I < N; ++I)
    Sum += A[I];
  return Sum;
}

// clang says -fno-unroll-loops in the metadata of plain loops only.
// RUN: %vectorize %avx2 -O2 -fopenmp-simd -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=ONCE
// ONCE-LABEL: @short_simd(
// ONCE: store <4 x i32>
// ONCE-NOT: store <4 x i32>
// ONCE-LABEL: @trusted(
// ONCE-LABEL: @interleaved(
// ONCE-COUNT-4: store i32
// ONCE-LABEL: @neighbours(

// CHECK-LABEL: @short_simd(
// CHECK-NOT: <8 x i32>
// CHECK: store <4 x i32>
// CHECK-NOT: <8 x i32>
void short_simd(int *A, int Distance, int N) {
#pragma omp simd safelen(4)
  for (int I = 0; I < N; ++I)
    A[I + Distance] = A[I] + 1;
}

// CHECK-LABEL: @trusted(
// CHECK-NOT: ptrtoint
// CHECK: store <8 x i32>
void trusted(int *A, const int *B, int N) {
#pragma clang loop vectorize(assume_safety)
  for (int I = 0; I < N; ++I)
    A[I] = B[I] + 1;
}

// CHECK-LABEL: @predicated(
// CHECK: @llvm.masked.store
void predicated(int *restrict A, const int *B, int N) {
#pragma clang loop vectorize(enable) vectorize_predicate(enable)
  for (int I = 0; I < N; ++I)
    A[I] = B[I] + 1;
}

// CHECK-LABEL: @interleaved(
// CHECK-NOT: x i32>
// CHECK-COUNT-4: store i32
// CHECK-NOT: x i32>
// CHECK: ret void
void interleaved(int *restrict A, const int *B, long N) {
#pragma clang loop vectorize_width(1) interleave_count(4)
  for (long I = 0; I < N; ++I)
    A[I] = B[I] + 1;
}

// The call keeps the loop vectorizer out, but the body can still be packed.
// RUN: %vectorize %avx2 -O2 -fopenmp-simd -DPACKED -Wno-pass-failed -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=PACKED
// RUN: %vectorize %avx2 -O2 -fopenmp-simd -DPACKED -Wno-pass-failed -fno-slp-vectorize -S \
// RUN:   -emit-llvm %s -o - | not grep "x double>"
// PACKED-LABEL: @packed(
// PACKED: store <2 x double>
#ifdef PACKED
void effect(int);
void packed(double *restrict A, const double *B, long N) {
#pragma omp simd
  for (long I = 0; I < N; ++I) {
    A[2 * I] = B[2 * I] * 3;
    A[2 * I + 1] = B[2 * I + 1] * 5;
    effect(I);
  }
}
#endif

// The half without the recurrence becomes a loop of its own.
// RUN: %vectorize %avx2 -O2 -DSPLIT -Wno-pass-failed -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=SPLIT
// SPLIT-LABEL: @distributed(
// SPLIT: store <{{8|16|32}} x i32>
// SPLIT-LABEL: @neighbours(
#ifdef SPLIT
void distributed(int *A, int *C, const int *B, long N) {
#pragma clang loop distribute(enable)
  for (long I = 0; I < N; ++I) {
    A[I + 1] = A[I] * B[I];
    C[I] = B[I] + 1;
  }
}
#endif

// A pragma on one loop leaves its neighbour to the contest.
// CHECK-LABEL: @neighbours(
// CHECK: store <2 x i32>
// CHECK: store <{{8|16|32}} x float>
void neighbours(int *restrict A, float *restrict F, int N) {
#pragma clang loop vectorize_width(2)
  for (int I = 0; I < N; ++I)
    A[I] += 1;
  for (int I = 0; I < N; ++I)
    F[I] *= 3;
}

// RUN: %vectorize %avx2 -O2 -DREFUSED -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: warning: loop not vectorized: the optimizer was unable to perform the requested
// REFUSED: 1 warning generated
#ifdef REFUSED
void effect(int);
void refused(int N) {
#pragma clang loop vectorize(enable)
  for (int I = 0; I < N; ++I)
    effect(I);
}
#endif
