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

class Context;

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
  struct Variable {
    Invariant Start, Step;
    /// If the increment is the last link of a chain, the group before it.
    unsigned ChainEnd = None;
    PHINode *PHI = nullptr;
    Instruction *Next = nullptr;
  };

  void closeChain(unsigned Number, Variable &V) const;
  bool freeze(const SCEVUnknown *Leaf);
  bool compute(Invariant &I);
  void createVariable(unsigned Number, Variable &V);
  Value *emitShared(const UseGroup &G, const Formula &F, Value *Counter,
                    const Arithmetic &Math);
  bool seesZero(const Formula &F, const Site &S) const;
  Value *emitSite(const UseGroup &G, const Formula &F, const Site &S);
  void rewriteCompare(const UseGroup &G, const Formula &F);
  void replace(const Site &S, Value *New);
  void deleteOldValues();

  Context &Ctx;
  const LoopView &View;
  const Inductions &Values;
  const SearchSpace &Space;
  const Solution &Chosen;
  Expander Emit;
  MapVector<unsigned, Variable> Variables;
  MapVector<unsigned, Invariant> Registers;
  SmallVector<const SCEVUnknown *, 4> LeavesToFreeze;

  Expander::LeafMap Frozen;
  /// The value of each group's first site.
  SmallVector<Value *, 8> FirstValues;
  /// For the current group, by block and counter.
  DenseMap<std::pair<BasicBlock *, Value *>, Value *> SharedParts;
  SmallVector<sandboxir::Value *, 16> Replaced;
};

/// Restates the debug records of \p Values in terms of \p PHI, a new variable
/// that is \p Counter.
void restateDebugValues(Context &Ctx, const LoopView &View,
                        const Inductions &Values, PHINode &PHI,
                        const Affine &Counter);

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_REWRITER_H
