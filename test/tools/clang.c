// REQUIRES: clang, x86-registered-target
// DEFINE: %{clang} = clang --target=x86_64-linux-gnu -fpass-plugin=%plugin \
// DEFINE:   -S -emit-llvm -o - %s
// DEFINE: %{with} = %{clang} -O2 -fno-slp-vectorize -Xclang -load -Xclang %plugin -mllvm

// RUN: %{clang} -O2 -fno-slp-vectorize | FileCheck %s --check-prefixes=VECTOR,ALL
// RUN: %{clang} -Os -fno-slp-vectorize | FileCheck %s --check-prefixes=VECTOR,ALL
// RUN: %{clang} -O2 -fno-slp-vectorize -g | FileCheck %s --check-prefixes=VECTOR,ALL
// RUN: %{clang} -O1 -fno-slp-vectorize | FileCheck %s --check-prefixes=SCALAR,ALL
// RUN: %{clang} -O2 -fno-slp-vectorize -mno-implicit-float | FileCheck %s --check-prefixes=SCALAR,ALL
// RUN: %{with} '-sandbox-passes=sandbox-slp<always-revert>' \
// RUN:   | FileCheck %s --check-prefixes=SCALAR,ALL
// RUN: %{with} -sandbox-passes= | FileCheck %s --check-prefixes=SCALAR,ALL
// RUN: %{clang} -O2 -fno-slp-vectorize -Rpass=sandbox-slp 2>&1 | FileCheck %s --check-prefix=REMARK

// A mistake in a flag is an error, which is no crash and leaves no output.
// RUN: rm -rf %t && mkdir %t
// DEFINE: %{fails} = not clang -O2 -fpass-plugin=%plugin -c %s -o %t/out.o \
// DEFINE:   -Xclang -load -Xclang %plugin -mllvm
// DEFINE: %{says} = FileCheck %s --implicit-check-not='bug report' --check-prefix
// RUN: %{fails} -sandbox-passes=slp 2>&1 | %{says}=NAME
// RUN: %{fails} '-sandbox-passes=sandbox-slp<fast>' 2>&1 | %{says}=PARAMETER
// RUN: %{fails} -sandbox-search-page=%t/no/page.html 2>&1 | %{says}=PAGE
// RUN: rmdir %t
// NAME: SandboxIR: error: -sandbox-passes: unknown function pass 'slp'
// PARAMETER: SandboxIR: error: sandbox-slp<fast>: unknown parameter 'fast'
// PAGE: SandboxIR: error: cannot write the search page '{{.*}}page.html'

// ALL-LABEL: @add(
// VECTOR: store <4 x i32>
// SCALAR-NOT: <4 x i32>
// REMARK: clang.c:{{[0-9]+:[0-9]+}}: remark: {{.*}} [-Rpass=sandbox-slp]
void add(int *restrict a, const int *b) {
  a[0] += b[0];
  a[1] += b[1];
  a[2] += b[2];
  a[3] += b[3];
}

// ALL-LABEL: @left_alone(
// ALL-NOT: <4 x i32>
__attribute__((optnone)) void left_alone(int *restrict a) {
  a[0] = a[1] = a[2] = a[3] = 7;
}
