// Runs the loops at every short length, and prints a checksum of the results.
// It needs no C library.

#include "loops.h"

enum { Size = 1280 };
static float F[2][Size];
static int W[3][Size];
static short H[2][Size];
static Byte B[2][Size];
static unsigned long Hash;

void *memcpy(void *To, const void *From, unsigned long N) {
  for (unsigned long I = 0; I != N; ++I)
    ((volatile Byte *)To)[I] = ((const Byte *)From)[I];
  return To;
}

void *memset(void *To, int Fill, unsigned long N) {
  for (unsigned long I = 0; I != N; ++I)
    ((volatile Byte *)To)[I] = Fill;
  return To;
}

static void mix(const void *Data, unsigned long N) {
  for (unsigned long I = 0; I != N; ++I)
    Hash = Hash * 1099511628211 + ((const Byte *)Data)[I];
}

static void callSystem(long Number, long A, long B, long C) {
#ifdef __aarch64__
  register long N __asm__("x8") = Number, X __asm__("x0") = A;
  register long Y __asm__("x1") = B, Z __asm__("x2") = C;
  __asm__ volatile("svc 0" : "+r"(X) : "r"(N), "r"(Y), "r"(Z) : "memory");
#else
  register long N __asm__("a7") = Number, X __asm__("a0") = A;
  register long Y __asm__("a1") = B, Z __asm__("a2") = C;
  __asm__ volatile("ecall" : "+r"(X) : "r"(N), "r"(Y), "r"(Z) : "memory");
#endif
}

void _start(void) {
  unsigned Seed = 1;
  for (int N = 0; N != 80; ++N) {
    for (int I = 0; I != Size; ++I) {
      Seed = Seed * 1664525 + 1013904223;
      F[1][I] = (int)Seed / 1000.f;
      W[1][I] = Seed, W[2][I] = Seed >> 3;
      H[0][I] = Seed >> 16, H[1][I] = Seed >> 9;
      B[1][I] = Seed >> 24;
    }
    float Sum = orderedSum(F[1], N);
    unsigned Dot = dot(H[0], H[1], 3 * N);
    scale(F[0], F[1], N);
    scale(F[1] + N % 5, F[1], N);
    sumColumns(F[0] + 100, F[1], N);
    pair(F[0] + 200, F[1]);
    keepPositive(W[0], W[1], N);
    lookUp(W[0] + 100, W[1], B[1], N);
    choose(W[0] + 200, W[1], W[2], B[1], N);
    addSixteen(W[0] + 300, W[2]);
    grey(B[0], B[1], 5 * N);
    reverse(B[1], B[1] + 7 * N);
    mix(&Sum, sizeof Sum), mix(&Dot, sizeof Dot);
    mix(F, sizeof F), mix(W[0], sizeof W[0]), mix(B, sizeof B);
  }
  char Text[17];
  for (int I = 0; I != 16; ++I)
    Text[I] = "0123456789abcdef"[Hash >> 4 * I & 15];
  Text[16] = '\n';
  enum { Write = 64, Exit = 93 };
  callSystem(Write, 1, (long)Text, sizeof Text);
  callSystem(Exit, 0, 0, 0);
}
