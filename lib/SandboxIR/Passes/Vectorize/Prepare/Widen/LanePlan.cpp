//===- LanePlan.cpp - How a loop's iterations become lanes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LanePlan.h"
#include "Recurrences.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include <set>

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

static constexpr unsigned MaxAccesses = 64;

const SCEVAddRecExpr *LanePlan::getAffine(Value *V) const {
  auto *Moving = SE.isSCEVable(V->getType())
                     ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(V))
                     : nullptr;
  return Moving && Moving->getLoop() == &L && Moving->isAffine() ? Moving
                                                                 : nullptr;
}

static bool isLaneType(const Type *Ty) {
  return Ty->isIntegerTy() || Ty->isFloatTy() || Ty->isDoubleTy() ||
         Ty->isHalfTy() || (Ty->isPointerTy() && !Ty->getPointerAddressSpace());
}

static bool hasVectorForm(const Instruction &I) {
  if (auto *Branch = dyn_cast<BranchInst>(&I))
    return Branch->isUnconditional() ||
           Branch->getSuccessor(0) != Branch->getSuccessor(1);
  if (isa<AssumeInst>(I))
    return true;
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return isTriviallyVectorizable(Call->getIntrinsicID()) &&
           isLaneType(I.getType()) && all_of(Call->args(), [&](const Use &U) {
             return U->getType() == I.getType() ||
                    Call->paramHasAttr(U.getOperandNo(), Attribute::ImmArg);
           });
  if (!all_of(I.operand_values(),
              [](const Value *V) { return isLaneType(V->getType()); }))
    return false;
  if (isa<LoadInst, StoreInst>(I)) {
    Type *Ty = isa<LoadInst>(I) ? I.getType() : I.getOperand(0)->getType();
    return !I.isAtomic() && !I.isVolatile() && isLaneType(Ty) &&
           is_contained({8U, 16U, 32U, 64U},
                        I.getDataLayout().getTypeSizeInBits(Ty));
  }
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
             FreezeInst, GetElementPtrInst, PHINode>(I) &&
         isLaneType(I.getType());
}

static void spreadVarying(LanePlan &Plan, Instruction &From) {
  SmallVector<Instruction *, 16> Work = {&From};
  while (!Work.empty()) {
    Instruction *I = Work.pop_back_val();
    if (Plan.L.contains(I) && Plan.Varying.insert(I).second)
      for (User *U : I->users())
        Work.push_back(cast<Instruction>(U));
  }
}

/// Adds to \p Group the blocks after its first that can share a vector block.
/// \returns false if lanes could part ways for longer.
static bool growGroup(LanePlan &Plan, BlockGroup &Group) {
  const Loop *Within = Plan.Loops.getLoopFor(Group.Blocks.front());
  auto IsEarlier = [&](const BasicBlock *A, const BasicBlock *B) {
    return Plan.Positions.lookup(&A->front()) <
           Plan.Positions.lookup(&B->front());
  };
  std::set<BasicBlock *, decltype(IsEarlier)> Ahead(IsEarlier);
  while (true) {
    BasicBlock *Last = Group.Blocks.back();
    Instruction *Branch = Last->getTerminator();
    if (Last == Plan.L.getLoopLatch())
      return Within == &Plan.L && Ahead.empty();
    if (Within->isLoopExiting(Last) || Within->isLoopLatch(Last))
      return Ahead.empty() && !Plan.isVarying(Branch);
    // A branch that all lanes take alike may guard an inner loop.
    if (Ahead.empty() && Branch->getNumSuccessors() == 2 &&
        !Plan.isVarying(Branch) && !Plan.L.isInnermost())
      return true;
    Ahead.insert(succ_begin(Last), succ_end(Last));
    BasicBlock *Next = *Ahead.begin();
    Ahead.erase(Ahead.begin());
    if (!all_of(predecessors(Next), [&](BasicBlock *From) {
          return is_contained(Group.Blocks, From);
        })) {
      Group.Join = Next;
      return Ahead.empty();
    }
    Group.Blocks.push_back(Next);
    if (!Ahead.empty())
      Plan.Masked.insert(Next);
  }
}

