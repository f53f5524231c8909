// Each preparation pays on its kind of loop, and keeps the results for every
// length, also on loops that only look like that kind.
// REQUIRES: host-avx2, llvm-22
// RUN: clang %avx2 -O0 -ffp-contract=off %s -o %t.scalar
// RUN: %vectorize %avx2 -O3 -ffp-contract=off %remarks %s -o %t.vector 2>%t.err
// RUN: %t.scalar > %t.expected
// RUN: %t.vector > %t.got
// RUN: diff %t.expected %t.got
// RUN: grep 'remark: loop' %t.err | FileCheck %s

int printf(const char *, ...);
#define KERNEL __attribute__((noinline)) void
typedef unsigned Row[32];

KERNEL choose(unsigned *restrict Out, const unsigned *A, const unsigned *B, int N) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by loop-vectorize after untangling accesses{{.*}}
  for (int I = 0; I < N; ++I)
    Out[I] = A[I + 500] & 64 ? A[I] : B[I];
}

KERNEL reverse(short *Low, int N) {
  short *High = Low + N;
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by loop-vectorize after counting pointers that meet{{.*}}
  for (; Low < High; ++Low, --High) {
    short Kept = *Low;
    *Low = *High + 1;
    *High = Kept;
  }
}

// The last iterations read what earlier ones wrote.
KERNEL cross(short *Low, int N) {
  short *High = Low + N;
  for (; Low < High; ++Low, --High) {
    short Kept = Low[9];
    Low[9] = *High + 1;
    *High = Kept;
  }
}

KERNEL filter(float *restrict Out, const float *A, const float *Taps, int N, int M) {
  // CHECK: .c:[[#@LINE+2]]:{{.*}}won by the widener{{.*}}
  // CHECK: .c:[[#@LINE+3]]:{{.*}}won by the widener{{.*}}
  for (long I = 0; I < N; ++I) {
    float Sum = 0;
    for (long K = 0; K < M; ++K)
      Sum += A[I + K] * Taps[K];
    Out[I] = Sum;
  }
}

KERNEL columns(Row *restrict Out, const Row *A, int N, int M) {
  // CHECK: .c:[[#@LINE+2]]:{{.*}}won by the widener{{.*}}
  // CHECK: .c:[[#@LINE+2]]:{{.*}}won by the widener{{.*}}
  for (long C = 0; C < N; ++C)
    for (long R = 1; R < M; ++R)
      Out[R][C] = (Out[R - 1][C] >> 1) + A[R][C];
}

// Each column needs the one before.
KERNEL diagonals(Row *restrict Out, int N, int M) {
  for (long C = 1; C < N; ++C)
    for (long R = 0; R < M; ++R)
      Out[R][C] = Out[R + 1][C - 1] * 3 + 1;
}

// The store overwrites what it wrote two outer iterations before.
KERNEL overwrite(unsigned *restrict Out, const unsigned *A, int N, int M) {
  for (long I = 0; I < N; ++I)
    for (long K = 0; K < M; ++K)
      Out[I + 2 * K] = A[K];
}

unsigned Words[3][2048];
float Reals[3][2048];
short Halves[256];

__attribute__((optnone)) static unsigned hash(const void *Data, unsigned Size) {
  unsigned Hash = 1;
  for (unsigned I = 0; I < Size; ++I)
    Hash = Hash * 31 + ((const unsigned char *)Data)[I];
  return Hash;
}

__attribute__((optnone)) int main(void) {
  unsigned Seed = 1;
  for (int N = 0; N < 140; ++N) {
    for (int I = 0; I < 3 * 2048; ++I) {
      Seed = Seed * 1664525 + 1013904223;
      Halves[I % 256] = Seed >> 20;
      Words[I % 3][I / 3] = Seed >> 8;
      Reals[I % 3][I / 3] = (Seed >> 8) / 1000.0f;
    }
    int M = N % 11;
    choose(Words[0], Words[1], Words[2], N);
    reverse(Halves, N);
    cross(Halves, N);
    filter(Reals[0], Reals[1], Reals[2], N, M);
    columns((Row *)Words[1], (Row *)Words[2], N % 33, M);
    diagonals((Row *)Words[2], N % 33, M);
    overwrite(Words[0] + 1024, Words[1], N, M);
    printf("%d: %x %x %x\n", N, hash(Words, sizeof Words),
           hash(Reals, sizeof Reals), hash(Halves, sizeof Halves));
  }
}
