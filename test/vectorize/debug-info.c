// -g changes no code, whoever wins.
// DEFINE: %{flags} =
// DEFINE: %{compile} = %vectorize %avx2 %{flags} -xc -c %S/Inputs/loops.h
// DEFINE: %{compare} = %{compile} -o %t.plain.o && %{compile} -g -o %t.debug.o && \
// DEFINE:   llvm-objcopy -O binary -j .text %t.plain.o %t.plain.bin && \
// DEFINE:   llvm-objcopy -O binary -j .text %t.debug.o %t.debug.bin && \
// DEFINE:   cmp %t.plain.bin %t.debug.bin
// REDEFINE: %{flags} = -O3
// RUN: %{compare}
// REDEFINE: %{flags} = -O2 -fno-vectorize
// RUN: %{compare}
// REDEFINE: %{flags} = -Os
// RUN: %{compare}

// A copy of the code keeps its debug records.
// RUN: %vectorize %avx2 -O2 -g -fno-vectorize -fno-discard-value-names -S -emit-llvm %s -o %t.ll
// RUN: opt -passes=verify -S %t.ll | FileCheck %s

// CHECK-LABEL: @loop(
// CHECK: {{^}}slp.body:
// CHECK-NEXT: phi
// CHECK: #dbg_value(i64 %{{.*}}, ![[INDEX:[0-9]+]], !DIExpression()
// CHECK: store <8 x float>
void loop(float *A, const float *B, long N) {
  for (long Index = 0; Index < N; ++Index)
    A[Index] = B[Index] * 3;
}

// CHECK-LABEL: @block(
// CHECK: {{^}}slp.apart:
// CHECK: #dbg_value(i32 %{{.*}}, ![[BIAS:[0-9]+]], !DIExpression()
// CHECK: store <8 x i32>
void block(int *A, const int *B, int X) {
#define STEP(I) A[I] = (B[I] * 7 + Bias) >> 2
  A[8] = B[0];
  int Bias = B[8] * X;
  STEP(0), STEP(1), STEP(2), STEP(3), STEP(4), STEP(5), STEP(6), STEP(7);
}

// CHECK-DAG: ![[INDEX]] = !DILocalVariable(name: "Index"
// CHECK-DAG: ![[BIAS]] = !DILocalVariable(name: "Bias"
