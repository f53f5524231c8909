//===- Emit.cpp - Carrying out a plan -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The wide defs form cycles, so all are created before any gets its operands.
// Each narrow value is then replaced by a truncate of its wide def, and the
// unused truncates are erased.
//
//===----------------------------------------------------------------------===//

#include "Emit.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Search/Search.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace widen {

static std::string getWideName(const Value &Narrow) {
  return Narrow.hasName() ? (Narrow.getName() + ".wide").str() : "";
}

namespace {
class Emitter {
public:
  Emitter(const Plan &P, SearchContext &SC)
      : P(P), Edit(SC.getEditor()), DT(SC.getAnalyses().getDomTree()),
        LI(SC.getAnalyses().getLoopInfo()) {}

  bool run() {
    for (const auto &[Narrow, Def] : P.WideDefs)
      Wide[Narrow] = createWideDef(*Narrow, Def);
    for (const auto &[Narrow, Def] : P.WideDefs)
      if (!setWideOperands(*Narrow, Def))
        return false;
    for (auto [Compare, Kind] : P.Compares)
      widenCompare(*Compare, Kind);
    for (CastInst *Ext : P.Extensions)
      replaceExtension(*Ext);
    for (const auto &[Narrow, Def] : P.WideDefs)
      replaceByTruncate(*Narrow, Def);
    Edit.eraseIfDead(MaybeDead);
    return true;
  }

private:
  Instruction *createWideDef(Instruction &Narrow, const WideDef &Def) {
    Value *Unset = PoisonValue::get(P.WideType);
    Instruction *New = nullptr;
    if (auto *PHI = dyn_cast<PHINode>(&Narrow)) {
      auto *NewPHI = PHINode::Create(P.WideType, PHI->getNumOperands());
      for (BasicBlock *Pred : PHI->blocks())
        NewPHI->addIncoming(Unset, Pred);
      New = NewPHI;
    } else if (auto *Op = dyn_cast<BinaryOperator>(&Narrow)) {
      New = BinaryOperator::Create(Op->getOpcode(), Unset, Unset);
      setFlags(*New, Narrow, Def);
    } else {
      assert(isa<SelectInst>(Narrow) && "canFollow() allows nothing else");
      Type *Bool = Narrow.getOperand(0)->getType();
      New = SelectInst::Create(PoisonValue::get(Bool), Unset, Unset);
      New->copyMetadata(Narrow);
    }
    return Edit.emitBefore(&Narrow)->Insert(New, getWideName(Narrow));
  }

  void setFlags(Instruction &New, const Instruction &Narrow,
                const WideDef &Def) const {
    bool Commutes = Def.Others == Def.Second &&
                    (getCommutingExtensions(Narrow) & Def.Others);
    if (Commutes)
      New.copyIRFlags(&Narrow);
    // The sum of two extended values cannot overflow a type with two more bits.
    bool IsSum = New.getOpcode() == Instruction::Add ||
                 New.getOpcode() == Instruction::Sub;
    if (IsSum &&
        P.WideType->getBitWidth() >= Narrow.getType()->getIntegerBitWidth() + 2)
      New.setHasNoSignedWrap(true);
  }

  bool setWideOperands(Instruction &Narrow, const WideDef &Def) {
    auto *PHI = dyn_cast<PHINode>(&Narrow);
    // A PHI's entries for one block must have the very same value.
    SmallDenseMap<BasicBlock *, Value *> ByBlock;
    for (Use &U : Narrow.operands()) {
      unsigned Index = U.getOperandNo();
      Extension Kind = Def.getOperandExtension(Index);
      Value *V = U.get();
      if (P.usesWideOperand(&Narrow, Index)) {
        V = Wide.lookup(V);
      } else if (PHI) {
        Instruction *End = PHI->getIncomingBlock(U)->getTerminator();
        if (End == V || End->isEHPad())
          return false;
        Value *&Known = ByBlock[End->getParent()];
        V = Known = Known ? Known : extend(V, Kind, End);
      } else if (V->getType() == Narrow.getType()) {
        V = extend(V, Kind, Wide.lookup(&Narrow));
      }
      Edit.setOperand(Wide.lookup(&Narrow), Index, V);
    }
    return true;
  }

