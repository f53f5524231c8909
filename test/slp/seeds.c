// Each seed finder fires, on three targets.
// REQUIRES: clang
// DEFINE: %{ir} = clang -O2 -fno-vectorize -fno-slp-vectorize -ffp-contract=on -fno-math-errno -S -emit-llvm %s -o -
// DEFINE: %{slp} = sandbox-opt -passes=sandbox-slp -sandbox-check -S
// RUN: %if x86-registered-target %{ %{ir} --target=x86_64 -march=x86-64-v2 | %{slp} | FileCheck %s %}
// RUN: %if aarch64-registered-target %{ %{ir} --target=aarch64 | %{slp} | FileCheck %s %}
// With LLVM 19, the transpose stays scalar on RISC-V.
// RUN: %if riscv-registered-target && llvm-22 %{ %{ir} --target=riscv64 -march=rv64gcv | %{slp} | FileCheck %s %}

#define EACH(n) _Pragma("unroll") for (int i = 0; i < n; ++i)

// CHECK-LABEL: @sum(
// CHECK: @llvm.vector.reduce.add.v8i32
int sum(int *a, int *b) {
  int s = 0;
  EACH(8) s += a[i] * b[i];
  return s;
}

// CHECK-LABEL: @greatest(
// CHECK: @llvm.vector.reduce.smax.v8i32
int greatest(int *a) {
  int m = a[0];
  EACH(8) m = a[i] > m ? a[i] : m;
  return m;
}

// The terms of a strict sum are packed, but added in their order.
// CHECK-LABEL: @strict_sum(
// CHECK: fdiv <4 x float>
// CHECK-NOT: reduce
// CHECK-COUNT-3: fadd float
float strict_sum(float *a, float *b) {
  float t[4];
  EACH(4) t[i] = (a[i] - b[i]) / b[i];
  return t[0] + t[1] + t[2] + t[3];
}

// CHECK-LABEL: @accumulators(
// CHECK: phi <4 x float>
// CHECK: fadd <4 x float>
void use(float, float, float, float);
void accumulators(float *a, float *b, long n) {
  float s[4] = {0};
#pragma nounroll
  for (long j = 0; j < n; ++j)
    EACH(4) s[i] += a[4 * j + i] - b[4 * j + i];
  use(s[0], s[1], s[2], s[3]);
}

// No row pays alone, but together they share eight shuffles.
// CHECK-LABEL: @transpose(
// CHECK-NOT: load float
// CHECK-COUNT-4: store <4 x float>
void transpose(float *restrict o, float *a) {
  EACH(16) o[i / 4 * 8 + i % 4] = (a[i % 4 * 4 + i / 4] + 1) * 3;
}
