//===- ShortLoops.c - Loops whose setup and branches matter ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Kernel.h"

// The compiler must not know these.
static volatile int Two = 2, Stride = 24;

__attribute__((noinline)) static void gather(float *To, const float *From,
                                             const int *Shape) {
#pragma clang loop unroll(disable)
  for (float *End = To + Shape[0] * Shape[1]; To != End; From += Shape[2])
    *To++ = *From;
}

// The leaves of a recursive transform read what a short copy has just stored.
KERNEL(gatherAndCombine, float) {
  int Shape[3] = {Two, Two, Stride};
  for (int I = 0; I < N - 3 * Shape[2]; I += 4) {
    gather(Out + I, A + I, Shape);
    float Even = Out[I] + Out[I + 2], Odd = Out[I + 1] + Out[I + 3];
    Out[I] = Even + Odd, Out[I + 1] = Even - Odd;
  }
}

// Most matches end after a byte or two.
KERNEL(matchLengths, uint8_t) {
  int Limit = Stride;
  for (int I = 0; I < N - Limit; ++I) {
    int Length = 0;
    while (Length < Limit && ((A[I + Length] ^ B[I + Length]) & 1) == 0)
      ++Length;
    Out[I] = Length;
  }
}

KERNEL(columnSums, uint32_t) {
  int Columns = Stride, Rows = N / Columns;
  for (int Column = 0; Column < Columns; ++Column) {
    uint32_t Sum = 0;
    for (int Row = 0; Row < Rows; ++Row)
      Out[Row * Columns + Column] = Sum += A[Row * Columns + Column];
  }
}

// An address that is computed in one block is used in others.
KERNEL(guardedUpdates, uint16_t) {
  for (int I = 0; I < N; ++I) {
    uint16_t *Slot = Out + (A[I] & 1023) + 2;
    if (*Slot < B[I])
      *Slot = B[I];
    else if (B[I] & 64)
      Slot[-1] ^= B[I];
  }
}
