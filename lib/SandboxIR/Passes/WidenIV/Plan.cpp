//===- Plan.cpp - Which values to widen -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The planner walks the def-use chains from the IV to find every value that can
// be widened. It then keeps only those that are needed to remove an extension
// or to widen a compare.
//
//===----------------------------------------------------------------------===//

#include "Plan.h"
#include "Proofs.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DataLayout.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace widen {

bool Plan::hasWideDef(Value *V, Extension Kind) const {
  const auto *Found = WideDefs.find(dyn_cast<Instruction>(V));
  return Found != WideDefs.end() && (Found->second.Equals & Kind);
}

bool Plan::usesWideOperand(Instruction *I, unsigned Index) const {
  assert(WideDefs.count(I) && "instruction is not in the plan");
  const WideDef &Def = WideDefs.find(I)->second;
  Value *Operand = I->getOperand(Index);
  return Operand == Def.UncheckedInput ||
         hasWideDef(Operand, Def.getOperandExtension(Index));
}

IntegerType *findWideType(PHINode &IV, const Loop &L, unsigned MaxValues) {
  const DataLayout &DL = IV.getDataLayout();
  unsigned Narrow = IV.getType()->getIntegerBitWidth(), Widest = Narrow;
  if (Narrow < 8 || Narrow >= DL.getLargestLegalIntTypeSizeInBits() ||
      !canFollow(IV, IV))
    return nullptr;
  SmallSetVector<Instruction *, 16> Derived;
  Derived.insert(&IV);
  for (unsigned Next = 0; Next != Derived.size(); ++Next) {
    Instruction *Source = Derived[Next];
    for (User *U : Source->users()) {
      auto *I = cast<Instruction>(U);
      if (!L.contains(I))
        continue;
      if (getExtensionsComputedBy(*I) != Neither) {
        unsigned Width = I->getType()->getIntegerBitWidth();
        if (DL.isLegalInteger(Width))
          Widest = std::max(Widest, Width);
      } else if (canFollow(*I, *Source) && Derived.size() < MaxValues) {
        Derived.insert(I);
      }
    }
  }
  return Widest == Narrow ? nullptr : IntegerType::get(IV.getContext(), Widest);
}

namespace {
class Planner {
public:
  Planner(PHINode &IV, const Loop &L, Extension Kind, IntegerType *WideType,
          ScalarEvolution *SE)
      : IV(IV), L(L), Preferred(Kind), SE(SE) {
    if (SE)
      Prover.emplace(*SE, WideType);
    P.WideType = WideType;
  }

  std::optional<Plan> run(unsigned MaxValues) {
    addInductionVariable();
    for (unsigned Next = 0; Next != P.WideDefs.size(); ++Next)
      followUsers(*(P.WideDefs.begin() + Next)->first, MaxValues);
    if (P.Extensions.empty())
      return std::nullopt;
    require(&IV);
    for (CastInst *Ext : P.Extensions)
      require(Ext->getOperand(0));
    for (ICmpInst *Compare : Compares)
      addCompare(*Compare);
    P.WideDefs.remove_if(
        [&](const auto &Entry) { return !Required.contains(Entry.first); });
    for (PHINode *Exit : Exits)
      addExit(*Exit);
    return std::move(P);
  }

private:
  /// One of \p Choices: the preferred extension if both are allowed.
  Extension pick(unsigned Choices) const {
    return Choices == Both ? Preferred : Extension(Choices);
  }

  Extension getEquals(Value *V) const {
    return P.WideDefs.lookup(dyn_cast<Instruction>(V)).Equals;
  }

  bool isNonNegative(Value *V) const {
    const auto *I = dyn_cast<Instruction>(V);
    return getEquals(V) == Both || (I && isAssumedNonNegative(*I)) ||
           (SE ? SE->isKnownNonNegative(SE->getSCEV(V))
               : isKnownNonNegative(V, IV.getDataLayout()));
  }

  /// Whether extending \p V is likely to add no instruction to the loop.
  bool isFreeToExtend(Value *V) const {
    return L.isLoopInvariant(V) || getEquals(V) != Neither ||
           isa<ZExtInst, TruncInst>(V) || (isa<LoadInst>(V) && V->hasOneUse());
  }

  void addInductionVariable() {
    Extension Kinds = isNonNegative(&IV) ? Both : Preferred;
    P.WideDefs[&IV] = {Kinds, Kinds, Kinds};
    BasicBlock *Latch = L.getLoopLatch();
    if (!Latch)
      return;
    auto *Step = dyn_cast<BinaryOperator>(IV.getIncomingValueForBlock(Latch));
    if (!Step || !is_contained(Step->operands(), &IV) || !canFollow(*Step, IV))
      return;
    std::optional<WideDef> Next = prove(*Step, IV);
    if (!Next || !(Next->Equals & Kinds)) {
      std::optional<WideDef> Wrapping =
          Prover ? Prover->proveStep(*Step, IV, Preferred) : std::nullopt;
      if (!Wrapping)
        return;
      // If both proofs describe the same wide instruction, keep the first,
      // which knows more.
      if (!Next || Next->Others != Wrapping->Others ||
          Next->Second != Wrapping->Second)
        Next = Wrapping;
      P.WideDefs[&IV].UncheckedInput = Step;
    }
    P.WideDefs[Step] = *Next;
  }

