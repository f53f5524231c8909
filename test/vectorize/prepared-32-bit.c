// The first address of a guarded access may lie below zero, so a check of
// overlap must wrap as pointers do.
// REQUIRES: llvm-22
// RUN: %vectorize --target=i686-linux-gnu -march=x86-64-v3 -O2 -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s

// CHECK-LABEL: @sums(
// CHECK-DAG: [[OUT:%[0-9]+]] = ptrtoint ptr %0 to i32
// CHECK-DAG: [[IN:%[0-9]+]] = ptrtoint ptr %1 to i32
// CHECK-NOT: zext i32 [[OUT]]
// CHECK-NOT: zext i32 [[IN]]
// CHECK: @llvm.masked.load
void sums(unsigned *Out, const unsigned *In, int Skip, int N) {
  unsigned Total = 0;
  for (int I = 0; I < N; ++I) {
    if (I >= Skip)
      Total += In[I - Skip];
    Out[I] = Total;
  }
}
