// Each kind of loop is won by the transform that is meant for it. The results
// of such loops are compared in test/difftest/loops.test.
// REQUIRES: llvm-22
// RUN: %vectorize %avx2 -O3 -fno-math-errno %remarks -S -emit-llvm %s -o %t.ll 2>%t.err
// RUN: grep 'remark: loop won' %t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR < %t.ll
// RUN: %vectorize %avx2 -O2 -fno-math-errno %remarks -c %s -o %t.o 2>%t.err
// RUN: grep 'remark: loop won' %t.err | FileCheck %s

#include <stdint.h>

// The row length is unknown, the inner loop has a guard, and all may overlap.
void product(float *Out, const float *A, const float *B, int N, int M) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (int J = 0; J < N; ++J) {
    float Sum = 0;
    for (int K = 0; K < M; ++K)
      Sum += A[K] * B[K * N + J];
    Out[J] = Sum;
  }
}

void downColumns(uint32_t *Out, const uint32_t *A, long Width, long Height) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (long C = 0; C < Width; ++C)
    for (long R = 1; R < Height; ++R)
      Out[R * Width + C] = Out[(R - 1) * Width + C] / 2 + A[R * Width + C];
}

// It has two inner loops, a branch on data, and subscripts that could wrap.
void center(float *restrict Out, const float *A, const float *B, unsigned Width,
            unsigned Size) {
  unsigned Height = Size / Width;
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (unsigned C = 0; C < Width; ++C) {
    float Sum = 0;
    for (unsigned R = 0; R < Height; ++R)
      if (A[R * Width + C] > 0)
        Sum += B[R * Width + C];
    for (unsigned R = 0; R < Height; ++R)
      Out[R * Width + C] = A[R * Width + C] - Sum;
  }
}

int firstLeast(const float *A, int N) {
  float Least = A[0];
  int Where = 0;
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (int I = 1; I < N; ++I)
    if (A[I] < Least)
      Least = A[I], Where = I;
  return Where;
}

long lastGreatest(const int16_t *A, long N) {
  long Where = 0;
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (long I = 1; I < N; ++I)
    if (A[I] >= A[Where])
      Where = I;
  return Where;
}

uint32_t saturate(const uint32_t *A, int N) {
  uint32_t Total = 0;
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (int I = 0; I < N; ++I)
    Total = Total + A[I] < Total ? UINT32_MAX : Total + A[I];
  return Total;
}

uint32_t drain(const uint32_t *A, int N, uint32_t Left) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (int I = 0; I < N; ++I)
    Left = Left > A[I] ? Left - A[I] : 0;
  return Left;
}

int cap(const uint8_t *A, int N, int Cap) {
  int Total = 0;
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (int I = 0; I < N; ++I)
    Total = Total + A[I] > Cap ? Cap : Total + A[I];
  return Total;
}

int16_t clamp(const int16_t *A, int N) {
  int16_t Total = 0;
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (int I = 0; I < N; ++I) {
    int Sum = Total + A[I];
    Total = Sum < INT16_MIN ? INT16_MIN : Sum > INT16_MAX ? INT16_MAX : Sum;
  }
  return Total;
}

void offsets(uint16_t *Out, const uint16_t *Sizes, int N) {
  uint16_t Total = 0;
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (int I = 0; I < N; ++I) {
    Out[I] = Total;
    Total += Sizes[I];
  }
}

void undoDeltas(uint8_t *A, int N) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (int I = 1; I < N; ++I)
    A[I] += A[I - 1];
}

uint32_t hashAndRoots(float *restrict Out, const float *A, int N) {
  uint32_t Hash = 1;
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (int I = 0; I < N; ++I) {
    Hash = Hash >> 1 ^ I;
    Out[I] = __builtin_sqrtf(A[I]);
  }
  return Hash;
}

// IR-LABEL: @countLines(
// IR: bitcast <{{32|64}} x i1>
// IR: @llvm.ctpop
uint64_t countLines(const char *A, int N) {
  uint64_t Count = 0;
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (int I = 0; I < N; ++I)
    Count += A[I] == '\n';
  return Count;
}

