// Unrolling and overlap checks, and what turns them off.
// REQUIRES: clang
// DEFINE: %{ir} = clang -O2 -fno-vectorize -fno-slp-vectorize -ffp-contract=on -fno-math-errno -S -emit-llvm %s -o - -mllvm -unroll-runtime=false
// RUN: %if x86-registered-target %{ %{ir} --target=x86_64 -march=x86-64-v3 > %t.ll %}
// RUN: %if x86-registered-target %{ sandbox-opt -passes=sandbox-slp -sandbox-check -S %t.ll | FileCheck %s --check-prefixes=CHECK,X86%if llvm-22 %{,X86-22%} %}
// RUN: %if x86-registered-target %{ sandbox-opt -passes='sandbox-slp<no-unroll;no-overlap-checks>' -S %t.ll | FileCheck %s --check-prefix=OFF %}
// RUN: %if x86-registered-target %{ sandbox-opt -passes='forceattrs,function(sandbox-slp)' -force-attribute=optsize -S %t.ll | FileCheck %s --check-prefix=OFF %}
// RUN: %if aarch64-registered-target %{ %{ir} --target=aarch64 | sandbox-opt -passes=sandbox-slp -S | FileCheck %s %}
// RUN: %if riscv-registered-target %{ %{ir} --target=riscv64 -march=rv64gcv | sandbox-opt -passes=sandbox-slp -S | FileCheck %s %}

// OFF: define
// OFF-NOT: slp.{{body|apart}}

// CHECK-LABEL: @bytes(
// CHECK: slp.check:
// CHECK: ptrtoint
// CHECK: slp.body:
// CHECK: store <{{16|32}} x i8>
// CHECK: store i8
void bytes(char *o, char *a, char *b, long n) {
  for (long i = 0; i < n; ++i)
    o[i] = a[i] - b[i];
}

// CHECK-LABEL: @known_apart(
// CHECK-NOT: ptrtoint
// CHECK: slp.body:
void known_apart(int *restrict o, int *a, long n) {
  for (long i = 0; i < n; ++i)
    o[i] = a[i] ^ 3;
}

// The lanes are reduced once, after the loop.
// CHECK-LABEL: @carried_sum(
// CHECK: slp.body:
// CHECK: phi <{{[0-9]+}} x i32>
// CHECK: slp.done:
// CHECK: @llvm.vector.reduce.add
int carried_sum(int *a, long n) {
  int s = 0;
  for (long i = 0; i < n; ++i)
    s += a[i] * a[i];
  return s;
}

// CHECK-LABEL: @previous(
// CHECK: slp.body:
// CHECK: phi <{{[0-9]+}} x i32>
void previous(int *restrict o, int *a, long n) {
  int before = 0;
  for (long i = 0; i < n; ++i) {
    int now = a[i] * 5 + 1;
    o[i] = (now - before) >> 1 ^ now;
    before = now;
  }
}

// X86-LABEL: @unlike_fields(
// X86: slp.body:
// X86: fdiv <8 x float>
void unlike_fields(float *restrict o, float *a, long n) {
  for (long i = 0; i < n; ++i) {
    o[2 * i] = a[2 * i] / a[2 * i + 1];
    o[2 * i + 1] = a[2 * i] + 1;
  }
}

// X86-LABEL: @every_fourth_byte(
// X86: bitcast <32 x i8> %{{.*}} to <8 x i32>
void every_fourth_byte(int *restrict o, unsigned char *a, long n) {
  for (long i = 0; i < n; ++i)
    o[i] = a[4 * i] * 100000 + a[4 * i + 2];
}

// An older clang sinks the last stores into one, whose address is a PHI.
// X86-LABEL: @both_paths_store(
// X86-22: slp.body:
// X86-22: select <8 x i1>
void both_paths_store(float *restrict o, float *a, long n) {
  for (long i = 0; i < n; ++i)
    if (a[i] > 0)
      o[2 * i] = 1 / a[i], o[2 * i + 1] = a[i] * 3;
    else
      o[2 * i + 1] = 2 / (a[i] - 1), o[2 * i] = a[i] / 7;
}

// CHECK-LABEL: @one_path_stores(
// CHECK-NOT: x float>
void one_path_stores(float *restrict o, float *a, long n) {
  for (long i = 0; i < n; ++i)
    if (a[i] > 0)
      o[i] = 1 / a[i];
}

// CHECK-LABEL: @one_path_loads(
// CHECK-NOT: x float>
void one_path_loads(float *restrict o, float *a, float *b, long n) {
  for (long i = 0; i < n; ++i)
    o[i] = a[i] > 0 ? b[i] / a[i] : 0;
}

// CHECK-LABEL: @straight(
// CHECK: slp.apart:
// CHECK: store <{{4|8}} x i32>
// CHECK: slp.scalar:
// CHECK-COUNT-8: store i32
void straight(int *o, int *a) {
#pragma unroll
  for (int i = 0; i < 8; ++i)
    o[i] = a[i] * 3 + 1;
}

// CHECK-LABEL: @serial(
// CHECK-NOT: x float>
void serial(float *restrict o, float *a, long n) {
  float s = 0;
  for (long i = 0; i < n; ++i)
    o[i] = s += a[i];
}

// CHECK-LABEL: @likely_recurrence(
// CHECK-NOT: x i8>
void likely_recurrence(char *o, long back, long n) {
  for (long i = 0; i < n; ++i)
    o[i] += o[i - back];
}

// CHECK-LABEL: @forbidden(
// CHECK-NOT: x i32>
// CHECK: ret void
void forbidden(int *restrict o, int *a, long n) {
#pragma clang loop vectorize(disable)
  for (long i = 0; i < n; ++i)
    o[i] = a[i] + 1;
}

// Each row is written without gaps, though the rows lie apart.
// CHECK-LABEL: @rows_of_one_array(
// X86: slp.body:
// X86: store <8 x float>
void rows_of_one_array(float *p, long n) {
  for (long i = 0; i < n; ++i) {
    float a = p[i], b = p[i + 256];
    p[i] = a + b;
    p[i + 256] = a - b;
  }
}
