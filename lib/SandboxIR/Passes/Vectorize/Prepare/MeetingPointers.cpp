//===- MeetingPointers.cpp - Walking an array from both ends --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   for (; low < high; ++low, --high)
//     swap(*low, *high);
//
// LLVM may find no trip count here, and cannot tell the two ranges apart. But
// an iteration other than the first runs only if the pointers have not crossed,
// so each earlier one touched only elements outside of them. No two iterations
// share a byte, which is what `llvm.loop.parallel_accesses` says.
//
//===----------------------------------------------------------------------===//

#include "Prepare.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

namespace {

/// One side of the exit test: `Next = Phi + Step`.
struct Cursor {
  PHINode *Phi;
  Instruction *Next;
  int64_t Step;
  /// Whether flags say that it does not wrap, as an address or a signed number.
  bool StaysInRange;
};

/// The loop goes on while `Low.Next Test High.Next`.
struct Meeting {
  Cursor Low, High;
  CmpInst::Predicate Test;
};

} // namespace

static std::optional<Cursor> matchCursor(Value *V, const Loop &L,
                                         ScalarEvolution &SE) {
  auto *Next = dyn_cast<Instruction>(V);
  if (!Next || !L.contains(Next))
    return std::nullopt;
  auto *Address = dyn_cast<GetElementPtrInst>(Next);
  if (!Address && Next->getOpcode() != Instruction::Add)
    return std::nullopt;
  auto *Phi = dyn_cast<PHINode>(Next->getOperand(0));
  if (!Phi || Phi->getParent() != L.getHeader() ||
      Phi->getNumIncomingValues() != 2 ||
      Phi->getIncomingValueForBlock(L.getHeader()) != Next)
    return std::nullopt;
  auto *Step = dyn_cast<SCEVConstant>(
      SE.getMinusSCEV(SE.getSCEV(Next), SE.getSCEV(Phi)));
  if (!Step || !Step->getAPInt().isSignedIntN(8) ||
      Step->getAPInt().getBitWidth() < 32)
    return std::nullopt;
  return Cursor{Phi, Next, Step->getAPInt().getSExtValue(),
                Address ? Address->isInBounds() : Next->hasNoSignedWrap()};
}

/// Whether the accesses of \p L are at two addresses, which move towards each
/// other by at least their size, and have not crossed while the loop goes on.
static bool staysApart(const Loop &L, const Meeting &M, ScalarEvolution &SE) {
  const DataLayout &DL = L.getHeader()->getDataLayout();
  const SCEV *Rising = nullptr, *Falling = nullptr;
  int64_t Stride = 0;
  bool AreAligned = true;
  for (Instruction &I : *L.getHeader()) {
    if (!I.mayReadOrWriteMemory() && !I.mayHaveSideEffects())
      continue;
    if (!isa<LoadInst, StoreInst>(I) || I.isAtomic() || I.isVolatile())
      return false;
    auto *Address =
        dyn_cast<SCEVAddRecExpr>(SE.getSCEV(getLoadStorePointerOperand(&I)));
    auto *Step = Address && Address->getLoop() == &L
                     ? dyn_cast<SCEVConstant>(Address->getStepRecurrence(SE))
                     : nullptr;
    if (!Step || !Step->getAPInt().isSignedIntN(16))
      return false;
    int64_t Bytes = Step->getAPInt().getSExtValue();
    const SCEV *&Side = Bytes > 0 ? Rising : Falling;
    TypeSize Size = DL.getTypeStoreSize(getLoadStoreType(&I));
    if ((Side && Side != Address) || Size.isScalable() ||
        Size.getFixedValue() > uint64_t(std::abs(Bytes)))
      return false;
    Side = Address;
    Stride = std::abs(Bytes);
    AreAligned &= getLoadStoreAlignment(&I).value() % Stride == 0;
  }
  if (!Rising || !Falling || Stride % M.Low.Step)
    return false;
  // The two ends may come from different arguments.
  auto Subtract = [&](const SCEV *A, const SCEV *B) {
    if (A->getType() != B->getType())
      return SE.getCouldNotCompute();
    if (A->getType()->isPointerTy()) {
      A = SE.getLosslessPtrToIntExpr(A);
      B = SE.getLosslessPtrToIntExpr(B);
    }
    return isa<SCEVCouldNotCompute>(A) || isa<SCEVCouldNotCompute>(B)
               ? SE.getCouldNotCompute()
               : SE.getMinusSCEV(A, B);
  };
  const SCEV *Gap = Subtract(Falling, Rising);
  const SCEV *Tested = Subtract(SE.getSCEV(M.High.Phi), SE.getSCEV(M.Low.Phi));
  if (isa<SCEVCouldNotCompute>(Gap) || isa<SCEVCouldNotCompute>(Tested) ||
      Gap->getType() != Tested->getType())
    return false;
  auto *Slack = dyn_cast<SCEVConstant>(SE.getMinusSCEV(
      Gap, SE.getMulExpr(Tested,
                         SE.getConstant(Gap->getType(), Stride / M.Low.Step))));
  // Aligned cursors that differ at all differ by a whole step.
  bool AreAStepApart = AreAligned && CmpInst::isStrictPredicate(M.Test);
  return Slack && (Slack->getAPInt() + (AreAStepApart ? Stride : 0)).isIntN(16);
}

