// Loops that become scalable vectors, and such vectors as arguments.
__SVFloat32_t blend(__SVFloat32_t A, __SVFloat32_t B) { return A * B + A; }

int scale(float *restrict Out, const float *In, const int *Keep, long N) {
  int Kept = 0;
#pragma clang loop vectorize_width(4, scalable)
  for (long I = 0; I < N; ++I) {
    if (Keep[I])
      Out[I] = In[I] * 3;
    Kept += Keep[I];
  }
  return Kept;
}
