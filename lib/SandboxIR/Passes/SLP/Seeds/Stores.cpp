//===- Stores.cpp - Trees that end in consecutive stores ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs of stores that share scalars are packed together, since a transposition
// or a butterfly pays only as a whole. The lanes of a vector are either the
// values of consecutive stores, or a column: values that are computed alike,
// wherever they are stored, and that are shuffled into place afterwards.
//
//   store i32 %a, ptr %p
//   store i32 %b, ptr %p.plus.4
//   =>
//   store <2 x i32> <%a, %b>, ptr %p
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "../Similarity.h"
#include "StoreRuns.h"
#include "llvm/ADT/IntEqClasses.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

using Slice = ArrayRef<Instruction *>;
using Slices = SmallVector<Slice, 8>;

static constexpr unsigned MaxClusterStores = 512;

static unsigned getMaxWidth(Vectorizer &V, Slice Stores) {
  return V.getLanesPerRegister(Stores.front()->getOperand(0)->getType());
}

static Align getAlignment(Vectorizer &V, Slice Stores) {
  int64_t Size = V.getBits(Stores.front()->getOperand(0)->getType()) / 8;
  Align Alignment;
  for (auto [Lane, Store] : enumerate(Stores))
    Alignment =
        std::max(Alignment, commonAlignment(cast<StoreInst>(Store)->getAlign(),
                                            Lane * Size));
  return Alignment;
}

/// Whether \p Stores bypass the cache, and one store in their place would not.
static bool losesNontemporal(Vectorizer &V, Slice Stores) {
  if (!isNontemporal(*Stores.front()))
    return false;
  auto *Ty = FixedVectorType::get(Stores.front()->getOperand(0)->getType(),
                                  Stores.size());
  // x86 claims shorter vectors too, but stores them through the cache.
  return V.getBits(Ty) < SegmentBits ||
         !V.getTTI().isLegalNTStore(Ty, getAlignment(V, Stores));
}

/// Loading two constants costs the store that it would save.
static bool arePairOfConstants(Slice Stores) {
  auto GetConstant = [](Instruction *Store) {
    return dyn_cast<Constant>(Store->getOperand(0));
  };
  return Stores.size() == 2 && all_of(Stores, GetConstant) &&
         !all_of(Stores,
                 [&](auto *S) { return GetConstant(S)->isNullValue(); });
}

/// Cuts each run into the longest slices that can become one store, of up to
/// \p Limit lanes.
static Slices cut(Vectorizer &V, ArrayRef<Slice> Runs, unsigned Limit) {
  Slices Result;
  for (Slice Run : Runs)
    while (Run.size() >= 2 && !V.getSearchContext().getBudget().isExhausted()) {
      unsigned Width =
          std::min<size_t>({Run.size(), Limit, getMaxWidth(V, Run)});
      // An odd width is stored in pieces, so it must nearly fill its vector.
      if (4 * Width < 3 * PowerOf2Ceil(Width) || Width > 8)
        Width = bit_floor(Width);
      auto IsUsable = [&](Slice Stores) {
        return !arePairOfConstants(Stores) &&
               (getImpl(V).getCopyInfo() ||
                Similarity::isPromising(getStoredValues(Stores))) &&
               !losesNontemporal(V, Stores) && V.canSchedule(Stores);
      };
      while (Width >= 2 && !IsUsable(Run.take_front(Width)))
        Width = bit_floor(Width - 1);
      if (Width >= 2)
        Result.push_back(Run.take_front(Width));
      Run = Run.drop_front(std::max(1U, Width));
    }
  return Result;
}

static Instruction *getEarliest(Slice Stores) {
  return *min_element(Stores,
                      [](auto *A, auto *B) { return A->comesBefore(B); });
}

static Value *packValues(Packing &P, Slice Stores) {
  LaneList Values = getStoredValues(Stores);
  Values.resize(PowerOf2Ceil(Values.size()));
  Instruction *Near = getEarliest(Stores);
  auto Used = to_vector<32>(seq<int>(Stores.size()));
  return P.shuffle(P.vectorize(Values, Near), nullptr, Used, Near);
}

static bool replaceStores(Packing &P, Slice Stores, Value *Vector) {
  assert(getNumLanes(Vector) == Stores.size() && "each store has one lane");
  Vectorizer &V = P.getVectorizer();
  Instruction *Last = V.trySchedule(Stores, Vector);
  if (!Last)
    return false;
  auto *Lowest = cast<StoreInst>(Stores.front());
  {
    Emitter E = P.emitAt(Last);
    Packing::inherit(E->CreateAlignedStore(Vector, Lowest->getPointerOperand(),
                                           getAlignment(V, Stores)),
                     LaneList(Stores));
  }
  V.erase(Stores);
  return true;
}

