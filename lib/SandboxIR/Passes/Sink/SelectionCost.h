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

/// The default price calls an address or an extension free if it could fold
/// into its user. Here it is free only if the two stand in one block, and a
/// value that crosses blocks is charged for its register.
class SelectionCost : public CostModel {
public:
  SelectionCost(FunctionAnalyses &FA, const TargetLowering &Target);

  InstructionCost getInstructionCost(const Instruction &I) const override;
  CostChange getChangeSince(Checkpoint Since) override;

private:
  double priceRegistersSince(Checkpoint Since);
  bool foldsIntoUsers(const Instruction &I) const;
  bool isFreeExtension(const Instruction &I) const;
  int64_t priceCondition(const Instruction &I) const;

  FunctionAnalyses &FA;
  const TargetLowering &Target;
};

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SINK_SELECTIONCOST_H
