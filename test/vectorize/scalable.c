// Scalable vectors come from LLVM's loop vectorizer.
// REQUIRES: aarch64-registered-target
// RUN: %vectorize --target=aarch64-linux-gnu -march=armv8-a+sve -O2 -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s
// CHECK: @llvm.masked.store.nxv

void keep(int *restrict A, const int *B, int N) {
  for (int I = 0; I < N; ++I)
    if (B[I] > 0)
      A[I] = B[I];
}
