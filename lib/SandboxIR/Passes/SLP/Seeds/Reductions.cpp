//===- Reductions.cpp - Trees that end in a reduction ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The leaves are packed, the vectors combined, and the result reduced. A
// loop-carried reduction gets a vector PHI, and is reduced after the loop.
//
//   %0 = add i32 %a, %b
//   %1 = add i32 %0, %c
//   %s = add i32 %1, %d
//   =>
//   %s = call i32 @llvm.vector.reduce.add(<4 x i32> <%a, %b, %c, %d>)
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "../Similarity.h"
#include "OperationTree.h"
#include <map>

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Returns the reduction PHI of \p Tree, if the tree is in a single-block loop
/// with a dedicated exit and nothing else in the loop uses its result.
static PHINode *findAccumulator(const OperationTree &Tree) {
  BasicBlock *Loop = Tree.Root->getParent();
  auto *Branch = dyn_cast<BranchInst>(Loop->getTerminator());
  if (Tree.What == OperationTree::Logical || !getEntryOfSingleBlockLoop(Loop) ||
      !Branch || !Branch->isConditional() ||
      !Branch->getSuccessor(Branch->getSuccessor(0) == Loop)
           ->getSinglePredecessor())
    return nullptr;
  PHINode *Found = nullptr;
  for (User *U : Tree.Root->users()) {
    if (!isDefinedIn(U, Loop))
      continue;
    if (Found || !isa<PHINode>(U) || !U->hasOneUse() ||
        !is_contained(Tree.Leaves, U))
      return nullptr;
    Found = cast<PHINode>(U);
  }
  return Found;
}

namespace {

class Reducer {
public:
  Reducer(Packing &P, const OperationTree &Tree)
      : P(P), V(P.getVectorizer()), Tree(Tree), Root(Tree.Root) {}

  bool run(ArrayRef<LaneList> Groups, LaneList Others, unsigned MaxWidth) {
    for (ArrayRef<Value *> Rest : Groups) {
      while (Rest.size() >= 2) {
        unsigned Width = std::min<size_t>(MaxWidth, bit_floor(Rest.size()));
        if (!addPack(Rest.take_front(Width)))
          append_range(Others, Rest.take_front(Width));
        Rest = Rest.drop_front(Width);
      }
      append_range(Others, Rest);
    }
    if (Sums.empty())
      return V.getSearchContext().giveUp("the leaves do not pack");
    Value *Vector = foldWidths();
    // Through an outer loop the root may be an operand of its own leaves, and
    // so have a lane. Then the old PHI must go on holding the whole sum.
    if (PHINode *Accumulator =
            P.findLane(Root) ? nullptr : findAccumulator(Tree))
      return reduceAfterLoop(Vector, *Accumulator, Others);
    Value *Total = Tree.reduce(*P.emitAt(Root, Vector), Vector);
    return P.replaceRoot(Root, addScalars(Total, Others));
  }

private:
  /// A logical and/or blocks poison from its second operand, but a reduction
  /// does not, so its leaves are frozen.
  Value *guard(Value *Leaf) {
    if (Tree.What != OperationTree::Logical)
      return Leaf;
    return P.emitAt(Root, Leaf)->CreateFreeze(Leaf);
  }

  Value *combine(Value *Left, Value *Right) {
    return Left ? Tree.combine(*P.emitAt(Root, {Left, Right}), Left, Right)
                : Right;
  }

  bool addPack(ArrayRef<Value *> Leaves) {
    Value *Vector = P.tryVectorize(Leaves, Root);
    if (Vector)
      Sums[Leaves.size()] = combine(Sums[Leaves.size()], guard(Vector));
    return Vector;
  }

  /// Halves each wider vector down to the next, so that one is left.
  Value *foldWidths() {
    Value *Vector = nullptr;
    for (auto [Width, Sum] : reverse(Sums)) {
      while (Vector && getNumLanes(Vector) > Width) {
        int Half = getNumLanes(Vector) / 2;
        Value *Low = P.shuffle(Vector, nullptr, to_vector(seq(Half)), Root);
        Value *High =
            P.shuffle(Vector, nullptr, to_vector(seq(Half, 2 * Half)), Root);
        Vector = combine(Low, High);
      }
      Vector = combine(Vector, Sum);
    }
    return Vector;
  }

  Value *addScalars(Value *Total, ArrayRef<Value *> Scalars) {
    for (Value *Scalar : Scalars)
      Total = combine(Total, guard(Scalar));
    return Total;
  }

