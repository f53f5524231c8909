//===- Plan.cpp - Which values get a wide twin ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The planner follows users forwards to find every twin that can be proved, and
// then keeps those that a vanishing extension or a compare needs.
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
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace widen {

bool Plan::hasTwin(llvm::Value *V, Extension Kind) const {
  const auto *Found = Twins.find(dyn_cast<llvm::Instruction>(V));
  return Found != Twins.end() && (Found->second.Equals & Kind);
}

bool Plan::takesTwin(llvm::Instruction *I, unsigned Index) const {
  const Twin &T = Twins.find(I)->second;
  llvm::Value *Operand = I->getOperand(Index);
  return Operand == T.TrustedInput ||
         hasTwin(Operand, T.getOperandExtension(Index));
}

llvm::IntegerType *findWideType(llvm::PHINode &IV, const Loop &L,
                                unsigned MaxValues) {
  const DataLayout &DL = IV.getDataLayout();
  unsigned Narrow = IV.getType()->getIntegerBitWidth(), Widest = Narrow;
  if (Narrow < 8 || Narrow >= DL.getLargestLegalIntTypeSizeInBits() ||
      !canFollow(IV, IV))
    return nullptr;
  SmallSetVector<llvm::Instruction *, 16> Derived;
  Derived.insert(&IV);
  for (unsigned Next = 0; Next != Derived.size(); ++Next) {
    llvm::Instruction *Source = Derived[Next];
    for (llvm::User *U : Source->users()) {
      auto *I = cast<llvm::Instruction>(U);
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
  return Widest == Narrow ? nullptr
                          : llvm::IntegerType::get(IV.getContext(), Widest);
}

namespace {
class Planner {
public:
  Planner(llvm::PHINode &IV, const Loop &L, Extension Kind,
          llvm::IntegerType *WideType, ScalarEvolution *SE)
      : IV(IV), L(L), Preferred(Kind), SE(SE) {
    if (SE)
      Ranges.emplace(*SE, WideType);
    P.WideType = WideType;
  }

  std::optional<Plan> run(unsigned MaxValues) {
    addInductionVariable();
    for (unsigned Next = 0; Next != P.Twins.size(); ++Next)
      followUsers(*(P.Twins.begin() + Next)->first, MaxValues);
    if (P.Extensions.empty())
      return std::nullopt;
    require(&IV);
    for (llvm::CastInst *Ext : P.Extensions)
      require(Ext->getOperand(0));
    for (llvm::ICmpInst *Compare : Compares)
      addCompare(*Compare);
    P.Twins.remove_if(
        [&](const auto &Entry) { return !Required.contains(Entry.first); });
    for (llvm::PHINode *Exit : Exits)
      addExit(*Exit);
    return std::move(P);
  }

private:
  Extension pick(unsigned Choices) const {
    return Choices == Both ? Preferred : Extension(Choices);
  }

  Extension getEquals(llvm::Value *V) const {
    return P.Twins.lookup(dyn_cast<llvm::Instruction>(V)).Equals;
  }

  bool isNonNegative(llvm::Value *V) const {
    const auto *I = dyn_cast<llvm::Instruction>(V);
    return getEquals(V) == Both || (I && isAssumedNonNegative(*I)) ||
           (SE ? SE->isKnownNonNegative(SE->getSCEV(V))
               : isKnownNonNegative(V, IV.getDataLayout()));
  }

  /// Whether extending \p V is likely to add no instruction to the loop.
  bool isFreeToExtend(llvm::Value *V) const {
    return L.isLoopInvariant(V) || getEquals(V) != Neither ||
           isa<llvm::ZExtInst, llvm::TruncInst>(V) ||
           (isa<llvm::LoadInst>(V) && V->hasOneUse());
  }

  void addInductionVariable() {
    Extension Kinds = isNonNegative(&IV) ? Both : Preferred;
    P.Twins[&IV] = {Kinds, Kinds, Kinds};
    llvm::BasicBlock *Latch = L.getLoopLatch();
    if (!Latch)
      return;
    auto *Step =
        dyn_cast<llvm::BinaryOperator>(IV.getIncomingValueForBlock(Latch));
    if (!Step || !is_contained(Step->operands(), &IV) || !canFollow(*Step, IV))
      return;
    std::optional<Twin> Next = prove(*Step, IV);
    if (!Next || !(Next->Equals & Kinds)) {
      std::optional<Twin> Wrapping =
          Ranges ? Ranges->proveStep(*Step, IV, Preferred) : std::nullopt;
      if (!Wrapping)
        return;
      // Keep what is known of the step, if both proofs are of one instruction.
      if (!Next || Next->Others != Wrapping->Others ||
          Next->Second != Wrapping->Second)
        Next = Wrapping;
      P.Twins[&IV].TrustedInput = Step;
    }
    P.Twins[Step] = *Next;
  }

  std::optional<Twin> prove(llvm::Instruction &I, llvm::Instruction &Source) {
    Extension Known = getEquals(&Source), Commuting = getCommutingExtensions(I);
    if (Extension Kind = pick(Known & Commuting)) {
      auto IsNonNegative = [&](llvm::Value *V) { return isNonNegative(V); };
      bool Either = isNonNegative(&I) ||
                    (Commuting == Both && isa<llvm::BinaryOperator>(I) &&
                     all_of(I.operand_values(), IsNonNegative));
      return Twin{Kind, Kind, Either ? Both : Kind};
    }
    if (auto *Op = dyn_cast<llvm::BinaryOperator>(&I); Op && Ranges)
      return Ranges->prove(*Op, Source, pick(Known));
    return std::nullopt;
  }

  void followUsers(llvm::Instruction &Source, unsigned MaxValues) {
    for (llvm::User *U : Source.users()) {
      auto *I = cast<llvm::Instruction>(U);
      if (getExtensionsComputedBy(*I) & getEquals(&Source)) {
        P.Extensions.push_back(cast<llvm::CastInst>(I));
      } else if (!L.contains(I)) {
        if (isa<llvm::PHINode>(I) && canFollow(*I, Source))
          Exits.insert(cast<llvm::PHINode>(I));
      } else if (auto *Compare = dyn_cast<llvm::ICmpInst>(I)) {
        Compares.insert(Compare);
      } else if (P.Twins.size() < MaxValues && !P.Twins.count(I) &&
                 getEquals(&Source) != Neither && canFollow(*I, Source)) {
        follow(*I, Source);
      }
    }
  }

  void follow(llvm::Instruction &I, llvm::Instruction &Source) {
    // One new extension can pay for the one that vanishes; two cannot. The
    // other inputs of a PHI or select are mostly twins not yet reached.
    unsigned Added = AddedExtensions.lookup(&Source);
    if (isa<llvm::BinaryOperator>(I))
      Added += count_if(I.operand_values(),
                        [&](llvm::Value *V) { return !isFreeToExtend(V); });
    if (Added > 1)
      return;
    if (std::optional<Twin> T = prove(I, Source)) {
      P.Twins[&I] = *T;
      AddedExtensions[&I] = Added;
    }
  }

  /// Marks the twin of \p Root as needed, with all the twins that it takes.
  void require(llvm::Value *Root) {
    SmallVector<llvm::Value *> Worklist{Root};
    while (!Worklist.empty()) {
      auto *I = cast<llvm::Instruction>(Worklist.pop_back_val());
      if (!Required.insert(I).second)
        continue;
      for (unsigned Index = 0; Index != I->getNumOperands(); ++Index)
        if (P.takesTwin(I, Index))
          Worklist.push_back(I->getOperand(Index));
    }
  }

  void addCompare(llvm::ICmpInst &Compare) {
    unsigned Choices = getNeutralExtensions(Compare);
    for (llvm::Value *V : Compare.operand_values()) {
      if (auto *I = dyn_cast<llvm::Instruction>(V); P.Twins.count(I)) {
        Choices &= getEquals(I);
        if (!Required.contains(I) && AddedExtensions.lookup(I) != 0)
          return;
      } else if (!isFreeToExtend(V)) {
        return;
      }
    }
    if (Choices == Neither)
      return;
    for (llvm::Value *V : Compare.operand_values())
      if (getEquals(V) != Neither)
        require(V);
    P.Compares.emplace_back(&Compare, pick(Choices));
  }

  /// Gives a twin to a PHI outside the loop, if all its inputs have one.
  void addExit(llvm::PHINode &Exit) {
    unsigned Equals = Both;
    for (llvm::Value *V : Exit.incoming_values()) {
      if (!P.Twins.count(dyn_cast<llvm::Instruction>(V)))
        return;
      Equals &= getEquals(V);
    }
    llvm::Value *OnlyInput = Exit.hasConstantValue();
    if (Equals == Neither && !OnlyInput)
      return;
    P.Twins[&Exit] = {pick(Equals), pick(Equals), Extension(Equals), OnlyInput};
    for (llvm::User *U : Exit.users())
      if (getExtensionsComputedBy(*cast<llvm::Instruction>(U)) & Equals)
        P.Extensions.push_back(cast<llvm::CastInst>(U));
  }

  llvm::PHINode &IV;
  const Loop &L;
  Extension Preferred;
  ScalarEvolution *SE;
  std::optional<RangeProver> Ranges;
  Plan P;
  /// How many extensions in the loop a twin needs, with the twins that it
  /// takes.
  SmallDenseMap<const llvm::Instruction *, unsigned, 16> AddedExtensions;
  SmallPtrSet<const llvm::Instruction *, 16> Required;
  SmallSetVector<llvm::ICmpInst *, 4> Compares;
  SmallSetVector<llvm::PHINode *, 4> Exits;
};
} // namespace

std::optional<Plan> makePlan(llvm::PHINode &IV, const Loop &L, Extension Kind,
                             llvm::IntegerType *WideType, ScalarEvolution *SE,
                             unsigned MaxValues) {
  return Planner(IV, L, Kind, WideType, SE).run(MaxValues);
}

} // namespace widen
} // namespace v1
} // namespace llvm::sandboxir
