// A check of some bytes says nothing of others, even where the copy finds that
// one pointer leads to both.
// REQUIRES: clang, host-x86_64
// RUN: clang -O2 -fno-vectorize -fno-slp-vectorize -fno-strict-aliasing -fpass-plugin=%plugin \
// RUN:   -fplugin=%plugin -mllvm -sandbox-passes=sandbox-slp \
// RUN:   -Rpass=sandbox-slp -Rpass-missed=sandbox-slp %s -o %t 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %t | FileCheck %s

#include <stdio.h>

// REMARK: a copy behind an overlap check
__attribute__((noinline)) void reloaded(short *to, short *from, short **slot) {
  *slot = from;
#pragma unroll
  for (int i = 0; i < 16; ++i)
    to[i] = from[i] * 3;
  short *again = *slot;
#pragma unroll
  for (int i = 0; i < 8; ++i)
    to[16 + i] = again[100 + i] * 3;
}

// Each of the last nine stores writes what the next load reads.
// CHECK: 3 9 27 81 243 729 2187 6561 19683
int main(void) {
  short data[128] = {[15] = 1}, *slot;
  reloaded(data + 85, data, &slot);
  for (int i = 100; i <= 108; ++i)
    printf("%d ", data[i]);
  puts("");
}
