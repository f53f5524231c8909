// No vector is wider than -mprefer-vector-width asks for.
// REQUIRES: clang, x86-registered-target
// DEFINE: %{ir} = clang -O2 -fno-vectorize -fno-slp-vectorize --target=x86_64 -march=x86-64-v4 -S -emit-llvm %s -o -
// DEFINE: %{slp} = sandbox-opt -passes=sandbox-slp -sandbox-check -S
// RUN: %{ir} -mprefer-vector-width=128 | %{slp} | FileCheck %s -D#N=4 \
// RUN:   --implicit-check-not='{{<(32|64) x |<16 x i16|<(8|16) x (i32|float)|<(4|8|16) x (i64|double)}}'
// RUN: %{ir} -mprefer-vector-width=256 | %{slp} | FileCheck %s -D#N=8 \
// RUN:   --implicit-check-not='{{<64 x |<32 x i16|<(16|32) x (i32|float)|<(8|16|32) x (i64|double)}}'
// RUN: %{ir} | %{slp} | FileCheck %s --check-prefix=FREE

#define EACH(n) _Pragma("unroll") for (int i = 0; i < n; ++i)

// Without a wish, vectors may take several registers.
// CHECK-LABEL: @sum(
// CHECK: @llvm.vector.reduce.add.v[[#N]]i32
// FREE: @llvm.vector.reduce.add.v32i32
int sum(const short *p) {
  int s = 0;
  EACH(32) s += p[i];
  return s;
}

// The stores would fit, but not the floats that they come from.
// CHECK-LABEL: @scale(
// CHECK: fmul <[[#N]] x float>
// FREE: fmul <32 x float>
void scale(unsigned char *restrict out, const float *p) {
  EACH(32) out[i] = p[i] * 255;
}

// CHECK-LABEL: @loop(
// CHECK: fdiv <[[#N]] x float>
void loop(short *restrict out, const short *p, long n) {
  for (long i = 0; i < n; ++i)
    out[i] = p[i] / 3.0f;
}

// CHECK-LABEL: @pairs(
// CHECK: fdiv <[[#N]] x float>
void pairs(short *restrict out, const short *p, long n) {
  for (long i = 0; i < n; ++i) {
    out[2 * i] = p[2 * i] / 3.0f;
    out[2 * i + 1] = p[2 * i] ^ p[2 * i + 1];
  }
}
