// The lanes are alike only once the linker has inlined the other file.
// REQUIRES: clang, lld, llvm-22, x86-registered-target
// DEFINE: %{compile} = clang --target=x86_64-linux-gnu -O2 -flto=thin -fPIC \
// DEFINE:   -fvisibility=hidden -c %s
// RUN: %{compile} -o %t.caller.o
// RUN: %{compile} -o %t.callee.o -DCALLEE
// RUN: ld.lld -shared --load-pass-plugin=%plugin -mllvm -vectorize-slp=false \
// RUN:   --lto-emit-asm %t.caller.o %t.callee.o -o %t.out
// RUN: cat %t.out.lto.*.s | FileCheck %s

// Our flags reach the linker's threads, which write a page for each source.
// RUN: rm -rf %t.pages && mkdir %t.pages
// RUN: ld.lld -shared --load-pass-plugin=%plugin -mllvm -vectorize-slp=false \
// RUN:   -mllvm -load=%plugin -mllvm -sandbox-search-page=%t.pages \
// RUN:   --thinlto-jobs=2 %t.caller.o %t.callee.o -o %t.out
// RUN: cat %t.pages/*lto.c.html | FileCheck %s --check-prefix=PAGE

// RUN: %{compile} -flto=full -o %t.caller.o
// RUN: %{compile} -flto=full -o %t.callee.o -DCALLEE
// DEFINE: %{full} = ld.lld -shared -mllvm -vectorize-slp=false --lto-emit-asm \
// DEFINE:   %t.caller.o %t.callee.o -o %t.full
// RUN: %{full} && not FileCheck %s < %t.full.lto.s
// RUN: %{full} --load-pass-plugin=%plugin && FileCheck %s < %t.full.lto.s

// CHECK: {{paddd|pslld}}
// PAGE: <h2>add <span
// PAGE: class="attempt kept"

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
