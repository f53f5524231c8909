//===- Region.h - The instructions that an attempt made ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_REGION_H
#define SANDBOXIR_ANALYSIS_REGION_H

#include "sandboxir/Function.h"
#include "sandboxir/Instruction.h"
#include "sandboxir/Listener.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/InstructionCost.h"
#include <memory>
#include <optional>

namespace llvm {
class TargetTransformInfo;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class Region;

/// The reciprocal throughput that a region has added, and that it has removed.
/// An instruction is priced once, as it comes or goes; CostModel also sees what
/// it does to its neighbours.
class ScoreBoard {
public:
  /// An empty score for \p Owner. A region makes its own.
  ScoreBoard(Region &Owner, TargetTransformInfo &TTI)
      : Owner(Owner), TTI(TTI) {}
  ScoreBoard(const ScoreBoard &) = delete;
  ScoreBoard &operator=(const ScoreBoard &) = delete;

  /// Counts \p I as new.
  void add(Instruction *I) { After += getCost(*I->getLLVM()); }
  /// Counts \p I as erased. For a member, that lowers getAfterCost(); for any
  /// other instruction, it raises getBeforeCost().
  void remove(Instruction *I);
  /// The cost of the new instructions.
  InstructionCost getAfterCost() const { return After; }
  /// The cost of the old instructions that were erased.
  InstructionCost getBeforeCost() const { return Before; }

  /// Prints both costs.
  void dump(raw_ostream &OS) const;
  void dump() const;

private:
  friend class Region;
  InstructionCost getCost(const llvm::Instruction &I) const;

  const Region &Owner;
  TargetTransformInfo &TTI;
  InstructionCost Before = 0, After = 0;
};

/// A set of instructions, on which region passes work in turn.
///
/// Instructions that are created while it lives join it, and erased ones leave.
/// A revert puts its members, their order, its auxiliary list and its score
/// back as they were. The IR is not marked, except by writeMetadata().
class Region : private Listener {
public:
  /// An empty region, which \p TTI prices.
  Region(Context &Ctx, TargetTransformInfo &TTI);

  /// One region for each distinct `!sandboxvec` node in \p F, in the order of
  /// their first members. `!sandboxaux !{i32 N}` gives a member's place in the
  /// auxiliary list; places that nothing has are closed up.
  static SmallVector<std::unique_ptr<Region>>
  createRegionsFromMD(Function &F, TargetTransformInfo &TTI);
  /// Marks the members as createRegionsFromMD() expects. It is a tracked edit.
  void writeMetadata();

  /// The sandbox whose edits it follows.
  Context &getContext() const { return Ctx; }
  /// The cost of what was added and removed.
  const ScoreBoard &getScoreboard() const { return Score; }

  /// \name Members
  /// They come in the order in which they joined. Iterators do not reflect
  /// later edits, and stay valid until the next call of begin() or end().
  /// @{
  using iterator = Instruction *const *;
  iterator begin() const { return getMembers().begin(); }
  iterator end() const { return getMembers().end(); }
  iterator_range<iterator> insts() const { return {begin(), end()}; }
  bool contains(const Instruction *I) const {
    return I && Members.contains(I->getLLVMEvenIfErased());
  }
  bool empty() const { return Members.empty(); }
  size_t size() const { return Members.size(); }
  /// Makes \p I a member, and counts it as new.
  void add(Instruction *I);
  /// Treats \p I as erased.
  void remove(Instruction *I);
  /// @}

  /// An inactive region gains no members and no score from edits, so that
  /// several can wait their turn. It still loses the members that are erased.
  void setActive(bool IsActive) { Active = IsActive; }

  /// \name The auxiliary list
  /// A sequence that one pass leaves for the next, such as a vectorizer's
  /// seeds. Its instructions become members, but do not count as new.
  /// @{
  void setAux(ArrayRef<Instruction *> Instructions);
  const SmallVector<Instruction *> &getAux() const { return Aux; }
  void clearAux() { Aux.clear(); }
  /// @}

  /// Whether the members are the same, in any order.
  bool operator==(const Region &Other) const;
  bool operator!=(const Region &Other) const { return !(*this == Other); }

  /// Prints the members, and then the auxiliary list.
  void dump(raw_ostream &OS) const;
  void dump() const;
  friend raw_ostream &operator<<(raw_ostream &OS, const Region &R) {
    R.dump(OS);
    return OS;
  }

private:
  struct Member {
    uint64_t Order;
    /// What it has added to the score. None if it does not count as new.
    std::optional<InstructionCost> Cost;
  };
  /// The state at a checkpoint.
  struct Mark {
    size_t UndoSize = 0;
    InstructionCost Before = 0, After = 0;
    SmallVector<Instruction *> Aux;
  };

  void willChange(const Change &C) override;
  void didChange(const Change &C) override;
  void didSave() override;
  void willRevert() override;
  void didRevert() override { Reverting = false; }
  void didAccept() override;
  void willUnwrap(llvm::Value *V) override;

  ArrayRef<Instruction *> getMembers() const;
  void join(llvm::Instruction &I, bool IsNew);
  void leave(llvm::Instruction &I);
  void price(llvm::Instruction &I, bool InBlock);
  void setMember(llvm::Value *V, std::optional<Member> New);

  Context &Ctx;
  ScoreBoard Score;
  DenseMap<llvm::Value *, Member> Members;
  SmallVector<Instruction *> Aux;
  SmallVector<std::pair<llvm::Value *, std::optional<Member>>, 0> Undo;
  SmallVector<Mark, 0> Marks;
  mutable SmallVector<Instruction *> Sorted;
  mutable bool IsSorted = true;
  uint64_t LastOrder = 0;
  bool Active = true, Reverting = false;
};

/// Upstream's access to Region::add() and Region::remove(), which are public
/// here.
class RegionInternalsAttorney {
public:
  static void add(Region &R, Instruction *I) { R.add(I); }
  static void remove(Region &R, Instruction *I) { R.remove(I); }
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_REGION_H
