//===- X86Prices.h - Corrections to x86's throughputs -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_X86PRICES_H
#define SANDBOXIR_LIB_ANALYSIS_COST_X86PRICES_H

#include "TargetPrices.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// TargetTransformInfo has one table for each instruction set, made for the
/// first Intel processor to have it, and prices an instruction by itself. This
/// corrects it for later processors, and for what the back end really emits.
class X86Prices {
public:
  X86Prices(const Function &F, TargetPrices &Tables, unsigned VectorBits,
            bool HasMaskRegisters);

  InstructionCost get(const Instruction &I) const;

private:
  InstructionCost lookUp(const Instruction &I) const {
    return Tables.get(I) * Unit;
  }
  int64_t countRegisters(const Instruction &I) const;
  int64_t priceMaskWidening(const Instruction &I) const;
  InstructionCost priceExtension(const Instruction &I) const;
  InstructionCost priceEmulated(const Instruction &I) const;
  InstructionCost priceSelect(const Instruction &I) const;
  InstructionCost priceInsert(const Instruction &I) const;
  InstructionCost priceDivider(const Instruction &I) const;
  InstructionCost priceMaskedStore(const Instruction &I) const;

  TargetPrices &Tables;
  unsigned VectorBits;
  bool HasMaskRegisters;
  /// Whether the code is for one of AMD's processors, or for any.
  bool MayBeAMD;
};

/// Whether \p I spreads the lanes of a register over more than 128 bits.
bool extendsAcrossSegments(const Instruction &I);

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_X86PRICES_H
