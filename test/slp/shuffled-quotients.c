// The x86 back end must not lose a quotient or remainder of reversed bytes.
// REQUIRES: clang, host-avx2
// DEFINE: %{clang} = clang -O2 -march=x86-64-v3 -fno-vectorize -fno-slp-vectorize
// RUN: %{clang} -fpass-plugin=%plugin %s -o %t && %t | FileCheck %s
// RUN: %{clang} -fpass-plugin=%plugin %s -S -emit-llvm -o - | FileCheck %s --check-prefix=IR

// Nor if LLVM's own vectorizers made the code.
// RUN: clang -O2 -march=x86-64-v3 -fpass-plugin=%plugin %s -o %t && %t | FileCheck %s

// Nor if the whole of LLVM's pipeline runs on what the pass leaves.
// RUN: %{clang} %s -c -emit-llvm -o - | sandbox-opt -passes=sandbox-slp -o %t.bc
// RUN: %{clang} %t.bc -o %t && %t | FileCheck %s

// CHECK: {{^}}12 49 15 23 19{{$}}
// IR: udiv <8 x i8>

int printf(const char *, ...);

unsigned char Bytes[32] = {17, 250, 33, 91, 140, 77, 203, 58, 119, 36, 255,
                           72, 181, 14, 99, 230, 45, 162, 87, 213, 29, 134};
short Offsets[8] = {4, 0, 2, 8, 6, 2, 0, 4};
short Out[8];

__attribute__((noinline)) int quotients(const unsigned char *B) {
  int Sum = 0;
  for (int I = 0; I < 8; ++I)
    Sum += (B[7 - I] / 7 + Offsets[I]) & 3;
  return Sum;
}

__attribute__((noinline)) short signedRemainders(const signed char *B) {
  short Sum = 0;
  for (int I = 0; I < 8; ++I)
    Sum += (B[7 - I] % 11 + Offsets[I]) & 15;
  return Sum;
}

__attribute__((noinline)) int carried(const unsigned char *B, int Rows) {
  int Sum = 0;
  for (int Row = 0; Row < Rows; ++Row, B += 8)
    for (int I = 0; I < 8; ++I)
      Sum += (B[7 - I] / 10 + Offsets[I]) & 1;
  return Sum;
}

__attribute__((noinline)) void stored(const unsigned char *restrict B) {
  for (int I = 0; I < 8; ++I)
    Out[I] = (B[7 - I] / 3 + Offsets[I]) & 63;
}

volatile int Rows = 4;

int main(void) {
  stored(Bytes);
  printf("%d %d %d %d %d\n", quotients(Bytes),
         signedRemainders((signed char *)Bytes), carried(Bytes, Rows), Out[0],
         Out[6]);
}
