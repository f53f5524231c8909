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
