//===- Emit.cpp - Carrying out a plan -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Twins form cycles, so all are made before any gets its operands. Then every
// narrow value becomes a truncate of its twin, and the unused truncates go.
//
//===----------------------------------------------------------------------===//

#include "Emit.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Search/Search.h"
#include "sandboxir/Utilities/Local.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace widen {

static std::string getWideName(const llvm::Value &Narrow) {
  return Narrow.hasName() ? (Narrow.getName() + ".wide").str() : "";
}

namespace {
class Emitter {
public:
  Emitter(const Plan &P, SearchContext &SC)
      : P(P), Ctx(SC.getContext()), DT(SC.getAnalyses().getDomTree()),
        LI(SC.getAnalyses().getLoopInfo()) {}

  bool run() {
    for (const auto &[Narrow, T] : P.Twins)
      Wide[Narrow] = createTwin(*Narrow, T);
    for (const auto &[Narrow, T] : P.Twins)
      if (!connectTwin(*Narrow, T))
        return false;
    for (auto [Compare, Kind] : P.Compares)
      widenCompare(*Compare, Kind);
    for (llvm::CastInst *Ext : P.Extensions)
      replaceExtension(*Ext);
    for (const auto &[Narrow, T] : P.Twins)
      replaceByTruncate(*Narrow, T);
    recursivelyDeleteTriviallyDeadInstructions(MaybeDead);
    return true;
  }

private:
  llvm::Instruction *createTwin(llvm::Instruction &Narrow, const Twin &T) {
    llvm::Value *Unset = llvm::PoisonValue::get(P.WideType);
    llvm::Instruction *New = nullptr;
    if (auto *PHI = dyn_cast<llvm::PHINode>(&Narrow)) {
      auto *NewPHI = llvm::PHINode::Create(P.WideType, PHI->getNumOperands());
      for (llvm::BasicBlock *Pred : PHI->blocks())
        NewPHI->addIncoming(Unset, Pred);
      New = NewPHI;
    } else if (auto *Op = dyn_cast<llvm::BinaryOperator>(&Narrow)) {
      New = llvm::BinaryOperator::Create(Op->getOpcode(), Unset, Unset);
      setFlags(*New, Narrow, T);
    } else {
      llvm::Type *Bool = Narrow.getOperand(0)->getType();
      New =
          llvm::SelectInst::Create(llvm::PoisonValue::get(Bool), Unset, Unset);
      New->copyMetadata(Narrow);
    }
    return IRBuilderScope(Ctx, Ctx.wrap(&Narrow))
        ->Insert(New, getWideName(Narrow));
  }

  void setFlags(llvm::Instruction &New, const llvm::Instruction &Narrow,
                const Twin &T) const {
    bool Commutes =
        T.Others == T.Second && (getCommutingExtensions(Narrow) & T.Others);
    if (Commutes)
      New.copyIRFlags(&Narrow);
    // Two spare bits hold the sum of any two extended values.
    bool IsSum = New.getOpcode() == llvm::Instruction::Add ||
                 New.getOpcode() == llvm::Instruction::Sub;
    if (IsSum &&
        P.WideType->getBitWidth() >= Narrow.getType()->getIntegerBitWidth() + 2)
      New.setHasNoSignedWrap(true);
  }

  bool connectTwin(llvm::Instruction &Narrow, const Twin &T) {
    auto *PHI = dyn_cast<llvm::PHINode>(&Narrow);
    // A PHI's entries for one block must have the very same value.
    SmallDenseMap<llvm::BasicBlock *, llvm::Value *> ByBlock;
    for (llvm::Use &U : Narrow.operands()) {
      unsigned Index = U.getOperandNo();
      Extension Kind = T.getOperandExtension(Index);
      llvm::Value *V = U.get();
      if (P.takesTwin(&Narrow, Index)) {
        V = Wide.lookup(V);
      } else if (PHI) {
        llvm::Instruction *End = PHI->getIncomingBlock(U)->getTerminator();
        if (End == V || End->isEHPad())
          return false;
        llvm::Value *&Known = ByBlock[End->getParent()];
        V = Known = Known ? Known : extend(V, Kind, End);
      } else if (V->getType() == Narrow.getType()) {
        V = extend(V, Kind, Wide.lookup(&Narrow));
      }
      Ctx.wrap(Wide.lookup(&Narrow))->setOperand(Index, Ctx.wrap(V));
    }
    return true;
  }