/// \p Columns are vectorized first, so that the slices are shuffled from them.
static bool packStores(Packing &P, ArrayRef<Slice> Parts,
                       ArrayRef<StoreRun> Columns = {}) {
  Vectorizer &V = P.getVectorizer();
  for (Slice Column : Columns)
    P.vectorize(getStoredValues(Column), getEarliest(Column));
  SmallVector<Value *, 8> Vectors;
  for (Slice Stores : Parts)
    Vectors.push_back(packValues(P, Stores));

  for (auto [Stores, Vector] : reverse(zip(Parts, Vectors)))
    if (!replaceStores(P, Stores, Vector))
      return V.getSearchContext().giveUp(
          "a stored value depends on one of the stores");

  // Move each store that stays scalar below the vector that holds its value.
  for (Slice Column : Columns)
    for (Instruction *Store : reverse(Column))
      if (!Editor::isErased(Store))
        if (LaneRef Source = P.findLane(Store->getOperand(0)))
          if (isDefinedIn(Source.Vector, Store->getParent()) &&
              Store->comesBefore(cast<Instruction>(Source.Vector)))
            V.trySchedule(Store, Source.Vector);
  return true;
}

/// Groups the stores of \p Runs by \p GetKey, into columns of one power of two.
static SmallVector<StoreRun, 8>
getColumns(ArrayRef<Slice> Runs, unsigned MaxWidth,
           function_ref<uint64_t(Instruction *)> GetKey) {
  SmallMapVector<uint64_t, StoreRun, 8> Groups;
  for (Slice Run : Runs)
    for (Instruction *Store : Run)
      Groups[GetKey(Store)].push_back(Store);
  SmallVector<StoreRun, 8> Columns;
  for (auto &[Key, Stores] : Groups)
    for (Slice Rest = Stores; Rest.size() >= 2;) {
      unsigned Width = std::min<size_t>(MaxWidth, bit_floor(Rest.size()));
      Columns.emplace_back(Rest.take_front(Width));
      Rest = Rest.drop_front(Width);
    }
  return Columns;
}

static void packIterations(Vectorizer &V, ArrayRef<Slice> Runs) {
  const CopyInfo &Copies = *getImpl(V).getCopyInfo();
  unsigned Width = Copies.NumLanes;
  for (Slice Run : Runs)
    Width =
        std::min(Width, V.getMaxLanes(Run.front()->getOperand(0)->getType()));
  auto Columns = getColumns(Runs, Width, [&](Instruction *Store) {
    return Copies.Origins.lookup(Store);
  });
  erase_if(Columns, [](Slice Column) {
    return any_of(Column, [&](Instruction *Store) {
      return Store->getOperand(0)->getType() !=
             Column[0]->getOperand(0)->getType();
    });
  });
  Slices Parts = cut(V, Runs, UINT_MAX);
  V.tryPacking("stores, a lane for each iteration", Runs.front().front(),
               [&](Packing &P) { return packStores(P, Parts, Columns); });
}

