//===- Edits.h - What a transaction touched ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_EDITS_H
#define SANDBOXIR_LIB_ANALYSIS_COST_EDITS_H

#include "BlockWeights.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// Whether \p I is in a function, in the state that the IR shows.
inline bool isLive(const Instruction &I) {
  return I.getParent() && I.getParent()->getParent();
}

/// Where an instruction stands in one state, and its price there.
struct Sighting {
  const BasicBlock *BB = nullptr;
  InstructionCost Cost = 0;
};

/// An instruction whose price may have changed.
struct Affected {
  const Instruction *I;
  bool IsEdited = false, IsNew = false;
  /// Whether it gained or lost a use.
  bool IsReused = false;
  /// If it is new, the erased instruction whose uses it took.
  const Instruction *Replaced = nullptr;
  Sighting Before = {}, After = {};
};

/// Instructions lie at regular distances, at which LLVM's own hash collides.
struct ScatteredInfo : DenseMapInfo<const Instruction *> {
  static unsigned getHashValue(const Instruction *I) {
    return reinterpret_cast<uintptr_t>(I) * 0x9E3779B97F4A7C15 >> 32;
  }
};

/// A set of those, in the order of adding.
class AffectedSet {
public:
  /// The result is valid until the next call.
  Affected &add(const Instruction &I) {
    auto [It, IsNew] = Indices.try_emplace(&I, Members.size());
    if (IsNew)
      Members.push_back({&I});
    return Members[It->second];
  }
  const Affected *find(const Instruction *I) const {
    auto It = Indices.find(I);
    return It == Indices.end() ? nullptr : &Members[It->second];
  }

  size_t size() const { return Members.size(); }
  Affected &operator[](size_t N) { return Members[N]; }
  auto begin() { return Members.begin(); }
  auto end() { return Members.end(); }

private:
  SmallVector<Affected, 64> Members;
  SmallDenseMap<const Instruction *, unsigned, 128, ScatteredInfo> Indices;
};

/// A summary of some records, made while the IR shows their outcome.
class Edits {
public:
  explicit Edits(ArrayRef<detail::Record> Records);

  /// At first, the live instructions that were edited or reused.
  AffectedSet Instructions;
  /// The edited instructions that are not live, some more than once. Most of a
  /// long attempt may have come and gone within it, so these are not hashed.
  SmallVector<const Instruction *, 32> Gone;
  /// The blocks that entered or left a function, with all that they hold.
  BlockSet Moved;
  /// The blocks that may have gained or lost an edge.
  BlockSet Rewired;
  /// Whether a terminator came, went or now leads elsewhere.
  bool ChangesEdges = false;
  /// How many more instructions there are, and how many more access memory.
  int64_t Growth = 0, MemoryGrowth = 0;
  /// Whether all that came, went or moved is scalar arithmetic.
  bool IsArithmetic = true;

  /// Whether each new instruction took the place of one that was erased, all of
  /// them are scalar arithmetic, and nothing else was edited.
  bool onlySubstitutes() const {
    return IsArithmetic && !ChangesEdges && !EditsInPlace && !Growth &&
           NumSubstitutes == NumMade;
  }

private:
  void addEdited(const Instruction &I);
  void addUpdate(const Value *V);
  void addOperand(const Use &U, const Value *Old);
  void addBlock(const BasicBlock &BB);
  void addEnd(const detail::Record &R);
  void addReplacement(const Value *Old, const Value *New);
  void noteKind(const Instruction &I);

  const Instruction *LastEdited = nullptr;
  const Value *LastReplaced = nullptr;
  unsigned NumMade = 0, NumSubstitutes = 0;
  bool EditsInPlace = false;
};

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_EDITS_H
