//===- Driver.c - Checks and times the kernels ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sampling.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MaxKernels = 64, NumRounds = 300, CallsPerSample = 8 };

/// Each table compares the builds from First up to End with the first of them.
/// Builds of different tables may round differently. A table leaves out the
/// kernels and the builds that were not linked.
struct Table {
  int First, End;
};

#ifdef TRANSFORMS
enum { NumBuilds = 6 };
static const char *const BuildNames[NumBuilds] = {
    "codegenprepare",   "sandbox-sink", "indvars",
    "sandbox-widen-iv", "loop-reduce",  "sandbox-lsr"};
static const struct Table Tables[] = {{0, 2}, {2, 4}, {4, NumBuilds}};
#else
enum { NumBuilds = 7 };
static const char *const BuildNames[NumBuilds] = {
    "Scalar", "LLVM's SLP", "LLVM's SLP and loop vectorizer", "sandbox-slp",
    "clang",  "GCC",        "clang with the plugin"};
static const struct Table Tables[] = {{4, NumBuilds}, {0, 4}};
#endif
enum { NumTables = sizeof Tables / sizeof *Tables };

static struct Kernel {
  const char *Name;
  KernelFunction *Builds[NumBuilds];
  int FloatSize;
  double Least[NumBuilds];
} Kernels[MaxKernels];
static int NumKernels;
static int IsLinked[NumBuilds];

static _Alignas(64) Memory Arrays;

void addKernel(const char *Name, int Build, KernelFunction *Run,
               int FloatSize) {
  struct Kernel *K = Kernels;
  while (K != Kernels + NumKernels && strcmp(K->Name, Name) != 0)
    ++K;
  if (K == Kernels + NumKernels && ++NumKernels == MaxKernels) {
    fputs("too many kernels\n", stderr);
    exit(2);
  }
  IsLinked[Build] = 1;
  K->Name = Name;
  K->Builds[Build] = Run;
  K->FloatSize = FloatSize;
  K->Least[Build] = INFINITY;
}

static void run(const struct Kernel *K, int Build) {
  K->Builds[Build](Arrays[0], Arrays[1], Arrays[2], ArrayBytes);
}

static int buildsAgree(const struct Kernel *K, struct Table T) {
  static unsigned char Expected[sizeof Arrays];
  for (int Build = T.First; Build != T.End; ++Build) {
    if (!K->Builds[Build])
      continue;
    fill(&Arrays, K->FloatSize);
    run(K, Build);
    if (Build == T.First) {
      memcpy(Expected, Arrays, sizeof Arrays);
    } else if (memcmp(Expected, Arrays, sizeof Arrays) != 0) {
      fprintf(stderr, "%s: %s gives a wrong result\n", K->Name,
              BuildNames[Build]);
      return 0;
    }
  }
  return 1;
}

static void sample(struct Kernel *K) {
  fill(&Arrays, K->FloatSize);
  for (int Build = 0; Build != NumBuilds; ++Build) {
    if (!K->Builds[Build])
      continue;
    run(K, Build);
    double Start = now();
    for (int Call = 0; Call != CallsPerSample; ++Call)
      run(K, Build);
    K->Least[Build] = fmin(K->Least[Build], (now() - Start) / CallsPerSample);
  }
}

static void printTable(struct Table T) {
  int Columns[NumBuilds], NumColumns = 0, NumRows = 0;
  for (int Build = T.First + 1; Build != T.End; ++Build)
    if (IsLinked[Build])
      Columns[NumColumns++] = Build;
  double LogSums[NumBuilds] = {0};
  printf("| Kernel | %s, ns |", BuildNames[T.First]);
  for (int C = 0; C != NumColumns; ++C)
    printf(" %s |", BuildNames[Columns[C]]);
  printf("\n| --- |");
  for (int C = 0; C <= NumColumns; ++C)
    printf(" ---: |");
  putchar('\n');
  for (const struct Kernel *K = Kernels; K != Kernels + NumKernels; ++K) {
    if (!K->Builds[T.First])
      continue;
    ++NumRows;
    printf("| `%s` | %.0f |", K->Name, K->Least[T.First]);
    for (int C = 0; C != NumColumns; ++C) {
      double SpeedUp = K->Least[T.First] / K->Least[Columns[C]];
      printf(" %.2f |", SpeedUp);
      LogSums[C] += log(SpeedUp);
    }
    putchar('\n');
  }
  printf("| Geometric mean | |");
  for (int C = 0; C != NumColumns; ++C)
    printf(" %.2f |", exp(LogSums[C] / NumRows));
  putchar('\n');
}

int main(void) {
  for (int Index = 0; Index != NumKernels; ++Index)
    for (int Table = 0; Table != NumTables; ++Table)
      if (!buildsAgree(&Kernels[Index], Tables[Table]))
        return 1;
  for (int Round = 0; Round != NumRounds; ++Round)
    for (int Index = 0; Index != NumKernels; ++Index)
      sample(&Kernels[Index]);
  for (int Table = 0; Table != NumTables; ++Table) {
    printTable(Tables[Table]);
    putchar('\n');
  }
}
