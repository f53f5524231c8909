//===- Sampling.h - The inputs and the clock of a benchmark -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_BENCHMARK_KERNELS_SAMPLING_H
#define SANDBOXIR_TOOLS_BENCHMARK_KERNELS_SAMPLING_H

#include "Kernel.h"
#include <string.h>
#include <time.h>

/// A kernel's arrays. The padding keeps them from sharing their offsets within
/// a page.
typedef unsigned char Memory[3][ArrayBytes + 704];

/// Writes numbers of \p FloatSize bytes from 0.5 to 1.5, or any bytes if that
/// is 0. They are the same each time.
static inline void fill(Memory *Arrays, int FloatSize) {
  uint32_t State = 1;
  unsigned char *Bytes = (unsigned char *)Arrays;
  for (size_t At = 0; At < sizeof *Arrays; At += FloatSize ? FloatSize : 1) {
    State = State * 1664525 + 1013904223;
    double Wide = 0.5 + (State >> 8) / 16777216.0;
    float Narrow = (float)Wide;
    if (FloatSize)
      memcpy(Bytes + At, FloatSize == sizeof Wide ? (void *)&Wide : &Narrow,
             FloatSize);
    else
      Bytes[At] = State >> 24;
  }
}

/// In nanoseconds.
static inline double now(void) {
  struct timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return Time.tv_sec * 1e9 + Time.tv_nsec;
}

#endif // SANDBOXIR_TOOLS_BENCHMARK_KERNELS_SAMPLING_H