  /// The wide def of \p I, given that its operand \p Source has one.
  std::optional<WideDef> prove(Instruction &I, Instruction &Source) {
    Extension Known = getEquals(&Source), Commuting = getCommutingExtensions(I);
    if (Extension Kind = pick(Known & Commuting)) {
      auto IsNonNegative = [&](Value *V) { return isNonNegative(V); };
      bool Either =
          isNonNegative(&I) || (Commuting == Both && isa<BinaryOperator>(I) &&
                                all_of(I.operand_values(), IsNonNegative));
      return WideDef{Kind, Kind, Either ? Both : Kind};
    }
    if (auto *Op = dyn_cast<BinaryOperator>(&I); Op && Prover)
      return Prover->prove(*Op, Source, pick(Known));
    return std::nullopt;
  }

  void followUsers(Instruction &Source, unsigned MaxValues) {
    for (User *U : Source.users()) {
      auto *I = cast<Instruction>(U);
      if (getExtensionsComputedBy(*I) & getEquals(&Source)) {
        P.Extensions.push_back(cast<CastInst>(I));
      } else if (!L.contains(I)) {
        if (isa<PHINode>(I) && canFollow(*I, Source))
          Exits.insert(cast<PHINode>(I));
      } else if (auto *Compare = dyn_cast<ICmpInst>(I)) {
        Compares.insert(Compare);
      } else if (P.WideDefs.size() < MaxValues && !P.WideDefs.count(I) &&
                 getEquals(&Source) != Neither && canFollow(*I, Source)) {
        follow(*I, Source);
      }
    }
  }

  void follow(Instruction &I, Instruction &Source) {
    // Removing an extension can pay for one new one, but not for two. The
    // operands of a PHI or select are not counted, as most get a wide def
    // later.
    unsigned Added = AddedExtensions.lookup(&Source);
    if (isa<BinaryOperator>(I))
      Added += count_if(I.operand_values(),
                        [&](Value *V) { return !isFreeToExtend(V); });
    if (Added > 1)
      return;
    if (std::optional<WideDef> Def = prove(I, Source)) {
      P.WideDefs[&I] = *Def;
      AddedExtensions[&I] = Added;
    }
  }

  /// Marks the wide def of \p Root as needed, with all those that it uses.
  void require(Value *Root) {
    SmallVector<Value *> Worklist{Root};
    while (!Worklist.empty()) {
      auto *I = cast<Instruction>(Worklist.pop_back_val());
      if (!Required.insert(I).second)
        continue;
      for (unsigned Index = 0; Index != I->getNumOperands(); ++Index)
        if (P.usesWideOperand(I, Index))
          Worklist.push_back(I->getOperand(Index));
    }
  }

  void addCompare(ICmpInst &Compare) {
    unsigned Choices = getNeutralExtensions(Compare);
    for (Value *V : Compare.operand_values()) {
      if (auto *I = dyn_cast<Instruction>(V); P.WideDefs.count(I)) {
        Choices &= getEquals(I);
        if (!Required.contains(I) && AddedExtensions.lookup(I) != 0)
          return;
      } else if (!isFreeToExtend(V)) {
        return;
      }
    }
    if (Choices == Neither)
      return;
    for (Value *V : Compare.operand_values())
      if (getEquals(V) != Neither)
        require(V);
    P.Compares.emplace_back(&Compare, pick(Choices));
  }

  /// Gives a wide def to a PHI outside the loop, if all its inputs have one.
  void addExit(PHINode &Exit) {
    unsigned Equals = Both;
    for (Value *V : Exit.incoming_values()) {
      if (!P.WideDefs.count(dyn_cast<Instruction>(V)))
        return;
      Equals &= getEquals(V);
    }
    Value *OnlyInput = Exit.hasConstantValue();
    if (Equals == Neither && !OnlyInput)
      return;
    P.WideDefs[&Exit] = {pick(Equals), pick(Equals), Extension(Equals),
                         OnlyInput};
    for (User *U : Exit.users())
      if (getExtensionsComputedBy(*cast<Instruction>(U)) & Equals)
        P.Extensions.push_back(cast<CastInst>(U));
  }

  PHINode &IV;
  const Loop &L;
  Extension Preferred;
  ScalarEvolution *SE;
  std::optional<SCEVProver> Prover;
  Plan P;
  /// How many new extensions in the loop each wide def needs, counting those of
  /// its operands.
  SmallDenseMap<const Instruction *, unsigned, 16> AddedExtensions;
  SmallPtrSet<const Instruction *, 16> Required;
  SmallSetVector<ICmpInst *, 4> Compares;
  SmallSetVector<PHINode *, 4> Exits;
};
} // namespace

std::optional<Plan> makePlan(PHINode &IV, const Loop &L, Extension Kind,
                             IntegerType *WideType, ScalarEvolution *SE,
                             unsigned MaxValues) {
  assert(IV.getParent() == L.getHeader() && "not a PHI of the header");
  assert((Kind == Zero || Kind == Sign) && "an IV is extended in one way");
  assert(WideType->getBitWidth() > IV.getType()->getIntegerBitWidth() &&
         "the wide type is not wider");
  return Planner(IV, L, Kind, WideType, SE).run(MaxValues);
}

} // namespace widen
} // namespace v1
} // namespace llvm::sandboxir
