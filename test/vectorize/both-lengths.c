// A nest that chooses by the length of its inner loop wins only if its price is
// within 5% of its best rival's.
// REQUIRES: llvm-22
// RUN: %vectorize %avx2 -O3 %remarks -c %s -o /dev/null 2>&1 \
// RUN:   | sed -n 's/.*won by the widener.*-> \([0-9]*\);.* costs \([0-9]*\).*/\1 \2/p' \
// RUN:   | awk '{ print $1 <= 1.053 * $2 ? "cheap" : "dear" }' | FileCheck %s --implicit-check-not=dear

// CHECK: cheap
void filter(int *restrict Out, const short *A, const short *Taps, int Size) {
  int M = Size / 128;
  for (int I = 0; I < Size / 4; ++I) {
    int Sum = 0;
    for (int K = 0; K < M; ++K)
      Sum += A[I + K] * Taps[K];
    Out[I] = Sum;
  }
}
