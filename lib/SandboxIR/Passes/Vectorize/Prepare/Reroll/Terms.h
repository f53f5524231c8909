//===- Terms.h - A loop's body without its branches -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM lays out and simplifies each copy of an unrolled body in its own way.
// Terms hide some of that: a PHI becomes selects, each access names the
// condition under which it runs, and an address is its scalar evolution.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_REROLL_TERMS_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_REROLL_TERMS_H

#include "sandboxir/detail/LLVMNames.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
#include <deque>

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

SANDBOXIR_USE_LLVM_NAMES;

struct Term {
  /// Zero for a leaf, which can be computed at the top of the loop.
  unsigned Opcode;
  Type *Ty;
  /// Those of an access are its condition, its address, and the stored value.
  SmallVector<const Term *, 3> Operands;
  /// What it stands for. May be null for a select, a binary operator, a test
  /// for equality, or an offset in bytes.
  Value *Source;
  /// The same for terms that differ only in constants and offsets.
  size_t Shape = 0;
  /// The position of its last access, or 0 if it has none.
  unsigned LastAccess = 0;

  bool isLeaf() const { return !Opcode; }
  bool isConstant() const { return isLeaf() && isa<Constant>(Source); }
};

/// Makes the terms of an innermost loop, which has one latch.
class TermTable {
public:
  TermTable(const Loop &L, const LoopInfo &Loops, const DominatorTree &Tree,
            ScalarEvolution &SE);

  /// Null if \p V needs something that cannot run under any condition.
  const Term *get(Value *V);
  /// Null if an operand is.
  const Term *make(unsigned Opcode, Type *Ty, ArrayRef<const Term *> Operands,
                   Value *Source = nullptr);

  /// The loop's instructions in reverse post-order.
  ArrayRef<Instruction *> getBody() const { return Body; }
  /// Counted from 1.
  unsigned getPosition(const Value *V) const { return Positions.lookup(V); }

private:
  const Term *makeLeaf(Value *V);
  const Term *makeSelect(const Term *If, const Term *Then, const Term *Else);
  const Term *makeOperation(Instruction &I);
  const Term *getCondition(BasicBlock *BB);
  using Arrival = function_ref<Value *(BasicBlock *From)>;
  std::optional<const Term *> follow(BasicBlock *From, BasicBlock *To,
                                     Arrival Arrive, Value *Otherwise);

  const Loop &L;
  const DominatorTree &Tree;
  ScalarEvolution &SE;
  SmallVector<Instruction *, 0> Body;
  DenseMap<const Value *, unsigned> Positions;
  std::deque<Term> All;
  /// By value, and the conditions by block.
  DenseMap<const Value *, const Term *> Known;
  /// Limits the paths that follow() walks.
  unsigned NumSteps = 0;
};

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_REROLL_TERMS_H
