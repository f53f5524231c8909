//===- Target.h - What the machine does in one instruction ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_TARGET_H
#define SANDBOXIR_LIB_PASSES_LSR_TARGET_H

#include "sandboxir/detail/LLVMNames.h"

namespace llvm {
class TargetTransformInfo;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {
SANDBOXIR_USE_LLVM_NAMES;

/// A kind of memory access.
struct Access {
  Type *Ty = nullptr;
  unsigned AddressSpace = 0;

  /// \p Address is a result of getAddress().
  static Access of(const Use &Address);
};

/// The operand of \p I that can be an addressing mode, or null.
const Use *getAddress(const Instruction &I);

class Target {
public:
  Target(const Function &F, const TargetTransformInfo &TTI);

  /// Whether base + Scale * index + Offset is an addressing mode. A scale of 0
  /// means no index.
  bool isLegalAddress(Access A, int64_t Scale, int64_t Offset) const;
  /// Whether the access can add \p Step to its address register afterwards.
  bool canPostIncrement(Access A, int64_t Step) const;
  /// Whether base + Scale * index takes one instruction.
  bool canAddScaled(int64_t Scale) const;
  bool canAddImmediate(int64_t N) const;
  bool canCompareImmediate(int64_t N) const;
  bool isTruncateFree(unsigned From, unsigned To) const;
  /// How many instructions it takes to multiply a value that stays live.
  unsigned getMultiplyCost(int64_t Factor) const;

  /// Whether most arithmetic overwrites its first operand.
  bool isTwoAddress() const { return IsTwoAddress; }
  /// Whether a branch compares two registers itself, with no flags.
  bool branchesCompare() const { return BranchesCompare; }
  /// The integer registers that a loop can use.
  unsigned getNumRegisters() const { return NumRegisters; }
  /// TTI does not say how many are callee-saved. In common ABIs it is two in
  /// five.
  unsigned getNumSavedRegisters() const { return NumRegisters * 2 / 5; }

  /// A multiplication is slower than the additions that can replace it.
  static constexpr unsigned MultiplyCost = 2;

private:
  const TargetTransformInfo &TTI;
  LLVMContext &Types;
  bool IsTwoAddress;
  bool BranchesCompare;
  unsigned NumRegisters;
  /// Bit N says that a scale of two to the N can be added.
  unsigned AddableScales = 1;
};

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_TARGET_H
