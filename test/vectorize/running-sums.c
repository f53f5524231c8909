// Sums of running sums, in bodies that were unrolled by hand.
// REQUIRES: host-avx2
// RUN: %vectorize %avx2 -O2 %remarks %s -o %t 2>&1 | FileCheck %s
// RUN: clang %avx2 -O0 %s -o %t.plain && %t.plain > %t.right
// RUN: %t | diff %t.right -

int printf(const char *, ...);

#define STEP(I) Low += In[I], High += Low
#define FOUR(I) STEP(I), STEP(I + 1), STEP(I + 2), STEP(I + 3)
#define CHECKSUM(Name, Sum, Element)                                           \
  __attribute__((noinline)) Sum Name(const Element *In, long Blocks, Sum Low) {\
    Sum High = ~Low;                                                           \
    for (; Blocks; --Blocks, In += 16)                                         \
      FOUR(0), FOUR(4), FOUR(8), FOUR(12);                                     \
    return High * 65521 + Low;                                                 \
  }

// CHECK: running-sums.c:[[#@LINE+1]]:{{.*}}loop won by sandbox-slp after flattening running sums
CHECKSUM(wide, unsigned long, unsigned char)
// CHECK: running-sums.c:[[#@LINE+1]]:{{.*}}loop won by sandbox-slp after flattening running sums
CHECKSUM(bytes, unsigned, unsigned char)
CHECKSUM(wrapping, unsigned short, unsigned char)
CHECKSUM(halves, unsigned, short)

short Data[800];

int main(void) {
  for (int Blocks = 0; Blocks < 50; ++Blocks) {
    for (int I = 0; I < 800; ++I)
      Data[I] = Blocks % 7 ? I * I * 977 + Blocks : -1;
    unsigned char *Bytes = (unsigned char *)Data;
    printf("%lx %x %x %x\n", wide(Bytes, Blocks, -900), bytes(Bytes, Blocks, -900),
           wrapping(Bytes, Blocks, 5), halves(Data, Blocks, 1));
  }
}
