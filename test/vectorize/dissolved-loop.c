// A loop that becomes straight code is still charged for that code, although its
// only user is in the next block.
// RUN: %vectorize %avx2 -O2 -fno-unroll-loops %remarks -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='cost {{[0-9]+}} -> 0' --implicit-check-not='costs 0'

int dot(const int *A, const int *B) {
  int Sum = 0;
  // CHECK: dissolved-loop.c:[[#@LINE+1]]:{{.*}}loop won by {{.*}}, cost {{[0-9]+}} -> {{[1-9][0-9]+}}
  for (int I = 0; I < 8; ++I)
    Sum += A[I] * B[I];
  return Sum;
}
