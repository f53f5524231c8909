//===- harness.c - Runs generated programs and prints their checksums -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Usage: PROGRAM MILLISECONDS SEED...
//
// Each program runs on several inputs, with its pointers apart, equal and
// overlapping. They are aligned to 8 bytes and no more, so that a vector access
// which claims more can fault.
//
//===----------------------------------------------------------------------===//

#define _XOPEN_SOURCE 700

#include <inttypes.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

enum { TableSize = 512, Margin = 128, BufferSize = 384 };

struct Program {
  void (*Run)(void *, void *, void *, float *, float *, double *, double *,
              int32_t, int64_t);
  int32_t Seed, MayAlias;
};
extern const struct Program programs[];
extern const int32_t program_count;

#define FOR_EACH_TYPE(X)                                                       \
  X(int8_t, i8)                                                                \
  X(int16_t, i16)                                                              \
  X(int32_t, i32) X(int64_t, i64) X(float, float) X(double, double)
#define DEFINE_TABLES(Type, Name)                                              \
  Type signed_##Name[TableSize], unsigned_##Name[TableSize];
FOR_EACH_TYPE(DEFINE_TABLES)

static struct Memory {
  _Alignas(64) uint64_t Integers[3][BufferSize];
  float Floats[2][BufferSize];
  double Doubles[2][BufferSize];
} Initial, Memory;

static uint64_t Checksum, RandomState = 1;
static sigjmp_buf Recovery;

static uint64_t mix(uint64_t Bits) {
  Bits *= UINT64_C(0x9e3779b97f4a7c15);
  return Bits ^ Bits >> 29;
}
static uint64_t nextRandom(void) { return mix(mix(++RandomState)); }

void observe_i64(uint64_t Bits) { Checksum = mix(Checksum + Bits + 1); }

// Passes may change the sign of a zero and the payload of a NaN.
void observe_double(double Number) {
  uint64_t Bits = Number != Number;
  if (!Bits && Number != 0)
    memcpy(&Bits, &Number, sizeof Bits);
  observe_i64(Bits);
}

static void initialize(void) {
  for (int I = 0; I != TableSize; ++I) {
#define FILL_TABLES(Type, Name)                                                \
  signed_##Name[I] = (Type)((int)(nextRandom() % 23) - 11);                    \
  unsigned_##Name[I] = (Type)(nextRandom() % 101);
    FOR_EACH_TYPE(FILL_TABLES)
  }
  static const uint64_t Edges[] = {0, UINT64_MAX, UINT64_C(0x8000000080008080),
                                   UINT64_C(0x7fffffff7fff7f7f)};
  for (int I = 0; I != BufferSize; ++I) {
    for (int B = 0; B != 3; ++B)
      Initial.Integers[B][I] =
          nextRandom() % 4 ? nextRandom() : Edges[nextRandom() % 4];
    for (int B = 0; B != 2; ++B) {
      Initial.Floats[B][I] = (float)(int16_t)nextRandom() / 77;
      Initial.Doubles[B][I] = (double)(int32_t)nextRandom() / 77777;
    }
  }
}

static void runOnce(const struct Program *P, int Round) {
  static const int32_t TripCounts[] = {9, 3, 0, 6};
  static const int Distances[] = {0, 0, 1, -1};
  int Apart = !P->MayAlias || Round == 0;
  int First = Margin + 1 + 2 * Round, Second = First + Distances[Round];
  Memory = Initial;
  P->Run(&Memory.Integers[0][First], &Memory.Integers[Apart][Second],
         &Memory.Integers[2 * Apart][First + Round], &Memory.Floats[0][First],
         &Memory.Floats[Apart][Second], &Memory.Doubles[0][First],
         &Memory.Doubles[Apart][Second], TripCounts[Round],
         (int64_t)mix((uint64_t)(P->Seed + Round)));
  for (int I = 0; I != BufferSize; ++I) {
    for (int B = 0; B != 3; ++B)
      observe_i64(Memory.Integers[B][I]);
    for (int B = 0; B != 2; ++B) {
      observe_double(Memory.Floats[B][I]);
      observe_double(Memory.Doubles[B][I]);
    }
  }
}

static void recover(int Signal) { siglongjmp(Recovery, Signal); }

static void run(const struct Program *P, long Milliseconds) {
  if (sigsetjmp(Recovery, 1)) {
    printf("%" PRId32 " stopped\n", P->Seed);
    return;
  }
  // Processor time, which a busy machine does not stretch.
  const struct itimerval Limit = {
      .it_value = {Milliseconds / 1000, Milliseconds % 1000 * 1000}};
  setitimer(ITIMER_VIRTUAL, &Limit, NULL);
  Checksum = 0;
  for (int Round = 0; Round != 4; ++Round)
    runOnce(P, Round);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
  printf("%" PRId32 " %" PRIx64 "\n", P->Seed, Checksum);
}

int main(int Argc, char **Argv) {
  static const int Signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGVTALRM};
  struct sigaction Action = {.sa_handler = recover};
  for (size_t I = 0; I != sizeof Signals / sizeof *Signals; ++I)
    sigaction(Signals[I], &Action, NULL);
  initialize();
  for (int32_t I = 0; I != program_count; ++I)
    for (int Arg = 2; Arg < Argc; ++Arg)
      if (atoi(Argv[Arg]) == programs[I].Seed)
        run(&programs[I], atol(Argv[1]));
  return 0;
}
