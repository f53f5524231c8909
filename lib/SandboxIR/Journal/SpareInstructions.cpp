//===- SpareInstructions.cpp - Reverted instructions, for reuse -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/detail/SpareInstructions.h"
#include "Flips.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// AddressSanitizer should see a use of a reverted instruction.
static constexpr size_t MaxSpareForOpcode =
    LLVM_ADDRESS_SANITIZER_BUILD ? 0 : 64;

SpareInstructions::~SpareInstructions() {
  for (List &Spare : Lists)
    for (llvm::BinaryOperator *I : Spare)
      I->deleteValue();
}

llvm::BinaryOperator *
SpareInstructions::create(llvm::Instruction::BinaryOps Opcode, llvm::Value *LHS,
                          llvm::Value *RHS) {
  unsigned Index = Opcode - llvm::Instruction::BinaryOpsBegin;
  if (Lists.empty() || Lists[Index].empty())
    return llvm::BinaryOperator::Create(Opcode, LHS, RHS);
  llvm::BinaryOperator *I = Lists[Index].pop_back_val();
  I->mutateType(LHS->getType());
  llvm::Use *Operands = I->op_begin();
  linkUse(Operands[0], LHS, nullptr);
  linkUse(Operands[1], RHS, nullptr);
  return I;
}

bool SpareInstructions::keep(llvm::Instruction &I) {
  auto *Op = dyn_cast<llvm::BinaryOperator>(&I);
  if (!Op || I.hasName() || I.hasValueHandle() || I.isUsedByMetadata() ||
      I.hasMetadataOtherThanDebugLoc())
    return false;
  if (LLVM_UNLIKELY(Lists.empty()))
    Lists.resize(NumOpcodes);
  List &Spare = Lists[Op->getOpcode() - llvm::Instruction::BinaryOpsBegin];
  if (Spare.size() >= MaxSpareForOpcode)
    return false;
  for (llvm::Use &U : Op->operands())
    relinkUse(U, nullptr, nullptr);
  internals::FlagsView::set(I, 0);
  if (I.getDebugLoc())
    I.setDebugLoc(DebugLoc());
  Spare.push_back(Op);
  return true;
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
