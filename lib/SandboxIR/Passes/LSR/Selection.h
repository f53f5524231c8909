//===- Selection.h - A sketch of instruction selection --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The CostModel prices one IR instruction at a time, and so cannot tell which
// arithmetic vanishes into an address, or which registers it then reads. Sums
// and compares are priced here, and the rest by the model.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_SELECTION_H
#define SANDBOXIR_LIB_PASSES_LSR_SELECTION_H

#include "LoopView.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// The machine instructions for one IR instruction and all that folds into it.
struct Operation {
  const Instruction *Root;
  /// The values that it needs in integer registers.
  SmallVector<const Value *, 3> Reads = {};
  int64_t Price = CostModel::Unit;
  /// Whether the result takes the register of the first value read.
  bool Overwrites = false;
  /// Whether only an exit needs it, so that it moves out of the loop.
  bool Sinks = false;
};

class Selector {
public:
  /// A value with a user outside \p Region counts as needed.
  Selector(const LoopView &View,
           const SmallPtrSetImpl<const BasicBlock *> &Region)
      : View(View), Region(Region) {}

  /// The operations of \p BB, last first, without its PHIs. Select a block
  /// after those that it dominates.
  SmallVector<Operation, 0> select(const BasicBlock &BB);

  /// The value whose register holds \p V, or null if it needs none.
  const Value *getRegister(const Value *V) const;

private:
  struct Term {
    const Value *V;
    int64_t Scale;
  };
  struct Mode {
    const Value *Base = nullptr;
    Term Index = {nullptr, 0};
    int64_t Offset = 0;
  };
  /// What a sum is folded into: a memory access or, without one, an addition.
  struct Goal {
    const Instruction &Root;
    std::optional<Access> Memory;
  };

  bool isFreeCast(const Value *V) const;
  bool isIncrement(const Instruction &I) const;
  bool isPostIncrement(const Instruction &I) const;
  bool escapes(const Instruction &I) const;
  bool getTerms(const Instruction &I, SmallVectorImpl<Term> &Terms,
                int64_t &Offset) const;
  bool isLegal(const Mode &M, const Goal &For) const;
  bool fold(Mode &M, Term T, const Goal &For, unsigned Depth) const;
  bool foldParts(Mode &M, const Instruction &I, int64_t Scale, const Goal &For,
                 unsigned Depth) const;
  void read(Operation &Op, const Value *V) const;
  Operation selectSum(const Instruction &I, ArrayRef<Term> Terms,
                      int64_t Offset) const;
  int64_t priceOther(const Instruction &I) const;
  Operation selectOther(const Instruction &I) const;

  const LoopView &View;
  const SmallPtrSetImpl<const BasicBlock *> &Region;
  SmallPtrSet<const Value *, 32> Needed;
  SmallPtrSet<const Value *, 8> Sunk;
};

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_SELECTION_H
