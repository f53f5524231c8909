// Loops that look back, at a pixel or at an earlier pointer.
// REQUIRES: host-avx2
// RUN: %vectorize %avx2 -O2 -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --implicit-check-not='isvectorized", i32 0'
// RUN: clang %avx2 -O0 %s -o %t.plain && %t.plain > %t.right
// RUN: %vectorize %avx2 -O2 %s -o %t && %t | diff %t.right -

int printf(const char *, ...);
int abs(int);
typedef unsigned char Byte;

// A distance of four fails the check of the wide loop, but not of the narrow.
// CHECK-LABEL: @filter(
// CHECK: store <{{16|32}} x i8>
// CHECK: store <4 x i8>
__attribute__((noinline)) void filter(Byte *Row, const Byte *Above, int Pixel, int N) {
  for (int I = 0; I < N; ++I) {
    int Left = Row[I - Pixel], Up = Above[I], Corner = Above[I - Pixel];
    int Guess = abs(Left - Corner) > abs(Up - Corner) ? Left : Up;
    Row[I] += (3 * Guess + (Left + Up - Corner) / 2 + 2) >> 2;
  }
}

// The odds are those of a whole row, and say nothing against the narrow loop.
// CHECK-LABEL: @filterWithOdds(
// CHECK: store <{{16|32}} x i8>
// CHECK: store <4 x i8>
void filterWithOdds(Byte *Row, const Byte *Above, int Pixel, int N) {
  for (int I = 0; __builtin_expect_with_probability(I < N, 1, 1 - 1.0 / 258); ++I) {
    int Left = Row[I - Pixel], Up = Above[I], Corner = Above[I - Pixel];
    int Guess = abs(Left - Corner) > abs(Up - Corner) ? Left : Up;
    Row[I] += (3 * Guess + (Left + Up - Corner) / 2 + 2) >> 2;
  }
}

// LLVM gives this loop one PHI for Out and another for Out - 2.
// CHECK-LABEL: @backwards(
// CHECK: store <{{8|16|32}} x float>
__attribute__((noinline)) void backwards(float *Start, const float *In, const float *End, long N) {
  for (float *Out = Start + N - 2; In != End; Out -= 2, In += 2) {
    Out[1] = In[0] * 3 - In[1];
    Out[0] = In[0] + In[1] * 5;
  }
}

// CHECK-LABEL: @main(
Byte Image[2][400];
float Samples[400];

int main(void) {
  unsigned Hash = 1;
  for (int Distance = 1; Distance <= 70; ++Distance) {
    for (int I = 0; I < 400; ++I) {
      Hash = Hash * 1664525 + 1013904223;
      Image[0][I] = Hash >> 24, Image[1][I] = Hash >> 13, Samples[I] = Hash >> 26;
    }
    filter(Image[1] + 70, Image[0] + 70, Distance, 300 - Distance);
    backwards(Samples + 200, Samples, Samples + 2 * Distance, 2 * Distance);
    backwards(Samples + Distance, Samples, Samples + 8, 8);
    for (int I = 0; I < 400; ++I)
      Hash = Hash * 31 + Image[1][I] + (int)Samples[I];
    printf("%x\n", Hash);
  }
}
