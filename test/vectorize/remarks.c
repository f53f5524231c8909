// Each loop gets one remark, which says who won or why nobody could.
// RUN: %vectorize %avx2 -O2 %remarks -fno-caret-diagnostics -c %s -o %t.o 2>&1 \
// RUN:   | grep 'remark: loop ' | sort -t: -k2n | FileCheck %s --implicit-check-not=remark:

struct Node {
  struct Node *Next;
  int Value;
};

int all(int *A, int **Rows, struct Node *List, void (*Visit)(int), long N) {
  // CHECK: :[[#@LINE+1]]:{{.*}}remark: loop not vectorized: it contains other loops
  for (long I = 0; I < N; ++I) {
    int *Row = Rows[I];
    Visit(0);
    // CHECK: :[[#@LINE+1]]:{{.*}}remark: loop won by {{.*}}, cost {{[0-9]+}} -> {{[0-9]+}}; {{.*}} costs
    for (long J = 0; J < N; ++J)
      Row[J] += 7;
  }
  // CHECK: :[[#@LINE+1]]:{{.*}}remark: loop not vectorized: it has an indirect call
  for (long I = 0; I < N; ++I)
    Visit(I);
  // CHECK: :[[#@LINE+1]]:{{.*}}remark: loop not vectorized: its memory accesses may depend
  for (long I = 0; I < N; ++I)
    ++A[Rows[0][I]];
#pragma clang loop vectorize(disable)
  // CHECK: :[[#@LINE+1]]:{{.*}}remark: loop not vectorized: a pragma forbids it
  for (long I = 0; I < N; ++I)
    A[I] *= 3;
#pragma clang loop vectorize(enable)
  // CHECK: :[[#@LINE+1]]:{{.*}}remark: loop given to loop-vectorize, as its pragma asks
  for (long I = 0; I < N; ++I)
    A[I] ^= 5;
  int Sum = 0;
  // CHECK: :[[#@LINE+1]]:{{.*}}remark: loop not vectorized: its trip count is not known
  for (; List; List = List->Next)
    Sum += List->Value;
  return Sum;
}
