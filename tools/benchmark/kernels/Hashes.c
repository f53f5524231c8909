//===- Hashes.c - Rounds of ciphers and checksums -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Kernel.h"

static uint32_t rotate(uint32_t X, int Bits) {
  return X << Bits | X >> (32 - Bits);
}

static void quarterRound(uint32_t *S, int P, int Q, int R, int T) {
  S[P] += S[Q], S[T] = rotate(S[T] ^ S[P], 16);
  S[R] += S[T], S[Q] = rotate(S[Q] ^ S[R], 12);
  S[P] += S[Q], S[T] = rotate(S[T] ^ S[P], 8);
  S[R] += S[T], S[Q] = rotate(S[Q] ^ S[R], 7);
}

KERNEL(chachaDoubleRound, uint32_t) {
  for (int Block = 0; Block < N / 16; ++Block, Out += 16, A += 16) {
    uint32_t State[16];
    for (int I = 0; I < 16; ++I)
      State[I] = A[I];
#pragma unroll
    for (int I = 0; I < 4; ++I)
      quarterRound(State, I, 4 + I, 8 + I, 12 + I);
#pragma unroll
    for (int I = 0; I < 4; ++I)
      quarterRound(State, I, 4 + (I + 1) % 4, 8 + (I + 2) % 4,
                   12 + (I + 3) % 4);
    for (int I = 0; I < 16; ++I)
      Out[I] = State[I];
  }
}

// A vector multiply takes longer than a scalar one, and each waits for the
// last.
KERNEL(fourLaneHash, uint64_t) {
  uint64_t Lanes[4] = {1, 2, 3, 4};
  for (int I = 0; I < N / 4; ++I)
    for (int Lane = 0; Lane < 4; ++Lane)
      Lanes[Lane] = (Lanes[Lane] ^ A[4 * I + Lane]) * 0x9e3779b97f4a7c15;
  for (int Lane = 0; Lane < 4; ++Lane)
    Out[Lane] = Lanes[Lane];
}
