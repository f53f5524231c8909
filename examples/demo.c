// The input of tools/scripts/demo: some code that is worth vectorizing, and
// some that only looks as if it were.

// The same work in each lane, on neighbouring elements.
void blend(float *restrict out, const float *a, const float *b, float t) {
  out[0] = a[0] + t * (b[0] - a[0]);
  out[1] = a[1] + t * (b[1] - a[1]);
  out[2] = a[2] + t * (b[2] - a[2]);
  out[3] = a[3] + t * (b[3] - a[3]);
}

// Only the first two lanes are alike.
void step(double *restrict state, const double *velocity, double dt, double x,
          long ticks) {
  state[0] += velocity[0] * dt;
  state[1] += velocity[1] * dt;
  state[2] = x / dt;
  state[3] = (double)ticks;
}

// Filling a vector from scattered places costs more than one store saves.
void gather(int *restrict out, const int *table, long i, long j, long k,
            long l) {
  out[0] = table[i];
  out[1] = table[j];
  out[2] = table[k];
  out[3] = table[l];
}

// Masked loads serve this loop, and only LLVM's loop vectorizer emits those.
void choose(int *restrict out, const int *key, const int *value, int n) {
  for (int i = 0; i < n; ++i)
    out[i] = key[i] > 0 ? value[i] * 3 : 7;
}

// Unrolling this loop and packing its bytes beats the loop vectorizer.
void to_gray(unsigned char *restrict out, const unsigned char *rgb, long n) {
  for (long i = 0; i < n; ++i)
    out[i] =
        (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

// No vectorizer takes this loop until it has been given a trip count.
void reverse(short *first, short *last) {
  for (; first < last; ++first, --last) {
    short old = *first;
    *first = *last;
    *last = old;
  }
}

// Vectors would change how this sum is rounded.
float total(const float *a, int n) {
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += a[i];
  return sum;
}
