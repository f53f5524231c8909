//===- UnrollPlans.cpp - Which loops are worth unrolling ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An attempt at unrolling is the dearest there is, so loops that cannot gain
// are ruled out here. Whether the others do is left to the price.
//
//===----------------------------------------------------------------------===//

#include "../Similarity.h"
#include "Versions.h"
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

/// Whether one iteration needs a result of the last that needed one in turn.
static bool hasSerialChain(Vectorizer &V, const CountedLoop &Loop,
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
static SmallVector<Instruction *, 8> getTiles(Vectorizer &V,
                                              const AccessGroup &G) {
  int64_t Size = V.getBits(G.Stores.front()->getOperand(0)->getType()) / 8;
  if (!G.Stride || std::abs(*G.Stride) != Size * int64_t(G.Stores.size()))
    return {};
  SmallVector<std::pair<int64_t, Instruction *>, 8> Sorted;
  for (Instruction *Store : G.Stores)
    Sorted.push_back({V.getAddress(Store->getOperand(1)).Offset, Store});
  sort(Sorted, less_first());
  for (auto [Index, Tile] : enumerate(Sorted))
    if (Tile.first != Sorted.front().first + Size * int64_t(Index))
      return {};
  return to_vector<8>(make_second_range(Sorted));
}

/// After how many of \p Tiles the same values are computed again, further on.
static unsigned getPeriod(Vectorizer &V, ArrayRef<Instruction *> Tiles) {
  Similarity Scores(V);
  for (unsigned Period = 1; Period < Tiles.size(); ++Period) {
    auto GetAdvance = [&](unsigned Index) {
      return Scores.getPosition(Tiles[Index + Period]->getOperand(0)) -
             Scores.getPosition(Tiles[Index]->getOperand(0));
    };
    auto Repeats = [&](unsigned Index) {
      return Scores.getShape(Tiles[Index]->getOperand(0)) ==
                 Scores.getShape(Tiles[Index + Period]->getOperand(0)) &&
             GetAdvance(Index) == GetAdvance(0) && GetAdvance(0) >= 0;
    };
    if (Tiles.size() % Period == 0 &&
        all_of(seq<unsigned>(Tiles.size() - Period), Repeats))
      return Period;
  }
  return Tiles.size();
}

/// Chooses the lanes, and finds out whether the body was unrolled before.
static UnrollPlan findRepeats(Vectorizer &V, const OverlapChecks &Checks) {
  UnrollPlan Plan;
  SmallVector<SmallVector<Instruction *, 8>, 2> Tilings;
  unsigned Repeats = 0;
  for (const AccessGroup &G : Checks.groups()) {
    if (G.Stores.empty())
      continue;
    ArrayRef<Instruction *> Tiles = Tilings.emplace_back(getTiles(V, G));
    unsigned Period = getPeriod(V, Tiles);
    Plan.LanesAreIterations |= Period != 1;
    Repeats = std::gcd<unsigned>(Repeats, Period ? Tiles.size() / Period : 1);
  }
  Plan.NumRepeats = Repeats ? 1U << countr_zero(Repeats) : 1;
  for (ArrayRef<Instruction *> Tiles : Tilings)
    for (auto [Index, Store] : enumerate(Tiles))
      Plan.Counterparts[Store] =
          Tiles[Index % (Tiles.size() / Plan.NumRepeats)];
  return Plan;
}

SmallVector<UnrollPlan, 2> planUnrolling(Vectorizer &V, const CountedLoop &Loop,
                                         const OverlapChecks &Checks) {
  bool HasReduction = false;
  if (!V.getOptions().Unroll || !Checks.separatesAll() ||
      hasNItemsOrMore(Loop.getBody().instructions(), MaxUnrolledSize / 2 + 1) ||
      hasSerialChain(V, Loop, HasReduction))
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

  // Something must be near enough to its last iteration's to share a vector.
  int64_t RegisterBytes = V.getRegisterBits() / 8, LeastStride = INT64_MAX;
  bool IsDense = false;
  for (const AccessGroup &G : Checks.groups())
    if (G.Stride.value_or(0)) {
      LeastStride = std::min(LeastStride, std::abs(*G.Stride));
      IsDense |= std::abs(*G.Stride) <= 2 * G.Bytes;
    }
  if (!IsDense || (!NumStores && !HasReduction))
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
