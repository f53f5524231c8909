//===- Geometry.c - Small vectors and matrices ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Kernel.h"

KERNEL(crossProduct, float) {
  for (int I = 0; I < N / 3; ++I, Out += 3, A += 3, B += 3) {
    float X = A[1] * B[2] - A[2] * B[1], Y = A[2] * B[0] - A[0] * B[2];
    float Z = A[0] * B[1] - A[1] * B[0];
    Out[0] = X, Out[1] = Y, Out[2] = Z;
  }
}

KERNEL(normalize, float) {
  for (int I = 0; I < N / 3; ++I, Out += 3, A += 3) {
    float X = A[0], Y = A[1], Z = A[2];
    float Scale = 1 / __builtin_sqrtf(X * X + Y * Y + Z * Z);
    Out[0] = X * Scale, Out[1] = Y * Scale, Out[2] = Z * Scale;
  }
}

KERNEL(affineTransform, double) {
  for (int I = 0; I < N / 2; ++I) {
    double X = A[2 * I], Y = A[2 * I + 1];
    Out[2 * I] = B[0] * X + B[1] * Y + B[2];
    Out[2 * I + 1] = B[3] * X + B[4] * Y + B[5];
  }
}

__attribute__((noinline)) static void multiply4x4(float *Out, const float *A,
                                                  const float *B) {
#pragma unroll
  for (int I = 0; I < 16; ++I) {
    const float *Row = A + I / 4 * 4, *Column = B + I % 4;
    Out[I] = Row[0] * Column[0] + Row[1] * Column[4] + Row[2] * Column[8] +
             Row[3] * Column[12];
  }
}

KERNEL(matrixProduct, float) {
  for (int I = 0; I + 16 <= N; I += 16)
    multiply4x4(Out + I, A + I, B + I);
}

KERNEL(boundingBox, int32_t) {
  int32_t Left = A[0], Right = A[0], Top = A[1], Bottom = A[1];
  for (int I = 0; I < N / 2; ++I) {
    int32_t X = A[2 * I], Y = A[2 * I + 1];
    Left = X < Left ? X : Left, Right = X > Right ? X : Right;
    Top = Y < Top ? Y : Top, Bottom = Y > Bottom ? Y : Bottom;
  }
  Out[0] = Left, Out[1] = Top, Out[2] = Right, Out[3] = Bottom;
}
