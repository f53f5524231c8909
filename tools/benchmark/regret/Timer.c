//===- Timer.c - Times builds of kernels ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// timer BYTES ROUNDS LIBRARY... < lines of "LIBRARY-NUMBER KERNEL"
//
// Prints the least nanoseconds that a call took, for each line. Samples are
// short and spread over the whole run, so that some escape a busy machine.
//
//===----------------------------------------------------------------------===//

#include "../kernels/Sampling.h"
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

enum { MaxBuilds = 16384, SamplesPerRound = 3, SampleNanoseconds = 10000 };

static struct Build {
  int Library, FloatSize, Calls;
  const char *Name;
  KernelFunction *Run;
  double Least;
} Builds[MaxBuilds], *Wanted[MaxBuilds];
static int NumBuilds, NumWanted, Loading;

static _Alignas(4096) Memory Arrays;
/// Indexed by the size of a floating-point number, over 4.
static Memory Fresh[3];

static void fail(const char *Why) {
  fprintf(stderr, "timer: %s\n", Why);
  exit(2);
}

void addKernel(const char *Name, int Build, KernelFunction *Run,
               int FloatSize) {
  if (NumBuilds == MaxBuilds)
    fail("too many kernels");
  Builds[NumBuilds++] =
      (struct Build){Loading, FloatSize, 1, Name, Run, INFINITY};
}

static void sample(struct Build *B, int Bytes) {
  memcpy(Arrays, Fresh[B->FloatSize / 4], sizeof Arrays);
  for (int Sample = 0; Sample != SamplesPerRound; ++Sample) {
    double Start = now();
    for (int Call = 0; Call != B->Calls; ++Call)
      B->Run(Arrays[0], Arrays[1], Arrays[2], Bytes);
    B->Least = fmin(B->Least, (now() - Start) / B->Calls);
    B->Calls = 1 + (int)(SampleNanoseconds / (1 + B->Least));
  }
}

int main(int Count, char **Words) {
  if (Count < 4)
    fail("usage: timer BYTES ROUNDS LIBRARY...");
  int Bytes = atoi(Words[1]), Rounds = atoi(Words[2]);
  if (Bytes < 1 || Bytes > ArrayBytes)
    fail("the arrays are not that long");
  for (; Loading != Count - 3; ++Loading)
    if (!dlopen(Words[3 + Loading], RTLD_NOW))
      fail(dlerror());

  char Name[256];
  for (int Library;
       NumWanted != MaxBuilds && scanf("%d %255s", &Library, Name) == 2;) {
    struct Build *B = Builds;
    while (B->Library != Library || strcmp(B->Name, Name) != 0)
      if (++B == Builds + NumBuilds)
        fail("a library lacks a kernel");
    Wanted[NumWanted++] = B;
  }

#ifdef __SSE__
  // A kernel that updates its output again and again may reach denormals.
  _mm_setcsr(_mm_getcsr() | 0x8040);
#endif
  for (int Kind = 0; Kind != 3; ++Kind)
    fill(&Fresh[Kind], 4 * Kind);
  for (int Round = 0; Round != Rounds; ++Round)
    for (int Index = 0; Index != NumWanted; ++Index)
      sample(Wanted[Index], Bytes);
  for (int Index = 0; Index != NumWanted; ++Index)
    printf("%.2f\n", Wanted[Index]->Least);
}
