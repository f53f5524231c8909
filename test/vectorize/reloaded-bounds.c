// A loop may overwrite its own bound or array, and must then see the change.
// REQUIRES: host-avx2
// RUN: %vectorize %avx2 -O2 %remarks %s -o %t 2>&1 | FileCheck %s
// RUN: clang %avx2 -O0 %s -o %t.plain && %t.plain > %t.right
// RUN: %t | diff %t.right -

#define KEPT __attribute__((noinline))
int printf(const char *, ...);
typedef unsigned char Byte;

struct Buffer {
  long Size;
  Byte *Data, *End;
};

KEPT void mask(struct Buffer *B, Byte Bits) {
  // CHECK: reloaded-bounds.c:[[#@LINE+1]]:{{.*}}loop won by {{.*}} after hoisting reloaded bounds
  for (long I = 0; I < B->Size; ++I)
    B->Data[I] &= Bits;
}

KEPT long maskDown(struct Buffer *B, Byte *From, Byte Bits) {
  long Sum = 0;
  // CHECK: reloaded-bounds.c:[[#@LINE+1]]:{{.*}}loop won by {{.*}} after hoisting reloaded bounds
  for (long I = 0; I < B->Size; ++I)
    Sum += From[-I] &= Bits;
  return Sum;
}

KEPT void fillRange(struct Buffer *B, const Byte *From) {
  // CHECK: reloaded-bounds.c:[[#@LINE+1]]:{{.*}}loop won by {{.*}} after hoisting reloaded bounds
  for (unsigned long I = 0; I != B->End - B->Data; ++I)
    B->Data[I] = From[I] + 1;
}

struct {
  Byte Before[300];
  struct Buffer Header;
} Memory;
Byte Source[300];

static void reset(void) {
  for (int I = 0; I < 300; ++I)
    Memory.Before[I] = Source[I] = I * 37 + 11;
}

static void print(long Extra) {
  unsigned Hash = Extra;
  for (int I = 0; I < 300; ++I)
    Hash = Hash * 31 + Memory.Before[I];
  printf("%x %ld\n", Hash, Memory.Header.Size);
}

int main(void) {
  struct Buffer *B = &Memory.Header;
  for (long Size = 0; Size < 256; ++Size) {
    // The longer ones clear the low byte of Size, and so end there.
    reset();
    *B = (struct Buffer){Size, (Byte *)B - 100};
    mask(B, 0x10);
    print(0);

    reset();
    B->Size = Size;
    print(maskDown(B, (Byte *)B, 0x4f));
    B->Size = Size;
    print(maskDown(B, (Byte *)B - 1, 0x4f));

    *B = (struct Buffer){0, Memory.Before, Memory.Before + Size};
    fillRange(B, Source);
    print(0);
  }
}
