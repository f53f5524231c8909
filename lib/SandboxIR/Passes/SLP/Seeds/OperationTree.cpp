//===- OperationTree.cpp - Many applications of one operation -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OperationTree.h"
#include "../ByteWords.h"
#include "../Similarity.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

using namespace PatternMatch;

static constexpr unsigned MaxLeaves = 256;

namespace {

struct Node {
  OperationTree::Kind What = OperationTree::None;
  unsigned Operation = 0;
  bool IsReassociable = false;
  Value *Left = nullptr, *Right = nullptr;

  bool isLike(const Node &Other) const {
    return What == Other.What && Operation == Other.Operation &&
           IsReassociable == Other.IsReassociable;
  }
};

} // namespace

static Node classify(Value *V) {
  if (!isa<BinaryOperator, SelectInst, CallInst>(V) ||
      V->getType()->isVectorTy())
    return {};
  Value *Left = nullptr, *Right = nullptr;
  if (V->getType()->isIntegerTy(1)) {
    if (match(V, m_LogicalAnd(m_Value(Left), m_Value(Right))))
      return {OperationTree::Logical, Instruction::And, true, Left, Right};
    if (match(V, m_LogicalOr(m_Value(Left), m_Value(Right))))
      return {OperationTree::Logical, Instruction::Or, true, Left, Right};
  }
  if (auto *I = dyn_cast<BinaryOperator>(V); I && I->isCommutative())
    return {OperationTree::Binary, I->getOpcode(), I->isAssociative(),
            I->getOperand(0), I->getOperand(1)};
  auto *Call = dyn_cast<IntrinsicInst>(V);
  if (!Call)
    return {};
  Intrinsic::ID ID = Call->getIntrinsicID();
  bool IgnoresNaN = ID == Intrinsic::minnum || ID == Intrinsic::maxnum;
  if (!IgnoresNaN && !isa<MinMaxIntrinsic>(Call) && ID != Intrinsic::minimum &&
      ID != Intrinsic::maximum)
    return {};
  return {OperationTree::MinMax, ID, !IgnoresNaN || Call->hasNoNaNs(),
          Call->getArgOperand(0), Call->getArgOperand(1)};
}

static OperationTree grow(Instruction &Root) {
  Node Model = classify(&Root);
  OperationTree Tree;
  Tree.What = Model.What;
  Tree.Operation = Model.Operation;
  Tree.IsReassociable = Model.IsReassociable;
  if (isa<FPMathOperator>(Root))
    Tree.Flags = Root.getFastMathFlags();
  Tree.Root = &Root;
  LaneList Work = {&Root};
  while (!Work.empty()) {
    Value *V = Work.pop_back_val();
    Node N = classify(V);
    if (V != &Root &&
        (!N.isLike(Model) || !V->hasOneUse() ||
         !isDefinedIn(V, Root.getParent()) || Tree.Nodes.size() == MaxLeaves)) {
      Tree.Leaves.push_back(V);
      continue;
    }
    Tree.Nodes.push_back(cast<Instruction>(V));
    if (isa<FPMathOperator>(V))
      Tree.Flags &= cast<Instruction>(V)->getFastMathFlags();
    Work.append({N.Right, N.Left});
  }
  return Tree;
}

void forEachOperationTree(Vectorizer &V, BasicBlock &BB, unsigned MinLeaves,
                          function_ref<void(OperationTree &)> Visit) {
  SmallVector<WeakVH, 0> Roots;
  SmallPtrSet<Instruction *, 16> Seen;
  for (Instruction &I : reverse(BB)) {
    if (!classify(&I).What || I.use_empty() || Seen.contains(&I))
      continue;
    OperationTree Tree = grow(I);
    Seen.insert(Tree.Nodes.begin() + 1, Tree.Nodes.end());
    if (Tree.Leaves.size() >= MinLeaves)
      Roots.emplace_back(&I);
  }
  for (Value *Root : Roots)
    if (isDefinedIn(Root, &BB) &&
        !V.getSearchContext().getBudget().isExhausted()) {
      OperationTree Tree = grow(*cast<Instruction>(Root));
      Visit(Tree);
    }
}