/// Whether the value of \p I depends on a mask.
static bool readsMask(const LanePlan &Plan, const Instruction &I) {
  auto *Phi = dyn_cast<PHINode>(&I);
  if (!Phi)
    return I.mayReadFromMemory() && Plan.Masked.contains(I.getParent());
  SmallDenseSet<unsigned, 4> Sources;
  return any_of(Phi->blocks(), [&](const BasicBlock *From) {
    return Plan.L.contains(From) &&
           !Sources.insert(Plan.GroupOf.lookup(From)).second;
  });
}

/// Masks make values vary, and those may steer further branches.
static bool findGroups(LanePlan &Plan, LoopBlocksRPO &Blocks) {
  for (PHINode &Phi : Plan.L.getHeader()->phis())
    spreadVarying(Plan, Phi);
  for (size_t Known = 0; Known != Plan.Varying.size();) {
    Known = Plan.Varying.size();
    Plan.Groups.clear();
    Plan.GroupOf.clear();
    Plan.Masked.clear();
    for (BasicBlock *First : Blocks) {
      if (Plan.GroupOf.contains(First))
        continue;
      BlockGroup &Group = Plan.Groups.emplace_back();
      Group.Blocks.push_back(First);
      if (!growGroup(Plan, Group))
        return false;
      for (BasicBlock *BB : Group.Blocks)
        Plan.GroupOf[BB] = Plan.Groups.size() - 1;
    }
    for (BasicBlock *BB : Blocks)
      for (Instruction &I : *BB)
        if (readsMask(Plan, I))
          spreadVarying(Plan, I);
  }
  return !Plan.Groups.empty();
}

namespace {

/// Orders a group as the scalar code does, except that all operands of a
/// recurrence come before any use of it.
class Scheduler {
public:
  explicit Scheduler(LanePlan &Plan) : Plan(Plan) {}

  bool run() {
    for (; Now != Plan.Groups.size(); ++Now)
      for (BasicBlock *BB : Plan.Groups[Now].Blocks)
        for (Instruction &I : *BB)
          if (!I.isTerminator() && !isa<AssumeInst>(I) &&
              !Plan.RecurrenceOf.contains(&I) && !visit(&I))
            return false;
    Now = Plan.GroupOf.lookup(Plan.L.getLoopLatch());
    return all_of(Plan.Recurrences,
                  [&](Recurrence &R) { return visit(R.Members.front()); });
  }

private:
  /// Visits the conditions that decide how \p BB is reached within its group.
  bool visitEdgesTo(BasicBlock *BB) {
    if (BB == Plan.Groups[Now].Blocks.front() || Reached.contains(BB))
      return true;
    for (BasicBlock *From : predecessors(BB))
      if (!visit(From->getTerminator()->getOperand(0)) ||
          (Plan.Masked.contains(From) && !visitEdgesTo(From)))
        return false;
    Reached.insert(BB);
    return true;
  }

  bool visitInputs(Instruction &I, const Recurrence *Owner) {
    BasicBlock *BB = I.getParent();
    auto Visit = [&](Value *V) {
      return (Owner && Plan.RecurrenceOf.lookup(V) == Owner) || visit(V);
    };
    if (Owner && Plan.isHeaderPHI(&I))
      return Plan.GroupOf.lookup(Plan.L.getLoopLatch()) == Now &&
             Visit(Plan.getNext(cast<PHINode>(I)));
    if (Plan.GroupOf.lookup(BB) != Now)
      return false;
    if (isa<PHINode>(I) && BB == Plan.Groups[Now].Blocks.front())
      return !Owner;
    bool NeedsMask = isa<PHINode>(I) ||
                     (I.mayReadOrWriteMemory() && Plan.Masked.contains(BB));
    return (!NeedsMask || visitEdgesTo(BB)) &&
           all_of(I.operand_values(), Visit);
  }

  bool visit(Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    if (!I || !Plan.L.contains(I))
      return true;
    const Recurrence *Owner = Plan.RecurrenceOf.lookup(I);
    if (Owner)
      I = Owner->Members.front();
    if (auto [It, IsNew] = IsDone.try_emplace(I, false); !IsNew)
      return It->second;
    for (Instruction *Member :
         Owner ? Owner->Members.getArrayRef() : ArrayRef(I))
      if (!visitInputs(*Member, Owner))
        return false;
    Plan.Groups[Now].Order.push_back(I);
    return IsDone[I] = true;
  }

  LanePlan &Plan;
  unsigned Now = 0;
  DenseMap<const Instruction *, bool> IsDone;
  SmallPtrSet<const BasicBlock *, 8> Reached;
};

} // namespace

