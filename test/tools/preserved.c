// No pass claims to preserve what it changed, whether it keeps the edges or not.
// REQUIRES: clang, x86-registered-target
// RUN: clang --target=x86_64-linux-gnu -O2 -fno-vectorize -fno-slp-vectorize \
// RUN:   -mllvm -unroll-runtime=false -mllvm -indvars-widen-indvars=false \
// RUN:   -S -emit-llvm %s -o %t.ll

// DEFINE: %{pass} = none
// DEFINE: %{check} = sandbox-opt -disable-output -verify-analysis-invalidation %t.ll \
// DEFINE:   -passes='require<scalar-evolution>,%{pass},verify<domtree>,verify<loops>,verify<scalar-evolution>' \
// DEFINE:   -debug-pass-manager 2>&1 | FileCheck %s --check-prefix
// REDEFINE: %{pass} = sandbox-slp
// RUN: %{check}=UNROLLED
// REDEFINE: %{pass} = sandbox-sink
// RUN: %{check}=CHANGED
// REDEFINE: %{pass} = sandbox-widen-iv
// RUN: %{check}=CHANGED
// REDEFINE: %{pass} = sandbox-lsr
// RUN: %{check}=CHANGED
// CHANGED: Invalidating analysis: ScalarEvolutionAnalysis
// UNROLLED-NOT: Invalidating analysis: DominatorTreeAnalysis on pair
// UNROLLED: Invalidating analysis: ScalarEvolutionAnalysis on pair
// UNROLLED: Invalidating analysis: DominatorTreeAnalysis on scale

// One that keeps nothing costs the others no analysis.
// REDEFINE: %{pass} = sandbox-slp<always-revert>,sandbox-sink<always-revert>,sandbox-widen-iv<always-revert>,sandbox-lsr<always-revert>
// RUN: %{check}=SAME --implicit-check-not='Invalidating analysis: {{Scalar|Dom|Loop}}'
// SAME: Running pass: {{.*}}LSRPass

void pair(double *restrict a, const double *b) { a[0] += b[0], a[1] += b[1]; }

void scale(float *restrict a, const float *b, long n) {
  for (long i = 0; i < n; ++i)
    a[i] = 3 * b[i];
}

long column(const int *a, int n, long stride) {
  long sum = 0;
  for (int i = 0; i < n; ++i)
    sum += a[i * stride] + a[i];
  return sum;
}

void report(void);
int late(int *p, int c) {
  int old = p[3];
  if (c > old) {
    report();
    p[3] = c;
  }
  return old;
}
