//===- Copies.h - Finding the copies in an unrolled body --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_REROLL_COPIES_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_REROLL_COPIES_H

#include "Terms.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include <map>

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

constexpr unsigned MinCopies = 3;

/// One term from each copy.
using Bundle = SmallVector<const Term *, 16>;

/// One value of the rolled loop, which has an iteration for each copy.
struct Node {
  Bundle Terms;
  SmallVector<const Node *, 3> Operands = {};
  /// For leaves, what each adds to the one before. Null if they are all the
  /// same, or follow no rule and must be read from a table.
  ConstantInt *Step = nullptr;

  /// The first copies are the likeliest to have been simplified.
  const Term &getModel() const { return *Terms.back(); }
  bool needsTable() const {
    return getModel().isLeaf() && !Step && !all_equal(Terms);
  }
};

/// The body of an innermost loop, seen as copies of a shorter one. Either each
/// copy ends in stores, or each adds a term to one sum.
class Copies {
public:
  Copies(const Loop &L, const LoopInfo &Loops, const DominatorTree &Tree,
         ScalarEvolution &SE, AAResults &AA)
      : L(L), SE(SE), Lifted(L, Loops, Tree, SE), Tree(Tree), AA(AA) {}

  /// \returns whether there are such copies, and they can run as a loop.
  bool find();
  /// Whether each iteration goes on where the one before left off, so that one
  /// loop can do the work of both.
  bool isSeamless() const;

  const Loop &L;
  ScalarEvolution &SE;
  TermTable Lifted;
  unsigned Count = 0;
  /// Operands come before their users.
  std::deque<Node> Nodes;
  /// The accesses, in the order in which they are to run.
  SmallVector<const Node *, 8> Accesses;
  /// For a sum: its instruction and operation, the term that each copy adds,
  /// and the leaves that are added besides.
  Instruction *Sum = nullptr;
  unsigned SumOpcode = 0;
  const Node *Summand = nullptr;
  SmallVector<const Term *, 2> OtherSummands;
  /// What must stay, to run after the rolled loop.
  SmallSetVector<Instruction *, 8> Kept;

private:
  const Node *match(Bundle Terms);
  bool matchLeaves(Node &N);
  bool matchOperands(Node &N);
  void reset(unsigned NewCount);
  bool findStores();
  bool findSum(Instruction &Root);
  bool findKept();
  bool keepsOrder();

  const DominatorTree &Tree;
  AAResults &AA;
  std::map<Bundle, const Node *> Matched;
};

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_REROLL_COPIES_H
