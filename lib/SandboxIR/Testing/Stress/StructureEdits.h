//===- StructureEdits.h - Edits of uses, names and positions --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_TESTING_STRESS_STRUCTUREEDITS_H
#define SANDBOXIR_LIB_TESTING_STRESS_STRUCTUREEDITS_H

#include "Edit.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugProgramInstruction.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace stress {

inline bool isNameable(const llvm::Value *V) {
  return isa<llvm::Instruction, llvm::Argument>(V);
}

/// LLVM cannot free a context in which metadata has named `token none`.
inline bool isDescribable(const llvm::Value *V) {
  return !V->getType()->isTokenTy();
}

inline bool isIntrinsic(const llvm::GlobalValue *G) {
  return G->getName().starts_with("llvm.");
}

template <typename SideT> void dropUses(SideT &S, llvm::Value *V) {
  if (!V->use_empty())
    S(V)->replaceAllUsesWith(S(llvm::PoisonValue::get(V->getType())));
}

template <typename SideT> void addUseEdits(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT("setOperand", 10, {
    llvm::Use *U = P.operand();
    if (U)
      S(U->getUser())
          ->setOperand(U->getOperandNo(),
                       S(P.valueOfType(U->get()->getType())));
    return U;
  });
  SANDBOXIR_EDIT("Use::set", 3, {
    llvm::Use *U = P.operand();
    if (U)
      S(*U).set(S(P.valueOfType(U->get()->getType())));
    return U;
  });
  SANDBOXIR_EDIT("Use::swap", 4, {
    llvm::Use *A = P.operand();
    llvm::Use *B = A ? P.operand(A->get()->getType()) : nullptr;
    if (!B)
      return false;
    auto &&Other = S(*B);
    S(*A).swap(Other);
    return true;
  });
  SANDBOXIR_EDIT("replaceUsesOfWith", 3, {
    llvm::Use *U = P.operand();
    if (!U || isa<llvm::ConstantInt>(*U))
      return false;
    llvm::Value *Old = *U;
    S(U->getUser())
        ->replaceUsesOfWith(S(Old), S(P.valueOfType(Old->getType())));
    return true;
  });
  SANDBOXIR_EDIT("replaceAllUsesWith", 8, {
    llvm::Value *Old = P.value<llvm::Value>(isNameable);
    llvm::Value *New = Old ? P.valueOfType(Old->getType()) : nullptr;
    if (Old != New)
      S(Old)->replaceAllUsesWith(S(New));
    return Old != New;
  });
  SANDBOXIR_EDIT("replaceAllUsesWith on a block", 2, {
    llvm::BasicBlock *Old = P.block(), *New = P.block();
    if (Old == New || (S.SparesConstants && Old->hasAddressTaken()))
      return false;
    S(Old)->replaceAllUsesWith(S(New));
    return true;
  });
  SANDBOXIR_EDIT("replaceUsesWithIf", 3, {
    llvm::Value *Old = P.value<llvm::Value>(isNameable);
    llvm::Value *New = Old ? P.valueOfType(Old->getType()) : nullptr;
    if (Old == New)
      return false;
    unsigned Parity = P.below(2);
    S(Old)->replaceUsesWithIf(
        S(New), [&](auto &U) { return U.getOperandNo() % 2 == Parity; });
    return true;
  });
}

/// LLVM changes the constants that use a value in place, and the sandbox builds
/// new ones, so after these edits their use lists may be in another order.
template <typename SideT> void addConstantEdits(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT("replaceAllUsesWith on a global", 2, {
    constexpr unsigned MaxUses = 30;

    auto *Old = P.value<llvm::GlobalValue>([&](llvm::GlobalValue *G) {
      // A dead blockaddress stays among a function's users until the accept,
      // so asking for its users would make the choice depend on the side.
      bool MayHoldBlocks = SANDBOXIR_BLOCK_ADDRESS_USES_FUNCTION &&
                           isa<llvm::Function>(G) && !G->isDeclaration();
      return !isIntrinsic(G) && !G->hasNUsesOrMore(MaxUses) && !MayHoldBlocks;
    });
    auto *New = P.value<llvm::GlobalValue>([&](llvm::GlobalValue *G) {
      return Old && G != Old && !isIntrinsic(G) &&
             G->getType() == Old->getType();
    });
    if (New)
      S(Old)->replaceAllUsesWith(S(New));
    return New;
  });
}