uint64_t someBits(const char *A, int N) {
  uint64_t Bits = 0;
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (int I = 0; I < N; ++I)
    Bits |= (uint64_t)(A[I] == ',') << I;
  return Bits;
}

// IR-LABEL: @sixteenBits(
// IR-NEXT: [[BYTES:%.*]] = load <16 x i8>
// IR-NEXT: [[TESTS:%.*]] = icmp ugt <16 x i8> [[BYTES]], splat (i8 9)
// IR-NEXT: [[BITS:%.*]] = bitcast <16 x i1> [[TESTS]] to i16
// IR-NEXT: ret i16 [[BITS]]
uint16_t sixteenBits(const uint8_t *A) {
  uint16_t Bits = 0;
#pragma unroll
  for (int K = 0; K < 16; ++K)
    Bits |= (A[K] > 9) << K;
  return Bits;
}

void reverseByHalves(uint16_t *A, long N) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (long I = 0; I < N / 2; ++I) {
    uint16_t Kept = A[I];
    A[I] = A[N - 1 - I];
    A[N - 1 - I] = Kept;
  }
}

void gateRows(float (*Out)[16], const float (*A)[16], const float *Gain, int N) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by loop-vectorize after rerolling
  for (int R = 0; R < N; ++R)
#pragma unroll
    for (int K = 0; K < 16; ++K)
      Out[R][K] = A[R][K] > 0 ? A[R][K] * Gain[K] + K * K : 0;
}

void gateByHand(int *Out, const int *A, const int *B, long N) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by loop-vectorize after rerolling
  for (long I = 0; I < N; I += 3) {
    Out[I] = A[I] > 0 ? B[I] : 0;
    Out[I + 1] = A[I + 1] > 0 ? B[I + 1] : 0;
    Out[I + 2] = A[I + 2] > 0 ? B[I + 2] : 0;
  }
}

void sumValid(unsigned *Out, const int (*A)[16], const unsigned (*B)[16], int N) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by loop-vectorize after rerolling
  for (int R = 0; R < N; ++R) {
    unsigned Sum = 0;
#pragma unroll
    for (int K = 0; K < 16; ++K)
      if (A[R][K] > 0)
        Sum += B[R][K];
    Out[R] = Sum;
  }
}

// IR-LABEL: @storeInBothArms(
// IR-NOT: masked.store
// IR: store <8 x float>
void storeInBothArms(float *Out, const float *A, const float *B, int N) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by loop-vectorize after untangling
  for (int I = 0; I < N; ++I)
    if (A[I] > 0)
      Out[I] = A[I] * B[I];
    else
      Out[I] += 1;
}

void chooseOfThree(int *restrict Out, const int *A, const int *B, int N) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by loop-vectorize after untangling
  for (int I = 0; I < N; ++I)
    Out[I] = B[N + I] < 0 ? A[I] : B[N + I] & 1 ? B[I] : A[N + I];
}

// With enough taps for one of its steps, the loop vectorizer's copy runs.
// IR-LABEL: @filter(
// IR: icmp {{ult|ugt}} i{{32|64}} {{.*}}, {{63|64|65}}
// IR: @llvm.vector.reduce.add
void filter(int16_t *Out, const int16_t *A, const int16_t *Taps, int N, int M) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (int I = 0; I < N; ++I) {
    int Sum = 0;
    for (int K = 0; K < M; ++K)
      Sum += A[I + K] * Taps[K];
    Out[I] = Sum >> 8;
  }
}

void rowSums(float *Out, const float *A, const float *X, long N, long M) {
  // CHECK: .c:[[#@LINE+1]]:{{.*}}won by the widener
  for (long R = 0; R < N; ++R) {
    float Sum = 0;
    for (long K = 0; K < M; ++K)
      Sum += A[R * M + K] * X[K];
    Out[R] = Sum;
  }
}
