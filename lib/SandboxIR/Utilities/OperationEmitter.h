//===- OperationEmitter.h - Find or make one operation --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_UTILITIES_OPERATIONEMITTER_H
#define SANDBOXIR_LIB_UTILITIES_OPERATIONEMITTER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm {
class DominatorTree;
class Loop;
class LoopInfo;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class Context;
class FunctionAnalyses;

namespace detail {

/// Emits operations for a user at one position. It reuses an identical
/// instruction that dominates the position, or else creates one, hoisted out of
/// as many loops as possible. It takes LLVM's values, and its edits are
/// tracked.
class OperationEmitter {
public:
  OperationEmitter(FunctionAnalyses &FA, bool PreserveLCSSA,
                   llvm::Instruction *Where);

  OperationEmitter at(llvm::Instruction *Other) const {
    return {FA, PreserveLCSSA, Other};
  }
  llvm::Instruction *getPosition() const { return Where; }

  llvm::Value *binary(llvm::Instruction::BinaryOps Opcode, llvm::Value *LHS,
                      llvm::Value *RHS) const;
  llvm::Value *convert(llvm::Instruction::CastOps Opcode, llvm::Value *V,
                       llvm::Type *To) const;
  llvm::Value *ptrAdd(llvm::Value *Pointer, llvm::Value *Bytes) const;
  llvm::Value *minMax(Intrinsic::ID ID, llvm::Value *LHS,
                      llvm::Value *RHS) const;
  llvm::Value *freeze(llvm::Value *V) const;
  llvm::Value *vscale(llvm::Type *Ty) const;

  /// A header PHI of \p L for the recurrence {Start,+,Step}.
  llvm::Value *recurrence(const Loop &L, llvm::Value *Start,
                          llvm::Value *Step) const;

  /// \p V, or its LCSSA PHI if the position needs one.
  llvm::Value *fixupLCSSA(llvm::Value *V) const;

  /// The number of loops around the position in which \p V is not invariant.
  unsigned getDepth(const llvm::Value *V) const;

private:
  using Operands = ArrayRef<llvm::Value *>;

  llvm::Instruction *hoist(Operands Ops) const;
  llvm::Value *findOrCreate(
      Operands Ops, bool MayHoist,
      function_ref<bool(llvm::Instruction &)> IsSameOperation,
      function_ref<llvm::Value *(IRBuilderBase &, Operands)> Create) const;

  FunctionAnalyses &FA;
  Context &Ctx;
  const DominatorTree &DT;
  const LoopInfo &LI;
  bool PreserveLCSSA;
  llvm::Instruction *Where;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_UTILITIES_OPERATIONEMITTER_H
