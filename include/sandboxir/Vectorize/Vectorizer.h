//===- Vectorizer.h - The state of one function's run -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_VECTORIZE_VECTORIZER_H
#define SANDBOXIR_VECTORIZE_VECTORIZER_H

#include "sandboxir/Analysis/Dependences.h"
#include "sandboxir/Search/Search.h"
#include "sandboxir/Vectorize/Editor.h"
#include "sandboxir/Vectorize/SLPVectorizer.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

class VectorizerImpl;

/// What seed finders and packers share while one function is vectorized. The
/// pass makes it. A piece may edit instructions, but no block or edge.
class Vectorizer : public Editor {
public:
  /// For a Search of one's own, and for giving up or charging an attempt.
  SearchContext &getSearchContext() const { return SC; }
  /// The options of the pass.
  const SLPOptions &getOptions() const { return Options; }
  /// That of the function's module.
  const DataLayout &getDataLayout() const { return DL; }
  /// That of the function.
  const TargetTransformInfo &getTTI() const;
  /// Says which instructions of a block may change places.
  Dependences &getDependences() { return Deps; }
  /// \p Pointer as a base plus a constant.
  Address getAddress(Value *Pointer) {
    return Deps.getAddresses().get(Pointer);
  }

  /// Whether the budget is above the default, and so pays for long shots.
  bool isThorough() const { return Options.Budget > SLPOptions::DefaultBudget; }

  /// Counts \p Steps of scanning, which are cheaper than edits, as work done,
  /// and with them the alias queries made since the last call.
  /// \returns whether any budget is left.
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

  /// Whether the entry leads to \p BB. Seed finders see no other blocks, but a
  /// PHI may name one.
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
  /// The most lanes that a seed may have, and the most with which some attempt
  /// that came out too wide would have fitted.
  unsigned LaneLimit = UINT_MAX, FittingLanes = 0;
  uint64_t NumSteps = 0, NumUnitsCharged = 0;
  SmallPtrSet<const BasicBlock *, 4> Unreachable;
};

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_VECTORIZE_VECTORIZER_H