static bool searchTogether(Vectorizer &V, ArrayRef<Slice> Runs,
                           ArrayRef<Slice> Widest) {
  unsigned Width = 0, NumStores = 0;
  for (Slice Stores : Widest) {
    Width = std::max<unsigned>(Width, Stores.size());
    NumStores += Stores.size();
  }

  // Narrower slices help where the widest mix values of different shapes.
  Similarity Scores(V);
  auto GetShape = [&](Instruction *Store) {
    return Scores.getShape(Store->getOperand(0)) +
           reinterpret_cast<uintptr_t>(Store->getOperand(0)->getType());
  };
  bool IsUniform = all_of(Widest, [&](Slice Stores) {
    return all_of(Stores,
                  [&](auto *X) { return GetShape(X) == GetShape(Stores[0]); });
  });
  bool IsUnrolled = getImpl(V).isUnrolled();
  bool HasTriples =
      Width > 3 && any_of(Runs, [](Slice Run) { return Run.size() % 3 == 0; });
  bool HasAlternatives = (Width > 2 && !IsUniform) || HasTriples ||
                         (Width > 2 && Widest.size() > 1);
  if ((IsUnrolled || !HasAlternatives) && !V.isThorough())
    return V.tryPacking("stores, " + Twine(Width) + " wide",
                        Widest.front().front(),
                        [&](Packing &P) { return packStores(P, Widest); });

  SmallVector<StoreRun, 8> Columns;
  if (!IsUniform && NumStores >= 8)
    Columns = getColumns(Runs, getMaxWidth(V, Widest.front()), GetShape);
  erase_if(Columns, [](Slice Column) { return Column.size() < 4; });

  Search S(V.getSearchContext(), Widest.front().front());
  auto Try = [&](const Twine &Label, ArrayRef<Slice> Parts,
                 ArrayRef<StoreRun> Columns = {}) {
    if (!Parts.empty())
      S.attempt(Label, [&] {
        return V.pack(
            [&](Packing &P) { return packStores(P, Parts, Columns); });
      });
  };
  Try("stores, " + Twine(Width) + " wide", Widest);
  unsigned Half = bit_floor(Width - 1);
  unsigned Bits = V.getBits(Widest.front().front()->getOperand(0)->getType());
  if (Half >= 2 && (Half * Bits >= SegmentBits || V.isThorough()))
    Try("stores, " + Twine(Half) + " wide", cut(V, Runs, Half));
  if (HasTriples)
    Try("stores, 3 wide", cut(V, Runs, 3));
  if (!Columns.empty())
    Try("stores, by columns", Widest, Columns);
  return S.applyBest();
}

/// Tries each slice alone, and then its halves.
static void searchSeparately(Vectorizer &V, Slice Stores, bool WasTried) {
  if (!WasTried &&
      V.tryPacking("stores, " + Twine(Stores.size()) + " wide", Stores.front(),
                   [&](Packing &P) { return packStores(P, Stores); }))
    return;
  if (Stores.size() > 2)
    for (Slice Part : cut(V, Stores, bit_floor(Stores.size() - 1)))
      searchSeparately(V, Part, false);
}

/// Groups the runs whose values come from common scalars or nearby loads.
static std::vector<Slices> findClusters(Vectorizer &V, ArrayRef<Slice> Runs,
                                        BasicBlock &BB) {
  IntEqClasses Classes(Runs.size());
  DenseMap<std::pair<const void *, int64_t>, unsigned> Owners;
  for (auto [Index, Run] : enumerate(Runs)) {
    LaneList Work = Runs.size() > 1 ? getStoredValues(Run) : LaneList();
    while (!Work.empty()) {
      Value *Scalar = Work.pop_back_val();
      if (!isDefinedIn(Scalar, &BB))
        continue;
      std::pair<const void *, int64_t> Key = {Scalar, 0};
      if (auto *Load = dyn_cast<LoadInst>(Scalar)) {
        Address From = V.getAddress(Load->getPointerOperand());
        Key = {From.Base, From.Offset & -int64_t(SegmentBits / 8)};
      }
      auto [Owner, IsNew] = Owners.try_emplace(Key, Index);
      if (IsNew)
        append_range(Work, getDataOperands(*cast<Instruction>(Scalar)));
      else
        Classes.join(Owner->second, Index);
    }
  }
  Classes.compress();

  std::vector<Slices> Clusters(Classes.getNumClasses());
  SmallVector<unsigned> Sizes(Clusters.size());
  for (auto [Index, Run] : enumerate(Runs)) {
    unsigned Class = Classes[Index];
    if ((Sizes[Class] += Run.size()) > MaxClusterStores) {
      Slices Full = std::exchange(Clusters[Class], {});
      Clusters.push_back(std::move(Full));
      Sizes[Class] = Run.size();
    }
    Clusters[Class].push_back(Run);
  }
  return Clusters;
}

void findStoreSeeds(Vectorizer &V, BasicBlock &BB) {
  std::vector<StoreRun> Found = findStoreRuns(V, BB);
  Slices Runs(Found.begin(), Found.end());
  if (!Runs.empty() && getImpl(V).getCopyInfo() &&
      getImpl(V).getCopyInfo()->LanesAreIterations)
    return packIterations(V, Runs);

  erase_if(Runs, [](Slice Run) { return Run.size() < 2; });
  for (const Slices &Cluster : findClusters(V, Runs, BB)) {
    Slices Widest = cut(V, Cluster, UINT_MAX);
    if (Widest.empty() || searchTogether(V, Cluster, Widest) ||
        getImpl(V).isUnrolled())
      continue;
    for (Slice Stores : Widest)
      searchSeparately(V, Stores, Widest.size() == 1);
  }
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
