// The x86 back end must finish with a shuffle of 64 bytes. The limit on
// processor time only turns a hang into a failure.
// REQUIRES: clang, llvm-22, x86-registered-target
// RUN: sh -c 'ulimit -t 60 && exec "$@"' sh clang --target=x86_64-linux-gnu -O2 \
// RUN:   -march=znver4 -fno-vectorize -fno-slp-vectorize -fpass-plugin=%plugin -S %s -o - \
// RUN:   | FileCheck %s

// CHECK-LABEL: upsample:
// CHECK: vpmullw {{.*}}%zmm
void upsample(unsigned char *restrict Out, const unsigned char *Gains,
              const unsigned short *In, int N) {
  // The widest vectors pay only in a long loop.
  __builtin_assume(N >= 4096);
  for (int I = 0; I < N; ++I)
    Out[I] = In[I] * (Gains[I / 2] & 31) >> 8;
}
