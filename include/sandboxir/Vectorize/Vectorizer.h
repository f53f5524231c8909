//===- Vectorizer.h - What all attempts on a function share -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_VECTORIZE_VECTORIZER_H
#define SANDBOXIR_VECTORIZE_VECTORIZER_H

#include "sandboxir/Analysis/Dependences.h"
#include "sandboxir/Search/Search.h"
#include "sandboxir/Utilities/Editor.h"
#include "sandboxir/Vectorize/SLPVectorizer.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

SANDBOXIR_USE_LLVM_NAMES;

/// The number of lanes of the vector \p V.
inline unsigned getNumLanes(const Value *V) {
  return cast<FixedVectorType>(V->getType())->getNumElements();
}

/// Whether \p V is an instruction of \p BB.
inline bool isDefinedIn(const Value *V, const BasicBlock *BB) {
  auto *I = dyn_cast_or_null<Instruction>(V);
  return I && I->getParent() == BB;
}

class VectorizerImpl;

/// What seed finders and packers share while one function is vectorized. The
/// pass makes it. A piece may edit instructions, but no block or edge.
class Vectorizer : public Editor {
public:
  /// For a Search of one's own, and for giving up or charging an attempt.
  SearchContext &getSearchContext() const { return SC; }
  /// The options of the pass.
  const SLPOptions &getOptions() const { return Options; }
  /// The data layout of the module.
  const DataLayout &getDataLayout() const { return DL; }
  /// The target's information for the function.
  const TargetTransformInfo &getTTI() const;
  /// Says which instructions of a block may change places.
  Dependences &getDependences() { return Deps; }
  /// \p Pointer as a base plus a constant.
  Address getAddress(Value *Pointer) {
    return Deps.getAddresses().get(Pointer);
  }

  /// Whether the budget is above the default, so that alternatives which seldom
  /// win are tried as well.
  bool isThorough() const { return Options.Budget > SLPOptions::DefaultBudget; }

  /// Charges the budget for \p Steps of scanning and for the alias queries
  /// since the last call. Returns whether any budget is left.
  bool spendOnScan(uint64_t Steps);

  /// The width of a vector register, or the function's `prefer-vector-width` if
  /// that is less. It is a power of two.
  unsigned getRegisterBits() const { return RegisterBits; }

  /// Whether \p Ty can be a lane of a vector in a register.
  bool isLaneType(Type *Ty) const;
  /// Whether a vector of \p Ty is also laid out in memory as an array is.
  bool isMemoryLaneType(Type *Ty) const;
  /// The size of \p Ty, which must be fixed.
  unsigned getBits(Type *Ty) const;
  /// How many lanes of \p LaneTy fill a register; at least 1. It is fewer while
  /// a seed finder runs again because its vectors came out too wide.
  unsigned getLanesPerRegister(Type *LaneTy) const;
  /// How many lanes of \p LaneTy a seed of several registers may have.
  unsigned getMaxLanes(Type *LaneTy) const;

  /// Whether \p BB is reachable from the entry. Seed finders see no other
  /// blocks, but a PHI may name one.
  bool isReachable(const BasicBlock *BB) const {
    return !Unreachable.contains(BB);
  }

  /// Scheduler::canSchedule(), with the work charged to the budget.
  bool canSchedule(ArrayRef<Instruction *> Members);
  /// Scheduler::trySchedule(), with the work charged to the budget. Call it
  /// after a Packing's last vectorize().
  Instruction *trySchedule(ArrayRef<Instruction *> Members,
                           Value *After = nullptr);

  /// Runs \p Emit with a new Packing, then replaces the scalars and applies the
  /// idioms. Call it as the body of an attempt.
  /// \returns false, to give up, if \p Emit does or if a vector is wider than
  /// the function's `prefer-vector-width`.
  bool pack(function_ref<bool(Packing &)> Emit);

  /// A search of one attempt at pack(), which remarks call \p Label and place
  /// at \p Anchor. \returns whether it was kept.
  bool tryPacking(const Twine &Label, Instruction *Anchor,
                  function_ref<bool(Packing &)> Emit);

private:
  friend class VectorizerImpl;
  Vectorizer(SearchContext &SC, const SLPOptions &Options);

  SearchContext &SC;
  const SLPOptions &Options;
  const DataLayout &DL;
  Dependences Deps;
  unsigned PreferredBits, RegisterBits;
  /// LaneLimit is the most lanes that a seed may have. FittingLanes is the
  /// limit under which an attempt that was too wide would have fitted.
  unsigned LaneLimit = UINT_MAX, FittingLanes = 0;
  uint64_t NumSteps = 0, NumUnitsCharged = 0;
  SmallPtrSet<const BasicBlock *, 4> Unreachable;
};

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_VECTORIZE_VECTORIZER_H
