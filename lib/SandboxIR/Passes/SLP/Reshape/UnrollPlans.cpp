//===- UnrollPlans.cpp - Which loops are worth unrolling ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Unrolling is the most expensive attempt, so loops that cannot gain from it
// are ruled out here. For the others, the price of the result decides.
//
//===----------------------------------------------------------------------===//

#include "../Similarity.h"
#include "VectorizedCopy.h"
#include <numeric>

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxUnrolledSize = 2560;

/// Whether \p Phi reaches its next value through one associative operation.
static bool isReduction(Vectorizer &V, const CountedLoop &Loop, PHINode &Phi) {
  Instruction *Step = &Phi;
  uint64_t Kind = Similarity::getKind(Loop.getNext(Phi));
  while (Step != Loop.getNext(Phi)) {
    if (!V.spendOnScan(1) || !Step->hasOneUse())
      return false;
    Step = Step->user_back();
    if (Similarity::getKind(Step) != Kind ||
        !(Step->isAssociative() ||
          (isa<IntrinsicInst>(Step) && Step->isCommutative() &&
           Step->getNumOperands() == 3)))
      return false;
  }
  return Step != &Phi && count_if(Step->users(), [&](User *U) {
                           return isDefinedIn(U, Loop.getBlock());
                         }) == 1;
}

/// Whether the loop has a loop-carried dependence cycle other than an induction
/// or a reduction, or a PHI that depends on one. Sets \p HasReduction if it has
/// a reduction.
static bool hasLoopCarriedCycle(Vectorizer &V, const CountedLoop &Loop,
                                bool &HasReduction) {
  SmallPtrSet<Value *, 16> Carried;
  SmallVector<PHINode *, 4> Others;
  for (Instruction &I : Loop.getBody().instructions()) {
    auto *Phi = dyn_cast<PHINode>(&I);
    if (Phi && Loop.isInduction(*Phi))
      continue;
    if (Phi && isReduction(V, Loop, *Phi))
      HasReduction = true;
    else if (Phi)
      Others.push_back(Phi);
    if (Phi ||
        any_of(I.operands(), [&](Value *X) { return Carried.contains(X); }))
      Carried.insert(&I);
  }
  return any_of(Others, [&](PHINode *Phi) {
    return Carried.contains(Loop.getNext(*Phi));
  });
}

/// Whether a load reads what a store of the last few iterations wrote.
static bool readsRecentStore(Vectorizer &V, const CountedLoop &Loop,
                             const AccessGroup &G, unsigned Copies) {
  if (G.Stores.empty())
    return false;
  Dependences &Deps = V.getDependences();
  for (Instruction &I : Loop.getBody().instructions()) {
    std::optional<Access> Load =
        isa<LoadInst>(I) ? Deps.getAccess(I) : std::nullopt;
    if (!Load || Load->Start.Base != G.Sample.Start.Base)
      continue;
    if (!G.Stride)
      return true;
    if (*G.Stride && G.End - G.Begin <= std::abs(*G.Stride))
      return false;
    if (!V.spendOnScan(G.Stores.size() * Copies))
      return true;
    for (Instruction *Store : G.Stores) {
      Access Written = *Deps.getAccess(*Store);
      for (unsigned Back = 1; Back < Copies; ++Back) {
        Written.Start.Offset -= *G.Stride;
        if (Deps.mayOverlap(Written, *Load))
          return true;
      }
    }
  }
  return false;
}

/// The stores of \p G by address, if they leave no gap from one iteration to
/// the next.
static SmallVector<Instruction *, 8> getContiguousStores(Vectorizer &V,
                                                         const AccessGroup &G) {
  int64_t Size = V.getBits(G.Stores.front()->getOperand(0)->getType()) / 8;
  if (!G.Stride || std::abs(*G.Stride) != Size * int64_t(G.Stores.size()))
    return {};
  SmallVector<std::pair<int64_t, Instruction *>, 8> Sorted;
  for (Instruction *Store : G.Stores)
    Sorted.push_back({V.getAddress(Store->getOperand(1)).Offset, Store});
  sort(Sorted, less_first());
  for (auto [Index, Entry] : enumerate(Sorted))
    if (Entry.first != Sorted.front().first + Size * int64_t(Index))
      return {};
  return to_vector<8>(make_second_range(Sorted));
}

/// The least N such that each of \p Stores stores a value of the same shape as
/// the store N before it, loaded from a constant distance further on.
static unsigned getPeriod(Vectorizer &V, ArrayRef<Instruction *> Stores) {
  Similarity Scores(V);
  for (unsigned Period = 1; Period < Stores.size(); ++Period) {
    auto GetAdvance = [&](unsigned Index) {
      return Scores.getPosition(Stores[Index + Period]->getOperand(0)) -
             Scores.getPosition(Stores[Index]->getOperand(0));
    };
    auto Repeats = [&](unsigned Index) {
      return Scores.getShape(Stores[Index]->getOperand(0)) ==
                 Scores.getShape(Stores[Index + Period]->getOperand(0)) &&
             GetAdvance(Index) == GetAdvance(0) && GetAdvance(0) >= 0;
    };
    if (Stores.size() % Period == 0 &&
        all_of(seq<unsigned>(Stores.size() - Period), Repeats))
      return Period;
  }
  return Stores.size();
}

