// Calls are vectorized if a library has their vector forms.
// RUN: %vectorize %avx2 -O2 -fno-math-errno -fveclib=libmvec %remarks -S %s -o %t.s 2>%t.err
// RUN: FileCheck %s --input-file=%t.s
// RUN: FileCheck %s --input-file=%t.err --check-prefix=REMARK
// RUN: %vectorize %avx2 -O2 -fno-math-errno -S %s -o - | not grep _ZGVdN8v_sinf

float sinf(float);
double exp(double);

// CHECK-LABEL: {{^}}sines:
// CHECK: call{{.*}}_ZGVdN8v_sinf
void sines(float *restrict A, const float *B, int N) {
  // REMARK: math-library.c:[[#@LINE+1]]:{{.*}}loop won by loop-vectorize
  for (int I = 0; I < N; ++I)
    A[I] = sinf(B[I]);
}

// The bytes invite a width that the library does not have.
// CHECK-LABEL: {{^}}powers:
// CHECK: call{{.*}}_ZGVdN4v_exp
void powers(double *restrict A, const unsigned char *B, int N) {
  // REMARK: math-library.c:[[#@LINE+1]]:{{.*}}loop won by loop-vectorize
  for (int I = 0; I < N; ++I)
    A[I] = exp(B[I]);
}
