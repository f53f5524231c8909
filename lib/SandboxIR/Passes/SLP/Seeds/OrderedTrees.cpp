//===- OrderedTrees.cpp - Sums that must keep their order -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A floating-point sum without `reassoc` stays scalar, but its terms can still
// be computed together and extracted.
//
//   %a = fdiv float %x, %y
//   %b = fdiv float %z, %w
//   %s = fadd float %a, %b
//   =>
//   %v = fdiv <2 x float> <%x, %z>, <%y, %w>
//   %a = extractelement <2 x float> %v, i64 0
//   %b = extractelement <2 x float> %v, i64 1
//   %s = fadd float %a, %b
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "../Similarity.h"
#include "OperationTree.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

void findOrderedTreeSeeds(Vectorizer &V, BasicBlock &BB) {
  forEachOperationTree(V, BB, V.isThorough() ? 2 : 4, [&](OperationTree &Tree) {
    Type *Ty = Tree.Root->getType();
    if (Tree.IsReassociable || !V.isLaneType(Ty))
      return;
    LaneList Others;
    SmallVector<LaneList, 2> Groups = Tree.groupLeaves(V, Others);
    erase_if(Groups, [](ArrayRef<Value *> Group) {
      return !Similarity::isWorthExtracting(Group);
    });
    if (Groups.empty())
      return;
    V.tryPacking("terms of an ordered sum", Tree.Root, [&](Packing &P) {
      for (ArrayRef<Value *> Rest : Groups)
        while (Rest.size() >= 2) {
          unsigned Width = std::min<size_t>(V.getLanesPerRegister(Ty),
                                            bit_floor(Rest.size()));
          P.tryVectorize(Rest.take_front(Width), Tree.Root);
          Rest = Rest.drop_front(Width);
        }
      return true;
    });
  });
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
