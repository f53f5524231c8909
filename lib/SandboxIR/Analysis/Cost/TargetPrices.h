//===- TargetPrices.h - What the target says of an instruction ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_TARGETPRICES_H
#define SANDBOXIR_LIB_ANALYSIS_COST_TARGETPRICES_H

#include "Units.h"
#include <array>

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// Asks TargetTransformInfo once for each kind of instruction whose price needs
/// no context, and every time for the others.
class TargetPrices {
public:
  TargetPrices(const TTI &Target, TTI::TargetCostKind Kind, bool IsX86)
      : Target(Target), Kind(Kind), IsX86(IsX86) {}

  /// In the target's unit.
  InstructionCost get(const Instruction &I);

  /// How many machine instructions \p I becomes.
  InstructionCost countInstructions(const Instruction &I) const {
    return Target.getInstructionCost(&I, TTI::TCK_CodeSize);
  }

  /// All that a price depends on.
  struct Signature {
    const Type *First = nullptr, *Second = nullptr;
    /// The opcode, and what matters of the operands. Zero if more matters.
    uint32_t Bits = 0;
  };

private:
  struct Slot {
    Signature Key;
    InstructionCost Price;
  };

  const TTI &Target;
  TTI::TargetCostKind Kind;
  bool IsX86;
  /// A signature has one slot, and evicts what is there.
  std::array<Slot, 64> Slots;
};

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_TARGETPRICES_H
