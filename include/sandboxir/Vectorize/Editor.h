//===- Editor.h - Tracked edits of LLVM's own values ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The vectorizer reads LLVM's own values, because LLVM's analyses and matchers
// take those. So in namespace slp the names of the IR classes mean LLVM's, and
// an Editor hands every edit to the sandbox.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_VECTORIZE_EDITOR_H
#define SANDBOXIR_VECTORIZE_EDITOR_H

#include "sandboxir/IRBuilderScope.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

using llvm::AllocaInst, llvm::Argument, llvm::BasicBlock, llvm::BinaryOperator,
    llvm::BranchInst, llvm::CallBase, llvm::CallInst, llvm::CastInst,
    llvm::CmpInst, llvm::Constant, llvm::ConstantFP, llvm::ConstantInt,
    llvm::ConstantVector, llvm::ExtractElementInst, llvm::FixedVectorType,
    llvm::FPMathOperator, llvm::FreezeInst, llvm::Function,
    llvm::GetElementPtrInst, llvm::ICmpInst, llvm::InsertElementInst,
    llvm::InsertValueInst, llvm::Instruction, llvm::IntrinsicInst,
    llvm::LoadInst, llvm::PHINode, llvm::PoisonValue, llvm::SelectInst,
    llvm::SExtInst, llvm::ShuffleVectorInst, llvm::StoreInst, llvm::TruncInst,
    llvm::Type, llvm::UnaryOperator, llvm::UndefValue, llvm::Use, llvm::User,
    llvm::Value, llvm::VectorType, llvm::ZExtInst;

/// Makes tracked edits, given LLVM's values. Use it inside a transaction, where
/// an erased instruction can still be recognised by isErased().
class Editor {
public:
  /// Hands the edits to \p Ctx.
  explicit Editor(Context &Ctx) : Ctx(Ctx) {}

  /// Wraps values for the edits that have no shorthand here.
  Context &getContext() const { return Ctx; }

  /// Makes \p U use \p To.
  void setOperand(Use &U, Value *To);
  /// Makes every user of \p From, debug records too, use \p To.
  void replaceAllUses(Value *From, Value *To);
  /// Moves \p I in front of \p Next, without asking whether that is safe.
  void moveBefore(Instruction *I, Instruction *Next);

  /// Erases \p Unused whatever their effects, then all that dies with them.
  void erase(ArrayRef<Instruction *> Unused);

  /// Erases those of \p Values that are dead, then all that dies with them.
  void eraseIfDead(ArrayRef<Value *> Values);

  /// Whether \p I was erased in the open transaction.
  static bool isErased(const Instruction *I) { return !I->getParent(); }

private:
  Context &Ctx;
};

/// LLVM's `IRBuilder`, emitting into the sandbox at one place. What it emits
/// may be finished with LLVM's own calls until the next edit.
class Emitter {
public:
  /// Emits in front of \p Before, and lists what it emitted in \p Log.
  Emitter(Editor &Edit, Instruction *Before,
          SmallVectorImpl<Instruction *> *Log = nullptr);
  /// Emits at the end of \p AtEnd.
  Emitter(Editor &Edit, BasicBlock *AtEnd);
  /// As the first, and gives each instruction the location \p Location.
  Emitter(Editor &Edit, Instruction *Before, const DebugLoc &Location,
          SmallVectorImpl<Instruction *> *Log = nullptr);
  ~Emitter();

  /// The builder.
  /// @{
  IRBuilderBase &operator*() { return *Scope; }
  IRBuilderBase *operator->() { return &*Scope; }
  /// @}

private:
  IRBuilderScope Scope;
  SmallVectorImpl<Instruction *> *Log = nullptr;
  Instruction *Previous = nullptr, *Next = nullptr;
};

/// The number of lanes of the vector \p V.
inline unsigned getNumLanes(const Value *V) {
  return cast<FixedVectorType>(V->getType())->getNumElements();
}

/// Whether \p V is an instruction of \p BB.
inline bool isDefinedIn(const Value *V, const BasicBlock *BB) {
  auto *I = dyn_cast_or_null<Instruction>(V);
  return I && I->getParent() == BB;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_VECTORIZE_EDITOR_H
