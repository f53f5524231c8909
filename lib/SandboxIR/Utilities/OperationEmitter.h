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

/// Gives the result of an operation for a user at one position: by an equal
/// instruction that dominates it, or by a new one outside as many loops as
/// possible. It speaks in LLVM's values, and edits through the journal.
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

  /// A PHI of \p L that begins at \p Start and grows by \p Step.
  llvm::Value *recurrence(const Loop &L, llvm::Value *Start,
                          llvm::Value *Step) const;

  /// \p V as the position may name it, which in LCSSA form can be a PHI.
  llvm::Value *reach(llvm::Value *V) const;

  /// How many of the loops around the position \p V varies in.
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
