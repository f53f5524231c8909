// The back end's faults are fenced whoever emits the code. The limit on
// processor time only turns a hang into a failure.
// REQUIRES: llvm-22
// DEFINE: %{clang} = sh -c 'ulimit -t 60 && exec "$@"' sh %vectorize --target=x86_64-linux-gnu \
// DEFINE:   -O2 -march=znver4 %s
// RUN: %{clang} -S -emit-llvm -o %t.ll && FileCheck %s --input-file=%t.ll
// RUN: %{clang} -c -o %t.o
// RUN: %{clang} -fno-vectorize -S -emit-llvm -o - | FileCheck %s
// RUN: %{clang} -DPRAGMA -S -emit-llvm -o - | FileCheck %s

// CHECK-LABEL: @mirror(
// CHECK: shufflevector <64 x i8>
// CHECK: freeze <64 x i8>
void mirror(unsigned char *restrict Out, const unsigned char *In, long N) {
#ifdef PRAGMA
#pragma clang loop vectorize_width(64)
#endif
  for (long I = 0; I < N; ++I)
    Out[I] = In[-I] + Out[I];
}

// Vector code that was written by hand is left alone.
// CHECK-LABEL: @by_hand(
// CHECK-NOT: freeze
// CHECK: ret
typedef char Bytes __attribute__((vector_size(64)));
#define EIGHT(N) N + 7, N + 6, N + 5, N + 4, N + 3, N + 2, N + 1, N
Bytes by_hand(Bytes A, Bytes B) {
  return B + __builtin_shufflevector(A, A, EIGHT(56), EIGHT(48), EIGHT(40), EIGHT(32),
                                     EIGHT(24), EIGHT(16), EIGHT(8), EIGHT(0));
}
