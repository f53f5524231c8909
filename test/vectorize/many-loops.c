// All loops share each attempt, so 32 loops take no more than 2.
// RUN: %vectorize %avx2 -O2 %remarks -DLOOPS='TWICE(LOOP)' -c %s -o %t.o 2>&1 \
// RUN:   | grep -c -E 'remark: (kept|reverted)' > %t.few
// RUN: %vectorize %avx2 -O2 %remarks -DLOOPS='TWICE(TWICE(TWICE(TWICE(TWICE(LOOP)))))' \
// RUN:   -c %s -o %t.o 2>%t.err
// RUN: grep -c -E 'remark: (kept|reverted)' %t.err | diff %t.few -
// RUN: grep -c 'remark: loop won by loop-vectorize' %t.err | FileCheck %s
// CHECK: {{^32$}}

#define TWICE(X) X X
#define LOOP                                                                   \
  for (int I = 0; I < N; ++I)                                                  \
    A[I] += B[I] > 0 ? C[I] : 1;

void many(int *restrict A, const int *B, const int *C, int N) { LOOPS }
