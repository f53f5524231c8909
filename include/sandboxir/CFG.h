//===- CFG.h - The edges between blocks, as a graph -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_CFG_H
#define SANDBOXIR_CFG_H

#include "sandboxir/BasicBlock.h"
#include "sandboxir/Function.h"

#include "llvm/ADT/GraphTraits.h"
#include "llvm/IR/CFG.h"

namespace llvm::sandboxir {
inline namespace v1 {

using pred_iterator = detail::WrappingIterator<BasicBlock, llvm::pred_iterator>;
using succ_iterator = detail::WrappingIterator<BasicBlock, llvm::succ_iterator>;

/// A block appears once for each edge.
/// @{
inline iterator_range<pred_iterator> predecessors(const BasicBlock *BB) {
  return detail::wrapRange<BasicBlock>(BB->getContext(),
                                       llvm::predecessors(BB->getLLVM()));
}
inline iterator_range<succ_iterator> successors(const BasicBlock *BB) {
  return detail::wrapRange<BasicBlock>(BB->getContext(),
                                       llvm::successors(BB->getLLVM()));
}
/// @}

inline bool pred_empty(const BasicBlock *BB) {
  return predecessors(BB).empty();
}
inline bool succ_empty(const BasicBlock *BB) { return successors(BB).empty(); }
inline unsigned pred_size(const BasicBlock *BB) {
  return llvm::pred_size(BB->getLLVM());
}
inline unsigned succ_size(const BasicBlock *BB) {
  return llvm::succ_size(BB->getLLVM());
}

} // namespace v1
} // namespace llvm::sandboxir

namespace llvm {

template <> struct GraphTraits<sandboxir::BasicBlock *> {
  using NodeRef = sandboxir::BasicBlock *;
  using ChildIteratorType = sandboxir::succ_iterator;
  static NodeRef getEntryNode(NodeRef BB) { return BB; }
  static ChildIteratorType child_begin(NodeRef BB) {
    return successors(BB).begin();
  }
  static ChildIteratorType child_end(NodeRef BB) {
    return successors(BB).end();
  }
};

template <> struct GraphTraits<Inverse<sandboxir::BasicBlock *>> {
  using NodeRef = sandboxir::BasicBlock *;
  using ChildIteratorType = sandboxir::pred_iterator;
  static NodeRef getEntryNode(Inverse<NodeRef> G) { return G.Graph; }
  static ChildIteratorType child_begin(NodeRef BB) {
    return predecessors(BB).begin();
  }
  static ChildIteratorType child_end(NodeRef BB) {
    return predecessors(BB).end();
  }
};

template <>
struct GraphTraits<sandboxir::Function *>
    : GraphTraits<sandboxir::BasicBlock *> {
  using nodes_iterator = pointer_iterator<sandboxir::Function::iterator>;
  static NodeRef getEntryNode(sandboxir::Function *F) {
    return &F->getEntryBlock();
  }
  static nodes_iterator nodes_begin(sandboxir::Function *F) {
    return nodes_iterator(F->begin());
  }
  static nodes_iterator nodes_end(sandboxir::Function *F) {
    return nodes_iterator(F->end());
  }
  static size_t size(sandboxir::Function *F) { return F->size(); }
};

} // namespace llvm

#endif // SANDBOXIR_CFG_H
