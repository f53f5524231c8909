//===- Everyday.c - Loops as people write them ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Kernel.h"

KERNEL(scaleAndAdd, float) {
  for (int I = 0; I < N; ++I)
    Out[I] = 3 * A[I] + B[I];
}

KERNEL(sumUnrolledByHand, float) {
  for (int I = 0; I + 3 <= N; I += 3) {
    Out[I] = A[I] + B[I];
    Out[I + 1] = A[I + 1] + B[I + 1];
    Out[I + 2] = A[I + 2] + B[I + 2];
  }
}

KERNEL(pickByKey, int32_t) {
  for (int I = 0; I < N; ++I)
    Out[I] = Out[I] & 64 ? A[I] : B[I];
}

KERNEL(reverseInPlace, uint16_t) {
  for (uint16_t *Low = Out, *High = Out + N - 1; Low < High; ++Low, --High) {
    uint16_t Old = *Low;
    *Low = *High;
    *High = Old;
  }
}

KERNEL(runningSum, uint32_t) {
  uint32_t Sum = 0;
  for (int I = 0; I < N; ++I)
    Out[I] = Sum += A[I];
}

KERNEL(indexOfLargest, int32_t) {
  int32_t Largest = A[0], Index = 0;
  for (int I = 1; I < N; ++I)
    if (A[I] > Largest)
      Largest = A[I], Index = I;
  Out[0] = Index;
}

KERNEL(countEqualBytes, uint8_t) {
  int Count = 0;
  for (int I = 0; I < N; ++I)
    Count += A[I] == B[I];
  Out[0] = Count;
}

KERNEL(packSigns, int8_t) {
  for (int I = 0; I < N / 8; ++I) {
    int Bits = 0;
    for (int Bit = 0; Bit < 8; ++Bit)
      Bits |= (A[8 * I + Bit] < 0) << Bit;
    Out[I] = Bits;
  }
}

KERNEL(vectorTimesMatrix, float) {
  enum { Columns = 48 };
  for (int Column = 0; Column < Columns; ++Column) {
    float Sum = 0;
    for (int Row = 0; Row < N / Columns; ++Row)
      Sum += B[Row] * A[Row * Columns + Column];
    Out[Column] = Sum;
  }
}

KERNEL(correlation, float) {
  for (int Lag = 0; Lag < N / 16; ++Lag) {
    float Sum = 0;
    for (int I = 0; I < N / 32; ++I)
      Sum += A[I] * B[I + Lag];
    Out[Lag] = Sum;
  }
}

// Each addition waits for the last, so nobody can gain.
KERNEL(orderedSum, double) {
  double Sum = 0;
  for (int I = 0; I < N; ++I)
    Sum += A[I];
  Out[0] = Sum;
}

KERNEL(histogram, uint8_t) {
  for (int I = 0; I < N; ++I)
    ++Out[A[I]];
}
