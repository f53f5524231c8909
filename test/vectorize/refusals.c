// No transform is tried on a loop that it would get wrong. Each loop has a twin
// without the obstacle, to show that nothing else is in the way.
// REQUIRES: llvm-22
// RUN: %vectorize %avx2 -O3 %remarks -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REFUSED \
// RUN:   --implicit-check-not='the widener' --implicit-check-not=' after '
// RUN: %vectorize %avx2 -O3 -DTWINS %remarks -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %vectorize %avx2 -Os -DTWINS %remarks -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REFUSED \
// RUN:   --implicit-check-not='the widener'

// REFUSED: remark: loop not vectorized

#ifdef TWINS
#define OR(Refused, Taken) Taken
#else
#define OR(Refused, Taken) Refused
#endif

// Each column needs the one before.
// CHECK: {{kept|reverted}} the widener, round 1{{, cost|:}}
void diagonals(int (*A)[64], long N, long M) {
  for (long C = 1; C < N; ++C)
    for (long R = 0; R < M; ++R)
      A[R][C] = A[R + 1][C - OR(1, 0)] / 3;
}

// The rows overlap.
// CHECK: {{kept|reverted}} the widener, round 1{{, cost|:}}
void shortRows(int *restrict Out, const int *A, long M) {
  for (long C = 0; C < 64; ++C)
    for (long R = 0; R < M; ++R)
      Out[R * OR(2, 64) + C] = A[R];
}

// The lanes would leave the inner loop at different times.
// CHECK: {{kept|reverted}} the widener, round 1{{, cost|:}}
void triangle(float *restrict Out, const float *A, long N, long M) {
  for (long C = 0; C < N; ++C) {
    float Sum = 0;
    for (long R = 0; R < OR(C, M); ++R)
      Sum += A[R * N + C];
    Out[C] = Sum;
  }
}

// A pragma keeps the inner loop scalar.
// CHECK: {{kept|reverted}} the widener, round 1{{, cost|:}}
void forbidden(float *restrict Out, const float *A, long N, long M) {
  for (long C = 0; C < N; ++C) {
    float Sum = 0;
#ifndef TWINS
#pragma clang loop vectorize(disable)
#endif
    for (long R = 0; R < M; ++R)
      Sum += A[R * N + C];
    Out[C] = Sum;
  }
}

// A lane that is masked off could divide by zero.
// CHECK: {{kept|reverted}} the widener, round 1{{, cost|:}}
void divide(int *restrict Out, const int *A, int N) {
  int Total = 0;
  for (int I = 0; I < N; ++I)
    Out[I] = Total += A[I] ? 1000 / OR(A[I], 7) + A[I + N] : 0;
}

// The loads are volatile.
// CHECK: {{kept|reverted}} the widener, round 1{{, cost|:}}
void poll(int *restrict Out, OR(volatile, const) int *A, int N) {
  int Total = 0;
  for (int I = 0; I < N; ++I)
    Out[I] = Total += A[I];
}

// The sum must keep its order.
// CHECK: {{kept|reverted}} the widener, round 1{{, cost|:}}
void ordered(OR(float, int) *restrict Out, const OR(float, int) *A, int N) {
  OR(float, int) Total = 0;
  for (int I = 0; I < N; ++I)
    Out[I] = Total += A[I];
}

// The load would have to pass the store that it reads.
// CHECK: {{kept|reverted}} the widener, round 1{{, cost|:}}
int hoisted(int *A, short *B, int N) {
  int Total = 0;
  for (int I = 0; I < N; ++I) {
    A[I] = Total;
    Total += *(OR(char, short) *)(OR(A, B) + I);
  }
  return Total;
}

// A NaN would be taken, and then lost.
// CHECK: {{kept|reverted}} the widener, round 1{{, cost|:}}
int takesNaN(const float *A, int N, float Least) {
  int Where = 0;
  for (int I = 0; I < N; ++I)
    if (OR(!(A[I] >= Least), A[I] < Least))
      Least = A[I], Where = I;
  return Where;
}

// A lane would load for elements that are only the best of that lane.
// CHECK: {{kept|reverted}} the widener, round 1{{, cost|:}}
int loadsForBest(const float *A, const int *IDs, int N, float Least) {
  int ID = 0;
  for (int I = 0; I < N; ++I)
    if (A[I] < Least)
      Least = A[I], ID = OR(IDs[I], I);
  return ID;
}

// A negative term could bring the sum back under its cap.
// CHECK: {{kept|reverted}} the widener, round 1{{, cost|:}}
int capped(const OR(signed, unsigned) char *A, int N) {
  int Total = 0;
  for (int I = 0; I < N; ++I)
    Total = Total + A[I] > 9999 ? 9999 : Total + A[I];
  return Total;
}

// One copy differs.
// CHECK: {{kept|reverted}} loop-vectorize after rerolling{{, cost|:}}
void unlike(int *Out, const int *A, const int *B, long N) {
  for (long I = 0; I < N; I += 3) {
    Out[I] = A[I] > 0 ? B[I] : 0;
    Out[I + 1] = A[I + 1] > 0 ? B[I + OR(5, 1)] : 0;
    Out[I + 2] = A[I + 2] > 0 ? B[I + 2] : 0;
  }
}

// The loads come first, and the stores may overwrite them.
// CHECK: {{kept|reverted}} loop-vectorize after rerolling{{, cost|:}}
void loadsFirst(int *OR(, restrict) Out, const int *A, const int *B, long N) {
  for (long I = 0; I < N; I += 3) {
    int X = A[I] > 0 ? B[I] : 0;
    int Y = A[I + 1] > 0 ? B[I + 1] : 0;
    int Z = A[I + 2] > 0 ? B[I + 2] : 0;
    Out[I] = X, Out[I + 1] = Y, Out[I + 2] = Z;
  }
}

// One arm stores nothing.
// CHECK: {{kept|reverted}} loop-vectorize after untangling accesses{{, cost|:}}
void oneArm(float *Out, const float *A, const float *B, int N) {
  for (int I = 0; I < N; ++I)
    if (A[I] > 0)
      Out[I] = A[I] * B[I];
    else
      OR(, Out[I] += 1);
}

// The accesses cross before the pointers do.
// CHECK: {{kept|reverted}} loop-vectorize after counting pointers that meet{{, cost|:}}
void cross(short *Low, short *High) {
  for (; Low < High; ++Low, --High) {
    short Kept = Low[OR(9, 0)];
    Low[OR(9, 0)] = *High;
    *High = Kept;
  }
}
