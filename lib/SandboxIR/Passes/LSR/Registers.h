//===- Registers.h - The invariants that formulae keep in registers -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_REGISTERS_H
#define SANDBOXIR_LIB_PASSES_LSR_REGISTERS_H

#include "Inductions.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

struct Register {
  Linear Sum;
  /// If the sum is a pointer, its base.
  const SCEV *Pointer;
  /// The cost of computing it before the loop.
  Cost Setup;
  /// Whether it is live in the loop anyway, or is a stack address.
  bool IsFree;
};

/// Numbers the invariants, so that formulae that need the same one share it.
class RegisterTable {
public:
  RegisterTable(const LoopView &View, const Inductions &Values);

  unsigned intern(const Linear &Sum, const SCEV *Pointer = nullptr);
  const Register &operator[](unsigned Number) const { return All[Number]; }
  size_t size() const { return All.size(); }

  /// How many instructions it takes to compute \p Sum.
  unsigned countInstructions(const Linear &Sum) const;

private:
  const LoopView &View;
  std::vector<Register> All;
  DenseMap<uint64_t, SmallVector<unsigned, 1>> ByHash;
  SmallPtrSet<const Value *, 16> AlreadyLive;
};

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_REGISTERS_H
