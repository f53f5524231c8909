// A frame pointer adds a byte to the code of twice(), and takes four from its
// unwind table, which is then padded to the same length.
void use(int);
void useDouble(double);

static int repeat(int X, int Count) {
  for (int I = 0; I < Count; I++) {
    use(X + I);
    useDouble(X * 1.5);
  }
  return X;
}
int twice(int X) { return repeat(X, 3) + repeat(X, X); }
void outer(int X) { use(twice(X)); }
void outermost(int X) { outer(X + 1); }
