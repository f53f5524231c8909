//===- Signal.c - Filters and transforms ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Kernel.h"

KERNEL(complexProduct, float) {
  for (int I = 0; I < N / 2; ++I, Out += 2, A += 2, B += 2) {
    float Real = A[0] * B[0] - A[1] * B[1],
          Imaginary = A[0] * B[1] + A[1] * B[0];
    Out[0] = Real, Out[1] = Imaginary;
  }
}

KERNEL(radix4Butterfly, double) {
  for (int I = 0; I < N / 8; ++I, Out += 8, A += 8) {
    double R0 = A[0] + A[4], I0 = A[1] + A[5], R1 = A[0] - A[4],
           I1 = A[1] - A[5];
    double R2 = A[2] + A[6], I2 = A[3] + A[7], R3 = A[2] - A[6],
           I3 = A[3] - A[7];
    Out[0] = R0 + R2, Out[1] = I0 + I2, Out[2] = R1 + I3, Out[3] = I1 - R3;
    Out[4] = R0 - R2, Out[5] = I0 - I2, Out[6] = R1 - I3, Out[7] = I1 + R3;
  }
}

KERNEL(fourTapFilter, float) {
  for (int I = 0; I < N - 3; ++I)
    Out[I] = A[I] * B[0] + A[I + 1] * B[1] + A[I + 2] * B[2] + A[I + 3] * B[3];
}

// Each sample waits for the last, so only the two channels can share a vector.
KERNEL(stereoBiquad, double) {
  double State[2][2] = {{0}};
  for (int I = 0; I < N / 2; ++I)
    for (int Channel = 0; Channel < 2; ++Channel) {
      double In = A[2 * I + Channel], Result = 0.2 * In + State[Channel][0];
      State[Channel][0] = 0.4 * In + 0.3 * Result + State[Channel][1];
      State[Channel][1] = 0.2 * In - 0.1 * Result;
      Out[2 * I + Channel] = Result;
    }
}

KERNEL(saturatingMix, int16_t) {
  for (int I = 0; I < N; ++I) {
    int Sum = A[I] + (B[I] * 3 >> 2);
    Out[I] = Sum > 32767 ? 32767 : Sum < -32768 ? -32768 : Sum;
  }
}

KERNEL(dotProduct, int16_t) {
  uint32_t Sum = 0;
  for (int I = 0; I < N; ++I)
    Sum += A[I] * B[I];
  Out[0] = Sum, Out[1] = Sum >> 16;
}
