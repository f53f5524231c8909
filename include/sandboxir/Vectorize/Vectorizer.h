//===- Vectorizer.h - The state of one function's run -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_VECTORIZE_VECTORIZER_H
#define SANDBOXIR_VECTORIZE_VECTORIZER_H

#include "sandboxir/Analysis/Dependences.h"
#include "sandboxir/Analysis/Scheduler.h"
#include "sandboxir/Search/Search.h"
#include "sandboxir/Vectorize/Editor.h"
#include "sandboxir/Vectorize/SLPVectorizer.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Vectors are shuffled in segments of this many bits. Moves within a segment
/// are the cheap ones on every target whose registers have more than one.
constexpr unsigned SegmentBits = 128;

/// Describes a block that holds several copies of a loop's body.
struct Unrolling {
  unsigned NumCopies = 1;
  /// Whether a vector should hold one value of each copy, rather than values
  /// that are neighbours in memory.
  bool LanesAreIterations = false;
  /// The copies times the iterations that the body already held.
  unsigned NumLanes = 1;
  /// Equal for the copies of one instruction of the loop, and 0 if unknown.
  DenseMap<const Value *, uintptr_t> Origins;
};

/// What seed finders and packers share while one function is vectorized.
class Vectorizer : public Editor {
public:
  Vectorizer(SearchContext &SC, const SLPOptions &Options,
             const Extensions &Pieces);

  SearchContext &getSearchContext() const { return SC; }
  const SLPOptions &getOptions() const { return Options; }
  const Extensions &getExtensions() const { return Pieces; }
  const DataLayout &getDataLayout() const { return DL; }
  const TargetTransformInfo &getTTI() const;
  Dependences &getDependences() { return Deps; }
  Address getAddress(Value *Pointer) {
    return Deps.getAddresses().get(Pointer);
  }

  /// Whether the budget is above the default, and so pays for long shots.
  bool isThorough() const { return Options.Budget > SLPOptions::DefaultBudget; }

  /// Counts \p Steps of scanning, which are cheaper than edits, as work done.
  /// \returns whether any budget is left.
  bool spendOnScan(uint64_t Steps);

  /// How many instructions apart the accesses of one vector may stand.
  unsigned getMaxSpan() const { return Unrolled || isThorough() ? 8192 : 1024; }

  unsigned getRegisterBits() const { return RegisterBits; }

  /// Whether \p Ty can be a lane of a vector in a register.
  bool isLaneType(Type *Ty) const;
  /// Whether a vector of \p Ty is also laid out in memory as an array is.
  bool isMemoryLaneType(Type *Ty) const;
  unsigned getBits(Type *LaneTy) const;
  /// How many lanes of \p Ty fill a register; at least 1.
  unsigned getLanesPerRegister(Type *LaneTy) const;

  bool isReachable(const BasicBlock *BB) const {
    return !Unreachable.contains(BB);
  }

  /// See Scheduler. The work is charged to the budget.
  bool canSchedule(ArrayRef<Instruction *> Members);
  Instruction *trySchedule(ArrayRef<Instruction *> Members, Value *After);

  /// Runs every seed finder on \p BB, which \p Copies describes if it is an
  /// unrolled loop. \returns whether anything was kept.
  bool vectorizeBlock(BasicBlock &BB, const Unrolling *Copies = nullptr);

  /// Null unless the block in hand is an unrolled loop.
  const Unrolling *getUnrolling() const { return Unrolled; }

  /// Runs \p Emit with a new Packing and finishes that. Call it as the body of
  /// an attempt. \returns what \p Emit does.
  bool pack(function_ref<bool(Packing &)> Emit);

  /// A search of one attempt at pack(). \returns whether it was kept.
  bool tryPacking(const Twine &Label, Instruction *Anchor,
                  function_ref<bool(Packing &)> Emit);

private:
  SearchContext &SC;
  const SLPOptions &Options;
  const Extensions &Pieces;
  const DataLayout &DL;
  Dependences Deps;
  unsigned RegisterBits;
  SmallPtrSet<const BasicBlock *, 4> Unreachable;
  const Unrolling *Unrolled = nullptr;
};

/// The other predecessor of \p BB, if \p BB is a loop on its own with one edge
/// into it, and that edge leaves a branch or switch.
BasicBlock *getEntryOfSingleBlockLoop(BasicBlock *BB);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_VECTORIZE_VECTORIZER_H
