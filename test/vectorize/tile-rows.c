// One row alone gains a little from short vectors. That must not keep the
// rows from getting a lane each, which gains far more.
// RUN: %vectorize %avx2 -O2 -Rpass=sandbox-slp -c %s -o %t.o 2>&1 | FileCheck %s

static inline unsigned char toByte(int X) {
  X = (X * 181 + 4096) >> 13;
  X = X * (X + 7) >> 3;
  return X < 0 ? 0 : X > 255 ? 255 : X;
}

void rows(unsigned char *restrict Out, long Pitch, const int *In, int Rows) {
  // CHECK: tile-rows.c:[[#@LINE+1]]:{{.*}}kept the loop unrolled {{8|16}} times
  for (int Row = 0; Row < Rows; ++Row, In += 8, Out += Pitch) {
    int Sum = In[0] + In[4], Gap = In[0] - In[4];
    int Near = In[2] + In[6] * 391, Far = In[2] - In[6];
    int Even[4] = {Sum + Near, Gap + Far, Gap - Far, Sum - Near};
    int All = (In[1] + In[7]) * 601;
    int Odd[4] = {All + In[3], In[3] * 1573, In[5] - All, In[7] ^ In[5]};
    for (int I = 0; I < 4; ++I) {
      Out[I] = toByte(Even[I] + Odd[I]);
      Out[7 - I] = toByte(Even[I] - Odd[I]);
    }
  }
}
