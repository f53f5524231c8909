// A debugger sees a variable's right value, or none, in and after a copy.
// REQUIRES: clang, x86-registered-target
// RUN: clang --target=x86_64 -march=x86-64-v3 -O2 -g -fno-vectorize -fno-slp-vectorize \
// RUN:   -mllvm -unroll-runtime=false -fno-discard-value-names -S -emit-llvm %s -o %t.ll
// RUN: sandbox-opt -passes=sandbox-slp -sandbox-check -S %t.ll | FileCheck %s

// CHECK-LABEL: @unrolled(
// CHECK:      #dbg_value(i32 0, ![[SUM:[0-9]+]],
// CHECK-NEXT: #dbg_value(i64 0, ![[I:[0-9]+]],
// CHECK:      slp.body:
// CHECK-DAG:  #dbg_value(i32 poison, ![[SUM]],
// CHECK-DAG:  #dbg_value(i64 poison, ![[I]],
// CHECK:      load <
// CHECK:      slp.exit:
// CHECK-NEXT: %[[MERGED:[0-9]+]] = phi i32
// CHECK-NEXT: #dbg_value(i32 %[[MERGED]], ![[SUM]],
int unrolled(int *a, long n) {
  int sum = 0;
  for (long i = 0; i < n; ++i)
    sum += a[i] * 3;
  return sum;
}

// CHECK-LABEL: @checked(
// CHECK:      #dbg_value(i32 0, ![[LAST:[0-9]+]],
// CHECK:      slp.apart:
// CHECK:      #dbg_value(i32 poison, ![[LAST]],
// CHECK:      store <
// CHECK:      slp.join:
// CHECK-NEXT: %[[MERGED:[0-9]+]] = phi i32
// CHECK-NEXT: #dbg_value(i32 %[[MERGED]], ![[LAST]],
int checked(int *o, int *a) {
  int last = 0;
#pragma unroll
  for (int i = 0; i < 8; ++i)
    o[i] = last = a[i] * 3 + 1;
  return last;
}

// The loop that does the remainder runs both paths too.
// CHECK-LABEL: @flattened(
// CHECK:      slp.body:
// CHECK:      {{^}}for.body:
// CHECK:      %[[LOADED:[0-9]+]] = load float
// CHECK-NEXT: #dbg_value(float %[[LOADED]], ![[X:[0-9]+]],
// CHECK:      #dbg_value(float poison, ![[X]],
// CHECK:      %[[CHOSEN:[0-9]+]] = select
// CHECK-NEXT: #dbg_value(float %[[CHOSEN]], ![[X]],
// CHECK-NEXT: %[[RESULT:.+]] = fadd
// CHECK-NEXT: #dbg_value(float %[[RESULT]],
void flattened(float *restrict o, float *a, long n) {
  for (long i = 0; i < n; ++i) {
    float x = a[i];
    if (x > 0) {
      float square = x * x;
      x = square / (square + 3) + x / 7;
    }
    float result = x + 1;
    o[i] = result;
  }
}

// In the loop, no scalar holds the whole sum.
// CHECK-LABEL: @partly_packed(
// CHECK:      #dbg_value(i32 0, ![[TOTAL:[0-9]+]],
// CHECK:      phi <8 x i32>
// CHECK-NOT:  #dbg_value({{.*}}%{{.*}}, ![[TOTAL]],
// CHECK:      #dbg_value(i32 poison, ![[TOTAL]],
// CHECK-NOT:  #dbg_value({{.*}}%{{.*}}, ![[TOTAL]],
// CHECK:      @llvm.vector.reduce.add
int partly_packed(int *a, int k, int (*again)(void)) {
  int total = 0;
  do
    total += a[0] + a[1] + a[2] + a[3] + a[4] + a[5] + a[6] + a[7] + (k = k * k);
  while (again());
  return total;
}