Value *OperationTree::combine(IRBuilderBase &B, Value *Left,
                              Value *Right) const {
  B.setFastMathFlags(Flags);
  if (What == MinMax)
    return B.CreateIntrinsic(Left->getType(), Operation, {Left, Right});
  return B.CreateBinOp(Instruction::BinaryOps(Operation), Left, Right);
}

Value *OperationTree::reduce(IRBuilderBase &B, Value *Vector) const {
  assert(IsReassociable && "a reduction reorders the leaves");
  B.setFastMathFlags(Flags);
  Type *Ty = Root->getType();
  if (What == MinMax)
    switch (Operation) {
    case Intrinsic::minnum:
      return B.CreateFPMinReduce(Vector);
    case Intrinsic::maxnum:
      return B.CreateFPMaxReduce(Vector);
    case Intrinsic::minimum:
      return B.CreateFPMinimumReduce(Vector);
    case Intrinsic::maximum:
      return B.CreateFPMaximumReduce(Vector);
    case Intrinsic::smin:
    case Intrinsic::umin:
      return B.CreateIntMinReduce(Vector, Operation == Intrinsic::smin);
    default:
      return B.CreateIntMaxReduce(Vector, Operation == Intrinsic::smax);
    }
  switch (Operation) {
  case Instruction::FAdd:
    return B.CreateFAddReduce(ConstantFP::getNegativeZero(Ty), Vector);
  case Instruction::FMul:
    return B.CreateFMulReduce(ConstantFP::get(Ty, 1.0), Vector);
  case Instruction::Add:
    return B.CreateAddReduce(Vector);
  case Instruction::Mul:
    return B.CreateMulReduce(Vector);
  case Instruction::And:
    return B.CreateAndReduce(Vector);
  case Instruction::Or:
    return B.CreateOrReduce(Vector);
  default:
    return B.CreateXorReduce(Vector);
  }
}

SmallVector<LaneList, 2> OperationTree::groupLeaves(Vectorizer &V,
                                                    LaneList &Others) const {
  SmallMapVector<uint64_t, LaneList, 4> Kinds;
  SmallPtrSet<Value *, 8> ByteWise = findByteWiseTerms(V, Leaves);
  for (Value *Leaf : Leaves)
    if (isa<Instruction>(Leaf) && !isa<PHINode>(Leaf) &&
        !ByteWise.contains(Leaf))
      Kinds[Similarity::getKind(Leaf)].push_back(Leaf);
    else
      Others.push_back(Leaf);

  Similarity Scores(V);
  SmallVector<LaneList, 2> Groups;
  for (auto &[Kind, Group] : Kinds) {
    if (Group.size() < 2) {
      Others.push_back(Group.front());
      continue;
    }
    // Leaves of one shape get a group of their own if they fill whole vectors.
    SmallMapVector<uint64_t, LaneList, 4> Shapes;
    for (Value *Leaf : Group)
      Shapes[Scores.getShape(Leaf)].push_back(Leaf);
    LaneList Rare;
    for (auto &[Shape, Alike] : Shapes)
      if (Alike.size() >= 4 && Alike.size() % 4 == 0)
        Groups.push_back(Alike);
      else
        append_range(Rare, Alike);
    if (!Rare.empty())
      Groups.push_back(Rare);
  }
  for (LaneList &Group : Groups)
    sort(Group, [&](Value *A, Value *B) {
      int64_t X = Scores.getPosition(A), Y = Scores.getPosition(B);
      return X != Y ? X < Y
                    : cast<Instruction>(A)->comesBefore(cast<Instruction>(B));
    });
  return Groups;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
