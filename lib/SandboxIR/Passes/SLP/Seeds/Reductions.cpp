//===- Reductions.cpp - Trees that end in a sum, product or extreme -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Leaves are packed, the packs combined, and the lanes of the result reduced.
// A reduction that a loop carries keeps its lanes apart until the loop ends.
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "../Similarity.h"
#include "OperationTree.h"
#include "sandboxir/Utilities/SSARepair.h"
#include <map>

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// The PHI through which \p Tree feeds only itself, in a loop with an exit
/// block of its own.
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

/// Marks a variable as optimized out where \p Def is not computed yet.
static void hideEarlyDebugUses(sandboxir::Instruction *Def) {
  SSARepair Variable(Def->getType());
  Variable.addDefinition(Def->getParent(), Def);
  Variable.rewriteDebugUses(Def);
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
    // The leaves may lead round an outer loop to the root. A lane that holds
    // the root needs the old PHI to go on holding the whole sum.
    if (PHINode *Accumulator =
            P.findLane(Root) ? nullptr : findAccumulator(Tree))
      return carry(Vector, *Accumulator, Others);
    Value *Total = Tree.reduce(*P.emitAt(Root, Vector), Vector);
    return P.replaceRoot(Root, addScalars(Total, Others));
  }

private:
  /// A select hides poison in the operand that it does not take.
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

  /// A PHI beside \p Accumulator that starts as \p Start. Its second operand is
  /// for what comes round the loop.
  PHINode *emitCarried(PHINode &Accumulator, Value *Start) {
    BasicBlock *Loop = Accumulator.getParent();
    Emitter E = P.emitPHI(&Accumulator);
    PHINode *Phi = E->CreatePHI(Start->getType(), 2);
    Phi->addIncoming(Start, getEntryOfSingleBlockLoop(Loop));
    Phi->addIncoming(PoisonValue::get(Start->getType()), Loop);
    return Phi;
  }

  bool carry(Value *Vector, PHINode &Accumulator, LaneList Others) {
    BasicBlock *Loop = Root->getParent(),
               *Entry = getEntryOfSingleBlockLoop(Loop);
    Value *Start = Accumulator.getIncomingValueForBlock(Entry);
    Value *Neutral = Tree.What == OperationTree::MinMax
                         ? Start
                         : llvm::ConstantExpr::getBinOpIdentity(
                               Tree.Operation, Root->getType());
    Value *First = P.gather(
        Bundle(LaneList(getNumLanes(Vector), Neutral), Entry->getTerminator()));
    PHINode *Lanes = emitCarried(Accumulator, First);
    Value *Next = combine(Lanes, Vector);
    V.setOperand(Lanes->getOperandUse(1), Next);

    // Leaves that did not pack get a PHI of their own. The old one dies with
    // the root, since debug records take it for the whole sum.
    Value *Scalar = Start;
    if (Others.size() > 1) {
      PHINode *Rest = emitCarried(Accumulator, Start);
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
    hideEarlyDebugUses(V.getContext().wrap(cast<Instruction>(Total)));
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
    if (!Tree.MayRegroup || !V.isLaneType(Ty))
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

    // A vector of several registers lets narrow inputs fill one.
    Search S(V.getSearchContext(), V.getContext().wrap(Tree.Root));
    auto Reduce = [&](unsigned Width) {
      return V.pack([&](Packing &P) {
        return Reducer(P, Tree).run(Groups, Others, Width);
      });
    };
    if (V.isThorough())
      for (unsigned Width : {Lanes / 2, Lanes})
        if (Width >= 2)
          S.attempt("reduction, up to " + Twine(Width) + " wide",
                    [&] { return Reduce(Width); });
    unsigned Widest = Ty->isIntegerTy()
                          ? std::min({4 * Lanes, 64U, V.getMaxLanes(Ty)})
                          : Lanes;
    S.attemptAndApply("reduction, up to " + Twine(Widest) + " wide",
                      [&] { return Reduce(Widest); });
  });
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
