//===- Rewriter.h - Emit one solution -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_REWRITER_H
#define SANDBOXIR_LIB_PASSES_LSR_REWRITER_H

#include "Arithmetic.h"
#include "Solver.h"
#include "sandboxir/Utilities/Expander.h"

namespace llvm::sandboxir {
inline namespace v1 {

namespace lsr {

class Rewriter {
public:
  /// Builds the SCEV expressions that \p Chosen needs, so it must run before
  /// the attempt.
  Rewriter(FunctionAnalyses &FA, const LoopView &View, const Inductions &Values,
           const SearchSpace &Space, const Solution &Chosen, bool KeepLCSSA);

  /// Replaces every use, and deletes the old variables. \returns false, before
  /// it has replaced any, if an invariant cannot be computed before the loop.
  bool run();

  /// Says in a few words what the solution is.
  std::string describe() const;

private:
  struct Invariant {
    const SCEV *Expression = nullptr;
    Value *Computed = nullptr;
  };
  struct NewIV {
    Invariant Start, Step;
    /// If the increment is the last link of an IV chain, the group that it
    /// follows.
    unsigned ChainEnd = None;
    PHINode *PHI = nullptr;
    Instruction *Next = nullptr;
  };

  void closeChain(unsigned Number, NewIV &V) const;
  bool freeze(const SCEVUnknown *Leaf);
  bool compute(Invariant &I);
  void createIV(unsigned Number, NewIV &V);
  Value *emitShared(const UseGroup &G, const Formula &F, Value *Counter,
                    const Arithmetic &Math);
  bool isCounterZeroAt(const Formula &F, const IVUse &U) const;
  Value *emitUse(const UseGroup &G, const Formula &F, const IVUse &U);
  void rewriteCompare(const UseGroup &G, const Formula &F);
  void replace(const IVUse &U, Value *New);
  void deleteOldValues();

  Editor Edit;
  const LoopView &View;
  const Inductions &Values;
  const SearchSpace &Space;
  const Solution &Chosen;
  Expander Expand;
  MapVector<unsigned, NewIV> NewIVs;
  MapVector<unsigned, Invariant> Registers;
  SmallVector<const SCEVUnknown *, 4> LeavesToFreeze;

  Editor::LeafMap Frozen;
  /// The value of each group's first use.
  SmallVector<Value *, 8> FirstValues;
  /// The part that the uses of the current group share, by block and counter.
  DenseMap<std::pair<BasicBlock *, Value *>, Value *> SharedParts;
  SmallVector<Value *, 16> Replaced;
};

/// Rewrites the debug records of \p Values in terms of \p PHI, a new IV with
/// the recurrence \p Counter.
void salvageDebugValues(Editor &Edit, const LoopView &View,
                        const Inductions &Values, PHINode &PHI,
                        const Affine &Counter);

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_REWRITER_H