/// Chooses the lanes, and finds out whether the body was unrolled before.
static UnrollPlan findRepeats(Vectorizer &V, const OverlapChecks &Checks) {
  UnrollPlan Plan;
  SmallVector<SmallVector<Instruction *, 8>, 2> StoreLists;
  unsigned Repeats = 0;
  for (const AccessGroup &G : Checks.groups()) {
    if (G.Stores.empty())
      continue;
    ArrayRef<Instruction *> Stores =
        StoreLists.emplace_back(getContiguousStores(V, G));
    unsigned Period = getPeriod(V, Stores);
    Plan.LanesAreIterations |= Period != 1;
    Repeats = std::gcd<unsigned>(Repeats, Period ? Stores.size() / Period : 1);
  }
  Plan.NumRepeats = Repeats ? 1U << countr_zero(Repeats) : 1;
  for (ArrayRef<Instruction *> Stores : StoreLists)
    for (auto [Index, Store] : enumerate(Stores))
      Plan.Counterparts[Store] =
          Stores[Index % (Stores.size() / Plan.NumRepeats)];
  return Plan;
}

SmallVector<UnrollPlan, 2> planUnrolling(Vectorizer &V, const CountedLoop &Loop,
                                         const OverlapChecks &Checks) {
  bool HasReduction = false;
  if (!V.getOptions().Unroll || !Checks.coversAllPairs() ||
      hasNItemsOrMore(Loop.getBody().instructions(), MaxUnrolledSize / 2 + 1) ||
      hasLoopCarriedCycle(V, Loop, HasReduction))
    return {};

  unsigned Size = 0, Narrowest = 64, NumStores = 0;
  for (Instruction &I : Loop.getBody().instructions()) {
    ++Size;
    if (!isa<LoadInst, StoreInst>(I))
      continue;
    Type *Ty = getLoadStoreType(&I);
    if (!V.isMemoryLaneType(Ty->getScalarType()) ||
        (Ty->isVectorTy() &&
         (Ty->isScalableTy() || V.getBits(Ty) >= SegmentBits)))
      return {};
    Narrowest = std::min(Narrowest, V.getBits(Ty->getScalarType()));
    NumStores += isa<StoreInst>(I);
  }

  // Some group must have a stride small enough for iterations to share a
  // vector.
  int64_t RegisterBytes = V.getRegisterBits() / 8, LeastStride = INT64_MAX;
  bool IsDense = false;
  for (const AccessGroup &G : Checks.groups())
    if (G.Stride.value_or(0)) {
      LeastStride = std::min(LeastStride, std::abs(*G.Stride));
      IsDense |= std::abs(*G.Stride) <= 2 * G.Bytes;
    }
  if (!IsDense || (!NumStores && !HasReduction))
    return {};

  // Stores that skip a quarter of the bytes stay scalar, and each needs an
  // extract. Only much arithmetic pays for that.
  constexpr unsigned MinSizePerScalarStore = 8;
  auto LeavesGaps = [&](const AccessGroup &G) {
    return !G.Stride.value_or(0) ||
           3 * std::abs(*G.Stride) >= 4 * G.WrittenBytes;
  };
  if (!HasReduction && !V.isThorough() &&
      Size < MinSizePerScalarStore * NumStores &&
      all_of(Checks.groups(), LeavesGaps))
    return {};

  // Nor does a reduction pay for inserts of values from scattered addresses.
  if (!NumStores && !V.isThorough() &&
      any_of(Checks.groups(), [](const AccessGroup &G) { return !G.Stride; }))
    return {};

  UnrollPlan Plan = findRepeats(V, Checks);
  Plan.NumCopies =
      Plan.LanesAreIterations
          ? std::max(2U, V.getRegisterBits() / std::max(16U, Narrowest) /
                             Plan.NumRepeats)
          : RegisterBytes / std::gcd(RegisterBytes, LeastStride);
  uint64_t Limit = std::min<uint64_t>(
      Loop.getConstantTripCount().value_or(UINT64_MAX), MaxUnrolledSize / Size);
  Plan.NumCopies = std::min<uint64_t>(Plan.NumCopies, bit_floor(Limit));
  if (Plan.NumCopies < 2 || any_of(
                                Checks.groups(),
                                [&](const AccessGroup &G) {
                                  return readsRecentStore(V, Loop, G,
                                                          Plan.NumCopies);
                                }))
    return {};

  SmallVector<UnrollPlan, 2> Plans;
  if (V.isThorough()) {
    Plans.push_back(Plan);
    Plans.back().LanesAreIterations = !Plan.LanesAreIterations;
  }
  if (V.isThorough() && Plan.NumCopies > 2) {
    Plans.push_back(Plan);
    Plans.back().NumCopies /= 2;
  }
  Plans.push_back(Plan);
  return Plans;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
