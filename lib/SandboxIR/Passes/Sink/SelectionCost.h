//===- SelectionCost.h - Prices for a selector that sees one block --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SINK_SELECTIONCOST_H
#define SANDBOXIR_LIB_PASSES_SINK_SELECTIONCOST_H

#include "sandboxir/Analysis/CostModel.h"
#include "sandboxir/detail/LLVMNames.h"

namespace llvm {
class TargetLowering;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {
SANDBOXIR_USE_LLVM_NAMES;

/// Counts machine instructions. TargetTransformInfo calls an address or an
/// extension free if it could fold into its user; here it is free only if the
/// two stand in one block.
class SelectionCost : public CostModel {
public:
  SelectionCost(FunctionAnalyses &FA, const TargetLowering &Target)
      : CostModel(FA, {std::nullopt, BlockWeighting::Frequency}),
        Target(Target) {}

  InstructionCost getInstructionCost(const Instruction &I) const override;

private:
  void forEachDependent(
      const Instruction &I,
      function_ref<void(const Instruction &)> Visit) const override;

  bool foldsIntoUsers(const Instruction &I) const;
  bool isFreeExtension(const Instruction &I) const;
  int priceCondition(const Instruction &I) const;

  const TargetLowering &Target;
};

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SINK_SELECTIONCOST_H
