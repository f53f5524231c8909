// A widened or rerolled loop shows no old value of a variable that it assigns.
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
