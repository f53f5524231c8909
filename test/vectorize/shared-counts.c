// The values that make the first loop long make the second seem to run once.
// Its price then says nothing, and it must not stay scalar for that.
// RUN: %vectorize %avx2 -O2 %remarks -c %s -o %t.o 2>&1 | FileCheck %s

void both(float *restrict A, int *restrict B, int Total) {
  // CHECK: shared-counts.c:[[#@LINE+1]]:{{.*}}loop won by {{sandbox-slp|loop-vectorize}}
  for (int I = 0; I < Total; ++I)
    A[I] *= 3;
  // CHECK: shared-counts.c:[[#@LINE+1]]:{{.*}}loop given to loop-vectorize, since it could not be priced
  for (int I = 0; I <= Total >> 12; ++I)
    B[I] += 5;
}