static std::optional<Meeting> matchMeeting(const Loop &L, ScalarEvolution &SE) {
  auto *Branch = dyn_cast<BranchInst>(L.getHeader()->getTerminator());
  if (L.getNumBlocks() != 1 || !Branch || !Branch->isConditional() ||
      !L.getExitingBlock() || !L.getLoopPredecessor())
    return std::nullopt;
  auto *Compare = dyn_cast<ICmpInst>(Branch->getCondition());
  if (!Compare || Compare->isEquality())
    return std::nullopt;
  std::optional<Cursor> Low = matchCursor(Compare->getOperand(0), L, SE);
  std::optional<Cursor> High = matchCursor(Compare->getOperand(1), L, SE);
  if (!Low || !High)
    return std::nullopt;
  CmpInst::Predicate Test = L.contains(Branch->getSuccessor(0))
                                ? Compare->getPredicate()
                                : Compare->getInversePredicate();
  if (ICmpInst::isGT(Test) || ICmpInst::isGE(Test)) {
    std::swap(Low, High);
    Test = CmpInst::getSwappedPredicate(Test);
  }
  Meeting M{*Low, *High, Test};
  // That is the order in which each kind of cursor does not wrap.
  bool IsOrdered =
      CmpInst::isSigned(Test) != Low->Phi->getType()->isPointerTy();
  // Nor can a single step towards a different value.
  bool CannotWrap = (IsOrdered && Low->StaysInRange && High->StaysInRange) ||
                    (Low->Step == 1 && CmpInst::isStrictPredicate(Test));
  if (!CannotWrap || Low->Step <= 0 || High->Step != -Low->Step ||
      L.getHeader()->getDataLayout().isNonIntegralPointerType(
          Low->Phi->getType()))
    return std::nullopt;
  return M;
}

bool hasPointersThatMeet(const Loop &L, ScalarEvolution &SE) {
  std::optional<Meeting> M = matchMeeting(L, SE);
  return M && staysApart(L, *M, SE);
}

bool lacksMeetingCount(const Loop &L, ScalarEvolution &SE) {
  return matchMeeting(L, SE) &&
         isa<SCEVCouldNotCompute>(SE.getBackedgeTakenCount(&L));
}

static Value *emitBackedgeCount(const Meeting &M, BasicBlock &Preheader) {
  IRBuilder<> B(Preheader.getTerminator());
  auto AfterOneStep = [&](const Cursor &C) {
    Value *Start = C.Phi->getIncomingValueForBlock(&Preheader);
    if (Start->getType()->isPointerTy())
      Start = B.CreatePtrToInt(
          Start, Preheader.getDataLayout().getIntPtrType(Start->getType()));
    return B.CreateAdd(Start, ConstantInt::getSigned(Start->getType(), C.Step));
  };
  Value *Low = AfterOneStep(M.Low), *High = AfterOneStep(M.High);
  auto Number = [&](uint64_t N) { return ConstantInt::get(Low->getType(), N); };
  Value *Gap = B.CreateSub(High, Low);
  if (CmpInst::isStrictPredicate(M.Test))
    Gap = B.CreateSub(Gap, Number(1));
  Value *Count =
      B.CreateAdd(B.CreateUDiv(Gap, Number(2 * M.Low.Step)), Number(1));
  return B.CreateSelect(B.CreateICmp(M.Test, Low, High), Count, Number(0));
}

void addMeetingCount(Loop &L, ScalarEvolution &SE) {
  std::optional<Meeting> M = matchMeeting(L, SE);
  BasicBlock *Body = L.getHeader(), *Preheader = L.getLoopPreheader();
  if (!M || !Preheader)
    return;
  SE.forgetLoop(&L);
  Value *Count = emitBackedgeCount(*M, *Preheader);
  Type *Ty = Count->getType();
  auto *Branch = cast<BranchInst>(Body->getTerminator());
  PHINode *Counter = PHINode::Create(Ty, 2, "", Body->begin());
  IRBuilder<> B(Branch);
  Counter->addIncoming(ConstantInt::get(Ty, 0), Preheader);
  Counter->addIncoming(B.CreateAdd(Counter, ConstantInt::get(Ty, 1)), Body);
  Branch->setCondition(B.CreateICmp(
      Branch->getSuccessor(0) == Body ? CmpInst::ICMP_NE : CmpInst::ICMP_EQ,
      Counter, Count));
}

void countMeeting(Loop &L, ScalarEvolution &SE) {
  if (!hasPointersThatMeet(L, SE))
    return;
  addMeetingCount(L, SE);
  BasicBlock *Body = L.getHeader();
  LLVMContext &C = Body->getContext();
  MDNode *Group = MDNode::getDistinct(C, {});
  for (Instruction &I : *Body)
    if (isa<LoadInst, StoreInst>(I))
      I.setMetadata(LLVMContext::MD_access_group, Group);
  MDNode *IsParallel =
      MDNode::get(C, {MDString::get(C, "llvm.loop.parallel_accesses"), Group});
  L.setLoopID(makePostTransformationMetadata(
      C, L.getLoopID(), {"llvm.loop.parallel_accesses"}, {IsParallel}));
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
