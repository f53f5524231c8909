// Each packer fires, on three targets.
// REQUIRES: clang
// DEFINE: %{ir} = clang -O2 -fno-vectorize -fno-slp-vectorize -ffp-contract=on -fno-math-errno -S -emit-llvm %s -o -
// DEFINE: %{slp} = sandbox-opt -passes=sandbox-slp -sandbox-check -S
// RUN: %if x86-registered-target %{ %{ir} --target=x86_64 -march=x86-64-v2 | %{slp} | FileCheck %s --check-prefixes=CHECK,FIXED %}
// RUN: %if aarch64-registered-target %{ %{ir} --target=aarch64 | %{slp} | FileCheck %s --check-prefixes=CHECK,FIXED %}
// RUN: %if riscv-registered-target %{ %{ir} --target=riscv64 -march=rv64gcv | %{slp} | FileCheck %s %}

#define FOUR(X) X(0) X(1) X(2) X(3)

// CHECK-LABEL: @operations(
// CHECK: icmp {{.*}} <4 x i32>
// CHECK: select <4 x i1>
// CHECK: sitofp <4 x i32>
// CHECK: store <4 x float>
void operations(float *restrict o, int *a, int *b) {
#define X(i) o[i] = a[i] > b[i] ? a[i] * 3 : b[i] ^ 5;
  FOUR(X)
#undef X
}

// CHECK-LABEL: @commuted(
// CHECK-NOT: shufflevector
// CHECK: fmul <4 x float>
// CHECK-NEXT: store <4 x float>
void commuted(float *restrict o, float *a, float *b) {
  o[0] = a[0] * b[0], o[1] = b[1] * a[1], o[2] = a[2] * b[2], o[3] = b[3] * a[3];
}

// CHECK-LABEL: @intrinsics(
// CHECK: @llvm.fmuladd.v4f32
// CHECK: @llvm.fabs.v4f32
void intrinsics(float *restrict o, float *a, float *b, float k) {
#define X(i) o[i] = __builtin_fabsf(a[i] * k + b[i]);
  FOUR(X)
#undef X
}

// CHECK-LABEL: @reversed(
// CHECK: load <4 x i32>
// CHECK: shufflevector {{.*}} <i32 3, i32 2, i32 1, i32 0>
// CHECK: store <4 x i32>
void reversed(int *restrict o, int *a, int *b) {
#define X(i) o[i] = (a[3 - i] ^ b[i]) + 1;
  FOUR(X)
#undef X
}

// RISC-V's shuffles are too dear for this one.
// FIXED-LABEL: @strided(
// FIXED-COUNT-2: load <4 x i32>
// FIXED-NOT: load
// FIXED: store <4 x i32>
void strided(int *restrict o, int *a) {
#define X(i) o[i] = (a[2 * i] - a[2 * i + 1]) >> 3 ^ 9;
  FOUR(X)
#undef X
}

// CHECK-LABEL: @alternating(
// CHECK-DAG: fadd <4 x float>
// CHECK-DAG: fsub <4 x float>
// CHECK: store <4 x float>
void alternating(float *restrict o, float *a, float *b) {
#define X(i) o[i] = i % 2 ? a[i] + b[i] : a[i] - b[i];
  FOUR(X)
#undef X
}

// CHECK-LABEL: @negations(
// CHECK: fneg <4 x float>
// CHECK: store <4 x float>
void negations(float *restrict o, float *a, float *b) {
#define X(i) o[i] = i % 2 ? -(a[i] + b[i]) : a[i] + b[i];
  FOUR(X)
#undef X
}

// CHECK-LABEL: @padded(
// CHECK: mul <4 x i32> %{{.*}}, <i32 1, i32 3, i32 8, i32 7>
void padded(int *restrict o, int *a) {
  o[0] = a[0], o[1] = a[1] * 3, o[2] = a[2] * 8, o[3] = a[3] * 7;
}

// CHECK-LABEL: @mixed(
// CHECK: fmul <4 x float>
// CHECK: insertelement <4 x float> %{{.*}}, i64 3
// CHECK: store <4 x float>
void mixed(float *restrict o, float *a, float *b, float w) {
  o[0] = (a[0] - b[0]) * a[0], o[1] = (a[1] - b[1]) * a[1];
  o[2] = (a[2] - b[2]) * a[2], o[3] = w;
  o[4] = a[3] - b[3];
}

// CHECK-LABEL: @across_blocks(
// CHECK: phi <4 x i32>
// CHECK: store <4 x i32>
void elsewhere(void);
void across_blocks(int *restrict o, int *a, int *b, int c) {
  int t[4];
  if (c) {
#define X(i) t[i] = a[i] * 5 + b[i];
    FOUR(X)
#undef X
  } else {
    elsewhere();
#define X(i) t[i] = (a[i + 8] ^ 7) - b[i + 8];
    FOUR(X)
#undef X
  }
#define X(i) o[i] = t[i];
  FOUR(X)
#undef X
}

// CHECK-LABEL: @narrowed(
// CHECK-NOT: x i32> {{%.*}}, {{%.*}}
// CHECK: lshr <16 x i16>
// CHECK: store <16 x i8>
void narrowed(unsigned char *restrict o, unsigned char *a, unsigned char *b, unsigned char *c) {
#pragma unroll
  for (int i = 0; i < 16; ++i) {
    int d = a[i] - b[i];
    o[i] = ((d < 0 ? -d : d) + 3 * c[i]) >> 2;
  }
}

// CHECK-LABEL: @clamped(
// CHECK: @llvm.smax.v8i32
// CHECK: @llvm.umin.v8i32
// CHECK: store <8 x i8>
void clamped(unsigned char *restrict o, int *a) {
#pragma unroll
  for (int i = 0; i < 8; ++i)
    o[i] = (unsigned)a[i] > 255 ? (a[i] < 0 ? 0 : 255) : a[i];
}
