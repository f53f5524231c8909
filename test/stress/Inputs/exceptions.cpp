// Cleanups, typed and untyped handlers, a rethrow and a noexcept boundary.
struct Guard {
  int Id;
  explicit Guard(int Id);
  ~Guard();
};
int risky(int);

int handle(int N) {
  Guard Outer(N);
  int Sum = 0;
  for (int I = 0; I != N; ++I) {
    try {
      Guard Inner(I);
      Sum += risky(Sum);
    } catch (int Code) {
      Sum -= Code;
    } catch (const Guard &G) {
      if (G.Id)
        throw;
    } catch (...) {
      return risky(-1);
    }
  }
  return Sum;
}

int contain(int N) noexcept {
  if (N < 0)
    return risky(-N);
  return handle(N) + risky(N);
}
