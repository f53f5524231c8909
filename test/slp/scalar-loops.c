// A loop that forbids vectorizing stays scalar, however LLVM unrolls it, and
// comes out just as it does without the plugin.
// REQUIRES: clang, x86-registered-target
// DEFINE: %{flags} =
// DEFINE: %{clang} = clang --target=x86_64-linux-gnu %{flags} -fno-slp-vectorize \
// DEFINE:   -S -emit-llvm %s
// DEFINE: %{compare} = %{clang} -o %t.plain.ll && \
// DEFINE:   %{clang} -fpass-plugin=%plugin -o %t.ours.ll && diff %t.plain.ll %t.ours.ll

// REDEFINE: %{flags} = -O2 -DHINT='vectorize(disable)'
// RUN: %{compare}
// REDEFINE: %{flags} = -O3 -march=x86-64-v3 -g -DHINT='vectorize_width(1)'
// RUN: %{compare}
// REDEFINE: %{flags} = -Os -fno-vectorize -DHINT='vectorize(disable)'
// RUN: %{compare}
// REDEFINE: %{flags} = -O2 -DHINT='vectorize(disable) unroll_count(8)'
// RUN: %{compare}
// REDEFINE: %{flags} = -O2 -DHINT='vectorize_width(1) interleave_count(4)'
// RUN: %{compare}

// Without the pragma, each function is vectorized.
// REDEFINE: %{flags} = -O2 -fno-vectorize -DHINT='distribute(disable)'
// RUN: %{clang} -fpass-plugin=%plugin -o - | FileCheck %s --check-prefix=FREE

// Code beside such a loop, or in a loop inside it, is still vectorized.
// REDEFINE: %{flags} = -O2 -fno-vectorize -DHINT='vectorize(disable)' -DNEIGHBOURS
// RUN: %{clang} -fpass-plugin=%plugin -o - \
// RUN:   | FileCheck %s --check-prefix=BESIDE --implicit-check-not='x float>' \
// RUN:     --implicit-check-not=annotation

// The pragma reaches the linker, even if its loop does not.
// REDEFINE: %{flags} = -O2 -flto=thin -DHINT='vectorize(disable)'
// RUN: %if llvm-22 %{ %{clang} -fpass-plugin=%plugin -o - \
// RUN:   | opt -load-pass-plugin %plugin -passes='thinlto<O2>' -vectorize-slp=false -S \
// RUN:   | FileCheck %s --check-prefix=LINKED --implicit-check-not='{{<[0-9]+ x}}' \
// RUN:     --implicit-check-not=annotation %}
// LINKED: define {{.*}} @fully(

#define PRAGMA(Text) _Pragma(#Text)
#define LOOP(Hint) PRAGMA(clang loop Hint)

// FREE-LABEL: @partly(
// FREE: x float>
#ifndef NEIGHBOURS
void partly(float *restrict Out, const float *In, int N) {
  LOOP(HINT) for (int I = 0; I < N; ++I) Out[I] = In[I] * 3 + 1;
}

// FREE-LABEL: @fully(
// FREE: x float>
void fully(float *restrict Out, const float *In) {
  LOOP(HINT) for (int I = 0; I < 8; ++I) Out[I] = In[I] * 3 + 1;
}

// FREE-LABEL: @fill(
// FREE: x i32>
void fill(int *Out, int X) { LOOP(HINT) for (int I = 0; I < 8; ++I) Out[I] = X; }

// FREE-LABEL: @sum(
// FREE: x i32>
int sum(const int *In) {
  int Sum = 0;
  LOOP(HINT) for (int I = 0; I < 16; ++I) Sum += In[I] ^ 5;
  return Sum;
}

// The remainder loop has four lanes of its own.
// FREE-LABEL: @pixels(
// FREE: x i32>
void pixels(int *restrict Out, const int *In, long N) {
  LOOP(HINT) for (long I = 0; I < N; ++I) for (int C = 0; C < 4; ++C)
    Out[4 * I + C] = In[4 * I + C] + 7;
}

// The stores that would seed a tree come after the loop.
// FREE-LABEL: @columns(
// FREE: x float>
void columns(float *restrict Out, const float *In, long N) {
  float A = 0, B = 0, C = 0, D = 0;
  LOOP(HINT) for (long I = 0; I < N; ++I, In += 4)
    A += In[0], B += In[1], C += In[2], D += In[3];
  Out[0] = A, Out[1] = B, Out[2] = C, Out[3] = D;
}

static void step(float *Out, const float *In) { *Out = *In / 3; }
static void steps(float *Out, const float *In, int N) {
  LOOP(HINT) for (int I = 0; I < N; ++I) step(Out + I, In + I);
}

// The body is inlined into the loop, and the loop into where its length is known.
// FREE-LABEL: @inlined(
// FREE: x float>
void inlined(float *restrict Out, const float *In) { steps(Out, In, 4); }

#else
// BESIDE-LABEL: @beside(
// BESIDE: store <4 x i32>
void beside(float *restrict Out, const float *restrict In, int *restrict A) {
  LOOP(HINT) for (int I = 0; I < 8; ++I) Out[I] = In[I] * 3 + 1;
  A[0] += 1, A[1] += 2, A[2] += 3, A[3] += 4;
}

// BESIDE-LABEL: @inner(
// BESIDE: store <{{[0-9]+}} x i32>
void inner(int **Rows, long N) {
  LOOP(HINT) for (long I = 0; I < N; ++I) {
    int *Row = Rows[I];
    for (long J = 0; J < N; ++J)
      Row[J] += 7;
  }
}
#endif
