//===- BlockWeights.h - What is remembered of each block --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_BLOCKWEIGHTS_H
#define SANDBOXIR_LIB_ANALYSIS_COST_BLOCKWEIGHTS_H

#include "Frequencies.h"
#include "llvm/IR/ValueMap.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

using BlockSet = SmallSetVector<const BasicBlock *, 8>;

/// The facts of a function's blocks, so that an edit which leaves control flow
/// alone needs no analysis of it.
class BlockWeights {
public:
  BlockWeights(FunctionAnalyses &FA, BlockWeighting Mode);

  BlockWeighting getMode() const { return Mode; }

  /// \p IsCommitted says that the IR shows no edit that could be reverted.
  BlockFacts get(const BasicBlock &BB, bool IsCommitted);
  BlockFacts get(const BasicBlock &BB) { return get(BB, Changes.empty()); }
  /// Overrides the frequency of \p BB for as long as it lives.
  void pin(const BasicBlock &BB, double Frequency);
  /// The facts of \p BB may change with an edit that is yet to be accepted.
  void doubt(const BasicBlock &BB);

  /// \p Seeds and a bounded number of blocks around them, or all the blocks of
  /// a function that has not many more.
  SmallVector<const BasicBlock *, 32> findRegion(const BlockSet &Seeds) const;
  /// Analyses \p Region as it stands.
  FactsMap compute(ArrayRef<const BasicBlock *> Region, Inputs &Given,
                   const Precedent *Earlier = nullptr);
  FactsMap computeAll();

private:
  struct Entry {
    BlockFacts Facts;
    bool IsPinned = false;
    /// If set, the facts hold only in the state with this token.
    std::optional<uint64_t> OnlyIn;
  };
  struct StayWithBlock : ValueMapConfig<const BasicBlock *> {
    enum { FollowRAUW = false };
  };

  double inherit(const BasicBlock &BB);
  void learn(const FactsMap &Facts, bool IsCommitted);

  const Function &F;
  Tracker &Changes;
  BlockWeighting Mode;
  bool HasAnalysedAll = false;
  /// A ValueMap, so that a block that is freed takes its entry with it.
  ValueMap<const BasicBlock *, Entry, StayWithBlock> Entries;
};

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_BLOCKWEIGHTS_H
