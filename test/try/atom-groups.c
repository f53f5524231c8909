// A copied instruction takes a new atom group, which a revert gives back.
// REQUIRES: clang, llvm-22
// RUN: clang -g -gkey-instructions -O2 -Xclang -disable-llvm-passes \
// RUN:   --target=x86_64-linux-gnu -S -emit-llvm %s -o %t.ll
// RUN: sandbox-opt -passes='sroa,loop-rotate,loop-unroll' -S %t.ll -o %t.plain
// RUN: grep -q atomGroup %t.plain
// RUN: sandbox-opt -S %t.ll \
// RUN:   -passes='sroa,sandbox-try<always-revert>(loop-rotate),loop-rotate,loop-unroll' \
// RUN:   | diff %t.plain -

// The first alternative wins, so it is set aside and redone.
// RUN: sandbox-opt -S %t.ll \
// RUN:   -passes='sandbox-best(function(sroa,loop-rotate),dce),loop-unroll' \
// RUN:   | diff %t.plain -

void f(int *A) {
  for (int I = 0; I < 4; ++I)
    A[I] += I;
}