template <typename SideT> void addNameEdits(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT_IN(value, "setName", 4, Value, isNameable(X),
                    S(X)->setName(P.name()));
  SANDBOXIR_EDIT_IN(value, "setName on a global", 1, GlobalValue,
                    !isIntrinsic(X), S(X)->setName(P.name()));
  SANDBOXIR_EDIT("setName on a block", 2, {
    S(P.block())->setName(P.name());
    return true;
  });
  SANDBOXIR_EDIT("takeName", 3, {
    llvm::Value *To = P.value<llvm::Value>(isNameable);
    llvm::Value *From =
        P.oneIn(4) ? P.block() : P.value<llvm::Value>(isNameable);
    if (!To || !From || To == From)
      return false;
    S(To)->takeName(S(From));
    return true;
  });
}

template <typename SideT> void addPositionEdits(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT("moveBefore", 8, {
    llvm::Instruction *I = P.movable();
    llvm::BasicBlock::iterator Where = P.place(I);
    if (I)
      S(I)->moveBefore(*S(Where.getNodeParent()), S(Where));
    return I;
  });
  SANDBOXIR_EDIT("moveBeforePreserving", 3, {
    llvm::Instruction *I = P.movable();
    llvm::BasicBlock::iterator Where = P.place(I);
    if (!I || Where == Where.getNodeParent()->end())
      return false;
    // Every version of LLVM has the form that names the block.
    if constexpr (std::is_same_v<decltype(S(I)), llvm::Instruction *>)
      S(I)->moveBeforePreserving(*Where.getNodeParent(), Where);
    else
      S(I)->moveBeforePreserving(S(Where));
    return true;
  });
  SANDBOXIR_EDIT("moveAfter", 3, {
    llvm::Instruction *I = P.movable(), *Other = P.inst();
    if (!I || I == Other || isa<llvm::PHINode>(I) || isa<llvm::PHINode>(Other))
      return false;
    S(I)->moveAfter(S(Other));
    return true;
  });
  SANDBOXIR_EDIT("removeFromParent", 4, {
    llvm::Instruction *I = P.movable();
    if (!I)
      return false;
    S(I)->removeFromParent();
    P.Loose.push_back(I);
    return true;
  });
  // LLVM's own clone of an indirectbr cannot grow.
  SANDBOXIR_EDIT_IN(inst, "clone", 5, Instruction,
                    !isa<llvm::IndirectBrInst>(X),
                    P.Loose.push_back(S.unwrap(S(X)->clone())));
  SANDBOXIR_EDIT("insertInto", 8, {
    if (P.Loose.empty())
      return false;
    llvm::BasicBlock::iterator Where = P.place(P.Loose.back());
    if (isa<llvm::PHINode>(P.Loose.back()) && Where.getNodeParent()->empty())
      return false;
    S(P.Loose.pop_back_val())->insertInto(S(Where.getNodeParent()), S(Where));
    return true;
  });
  SANDBOXIR_EDIT_IN(
      inst, "insertBefore", 2, Instruction,
      !P.Loose.empty() &&
          isa<llvm::PHINode>(X) == isa<llvm::PHINode>(P.Loose.back()),
      S(P.Loose.pop_back_val())->insertBefore(S(X->getIterator())));
  // Only this way of inserting a terminator lets LLVM leave records behind it.
  SANDBOXIR_EDIT_IN(inst, "insertAfter", 2, Instruction,
                    !P.Loose.empty() && !P.Loose.back()->isTerminator() &&
                        isa<llvm::PHINode>(X) ==
                            isa<llvm::PHINode>(P.Loose.back()),
                    S(P.Loose.pop_back_val())->insertAfter(S(X)));
  SANDBOXIR_EDIT("eraseFromParent", 8, {
    llvm::Instruction *I = P.movable();
    if (!I)
      return false;
    dropUses(S, I);
    S(I)->eraseFromParent();
    return true;
  });
  SANDBOXIR_EDIT("eraseFromParent on a loose instruction", 1, {
    if (P.Loose.empty())
      return false;
    dropUses(S, P.Loose.back());
    S.eraseLoose(P.Loose.pop_back_val());
    return true;
  });
}

