//===- Pixels.c - Images and video ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Kernel.h"

KERNEL(alphaBlend, uint8_t) {
  for (int I = 0; I < N / 4; ++I, Out += 4, A += 4, B += 4)
    for (int Channel = 0, Alpha = A[3]; Channel < 4; ++Channel)
      Out[Channel] =
          (A[Channel] * Alpha + B[Channel] * (255 - Alpha) + 128) >> 8;
}

KERNEL(rgbToGray, uint8_t) {
  for (int I = 0; I < N / 3; ++I)
    Out[I] = (77 * A[3 * I] + 150 * A[3 * I + 1] + 29 * A[3 * I + 2]) >> 8;
}

KERNEL(swapRedAndBlue, uint8_t) {
  for (int I = 0; I < N / 4; ++I, Out += 4, A += 4)
    Out[0] = A[2], Out[1] = A[1], Out[2] = A[0], Out[3] = A[3];
}

KERNEL(halveImage, uint8_t) {
  for (int I = 0; I < N / 2; ++I)
    Out[I] = (A[2 * I] + A[2 * I + 1] + B[2 * I] + B[2 * I + 1] + 2) >> 2;
}

KERNEL(blockDifference, uint8_t) {
  for (int Block = 0; Block < N / 16; ++Block, A += 16, B += 16) {
    int Sum = 0;
    for (int I = 0; I < 16; ++I)
      Sum += __builtin_abs(A[I] - B[I]);
    Out[Block] = Sum >> 4;
  }
}

KERNEL(hadamard4x4, int16_t) {
  for (int Block = 0; Block < N / 16; ++Block, Out += 16, A += 16) {
    int Rows[4][4];
    for (int I = 0; I < 4; ++I) {
      const int16_t *In = A + 4 * I;
      int S0 = In[0] + In[1], D0 = In[0] - In[1], S1 = In[2] + In[3],
          D1 = In[2] - In[3];
      Rows[I][0] = S0 + S1, Rows[I][1] = D0 + D1, Rows[I][2] = S0 - S1,
      Rows[I][3] = D0 - D1;
    }
    for (int I = 0; I < 4; ++I) {
      int S0 = Rows[0][I] + Rows[1][I], D0 = Rows[0][I] - Rows[1][I];
      int S1 = Rows[2][I] + Rows[3][I], D1 = Rows[2][I] - Rows[3][I];
      Out[I] = S0 + S1, Out[4 + I] = D0 + D1, Out[8 + I] = S0 - S1,
      Out[12 + I] = D0 - D1;
    }
  }
}
