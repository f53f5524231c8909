//===- Promotion.cpp - Hoisting extensions towards loads ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   %a = load i32, ptr %p               %a = load i32, ptr %p
//   %s = add nsw i32 %a, 4       =>     %a.ext = sext i32 %a to i64
//   %w = sext i32 %s to i64             %w = add nsw i64 %a.ext, 4
//
// The wide sum may then fold into an address, and the extension into the load.
// Only the finished code shows whether they do, and whether that pays for the
// extensions of other operands. So each depth is tried as a separate attempt.
//
//===----------------------------------------------------------------------===//

#include "../Shared/Extension.h"

#include "Rewrites.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

using namespace extension;

/// The most operators that an extension is moved above.
static constexpr unsigned MaxSteps = 3;

/// The extension to apply to the operands of \p V, so that the wide result
/// equals one of the extensions \p Kinds of \p V. Neither if there is none.
static Extension getPromotion(const Value *V, Extension Kinds) {
  const auto *Op = dyn_cast<BinaryOperator>(V);
  if (!Op || (Op->isShift() && !isa<ConstantInt>(Op->getOperand(1))) ||
      Op->getType()->isIntegerTy(1))
    return Neither;
  unsigned Choices = Kinds & getCommutingExtensions(*Op);
  return Choices == Both ? Zero : Extension(Choices);
}

namespace {
/// How many operators an extension can be hoisted above, and whether it then
/// reaches a load.
struct PromotionScan {
  unsigned Steps = 0;
  bool ReachesLoad = false;

  void explore(Value *V, Extension Kinds, unsigned Step) {
    Extension Kind = getPromotion(V, Kinds);
    if (Kind == Neither || Step == MaxSteps) {
      ReachesLoad |= isa<LoadInst>(getShortestCast(V, Kinds).second);
      return;
    }
    Steps = std::max(Steps, Step + 1);
    for (Value *Operand : cast<User>(V)->operand_values())
      explore(Operand, Kind, Step + 1);
  }
};

class Promoter {
public:
  Promoter(Rewriter &R, CastInst &Ext) : R(R), Ext(Ext) {}

  void run(unsigned Steps) {
    R.replace(Ext, widen(Ext.getOperand(0), getExtensionsComputedBy(Ext), Steps,
                         Ext));
    for (auto [Narrow, Wide] : reverse(Promoted))
      replaceByTruncate(*Narrow, *Wide);
    for (auto [Narrow, Wide] : reverse(Promoted))
      foldIntoAddresses(R, *Wide);
  }

private:
  /// Extends \p V for \p User. Recurses no deeper than \p Steps.
  Value *widen(Value *V, Extension Kinds, unsigned Steps, Instruction &User) {
    Extension Kind = getPromotion(V, Kinds);
    if (Kind == Neither || Steps == 0)
      return extend(V, Kinds == Both ? Zero : Kinds, User);
    auto &Op = *cast<BinaryOperator>(V);
    Value *LHS = widen(Op.getOperand(0), Kind, Steps - 1, Op);
    Value *RHS = widen(Op.getOperand(1), Kind, Steps - 1, Op);
    auto *Wide = BinaryOperator::Create(Op.getOpcode(), LHS, RHS);
    Wide->copyIRFlags(&Op);
    R.Edit.emitBefore(&Op)->Insert(Wide, getName(Op));
    Promoted.emplace_back(&Op, Wide);
    return Wide;
  }

  Value *extend(Value *V, Extension Kind, Instruction &User) {
    auto [Opcode, Source] = getShortestCast(V, Kind);
    auto *Load = dyn_cast<LoadInst>(Source);
    const DominatorTree &DT = R.SC.getAnalyses().getDomTree();
    if (Value *Existing =
            findCast(Opcode, Source, Ext.getType(), [&](CastInst *Cast) {
              return Cast != &Ext && DT.dominates(Cast, &User) &&
                     (!Load || Cast->getParent() == Load->getParent());
            }))
      return Existing;
    auto B = R.Edit.emitBefore(Load ? Load->getNextNode() : &User);
    if (Load)
      B->SetCurrentDebugLocation(Load->getDebugLoc());
    return B->CreateCast(Opcode, Source, Ext.getType(), getName(*Source));
  }

  /// If \p Narrow still has users, gives them a free truncate of \p Wide
  /// instead.
  void replaceByTruncate(Instruction &Narrow, Instruction &Wide) {
    Type *Ty = Narrow.getType();
    if (Editor::isErased(&Narrow) ||
        !R.Target.isTruncateFree(Wide.getType(), Ty))
      return;
    Value *Trunc = R.Edit.emitBefore(&Narrow)->CreateTrunc(&Wide, Ty);
    R.Edit.takeName(Trunc, &Narrow);
    R.replace(Narrow, Trunc);
  }

  static std::string getName(const Value &Narrow) {
    return Narrow.hasName() ? (Narrow.getName() + ".ext").str() : "";
  }

  Rewriter &R;
  CastInst &Ext;
  /// Operands come before their users.
  SmallVector<std::pair<Instruction *, Instruction *>> Promoted;
};
} // namespace

static bool feedsAddress(const CastInst &Ext) {
  return !Ext.hasNUsesOrMore(MaxUsersExamined + 1) &&
         any_of(Ext.users(), [](const User *U) {
           return isa<GetElementPtrInst, IntToPtrInst>(U);
         });
}

void promoteExtension(Rewriter &R, CastInst &Ext) {
  assert(getExtensionsComputedBy(Ext) != Neither && "not an extension");
  auto *Source = dyn_cast<Instruction>(Ext.getOperand(0));
  if (!Source || Ext.use_empty())
    return;
  if (auto *Load = dyn_cast<LoadInst>(Source)) {
    if (Load->getParent() != Ext.getParent())
      Search(R.SC, &Ext).attemptAndApply("move extension to load", [&] {
        Promoter(R, Ext).run(0);
        return true;
      });
    return;
  }

  if (!Ext.getType()->isIntegerTy() ||
      !R.Target.isTypeLegal(EVT::getEVT(Ext.getType())))
    return;
  PromotionScan Scan;
  Scan.explore(Source, getExtensionsComputedBy(Ext), 0);
  if (Scan.Steps == 0 ||
      !(feedsAddress(Ext) ||
        (Scan.ReachesLoad && R.Target.enableExtLdPromotion())))
    return;
  Search S(R.SC, &Ext);
  for (unsigned Steps = 1; Steps <= Scan.Steps; ++Steps)
    S.attempt("promote extension by " + Twine(Steps), [&] {
      Promoter(R, Ext).run(Steps);
      return true;
    });
  S.applyBest();
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
