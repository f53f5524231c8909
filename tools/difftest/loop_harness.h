//===- loop_harness.h - What generated loops are written with -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_DIFFTEST_LOOP_HARNESS_H
#define SANDBOXIR_TOOLS_DIFFTEST_LOOP_HARNESS_H

#include <stddef.h>
#include <stdint.h>

struct Program {
  void (*Run)(void *, void *, void *, int, int, int, uint64_t *);
  int Seed, ElementSize;
  enum { Integers, Reals, AnyReals } Data;
  int MayOverlap;
};

/// Notes an access of the reference, and returns its address.
void *touch(void *Address, int Size, int Writes);

#ifdef REFERENCE
#define NAME(Name) reference_##Name
#define ACCESS(P, I, Writes)                                                   \
  (*(__typeof__(P))touch(&(P)[I], sizeof *(P), Writes))
#else
#define NAME(Name) Name
#define ACCESS(P, I, Writes) (P)[I]
#endif
#define AT(P, I) ACCESS(P, I, 0)
#define SET(P, I) ACCESS(P, I, 1)
#define KEEP(N, Value) __builtin_memcpy(&R[N], &(Value), sizeof(Value))

#endif