template <typename SideT> void addBlockEdits(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT("BasicBlock::create", 3, {
    llvm::BasicBlock *Before = P.coin() ? P.block() : nullptr;
    S.createBlock(P.name(), P.F, Before);
    return true;
  });
  SANDBOXIR_EDIT("BasicBlock::moveBefore or moveAfter", 2, {
    llvm::BasicBlock *BB = P.block(), *Other = P.block();
    if (BB == Other)
      return false;
    P.coin() ? S(BB)->moveBefore(S(Other)) : S(BB)->moveAfter(S(Other));
    return true;
  });
  SANDBOXIR_EDIT("BasicBlock::eraseFromParent", 1, {
    llvm::BasicBlock *BB = P.block(), *Heir = P.block();
    if (BB == Heir || (S.SparesConstants && BB->hasAddressTaken()))
      return false;
    for (llvm::Instruction &I : *BB)
      dropUses(S, &I);
    for (llvm::Use *U : to_vector(make_pointer_range(BB->uses())))
      if (isa<llvm::Instruction>(U->getUser()))
        S(*U).set(S(Heir));
    // A PHI names its blocks without using them, and would be left dangling.
    auto Redirect = [&](llvm::Instruction *I) {
      if (auto *Phi = dyn_cast<llvm::PHINode>(I);
          Phi && is_contained(Phi->blocks(), BB))
        S(Phi)->replaceIncomingBlockWith(S(BB), S(Heir));
    };
    for_each(P.Loose, Redirect);
    for (llvm::BasicBlock &Other : P.F)
      for (auto It = Other.begin();
           It != Other.end() && isa<llvm::PHINode>(*It); ++It)
        Redirect(&*It);
    S.eraseBlock(BB);
    return true;
  });
  SANDBOXIR_EDIT("replaceSuccessorsPhiUsesWith", 1, {
    llvm::BasicBlock *BB = P.block();
    S(BB)->replaceSuccessorsPhiUsesWith(S(BB), S(P.block()));
    return true;
  });
}

template <typename SideT> void addRecordEdits(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT("insertDebugRecord", 3, {
    DbgRecord *R = P.record();
    llvm::BasicBlock::iterator Where = P.place();
    if (!R || Where == Where.getNodeParent()->end())
      return false;
    S.insertRecord(R->clone(), Where);
    return true;
  });
  SANDBOXIR_EDIT("eraseDebugRecord", 1, {
    DbgRecord *R = P.record();
    if (R)
      S.eraseRecord(*R);
    return R;
  });
  SANDBOXIR_EDIT("replaceDebugLocationOp", 2, {
    auto *R = dyn_cast_or_null<DbgVariableRecord>(P.record());
    llvm::Value *New = P.value<llvm::Value>(isNameable);
    if (!R || !New || !isDescribable(New) || R->isKillLocation() ||
        R->location_ops().empty())
      return false;
    S.replaceLocation(*R, R->getVariableLocationOp(0), New);
    return true;
  });
}

} // namespace stress
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_TESTING_STRESS_STRUCTUREEDITS_H