  /// Where to extend \p V for \p User: outside all loops that \p V is outside
  /// of, or next to a load, which may then do the extension.
  llvm::Instruction *findPlace(llvm::Value *V, llvm::Instruction *User) const {
    llvm::Instruction *Place = User;
    const Loop *L = LI.getLoopFor(User->getParent());
    for (; L && L->isLoopInvariant(V); L = L->getParentLoop())
      if (llvm::BasicBlock *Preheader = L->getLoopPreheader())
        Place = Preheader->getTerminator();
    auto *Load = dyn_cast<llvm::LoadInst>(V);
    if (Load && Place == User && L && LI.getLoopFor(Load->getParent()) == L)
      return Load->getNextNode();
    return Place;
  }

  llvm::Value *extend(llvm::Value *V, Extension Kind, llvm::Instruction *User) {
    if (P.hasTwin(V, Kind))
      return Wide.lookup(V);
    // What an earlier widening left behind leads back to its wide value.
    auto *Trunc = dyn_cast<llvm::TruncInst>(V);
    if (Trunc && Trunc->getSrcTy() == P.WideType &&
        (Kind == Sign ? Trunc->hasNoSignedWrap() : Trunc->hasNoUnsignedWrap()))
      return Trunc->getOperand(0);

    auto [Opcode, Source] = getShortestCast(V, Kind);
    llvm::Instruction *Place = findPlace(Source, User);
    if (llvm::Value *Existing =
            findCast(Opcode, Source, P.WideType, [&](llvm::CastInst *Cast) {
              // One from an earlier loop would break LCSSA form.
              const Loop *L = LI.getLoopFor(Cast->getParent());
              return Cast != Place && DT.dominates(Cast, Place) &&
                     (!L || L->contains(Place));
            }))
      return Existing;
    return IRBuilderScope(Ctx, Ctx.wrap(Place))
        ->CreateCast(Opcode, Source, P.WideType, getWideName(*V));
  }

  void widenCompare(llvm::ICmpInst &Compare, Extension Kind) {
    llvm::Value *LHS = extend(Compare.getOperand(0), Kind, &Compare);
    llvm::Value *RHS = extend(Compare.getOperand(1), Kind, &Compare);
    auto *New = new llvm::ICmpInst(Compare.getPredicate(), LHS, RHS);
    New->copyIRFlags(&Compare);
    IRBuilderScope(Ctx, Ctx.wrap(&Compare))->Insert(New, getWideName(Compare));
    replace(Compare, New);
  }

  void replaceExtension(llvm::CastInst &Ext) {
    llvm::Value *Narrow = Ext.getOperand(0);
    // The twin has spare bits, so its sign says how to extend it further.
    llvm::Value *Resized =
        IRBuilderScope(Ctx, Ctx.wrap(&Ext))
            ->CreateSExtOrTrunc(Wide.lookup(Narrow), Ext.getType(),
                                getWideName(Ext));
    replace(Ext, Resized);
  }

  void replaceByTruncate(llvm::Instruction &Narrow, const Twin &T) {
    Instruction *Old = Ctx.wrap(&Narrow);
    BBIterator Place = isa<llvm::PHINode>(Narrow)
                           ? Old->getParent()->getFirstInsertionPt()
                           : Old->getIterator();
    IRBuilderScope B(Ctx, Place);
    B->SetCurrentDebugLocation(Narrow.getDebugLoc());
    Value *Trunc =
        Ctx.wrap(B->CreateTrunc(Wide.lookup(&Narrow), Narrow.getType(), "",
                                T.Equals & Zero, T.Equals & Sign));
    Trunc->takeName(Old);
    replace(Narrow, Trunc->getLLVM());
    MaybeDead.push_back(Trunc);
  }

  void replace(llvm::Instruction &Old, llvm::Value *New) {
    Ctx.wrap(&Old)->replaceAllUsesWith(Ctx.wrap(New));
    MaybeDead.push_back(Ctx.wrap(&Old));
  }

  const Plan &P;
  Context &Ctx;
  const DominatorTree &DT;
  const LoopInfo &LI;
  SmallDenseMap<llvm::Value *, llvm::Instruction *, 16> Wide;
  SmallVector<Value *, 32> MaybeDead;
};
} // namespace

bool emit(const Plan &P, SearchContext &SC) {
  return Emitter(P, SC).run() ||
         SC.giveUp("an incoming edge has no room for an extension");
}

} // namespace widen
} // namespace v1
} // namespace llvm::sandboxir
