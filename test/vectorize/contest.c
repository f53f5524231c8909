// Each loop has its own winner, and a remark.
// RUN: %vectorize %avx2 -O2 %remarks -S -emit-llvm %s -o %t.ll 2>%t.err
// RUN: FileCheck %s --input-file=%t.err --implicit-check-not=warning
// RUN: FileCheck %s --input-file=%t.ll --check-prefix=IR

// Neither remarks nor debug information change the code.
// RUN: %vectorize %avx2 -O2 -c %s -o %t.plain.o
// RUN: %vectorize %avx2 -O2 -g %remarks -c %s -o %t.debug.o 2>/dev/null
// RUN: llvm-objcopy -O binary -j .text %t.plain.o %t.plain.bin
// RUN: llvm-objcopy -O binary -j .text %t.debug.o %t.debug.bin
// RUN: cmp %t.plain.bin %t.debug.bin

// The whole search can be undone.
// RUN: clang %avx2 -O2 -g -fno-vectorize -fno-slp-vectorize -fno-unroll-loops \
// RUN:   -c -emit-llvm %s -o %t.bc
// RUN: opt -S -preserve-ll-uselistorder %t.bc -o %t.before
// RUN: opt -load-pass-plugin=%plugin -passes='sandbox-vectorize<always-revert>' \
// RUN:   -sandbox-check -S -preserve-ll-uselistorder %t.bc -o %t.after
// RUN: diff %t.before %t.after

void effect(int);

// IR-LABEL: @mixed(
// IR: @llvm.masked.load
void mixed(int *restrict A, const int *B, const int *C, int N) {
  // CHECK: contest.c:[[#@LINE+1]]:{{.*}}loop won by loop-vectorize{{.*}}, cost {{[0-9]+}} -> {{[0-9]+}}
  for (int I = 0; I < N; ++I)
    A[I] = B[I] > 0 ? C[I] * 3 : 7;
  // CHECK: contest.c:[[#@LINE+1]]:{{.*}}loop not vectorized: it calls effect
  for (int I = 0; I < N; ++I)
    effect(I);
}

// A width would let LLVM reorder the sum.
// IR-LABEL: @ordered(
// IR-NOT: fadd {{.*}}x float>
// IR-NOT: @llvm.vector.reduce
// IR: ret float
float ordered(const float *A, int N) {
  float Sum = 0;
  // CHECK: contest.c:[[#@LINE+1]]:{{.*}}loop not vectorized: it carries floating-point arithmetic that must keep its order
  for (int I = 0; I < N; ++I)
    Sum += A[I];
  return Sum;
}

// IR-LABEL: @unordered(
// IR: fadd reassoc {{.*}}x float>
float unordered(const float *A, int N) {
#pragma clang fp reassociate(on)
  float Sum = 0;
  // CHECK: contest.c:[[#@LINE+1]]:{{.*}}loop won by {{loop-vectorize|sandbox-slp}}
  for (int I = 0; I < N; ++I)
    Sum += A[I];
  return Sum;
}

// The trip count is a quotient, and must still be priced as a long one.
// IR-LABEL: @fives(
// IR: store <8 x float>
void fives(float *restrict A, const float *B, int Bytes) {
  // CHECK: contest.c:[[#@LINE+1]]:{{.*}}loop won by {{loop-vectorize|sandbox-slp}}
  for (int I = 0; I + 5 <= Bytes / 4; I += 5) {
    A[I] = B[I] * 3;
    A[I + 1] = B[I + 1] * 3;
    A[I + 2] = B[I + 2] * 3;
    A[I + 3] = B[I + 3] * 3;
    A[I + 4] = B[I + 4] * 3;
  }
}

// IR-LABEL: @block(
// IR: store <4 x double>
void block(double *restrict A, const double *B) {
  A[0] = B[0] * 2;
  A[1] = B[1] * 3;
  A[2] = B[2] * 4;
  A[3] = B[3] * 5;
}

// LLVM's unroller leaves the winner as it was priced, so that the back end
// finds its multiply-add.
// RUN: %vectorize %avx2 -O3 -fno-vectorize -S %s -o - | FileCheck %s --check-prefix=ASM
// ASM-LABEL: {{^}}dot:
// ASM: vpmaddwd
// ASM-NOT: vpmulld
int dot(const short *A, const short *B, int N) {
  int Sum = 0;
  for (int I = 0; I < N; ++I)
    Sum += A[I] * B[I];
  return Sum;
}

// The zeros become a memset, which leaves no gap between the stores.
// IR-LABEL: @rows(
// IR: fmul <8 x float>
void rows(float (*restrict Out)[16], const float (*In)[4], long N) {
  for (long I = 0; I < N; ++I) {
    float X = In[I][0], Y = In[I][1], Z = In[I][2], W = In[I][3], *Row = Out[I];
    Row[0] = X * Y - Z, Row[1] = (X + W) * Z, Row[2] = Y * W * 3, Row[3] = Z - W * W;
    Row[4] = X * Z + 2, Row[5] = Y - X * X, Row[6] = (W - Y) * X, Row[7] = Z * Z;
    Row[8] = X * W, Row[9] = Y * Z + W, Row[10] = 1 - Y * Y;
    __builtin_memset(Row + 11, 0, 16);
    Row[15] = 1;
  }
}
