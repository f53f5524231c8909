//===- Kernel.h - How a benchmark kernel is declared ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each file of kernels is compiled once for every contestant, with -DBUILD=n,
// and all the copies are linked with the driver.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_BENCHMARK_KERNELS_KERNEL_H
#define SANDBOXIR_TOOLS_BENCHMARK_KERNELS_KERNEL_H

#include <stdint.h>

/// The size of each of a kernel's arrays, in bytes.
enum { ArrayBytes = 6144 };

typedef void KernelFunction(void *Out, const void *A, const void *B, int Bytes);

/// \p FloatSize is that of the numbers in the inputs, or 0 for any bytes.
void addKernel(const char *Name, int Build, KernelFunction *Run, int FloatSize);

/// Starts a function of `Out`, `A` and `B`, which are arrays of `N` elements.
/// The compiler cannot tell that they are apart.
#define KERNEL(Name, Type)                                                     \
  __attribute__((noinline)) static void Name(Type *, const Type *,             \
                                             const Type *, int);               \
  static void Name##Entry(void *Out, const void *A, const void *B,             \
                          int Bytes) {                                         \
    Name(Out, A, B, Bytes / sizeof(Type));                                     \
  }                                                                            \
  __attribute__((constructor)) static void Name##Add(void) {                   \
    addKernel(#Name, BUILD, Name##Entry, (Type)0.5 ? sizeof(Type) : 0);        \
  }                                                                            \
  static void Name(Type *Out, const Type *A, const Type *B, int N)

#endif // SANDBOXIR_TOOLS_BENCHMARK_KERNELS_KERNEL_H
