// Both kinds of link-time optimization vectorize a loop whose body is in
// another file, with or without the plugin in the linker.
// REQUIRES: lld, llvm-22, host-x86_64
// DEFINE: %{kind} =
// DEFINE: %{compile} = %vectorize -O2 -flto=%{kind} -gline-tables-only -c %s
// DEFINE: %{link} = clang -O2 -flto=%{kind} -fuse-ld=lld %t.caller.o %t.callee.o -o %t \
// DEFINE:   -Rpass=vectorize
// DEFINE: %{check} = %{compile} -o %t.caller.o && %{compile} -DCALLEE -o %t.callee.o && \
// DEFINE:   %{link} -Wl,--load-pass-plugin=%plugin 2>&1 | FileCheck %s --check-prefix=OURS && \
// DEFINE:   %t | FileCheck %s && \
// DEFINE:   %{link} 2>&1 | FileCheck %s --check-prefix=LLVMS && \
// DEFINE:   %t | FileCheck %s
// REDEFINE: %{kind} = thin
// RUN: %{check}
// REDEFINE: %{kind} = full
// RUN: %{check}

#ifdef CALLEE
int triple(int X) { return 3 * X; }
#else
int printf(const char *, ...);
int triple(int X);

int In[1000], Out[1000];
volatile int Length = 999;

__attribute__((noinline)) void tripleAll(int N) {
  // OURS: lto.c:[[#@LINE+2]]:{{.*}}loop won by {{sandbox-slp|loop-vectorize}}
  // LLVMS: lto.c:[[#@LINE+1]]:{{.*}}vectorized loop
  for (int I = 0; I < N; ++I)
    Out[I] = triple(In[I]);
}

int main(void) {
  for (int I = 0; I < 1000; ++I)
    In[I] = I + 1;
  tripleAll(Length);
  // CHECK: {{^}}3 1503 2997 0{{$}}
  printf("%d %d %d %d\n", Out[0], Out[500], Out[998], Out[999]);
}
#endif
