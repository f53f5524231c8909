// The lanes are alike only once the linker has inlined the other file.
// REQUIRES: clang, lld, llvm-22, x86-registered-target
// DEFINE: %{compile} = clang --target=x86_64-linux-gnu -O2 -flto=thin -fPIC \
// DEFINE:   -fvisibility=hidden -c %s
// RUN: %{compile} -o %t.caller.o
// RUN: %{compile} -o %t.callee.o -DCALLEE
// RUN: ld.lld -shared --load-pass-plugin=%plugin -mllvm -vectorize-slp=false \
// RUN:   --lto-emit-asm %t.caller.o %t.callee.o -o %t.out
// RUN: cat %t.out.lto.*.s | FileCheck %s

// CHECK: {{paddd|pslld}}

#ifdef CALLEE
int twice(int x) { return x + x; }
#else
int twice(int x);
__attribute__((visibility("default"))) void add(int *restrict a) {
  a[0] = twice(a[0]);
  a[1] = twice(a[1]);
  a[2] = twice(a[2]);
  a[3] = twice(a[3]);
}
#endif
