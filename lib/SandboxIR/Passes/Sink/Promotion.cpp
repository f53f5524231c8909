//===- Promotion.cpp - Moving extensions up to loads and past sums --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// sext(a +nsw 4) equals sext(a) + 4. The wide sum may then fold into an
// address, and the extension into the load of `a`. Whether either happens, and
// whether it pays for the other operands' extensions, is seen only after the
// last step. So each number of steps is an attempt of its own.
//
//===----------------------------------------------------------------------===//

#include "../Shared/Extension.h"

#include "Rewrites.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/IRBuilderScope.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

using namespace extension;

/// The most operators that an extension is moved above.
static constexpr unsigned MaxSteps = 3;

/// How to extend the operands of \p V, for any of \p Kinds of its result.
static Extension getPromotion(const llvm::Value *V, Extension Kinds) {
  const auto *Op = dyn_cast<llvm::BinaryOperator>(V);
  if (!Op || (Op->isShift() && !isa<llvm::ConstantInt>(Op->getOperand(1))) ||
      Op->getType()->isIntegerTy(1))
    return Neither;
  unsigned Choices = Kinds & getCommutingExtensions(*Op);
  return Choices == Both ? Zero : Extension(Choices);
}

namespace {
/// What moving an extension up would meet.
struct Outlook {
  unsigned Steps = 0;
  bool ReachesLoad = false;

  void explore(llvm::Value *V, Extension Kinds, unsigned Step) {
    Extension Kind = getPromotion(V, Kinds);
    if (Kind == Neither || Step == MaxSteps) {
      ReachesLoad |= isa<llvm::LoadInst>(getShortestCast(V, Kinds).second);
      return;
    }
    Steps = std::max(Steps, Step + 1);
    for (llvm::Value *Operand : cast<llvm::User>(V)->operand_values())
      explore(Operand, Kind, Step + 1);
  }
};

class Promoter {
public:
  Promoter(Rewriter &R, llvm::CastInst &Ext) : R(R), Ext(Ext) {}

  void run(unsigned Steps) {
    R.replace(Ext, widen(Ext.getOperand(0), getExtensionsComputedBy(Ext), Steps,
                         Ext));
    for (auto [Narrow, Wide] : reverse(Promoted))
      retire(*Narrow, *Wide);
    for (auto [Narrow, Wide] : reverse(Promoted))
      foldIntoAddresses(R, *Wide);
    R.chargeRegisters();
  }

private:
  /// Extends \p V for \p User. Recurses no deeper than \p Steps.
  llvm::Value *widen(llvm::Value *V, Extension Kinds, unsigned Steps,
                     llvm::Instruction &User) {
    Extension Kind = getPromotion(V, Kinds);
    if (Kind == Neither || Steps == 0)
      return extend(V, Kinds == Both ? Zero : Kinds, User);
    auto &Op = *cast<llvm::BinaryOperator>(V);
    llvm::Value *LHS = widen(Op.getOperand(0), Kind, Steps - 1, Op);
    llvm::Value *RHS = widen(Op.getOperand(1), Kind, Steps - 1, Op);
    auto *Wide = llvm::BinaryOperator::Create(Op.getOpcode(), LHS, RHS);
    Wide->copyIRFlags(&Op);
    IRBuilderScope(R.Ctx, R.Ctx.wrap(&Op))->Insert(Wide, getName(Op));
    Promoted.emplace_back(R.Ctx.wrap(&Op), Wide);
    return Wide;
  }

  llvm::Value *extend(llvm::Value *V, Extension Kind, llvm::Instruction &User) {
    auto [Opcode, Source] = getShortestCast(V, Kind);
    auto *Load = dyn_cast<llvm::LoadInst>(Source);
    const DominatorTree &DT = R.SC.getAnalyses().getDomTree();
    if (llvm::Value *Existing =
            findCast(Opcode, Source, Ext.getType(), [&](llvm::CastInst *Cast) {
              return Cast != &Ext && DT.dominates(Cast, &User) &&
                     (!Load || Cast->getParent() == Load->getParent());
            }))
      return Existing;
    IRBuilderScope B(R.Ctx, R.Ctx.wrap(Load ? Load->getNextNode() : &User));
    if (Load)
      B->SetCurrentDebugLocation(Load->getDebugLoc());
    return B->CreateCast(Opcode, Source, Ext.getType(), getName(*Source));
  }

  /// Spares computing \p Narrow as well, if it has other users.
  void retire(Instruction &Narrow, llvm::Instruction &Wide) {
    llvm::Type *Ty = Narrow.getType()->getLLVM();
    if (Narrow.isErased() || !R.Target.isTruncateFree(Wide.getType(), Ty))
      return;
    Value *Trunc =
        R.Ctx.wrap(IRBuilderScope(R.Ctx, &Narrow)->CreateTrunc(&Wide, Ty));
    Trunc->takeName(&Narrow);
    R.replace(*Narrow.getLLVM(), Trunc->getLLVM());
  }

  static std::string getName(const llvm::Value &Narrow) {
    return Narrow.hasName() ? (Narrow.getName() + ".ext").str() : "";
  }

  Rewriter &R;
  llvm::CastInst &Ext;
  /// Operands come before their users.
  SmallVector<std::pair<Instruction *, llvm::Instruction *>> Promoted;
};
} // namespace

static bool feedsAddress(const llvm::CastInst &Ext) {
  return !Ext.hasNUsesOrMore(MaxUsersExamined + 1) &&
         any_of(Ext.users(), [](const llvm::User *U) {
           return isa<llvm::GetElementPtrInst, llvm::IntToPtrInst>(U);
         });
}

void promoteExtension(Rewriter &R, llvm::CastInst &Ext) {
  auto *Source = dyn_cast<llvm::Instruction>(Ext.getOperand(0));
  if (!Source || Ext.use_empty())
    return;
  if (auto *Load = dyn_cast<llvm::LoadInst>(Source)) {
    if (Load->getParent() != Ext.getParent())
      Search(R.SC, R.Ctx.wrap(&Ext))
          .attemptAndApply("move extension to load", [&] {
            Promoter(R, Ext).run(0);
            return true;
          });
    return;
  }

  if (!Ext.getType()->isIntegerTy() ||
      !R.Target.isTypeLegal(EVT::getEVT(Ext.getType())))
    return;
  Outlook Ahead;
  Ahead.explore(Source, getExtensionsComputedBy(Ext), 0);
  if (Ahead.Steps == 0 ||
      !(feedsAddress(Ext) ||
        (Ahead.ReachesLoad && R.Target.enableExtLdPromotion())))
    return;
  Search S(R.SC, R.Ctx.wrap(&Ext));
  for (unsigned Steps = 1; Steps <= Ahead.Steps; ++Steps)
    S.attempt("promote extension by " + Twine(Steps), [&] {
      Promoter(R, Ext).run(Steps);
      return true;
    });
  S.applyBest();
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
