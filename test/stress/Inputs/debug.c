// Declared, assigned and salvaged variables, labels and inlined scopes.
struct Pair {
  int First, Second;
};
extern int Weights[8];
void observe(struct Pair *);

static int mix(int A, int B) {
  int Sum = A + B;
  int Unused = Sum * A;
  (void)Unused;
  return A ^ (B << 3);
}

int walk(const int *Data, int N) {
  struct Pair Best = {0, 0};
  int Tries = 0;
again:
  for (int I = 0; I < N; ++I) {
    int Score = mix(Data[I], Weights[3]);
    switch (Score & 7) {
    case 1:
      Best.First = Score;
      break;
    case 4:
    case 6:
      Best.Second += I;
      observe(&Best);
      break;
    }
  }
  if (++Tries < Best.First)
    goto again;
  return Best.Second;
}
