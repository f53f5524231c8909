// Templates that -Oz leaves as calls. The program succeeds if they are right.

template <typename T, int N> struct Row {
  T Items[N];

  template <typename F> Row map(F Change) const {
    Row Result;
    for (int I = 0; I != N; ++I)
      Result.Items[I] = Change(Items[I]);
    return Result;
  }
  T sum() const {
    T Sum = 0;
    for (T Item : Items)
      Sum += Item;
    return Sum;
  }
};

template <typename T> T weigh(T X, T Y) {
  Row<T, 3> Three = {{X, Y, X ^ Y}};
  return Three.map([&](T Item) { return Item * Y + X; }).sum();
}

volatile int Two = 2, Three = 3;

int main() { return weigh<int>(Two, Three) + weigh<long>(Three, Two) != 45; }
