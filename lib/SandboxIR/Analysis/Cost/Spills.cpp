//===- Spills.cpp - Values that find no register --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A linear scan in the order of the IR. When registers run out, the value that
// is needed longest goes to memory.
//
//===----------------------------------------------------------------------===//

#include "Spills.h"
#include "llvm/ADT/MapVector.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

namespace {
struct Range {
  unsigned Start = 0, End = 0;
  /// How often it is read in one run.
  float Reads = 0;
};
} // namespace

/// Whether \p S needs no register, because it becomes part of its users.
static bool isFolded(const Trace::Step &S) {
  return S.Cost == 0 && isa<GetElementPtrInst, CastInst, BinaryOperator>(S.I);
}

/// The scheduler shortens live ranges, so it fits more than the IR's order
/// shows.
static unsigned getCapacity(const Processor &Target, bool Vector) {
  return Target.getNumRegisters(Vector) * 5 / 4;
}

static double scan(const Trace &Code, const Processor &Target, bool Vector) {
  ArrayRef<Trace::Step> Steps = Code.steps();
  unsigned Last = Steps.size();
  SmallVector<Range, 32> Inner(Last);
  SmallMapVector<const Value *, Range, 8> Outer;
  for (unsigned Position = Last; Position--;) {
    const Trace::Step &S = Steps[Position];
    Range &Own = Inner[Position];
    Own.Start = Position;
    bool IsPhi = isa<PHINode>(S.I), IsFolded = isFolded(S);
    if (!IsFolded && S.I->hasNUsesOrMore(Own.Reads / S.Share + 1.5F) &&
        !S.I->hasNUsesOrMore(16) &&
        any_of(S.I->users(), [&](const User *U) { return !Code.find(U); }))
      Own.End = Last;
    for (const Value *Operand : S.I->operand_values()) {
      if (!isa_and_nonnull<Instruction, Argument>(Operand) ||
          isa<AllocaInst>(Operand))
        continue;
      std::optional<unsigned> Def = Code.find(Operand);
      if (!Def && IsPhi)
        continue;
      Range &R = Def ? Inner[*Def] : Outer[Operand];
      bool GoesRound = Def ? *Def >= Position : Code.isLoop();
      R.End = std::max(R.End, GoesRound ? Last : IsFolded ? Own.End : Position);
      R.Reads += S.Share;
    }
  }

  struct Holder {
    unsigned End, Count;
    double Price;
  };
  SmallVector<Holder, 32> Live;
  unsigned Taken = 0, Limit = getCapacity(Target, Vector);
  double Price = 0;
  auto Add = [&](const Value *V, const Range &R, double Writes) {
    auto [Count, IsVector] = Target.getRegisters(V->getType());
    if (!Count || IsVector != Vector || R.End <= R.Start)
      return;
    // An instruction can often take one operand from memory.
    Live.push_back({R.End, Count, Count * Unit * (Writes + R.Reads / 2)});
    if ((Taken += Count) <= Limit)
      return;
    erase_if(Live, [&](const Holder &H) {
      Taken -= H.End <= R.Start ? H.Count : 0;
      return H.End <= R.Start;
    });
    while (Taken > Limit) {
      auto *Victim = max_element(Live, [](const Holder &A, const Holder &B) {
        return std::tie(A.End, B.Price) < std::tie(B.End, A.Price);
      });
      Price += Victim->Price;
      Taken -= Victim->Count;
      Live.erase(Victim);
    }
  };
  for (auto &[V, R] : Outer)
    Add(V, R, 0);
  unsigned NextStore = 0;
  for (auto [S, R] : zip_equal(Steps, Inner)) {
    while (NextStore != Last &&
           (NextStore < R.Start || !isa<StoreInst>(Steps[NextStore].I)))
      ++NextStore;
    // The scheduler puts a load next to its only user, unless a store is in the
    // way.
    bool Sinks = isa<LoadInst>(S.I) && S.I->hasOneUse() && R.End <= NextStore;
    if (!isFolded(S) && !Sinks)
      Add(S.I, R, S.Share);
  }
  return Price;
}

double priceSpills(const Trace &Code, const Processor &Target) {
  double Price = 0;
  for (bool Vector : {false, true}) {
    unsigned Limit = getCapacity(Target, Vector), Needed = 0;
    for (const Trace::Step &S : Code.steps())
      if (auto [Count, IsVector] = Target.getRegisters(S.I->getType());
          IsVector == Vector)
        Needed += Count;
    if (Limit && Needed > Limit)
      Price += scan(Code, Target, Vector);
  }
  return Price;
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
