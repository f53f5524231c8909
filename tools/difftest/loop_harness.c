//===- loop_harness.c - Compares two builds of generated loops ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The reference runs first, and notes which bytes it touches. The candidate's
// arrays are then moved so that a protected page lies just above those bytes,
// just below them, or just above the written ones. So a speculated load or an
// invented store at an edge faults.
//
//===----------------------------------------------------------------------===//

#define _DEFAULT_SOURCE

#include "loop_harness.h"
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { Span = 1 << 15, Margin = 512, Half = 1 << 16, Rounds = 120 };

/// Pairs of a reference and a candidate, and then null.
extern const struct Program *const programs[];

static struct Array {
  _Alignas(8) char Initial[Span], Expected[Span];
  /// Offsets of the bytes that the reference touched, and wrote.
  long Low, High, Written;
  /// The middle of a mapping, where the protection changes.
  char *Edge;
} Arrays[3];

static uint64_t RandomState;
static sigjmp_buf Recovery;

static uint64_t nextRandom(void) {
  uint64_t Bits = (RandomState += UINT64_C(0x9e3779b97f4a7c15));
  Bits = (Bits ^ Bits >> 31) * UINT64_C(0xbf58476d1ce4e5b9);
  return Bits ^ Bits >> 29;
}

void *touch(void *Address, int Size, int Writes) {
  for (struct Array *A = Arrays; A != Arrays + 3; ++A) {
    uintptr_t Offset = (uintptr_t)Address - (uintptr_t)A->Expected;
    if (Offset > (uintptr_t)(Span - Size))
      continue;
    long Begin = (long)Offset, End = Begin + Size;
    A->Low = Begin < A->Low ? Begin : A->Low;
    A->High = End > A->High ? End : A->High;
    A->Written = Writes && End > A->Written ? End : A->Written;
    return Address;
  }
  siglongjmp(Recovery, 1);
}

/// Some styles have few values, so that there are ties, and sums stay small.
static void fill(char *To, const struct Program *P, int Style) {
  static const double Specials[] = {NAN, 0.0, -0.0, 0.0, -0.0, INFINITY};
  int Size = P->ElementSize;
  for (char *End = To + Span; To != End; To += Size) {
    uint64_t Bits = nextRandom(), Top = UINT64_C(1) << (8 * Size - 1);
    double Real = Style % 2 ? (double)(Bits % 3) : (int16_t)Bits / 77.0;
    if (P->Data == AnyReals && Style && Bits >> 62 == 0)
      Real = Specials[Bits % 6];
    float Single = (float)Real;
    Bits = Style == 1 ? Bits % 4 : Style == 2 ? Bits % 41 - 20 : Bits;
    if (Style == 3)
      Bits = (Bits & Top) - (Bits & 1);
    memcpy(To,
           P->Data == Integers ? (void *)&Bits
           : Size == 4         ? (void *)&Single
                               : (void *)&Real,
           Size);
  }
}

static void call(const struct Program *P, char **Starts, int Round,
                 uint64_t *Results) {
  static const int Lengths[] = {0, 1, 7, 8, 16, 31, 32, 33, 64, 65, 128, 139};
  static const int Distances[] = {0, 1, -1, 3, -9, 17, -33};
  int N = Round < 36 ? Lengths[Round / 3] : Round * 37 % 141;
  char *A = Starts[1] + Margin, *B = Starts[2] + Margin;
  if (P->MayOverlap && Round % 4 == 3)
    *(Round % 8 == 3 ? &A : &B) =
        Starts[0] + Margin + Distances[Round % 7] * P->ElementSize;
  P->Run(Starts[0] + Margin, A, B, N, Round % 11,
         Round % 5 ? N + Round % 2 : Round % 67, Results);
}

static int agree(const struct Program *Reference, const struct Program *P,
                 int Round) {
  char *Starts[3];
  uint64_t Expected[4] = {0}, Results[4] = {0};
  for (int N = 0; N != 3; ++N) {
    struct Array *A = &Arrays[N];
    if (Round % 13 == 0)
      fill(A->Initial, P, Round / 13 % 4);
    Starts[N] = memcpy(A->Expected, A->Initial, Span);
    A->Low = Span;
    A->High = A->Written = 0;
  }
  call(Reference, Starts, Round, Expected);

  int Side = Round % 3;
  for (int N = 0; N != 3; ++N) {
    struct Array *A = &Arrays[N];
    Starts[N] = A->Edge - (Side == 0   ? A->High
                           : Side == 1 ? A->Low
                                       : A->Written);
    memcpy(Starts[N], A->Initial, Span);
    mprotect(Side == 1 ? A->Edge - Half : A->Edge, Half,
             Side == 2 ? PROT_READ : PROT_NONE);
  }
  volatile int Agree = 0;
  sigjmp_buf Outer;
  memcpy(Outer, Recovery, sizeof Outer);
  if (!sigsetjmp(Recovery, 1)) {
    call(P, Starts, Round, Results);
    Agree = !memcmp(Results, Expected, sizeof Results);
  }
  memcpy(Recovery, Outer, sizeof Outer);
  for (int N = 0; N != 3; ++N) {
    mprotect(Arrays[N].Edge - Half, 2 * Half, PROT_READ | PROT_WRITE);
    Agree &= !memcmp(Starts[N], Arrays[N].Expected, Span);
  }
  return Agree;
}

static void recover(int Signal) { siglongjmp(Recovery, Signal); }

static void test(const struct Program *Reference, const struct Program *P) {
  if (sigsetjmp(Recovery, 1)) {
    printf("%d the reference has undefined behaviour\n", P->Seed);
    return;
  }
  RandomState = (uint64_t)P->Seed;
  alarm(60);
  for (int Round = 0; Round != Rounds; ++Round)
    if (!agree(Reference, P, Round)) {
      printf("%d a wrong result or a fault in round %d\n", P->Seed, Round);
      return;
    }
}

int main(void) {
  static const int Signals[] = {SIGSEGV, SIGBUS,  SIGFPE,
                                SIGILL,  SIGTRAP, SIGALRM};
  struct sigaction Action = {.sa_handler = recover};
  for (size_t I = 0; I != sizeof Signals / sizeof *Signals; ++I)
    sigaction(Signals[I], &Action, NULL);
  for (int N = 0; N != 3; ++N) {
    char *Pages = mmap(NULL, 2 * Half, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (Pages == MAP_FAILED)
      return 1;
    Arrays[N].Edge = Pages + Half;
  }
  for (const struct Program *const *Pair = programs; *Pair; Pair += 2)
    test(Pair[0], Pair[1]);
  return 0;
}
