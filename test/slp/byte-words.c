// Words that are read or written byte by byte are left for the back end to fuse.
// REQUIRES: clang
// DEFINE: %{flags} =
// DEFINE: %{check} = clang %{flags} -fno-vectorize -fno-slp-vectorize -S -emit-llvm %s -o - \
// DEFINE:   | sandbox-opt -passes=sandbox-slp -sandbox-check -S \
// DEFINE:   | FileCheck %s --implicit-check-not='{{<[0-9]+ x }}'
// REDEFINE: %{flags} = -Oz --target=x86_64 -march=x86-64-v3
// RUN: %if x86-registered-target %{ %{check} %}
// REDEFINE: %{flags} = -O2 --target=x86_64 -march=x86-64-v4
// RUN: %if x86-registered-target %{ %{check} %}
// REDEFINE: %{flags} = -Oz --target=aarch64
// RUN: %if aarch64-registered-target %{ %{check} %}
// REDEFINE: %{flags} = -Os --target=riscv64 -march=rv64gcv
// RUN: %if riscv-registered-target %{ %{check} %}

typedef unsigned char u8;
typedef unsigned long long u64;

#define BIG(n, i) (8 * (n - 1 - i))
#define LITTLE(n, i) (8 * i)
#define GET(p, Order, n, i) ((u64)(p)[i] << Order(n, i))
#define GET2(p, Order, op) (GET(p, Order, 2, 1) op GET(p, Order, 2, 0))
#define GET4(p, Order, op)                                                     \
  (GET(p, Order, 4, 2) op GET(p, Order, 4, 0) op GET(p, Order, 4, 3)           \
       op GET(p, Order, 4, 1))
#define GET8(p, Order, op)                                                     \
  (GET(p, Order, 8, 5) op GET(p, Order, 8, 0) op GET(p, Order, 8, 3)           \
       op GET(p, Order, 8, 1) op GET(p, Order, 8, 7) op GET(p, Order, 8, 2)    \
           op GET(p, Order, 8, 6) op GET(p, Order, 8, 4))
#define PUT(p, x, Order, n, i) (p)[i] = (x) >> Order(n, i)
#define PUT4(p, x, Order, n)                                                   \
  PUT(p, x, Order, n, 2), PUT(p, x, Order, n, 0), PUT(p, x, Order, n, 1),      \
      PUT(p, x, Order, n, 3)
#define PUT8(p, x, Order)                                                      \
  PUT4(p, x, Order, 8), PUT(p, x, Order, 8, 7), PUT(p, x, Order, 8, 4),        \
      PUT(p, x, Order, 8, 5), PUT(p, x, Order, 8, 6)

#define READERS(Name, Order, op)                                               \
  u64 Name##2(const u8 *p) { return GET2(p, Order, op); }                      \
  u64 Name##4(const u8 *p) { return GET4(p, Order, op); }                      \
  u64 Name##8(const u8 *p) { return GET8(p, Order, op); }                      \
  u64 Name##Mixed(const u8 *p, int k, u64 h) {                                 \
    return h op GET8(p + k, Order, op);                                        \
  }
// CHECK-LABEL: @bigOr2(
READERS(bigOr, BIG, |)
READERS(bigAdd, BIG, +)
READERS(bigXor, BIG, ^)
READERS(littleOr, LITTLE, |)
READERS(littleAdd, LITTLE, +)
READERS(littleXor, LITTLE, ^)

void putBig4(u8 *p, unsigned x) { PUT4(p, x, BIG, 4); }
void putBig8(u8 *p, u64 x) { PUT8(p, x, BIG); }
void putLittle4(u8 *p, int x) { PUT4(p, x, LITTLE, 4); }
void putLittle8(u8 *p, u64 x) { PUT8(p, x, LITTLE); }
void putTwice(u8 *p, u64 x) { PUT8(p, x, BIG), PUT8(p + 8, x, BIG); }

void getMany(unsigned *restrict out, const u8 *p) {
#pragma unroll
  for (int i = 0; i < 8; ++i)
    out[i] = GET4(p + 4 * i, BIG, |);
}

// In a loop the price decides, and eight shuffles lose to one load a word.
u64 sumMany(const u8 *p, long n) {
  u64 sum = 0;
  for (long i = 0; i < n; ++i)
    sum += GET8(p + 8 * i, BIG, |) >> 1;
  return sum;
}

// Bytes that make no word are still packed.
// CHECK-LABEL: @add(
// CHECK-NEXT: load <8 x i8>
// CHECK-NEXT: load <8 x i8>
// CHECK-NEXT: add <8 x i8>
// CHECK-NEXT: store <8 x i8>
void add(u8 *restrict out, const u8 *p) {
#pragma unroll
  for (int i = 0; i < 8; ++i)
    out[i] += p[i];
}