/// By how much \p S grows from one lane to the next, or null if that changes.
static const SCEV *getStride(const LanePlan &Plan, const SCEV *S) {
  ScalarEvolution &SE = Plan.SE;
  if (!SCEVExprContains(S, [&](const SCEV *Part) {
        auto *Moving = dyn_cast<SCEVAddRecExpr>(Part);
        auto *Leaf = dyn_cast<SCEVUnknown>(Part);
        return Moving ? Moving->getLoop() == &Plan.L
                      : Leaf && Plan.isVarying(Leaf->getValue());
      }))
    return SE.getZero(SE.getEffectiveSCEVType(S->getType()));
  if (auto *Moving = dyn_cast<SCEVAddRecExpr>(S)) {
    const SCEV *Step = Moving->getStepRecurrence(SE);
    if (Moving->getLoop() == &Plan.L)
      return Moving->isAffine() ? Step : nullptr;
    const SCEV *Change = getStride(Plan, Step);
    return Change && Change->isZero() ? getStride(Plan, Moving->getStart())
                                      : nullptr;
  }
  if (!isa<SCEVAddExpr>(S))
    return nullptr;
  SmallVector<const SCEV *, 4> Strides;
  for (const SCEV *Term : S->operands())
    if (!Strides.emplace_back(getStride(Plan, Term)))
      return nullptr;
  return SE.getAddExpr(Strides);
}

static bool findAccesses(LanePlan &Plan) {
  for (const BlockGroup &Group : Plan.Groups)
    for (Instruction *I : Group.Order) {
      Value *Address = getLoadStorePointerOperand(I);
      if (!Address)
        continue;
      const SCEV *Evolution = assumeNoWrap(Plan, Plan.SE.getSCEV(Address));
      LaneAccess A{
          I, int64_t(I->getDataLayout().getTypeStoreSize(getLoadStoreType(I))),
          Evolution, getStride(Plan, Evolution), std::nullopt};
      if (auto *Known = dyn_cast_or_null<SCEVConstant>(A.Stride);
          Known && Known->getAPInt().isSignedIntN(16))
        A.Step = Known->getAPInt().getSExtValue();
      // Nothing is scattered.
      if (isa<StoreInst>(I) &&
          (!A.Step || std::abs(*A.Step) < A.Size ||
           (std::abs(*A.Step) > A.Size && Plan.Masked.count(I->getParent()))))
        return false;
      Plan.Accesses.insert({I, A});
    }
  return !Plan.Accesses.empty() && Plan.Accesses.size() <= MaxAccesses;
}

bool LanePlan::analyze() {
  BasicBlock *Latch = L.getLoopLatch();
  if (!Latch || L.getExitingBlock() != Latch || pred_size(L.getHeader()) != 2 ||
      any_of(L.blocks(), [](BasicBlock *BB) {
        return BB->hasAddressTaken() || !all_of(*BB, hasVectorForm);
      }))
    return false;
  const SCEV *Count = SE.getBackedgeTakenCount(&L);
  if (isa<SCEVCouldNotCompute>(Count) ||
      SE.getTypeSizeInBits(Count->getType()) > 64)
    return false;
  Type *Long = Type::getInt64Ty(Latch->getContext());
  Trips = SE.getAddExpr(SE.getNoopOrZeroExtend(Count, Long), SE.getOne(Long));

  // The traversal changes neither.
  LoopBlocksRPO Blocks(const_cast<Loop *>(&L));
  Blocks.perform(&Loops);
  if (containsIrreducibleCFG<const BasicBlock *>(Blocks, Loops))
    return false;
  for (BasicBlock *BB : Blocks)
    for (Instruction &I : *BB) {
      Positions.try_emplace(&I, Positions.size());
      // A narrow counter of its own saves truncating wide vectors.
      if (isHeaderPHI(&I) || isa<TruncInst>(I))
        if (const SCEVAddRecExpr *Affine = getAffine(&I))
          Inductions[&I] = Affine;
    }
  if (!findGroups(*this, Blocks))
    return false;
  for (const BasicBlock *BB : Masked)
    for (const Instruction &I : *BB)
      if (I.isIntDivRem() && !isSafeToSpeculativelyExecute(&I))
        return false;
  return findRecurrences(*this) && Scheduler(*this).run() &&
         findAccesses(*this);
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
