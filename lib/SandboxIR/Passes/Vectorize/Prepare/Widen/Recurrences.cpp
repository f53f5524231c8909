//===- Recurrences.cpp - Values that pass between iterations --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Recurrences.h"
#include "Widener.h"
#include "llvm/Analysis/VectorUtils.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

InstructionSet findDependents(const LanePlan &Plan, PHINode &Phi) {
  InstructionSet Found;
  Found.insert(&Phi);
  for (size_t N = 0; N != Found.size(); ++N)
    for (User *U : Found[N]->users())
      if (auto *I = cast<Instruction>(U); Plan.L.contains(I))
        Found.insert(I);
  return Found;
}

InstructionSet findCycle(const LanePlan &Plan, PHINode &Phi) {
  InstructionSet Dependents = findDependents(Plan, Phi), Found;
  Found.insert(&Phi);
  for (size_t N = 0; N != Found.size(); ++N)
    for (Value *V : Found[N]->operand_values())
      if (auto *I = dyn_cast<Instruction>(V); I && Dependents.contains(I))
        Found.insert(I);
  auto Sorted = Found.takeVector();
  sort(Sorted, [&](Instruction *A, Instruction *B) {
    return Plan.Positions.lookup(A) < Plan.Positions.lookup(B);
  });
  return InstructionSet(Sorted.begin(), Sorted.end());
}

bool isObserved(const LanePlan &Plan, const InstructionSet &Members) {
  return any_of(Members, [&](Instruction *I) {
    bool IsResult = any_of(I->users(), [&](User *U) {
      return Plan.isHeaderPHI(U) && Members.contains(cast<PHINode>(U));
    });
    return any_of(I->users(), [&](User *U) {
      auto *Reader = cast<Instruction>(U);
      return Plan.L.contains(Reader) ? !Members.contains(Reader) : !IsResult;
    });
  });
}

/// A PHI that only holds what the iteration before computed.
static std::optional<Recurrence> matchPrevious(LanePlan &Plan, PHINode &Phi) {
  InstructionSet Members = findCycle(Plan, Phi);
  Value *Next = Plan.getNext(Phi);
  if (Members.size() != 1 || Next == &Phi)
    return std::nullopt;
  auto Emit = [&Phi, Next](Widener &W) {
    PHINode *Old =
        W.carry(W.Before.CreateVectorSplat(W.Width, W.getStart(&Phi)));
    Value *New = W.getVector(Next);
    W.setNext(Old, New);
    W.setVector(&Phi,
                W.B.CreateShuffleVector(
                    Old, New, createSequentialMask(W.Width - 1, W.Width, 0)));
    W.setResult(&Phi, W.After.CreateExtractElement(New, W.Width - 1));
  };
  return Recurrence{std::move(Members), Emit};
}

static void emitSerially(Widener &W, const InstructionSet &Members) {
  DenseMap<Value *, Value *> Now, Vectors;
  SmallVector<std::pair<PHINode *, PHINode *>, 2> Carried;
  for (Instruction *I : Members) {
    Vectors[I] = PoisonValue::get(FixedVectorType::get(I->getType(), W.Width));
    if (auto *Phi = dyn_cast<PHINode>(I))
      Now[I] = Carried.emplace_back(Phi, W.carry(W.getStart(Phi))).second;
  }
  for (unsigned Lane = 0; Lane != W.Width; ++Lane) {
    for (Instruction *I : Members) {
      if (!isa<PHINode>(I)) {
        Instruction *Copy = I->clone();
        for (Use &U : Copy->operands())
          if (!isa<Constant>(U))
            U = Now.contains(U) ? Now[U] : W.getLane(U, Lane);
        W.B.SetCurrentDebugLocation(I->getDebugLoc());
        Now[I] = W.B.Insert(Copy);
      }
      Vectors[I] = W.B.CreateInsertElement(Vectors[I], Now[I], Lane);
    }
    DenseMap<Value *, Value *> Old = Now;
    for (PHINode *Phi : make_first_range(Carried))
      Now[Phi] = Old[W.Plan.getNext(*Phi)];
  }
  for (auto [Phi, Copy] : Carried) {
    W.setNext(Copy, Now[Phi]);
    W.setResult(Phi, Now[Phi]);
  }
  for (Instruction *I : Members)
    W.setVector(I, Vectors[I]);
}

/// Any other arithmetic, which runs lane by lane between the vectors.
static std::optional<Recurrence> matchSerial(LanePlan &Plan, PHINode &Phi) {
  constexpr unsigned MaxLength = 16;
  InstructionSet Members = findCycle(Plan, Phi);
  if (Members.size() > MaxLength || any_of(Members, [&](Instruction *I) {
        return I->mayReadOrWriteMemory() ||
               Plan.Masked.contains(I->getParent()) ||
               (isa<PHINode>(I) && !Plan.isHeaderPHI(I));
      }))
    return std::nullopt;
  return Recurrence{Members,
                    [Members](Widener &W) { emitSerially(W, Members); },
                    /*IsSpecial=*/false, /*IsSerial=*/true};
}

/// Whether the vector of \p Member comes in time for its users. Recurrences are
/// emitted with the latch, and so after all inner loops.
static bool isReadyInTime(const LanePlan &Plan, const Instruction &Member) {
  unsigned Last = Plan.GroupOf.lookup(Plan.L.getLoopLatch());
  return all_of(Member.uses(), [&](const Use &U) {
    auto *Reader = cast<Instruction>(U.getUser());
    auto *Phi = dyn_cast<PHINode>(Reader);
    BasicBlock *BB = Phi ? Phi->getIncomingBlock(U) : Reader->getParent();
    return !Plan.L.contains(BB) || Plan.GroupOf.lookup(BB) == Last;
  });
}

bool findRecurrences(LanePlan &Plan) {
  auto IsTaken = [&](Instruction *I) {
    return Plan.Inductions.contains(I) || Plan.RecurrenceOf.contains(I);
  };
  for (auto Match : {matchExtreme, matchBits, matchFold, matchClampedSum,
                     matchPrevious, matchSerial})
    for (PHINode &Phi : Plan.L.getHeader()->phis()) {
      std::optional<Recurrence> Found =
          IsTaken(&Phi) ? std::nullopt : Match(Plan, Phi);
      if (!Found || any_of(Found->Members, IsTaken))
        continue;
      const Recurrence &R = Plan.Recurrences.emplace_back(std::move(*Found));
      for (Instruction *I : R.Members) {
        if (!isReadyInTime(Plan, *I))
          return false;
        Plan.RecurrenceOf[I] = &R;
      }
    }
  return all_of(Plan.L.getHeader()->phis(),
                [&](PHINode &Phi) { return IsTaken(&Phi); });
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