  /// Where to extend \p V for \p User: outside every loop in which \p V is
  /// invariant, or else right after a load, into which the extension may fold.
  Instruction *findInsertionPoint(Value *V, Instruction *User) const {
    SmallVector<const Loop *, 8> Invariant;
    const Loop *L = LI.getLoopFor(User->getParent());
    for (; L && L->isLoopInvariant(V); L = L->getParentLoop())
      Invariant.push_back(L);
    for (const Loop *Around : reverse(Invariant))
      if (BasicBlock *Preheader = Around->getLoopPreheader())
        return Preheader->getTerminator();
    auto *Load = dyn_cast<LoadInst>(V);
    if (Load && L && LI.getLoopFor(Load->getParent()) == L)
      return Load->getNextNode();
    return User;
  }

  Value *extend(Value *V, Extension Kind, Instruction *User) {
    if (P.hasWideDef(V, Kind))
      return Wide.lookup(V);
    // Look through a truncate that an earlier widening left.
    auto *Trunc = dyn_cast<TruncInst>(V);
    if (Trunc && Trunc->getSrcTy() == P.WideType &&
        (Kind == Sign ? Trunc->hasNoSignedWrap() : Trunc->hasNoUnsignedWrap()))
      return Trunc->getOperand(0);

    auto [Opcode, Source] = getShortestCast(V, Kind);
    Instruction *InsertPt = findInsertionPoint(Source, User);
    if (Value *Existing =
            findCast(Opcode, Source, P.WideType, [&](CastInst *Cast) {
              // One from an earlier loop would break LCSSA form.
              const Loop *L = LI.getLoopFor(Cast->getParent());
              return Cast != InsertPt && DT.dominates(Cast, InsertPt) &&
                     (!L || L->contains(InsertPt));
            }))
      return Existing;
    return Edit.emitBefore(InsertPt)->CreateCast(Opcode, Source, P.WideType,
                                                 getWideName(*V));
  }

  void widenCompare(ICmpInst &Compare, Extension Kind) {
    Value *LHS = extend(Compare.getOperand(0), Kind, &Compare);
    Value *RHS = extend(Compare.getOperand(1), Kind, &Compare);
    auto *New = new ICmpInst(Compare.getPredicate(), LHS, RHS);
    New->copyIRFlags(&Compare);
    Edit.emitBefore(&Compare)->Insert(New, getWideName(Compare));
    replace(Compare, New);
  }

  void replaceExtension(CastInst &Ext) {
    Value *Narrow = Ext.getOperand(0);
    assert(Wide.contains(Narrow) && "the plan dropped a needed wide def");
    // A zero-extended value has a clear sign bit, so sext suits either kind.
    Value *Resized = Edit.emitBefore(&Ext)->CreateSExtOrTrunc(
        Wide.lookup(Narrow), Ext.getType(), getWideName(Ext));
    replace(Ext, Resized);
  }

  void replaceByTruncate(Instruction &Narrow, const WideDef &Def) {
    auto B = Edit.emitAt(isa<PHINode>(Narrow)
                             ? Narrow.getParent()->getFirstInsertionPt()
                             : Narrow.getIterator());
    B->SetCurrentDebugLocation(Narrow.getDebugLoc());
    Value *Trunc = B->CreateTrunc(Wide.lookup(&Narrow), Narrow.getType(), "",
                                  Def.Equals & Zero, Def.Equals & Sign);
    Edit.takeName(Trunc, &Narrow);
    replace(Narrow, Trunc);
    MaybeDead.push_back(Trunc);
  }

  void replace(Instruction &Old, Value *New) {
    Edit.replaceAllUses(&Old, New);
    MaybeDead.push_back(&Old);
  }

  const Plan &P;
  Editor Edit;
  const DominatorTree &DT;
  const LoopInfo &LI;
  SmallDenseMap<Value *, Instruction *, 16> Wide;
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