  /// Emits a PHI beside \p Accumulator that starts as \p Start. The caller sets
  /// operand 1, the value from the back edge.
  PHINode *emitLoopCarriedPHI(PHINode &Accumulator, Value *Start) {
    BasicBlock *Loop = Accumulator.getParent();
    Emitter E = P.emitPHI(&Accumulator);
    PHINode *Phi = E->CreatePHI(Start->getType(), 2);
    Phi->addIncoming(Start, getEntryOfSingleBlockLoop(Loop));
    Phi->addIncoming(PoisonValue::get(Start->getType()), Loop);
    return Phi;
  }

  bool reduceAfterLoop(Value *Vector, PHINode &Accumulator, LaneList Others) {
    assert(is_contained(Others, &Accumulator) && "a PHI leaf is never packed");
    BasicBlock *Loop = Root->getParent(),
               *Entry = getEntryOfSingleBlockLoop(Loop);
    Value *Start = Accumulator.getIncomingValueForBlock(Entry);
    Value *Neutral =
        Tree.What == OperationTree::MinMax
            ? Start
            : ConstantExpr::getBinOpIdentity(Tree.Operation, Root->getType());
    Value *First = P.gather(
        Bundle(LaneList(getNumLanes(Vector), Neutral), Entry->getTerminator()));
    PHINode *Lanes = emitLoopCarriedPHI(Accumulator, First);
    Value *Next = combine(Lanes, Vector);
    V.setOperand(Lanes->getOperandUse(1), Next);

    // Leaves that did not pack get a PHI of their own. The old one dies with
    // the root, since debug records take it for the whole sum.
    Value *Scalar = Start;
    if (Others.size() > 1) {
      PHINode *Rest = emitLoopCarriedPHI(Accumulator, Start);
      *find(Others, &Accumulator) = Rest;
      Scalar = addScalars(nullptr, Others);
      V.setOperand(Rest->getOperandUse(1), Scalar);
    }
    V.setOperand(
        Accumulator.getOperandUse(Accumulator.getBasicBlockIndex(Loop)),
        PoisonValue::get(Root->getType()));

    BasicBlock *Exit =
        *find_if(successors(Loop), [&](auto *To) { return To != Loop; });
    Value *Total = nullptr;
    {
      Emitter E = P.emitAt(getImpl(V).getFirstInsertionPoint(*Exit));
      E->SetCurrentDebugLocation(Root->getDebugLoc());
      Total = Tree.combine(*E, Tree.reduce(*E, Next), Scalar);
    }
    SmallVector<Instruction *, 2> Dead = {Root};
    for (User *U : Root->users())
      if (isa<PHINode>(U) && isDefinedIn(U, Exit)) {
        V.replaceAllUses(U, Total);
        Dead.push_back(cast<PHINode>(U));
      }
    V.replaceAllUses(Root, Total);
    // Debug records inside the loop cannot use the total, and lose their value.
    V.rewriteDebugUses(cast<Instruction>(Total), {{Exit, Total}});
    V.erase(Dead);
    return true;
  }

  Packing &P;
  Vectorizer &V;
  const OperationTree &Tree;
  Instruction *Root;
  /// The packs so far, combined by width.
  std::map<unsigned, Value *> Sums;
};

} // namespace

void findReductionSeeds(Vectorizer &V, BasicBlock &BB) {
  forEachOperationTree(V, BB, 4, [&](OperationTree &Tree) {
    Type *Ty = Tree.Root->getType();
    if (!Tree.IsReassociable || !V.isLaneType(Ty))
      return;
    if (Ty->isFloatingPointTy() && !Tree.Flags.isFast() &&
        V.getTTI().isFPVectorizationPotentiallyUnsafe())
      return;
    LaneList Others;
    SmallVector<LaneList, 2> Groups = Tree.groupLeaves(V, Others);
    unsigned Lanes = V.getLanesPerRegister(Ty);
    if (none_of(Groups, [&](ArrayRef<Value *> Group) {
          return Group.size() >= std::min(4U, Lanes) &&
                 Similarity::isPromising(Group);
        }))
      return;

    // Integers may take several registers, so that narrower inputs fill one.
    unsigned Widest = Ty->isIntegerTy()
                          ? std::min({4 * Lanes, 64U, V.getMaxLanes(Ty)})
                          : Lanes;
    auto GetLabel = [](unsigned Width) {
      return "reduction, up to " + std::to_string(Width) + " wide";
    };
    auto Reduce = [&](unsigned Width) {
      return [&, Width](Packing &P) {
        return Reducer(P, Tree).run(Groups, Others, Width);
      };
    };
    if (!V.isThorough()) {
      V.tryPacking(GetLabel(Widest), Tree.Root, Reduce(Widest));
      return;
    }
    Search S(V.getSearchContext(), Tree.Root);
    for (unsigned Width : {Lanes / 2, Lanes, Widest})
      if (Width >= 2)
        S.attempt(GetLabel(Width), [&] { return V.pack(Reduce(Width)); });
    S.applyBest();
  });
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
