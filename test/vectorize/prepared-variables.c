// A widened or rerolled loop shows no old value of a variable that it assigns,
// and keeps those that it can.
// REQUIRES: llvm-22
// RUN: %vectorize %avx2 -O3 -g -S -emit-llvm %s -o - | FileCheck %s

// CHECK-LABEL: @saturate(
// CHECK: #dbg_value(i32 0, [[TOTAL:![0-9]+]],
// CHECK: #dbg_value(i32 poison, [[TOTAL]],
// CHECK: @llvm.uadd.sat.v
unsigned saturate(const unsigned *A, long N) {
  unsigned Total = 0;
  for (long I = 0; I < N; ++I)
    Total = Total + A[I] < Total ? -1 : Total + A[I];
  return Total;
}

// CHECK-LABEL: @gate(
// CHECK: #dbg_value(i64 0, [[I:![0-9]+]],
// CHECK: #dbg_value(i64 poison, [[I]],
// CHECK: @llvm.masked.load
void gate(int *Out, const int *A, const int *B, long N) {
  for (long I = 0; I < N; I += 3) {
    Out[I] = A[I] > 0 ? B[I] : 0;
    Out[I + 1] = A[I + 1] > 0 ? B[I + 1] : 0;
    Out[I + 2] = A[I + 2] > 0 ? B[I + 2] : 0;
  }
}

// The counters have one value, or a first lane. The sum has neither.
// CHECK-LABEL: @columns(
// CHECK: #dbg_value(i64 0, [[C:![0-9]+]],
// CHECK: #dbg_value(i64 poison, [[C]],
// CHECK: #dbg_value(float poison, [[SUM:![0-9]+]],
// CHECK-NOT: #dbg_value(float {{[^p].*}}, [[SUM]],
// CHECK: #dbg_value({{.*}}i64 %{{.*}}, [[C]],
// CHECK-NOT: #dbg_value(float {{[^p].*}}, [[SUM]],
// CHECK: fadd <
void columns(float *restrict Out, const float *A, long N, long M) {
  for (long C = 0; C < N; ++C) {
    float Sum = 0;
    for (long R = 0; R < M; ++R)
      Sum += A[R * N + C];
    Out[C] = Sum;
  }
}

// CHECK-LABEL: @tiles(
// CHECK: #dbg_value(i64 0, [[T:![0-9]+]],
// CHECK: #dbg_value(i64 %{{[0-9]+}}, [[T]],
// CHECK-NOT: #dbg_value(i64 poison, [[T]],
// CHECK: @llvm.masked.load
void tiles(int (*restrict Out)[16], int (*A)[16], const int *B, long N) {
  for (long T = 0; T < N; ++T)
    for (int K = 0; K < 16; ++K)
      Out[T][K] = A[T][K] > 0 ? B[K] : 0;
}
