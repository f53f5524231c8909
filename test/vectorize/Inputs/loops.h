// Loops and blocks of many kinds, with results that do not depend on the order
// of floating-point operations.

#define KEPT __attribute__((noinline))
typedef unsigned char Byte;

KEPT void scale(float *A, const float *B, int N) {
  for (int I = 0; I < N; ++I)
    A[I] = B[I] * 3;
}

KEPT void keepPositive(int *A, const int *B, int N) {
  for (int I = 0; I < N; ++I)
    if (B[I] > 0)
      A[I] = B[I];
}

KEPT unsigned dot(const short *A, const short *B, int N) {
  unsigned Sum = 0;
  for (int I = 0; I < N; ++I)
    Sum += A[I] * B[I];
  return Sum;
}

KEPT float orderedSum(const float *A, int N) {
  float Sum = 0;
  for (int I = 0; I < N; ++I)
    Sum += A[I];
  return Sum;
}

KEPT void lookUp(int *restrict A, const int *Table, const Byte *Index, int N) {
  for (int I = 0; I < N; ++I)
    A[I] = Table[Index[I]];
}

KEPT void grey(Byte *Out, const Byte *In, long N) {
  for (long I = 0; I < N; ++I)
    Out[I] = (In[3 * I] * 77 + In[3 * I + 1] * 150 + In[3 * I + 2] * 29) >> 8;
}

KEPT void reverse(Byte *First, Byte *Last) {
  for (; First < Last; ++First, --Last) {
    Byte Old = *First;
    *First = *Last;
    *Last = Old;
  }
}

KEPT void choose(int *restrict Out, const int *A, const int *B,
                 const Byte *Which, int N) {
  for (int I = 0; I < N; ++I)
    Out[I] = Which[I] & 1 ? A[I] : B[I];
}

KEPT void sumColumns(float *restrict Out, const float *In, int Rows) {
  for (int Column = 0; Column < 16; ++Column) {
    float Sum = 0;
    for (int Row = 0; Row < Rows; ++Row)
      Sum += In[Row * 16 + Column];
    Out[Column] = Sum;
  }
}

KEPT void addSixteen(int *restrict A, const int *B) {
  for (int I = 0; I < 16; ++I)
    A[I] += B[I];
}

KEPT void pair(float *restrict A, const float *B) {
  A[0] = B[0] * 2, A[1] = B[1] * 3;
}

KEPT void quad(int *restrict A, const int *B) {
  A[0] += B[0], A[1] += B[1], A[2] += B[2], A[3] += B[3];
}
