// Loops that a preparation takes, or nearly does, and must not get wrong.
// REQUIRES: host-avx2, llvm-22
// RUN: clang %avx2 -O0 %s -o %t.scalar && %t.scalar > %t.expected
// RUN: %vectorize %avx2 -O3 %remarks %s -o %t.vector 2>&1 | FileCheck %s
// RUN: %t.vector | diff %t.expected -

int printf(const char *, ...);
#define KERNEL __attribute__((noinline)) void

// An inner loop starts from a recurrence that is updated after it.
KERNEL fromPrevious(float *restrict Out, const float *A, int N, int M) {
  float Previous = 0;
  for (int C = 0; C < N; ++C) {
    float Sum = Previous;
    for (int R = 0; R < M; ++R)
      Sum += A[R * N + C];
    Out[C] = Sum;
    Previous = A[C + 9];
  }
}

KERNEL fromTotal(unsigned *restrict Out, const unsigned *A, int N, int M) {
  unsigned Total = 0;
  for (int C = 0; C < N; ++C) {
    unsigned Hash = Total;
    for (int R = 0; R < M; ++R)
      Hash = Hash * 3 + A[R * N + C];
    Out[C] = Hash;
    Total += A[C + 9];
  }
}

// With the greatest bound, the end of the range that it reads wraps round.
KERNEL untilZero(float *Out, const float *A, const unsigned *Goes, long N,
                 unsigned long Most) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (long C = 0; C < N; ++C) {
    float Sum = 0;
    for (unsigned long R = 0; R < Most && Goes[R]; ++R)
      Sum += A[R * 16 + C];
    Out[C] = Sum;
  }
}

// The first copy moves a signaling NaN, which a product by 1 would change.
KERNEL scale(float (*restrict Out)[8], const float (*A)[8],
             const unsigned (*Gate)[8], int N) {
#define COPY(K, Factor) Out[T][K] = Gate[T][K] ? A[T][K] Factor : 7;
  for (int T = 0; T < N; ++T) {
    COPY(0, ) COPY(1, *2) COPY(2, *3) COPY(3, *4)
    COPY(4, *5) COPY(5, *6) COPY(6, *7) COPY(7, *8)
  }
}

unsigned Words[2][2048];
float Reals[2][2048];

__attribute__((optnone)) static void printAndReset(void) {
  unsigned Hash = 1;
  for (unsigned I = 0; I < sizeof Words; ++I)
    Hash = (Hash * 31 + ((unsigned char *)Words)[I]) * 31 +
           ((unsigned char *)Reals)[I];
  printf("%x\n", Hash);
  for (int I = 0; I < 2 * 2048; ++I) {
    Words[I % 2][I / 2] = (I + 1) % 61;
    Reals[I % 2][I / 2] = I % 7;
  }
}

__attribute__((optnone)) int main(void) {
  printAndReset();
  fromPrevious(Reals[0], Reals[1], 70, 5);
  printAndReset();
  fromTotal(Words[0], Words[1], 70, 5);
  printAndReset();
  untilZero(Reals[0] + 100, Reals[0], Words[0], 70, -1);
  printAndReset();
  untilZero(Reals[1], Reals[0], Words[0], 70, 50);
  printAndReset();
  for (int I = 0; I < 2048; I += 8)
    Reals[1][I] = __builtin_nansf("1");
  scale((void *)Reals[0], (void *)Reals[1], (void *)Words[0], 64);
  printAndReset();
}
