//===- Reroll.cpp - Rolling an unrolled body up again ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   if (a[t][0] > 0) b[t][0] = 1;           for (k = 0; k < 16; ++k)
//   ...                               =>      if (a[t][k] > 0)
//   if (a[t][15] > 0) b[t][15] = 1;             b[t][k] = 1;
//
// No SLP vectorizer can pack such copies, but the loop vectorizer can mask the
// loop. If the rows follow each other without a gap, as they do in a loop that
// was unrolled by hand, the new loop takes the place of the old one.
//
//===----------------------------------------------------------------------===//

#include "../Expander.h"
#include "../Prepare.h"
#include "../Variables.h"
#include "Copies.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

static bool mayHaveCopies(const Loop &L) {
  constexpr size_t MinSize = 12, MaxSize = 2048;
  size_t Size = 0, NumStores = 0;
  for (BasicBlock *BB : L.blocks()) {
    Size += BB->size();
    NumStores += count_if(*BB, IsaPred<StoreInst>);
  }
  return Size >= MinSize && Size <= MaxSize &&
         (NumStores >= MinCopies || L.getNumBlocks() > 2 * MinCopies) &&
         L.getLoopLatch() && L.getExitingBlock() == L.getLoopLatch() &&
         isa<BranchInst>(L.getLoopLatch()->getTerminator());
}

bool isUnrolled(const Loop &L, FunctionAnalyses &FA) {
  if (!mayHaveCopies(L))
    return false;
  Copies Found(L, FA.getLoopInfo(), FA.getDomTree(), FA.getSE(), FA.getAA());
  return Found.find() &&
         (L.getNumBlocks() > 1 || hasSelectedAddress(L) || Found.isSeamless());
}

namespace {

class Roller {
public:
  explicit Roller(const Copies &Found)
      : Found(Found), Header(Found.L.getHeader()), B(Header->getContext()),
        IsSeamless(Found.isSeamless()) {}

  /// \returns the header of the new loop, or null.
  BasicBlock *run();

private:
  bool expandLeaves();
  Value *emitLeaf(const Node &N);
  Value *emitAccess(const Node &N, ArrayRef<Value *> Operands);
  Value *emitOperation(const Node &N, ArrayRef<Value *> Operands);
  Value *emit(const Node &N);
  void describeVariables(ArrayRef<DbgVariableRecord *> Records,
                         BasicBlock &Before);
  void eraseCopies();

  const Copies &Found;
  BasicBlock *Header;
  IRBuilder<> B;
  const bool IsSeamless;
  Value *Trips = nullptr;
  PHINode *Counter = nullptr;
  /// For each leaf, its value in the new loop's first iteration.
  DenseMap<const Term *, Value *> Firsts;
  DenseMap<const Node *, Value *> Emitted;
};

} // namespace

bool Roller::expandLeaves() {
  ScalarEvolution &SE = Found.SE;
  SCEVExpander Expander = makeExpander(SE, *Header);
  Instruction *At = IsSeamless ? Found.L.getLoopPreheader()->getTerminator()
                               : &*Header->getFirstInsertionPt();
  auto Expand = [&](const SCEV *S) {
    return Expander.isSafeToExpandAt(S, At)
               ? Expander.expandCodeFor(S, nullptr, At)
               : nullptr;
  };
  // A first value that others are computed from must not be poison, even if its
  // copy does nothing.
  auto Add = [&](const Term *T, bool Moves) {
    Value *V = T->Source;
    if (!SE.isSCEVable(T->Ty) || (!Moves && Found.L.isLoopInvariant(V)))
      Firsts.try_emplace(T, V);
    else
      Firsts[T] =
          Expand(IsSeamless ? cast<SCEVAddRecExpr>(SE.getSCEV(V))->getStart()
                            : SE.getSCEV(V));
  };
  for (const Term *T : Found.OtherSummands)
    Add(T, false);
  for (const Node &N : Found.Nodes)
    if (N.getModel().isLeaf())
      Add(N.Terms.front(), N.Step);
  const SCEV *Count = SE.getConstant(B.getInt64(Found.Count));
  if (IsSeamless)
    Count = SE.getMulExpr(
        Count, SE.getTripCountFromExitCount(SE.getBackedgeTakenCount(&Found.L),
                                            B.getInt64Ty(), &Found.L));
  Trips = Expand(Count);
  return Trips && !is_contained(make_second_range(Firsts), nullptr);
}

Value *Roller::emitLeaf(const Node &N) {
  Value *First = Firsts.lookup(N.Terms.front());
  if (N.Step) {
    Value *Offset =
        B.CreateMul(B.CreateZExtOrTrunc(Counter, N.Step->getType()), N.Step);
    return First->getType()->isPointerTy() ? B.CreatePtrAdd(First, Offset)
                                           : B.CreateAdd(First, Offset);
  }
  if (!N.needsTable())
    return First;
  Type *Ty = First->getType();
  BasicBlock &Entry = Header->getParent()->getEntryBlock();
  Value *Table = IRBuilder<>(&Entry, Entry.begin())
                     .CreateAlloca(ArrayType::get(Ty, Found.Count));
  IRBuilder<> Filler(Found.L.getLoopPreheader()->getTerminator());
  for (auto [Index, T] : enumerate(N.Terms))
    Filler.CreateStore(T->Source,
                       Filler.CreateConstInBoundsGEP1_64(Ty, Table, Index));
  return B.CreateLoad(Ty, B.CreateInBoundsGEP(Ty, Table, Counter));
}

Value *Roller::emitAccess(const Node &N, ArrayRef<Value *> Operands) {
  auto *Model = cast<Instruction>(N.getModel().Source);
  Align Alignment = getLoadStoreAlignment(Model);
  AAMDNodes Aliasing = Model->getAAMetadata();
  for (const Term *T : N.Terms) {
    Alignment = std::min(Alignment, getLoadStoreAlignment(T->Source));
    Aliasing = Aliasing.merge(cast<Instruction>(T->Source)->getAAMetadata());
  }
  BasicBlock *Before = B.GetInsertBlock(), *After = nullptr;
  auto AddBlock = [&] {
    return BasicBlock::Create(B.getContext(), "rolled", Header->getParent(),
                              Before->getNextNode());
  };
  if (Operands[0] != B.getTrue()) {
    After = AddBlock();
    BasicBlock *Then = AddBlock();
    // The copies may have chosen by a select, which can take poison.
    B.CreateCondBr(B.CreateFreeze(Operands[0]), Then, After);
    B.SetInsertPoint(Then);
  }
  Instruction *Access =
      isa<LoadInst>(Model)
          ? static_cast<Instruction *>(
                B.CreateAlignedLoad(Model->getType(), Operands[1], Alignment))
          : B.CreateAlignedStore(Operands[2], Operands[1], Alignment);
  Access->setAAMetadata(Aliasing);
  if (!After)
    return Access;
  B.CreateBr(After);
  B.SetInsertPoint(After);
  if (isa<StoreInst>(Model))
    return Access;
  PHINode *Loaded = B.CreatePHI(Access->getType(), 2);
  Loaded->addIncoming(Access, Access->getParent());
  Loaded->addIncoming(Constant::getNullValue(Access->getType()), Before);
  return Loaded;
}

Value *Roller::emitOperation(const Node &N, ArrayRef<Value *> Operands) {
  const Term &Model = N.getModel();
  if (Model.Opcode == Instruction::Select)
    return B.CreateSelect(Operands[0], Operands[1], Operands[2]);
  if (!Model.Source) {
    if (Model.Opcode == Instruction::ICmp)
      return B.CreateICmpEQ(Operands[0], Operands[1]);
    if (Model.Opcode == Instruction::GetElementPtr)
      return B.CreatePtrAdd(Operands[0], Operands[1]);
    return B.CreateBinOp(Instruction::BinaryOps(Model.Opcode), Operands[0],
                         Operands[1]);
  }
  Instruction *I = cast<Instruction>(Model.Source)->clone();
  for (auto [U, V] : zip(I->operands(), Operands))
    U = V;
  I->dropPoisonGeneratingAnnotations();
  I->dropUBImplyingAttrsAndMetadata();
  if (isa<FPMathOperator>(I))
    for (const Term *T : N.Terms)
      I->copyFastMathFlags(
          T->Source ? I->getFastMathFlags() &
                          cast<Instruction>(T->Source)->getFastMathFlags()
                    : FastMathFlags());
  return B.Insert(I);
}

Value *Roller::emit(const Node &N) {
  if (Value *Known = Emitted.lookup(&N))
    return Known;
  SmallVector<Value *, 3> Operands;
  for (const Node *Operand : N.Operands)
    Operands.push_back(emit(*Operand));
  const Term &Model = N.getModel();
  if (auto *I = dyn_cast_or_null<Instruction>(Model.Source);
      !Model.isLeaf() && I)
    B.SetCurrentDebugLocation(I->getDebugLoc());
  Value *V = Model.isLeaf()                     ? emitLeaf(N)
             : is_contained(Found.Accesses, &N) ? emitAccess(N, Operands)
                                                : emitOperation(N, Operands);
  return Emitted[&N] = V;
}

/// If the old loop stays around the new one, its counters keep their values.
void Roller::describeVariables(ArrayRef<DbgVariableRecord *> Records,
                               BasicBlock &Before) {
  BasicBlock::iterator End = Before.getTerminator()->getIterator();
  forgetVariables(Records, End);
  if (IsSeamless)
    return;
  auto IsCarried = [&](const Value *V) {
    return isa<PHINode>(V) && cast<PHINode>(V)->getParent() == Header;
  };
  auto IsOncePerIteration = [&](const DbgVariableRecord &Record) {
    return all_of(Record.location_ops(), [&](Value *V) {
      return isa<Instruction>(V) && V != Found.Sum &&
             (IsCarried(V) || any_of(V->users(), IsCarried));
    });
  };
  for (DbgVariableRecord *Record : findSurvivors(Records, IsOncePerIteration))
    if (all_of(Record->location_ops(), IsCarried))
      Header->insertDbgRecordBefore(Record->clone(), End);
}

/// Leaves one path through the old body, with only what has to stay.
void Roller::eraseCopies() {
  SmallVector<Instruction *, 32> Branches;
  for (Instruction *I : Found.Lifted.getBody()) {
    if (I->isTerminator()) {
      Branches.push_back(I);
    } else if (!Found.Kept.contains(I)) {
      I->replaceAllUsesWith(PoisonValue::get(I->getType()));
      I->eraseFromParent();
    }
  }
  for (Instruction *Old : Branches) {
    BasicBlock *Next = Old->getSuccessor(0);
    if (Found.Kept.contains(Old)) {
      if (!IsSeamless)
        continue;
      Next = Old->getSuccessor(Next == Header);
      Header->removePredecessor(Old->getParent());
    }
    IRBuilder<>(Old).CreateBr(Next);
    Old->eraseFromParent();
  }
  EliminateUnreachableBlocks(*Header->getParent());
}

BasicBlock *Roller::run() {
  Instruction *OldFirst = &*Header->getFirstInsertionPt();
  if (!expandLeaves())
    return nullptr;
  VariableRecords Records = findVariables(Found.L.getBlocks());
  BasicBlock *Preheader = Found.L.getLoopPreheader();
  B.SetCurrentDebugLocation(
      Found.L.getLoopLatch()->getTerminator()->getDebugLoc());
  BasicBlock *Rest = Header->splitBasicBlock(OldFirst);
  BasicBlock *Body =
      BasicBlock::Create(B.getContext(), "rolled", Header->getParent(), Rest);
  Header->getTerminator()->setSuccessor(0, Body);
  describeVariables(Records, IsSeamless ? *Preheader : *Header);
  B.SetInsertPoint(Body);
  auto CountFromZero = [&](Type *Ty) {
    PHINode *Phi = B.CreatePHI(Ty, 2);
    Phi->addIncoming(Constant::getNullValue(Ty), Header);
    return Phi;
  };
  Counter = CountFromZero(B.getInt64Ty());
  PHINode *Total = Found.Sum ? CountFromZero(Found.Sum->getType()) : nullptr;
  for (const Node *N : Found.Accesses)
    emit(*N);
  auto Opcode = Instruction::BinaryOps(Found.SumOpcode);
  Value *Sum =
      Total ? B.CreateBinOp(Opcode, Total, emit(*Found.Summand)) : nullptr;
  Value *Next = B.CreateAdd(Counter, B.getInt64(1), "", /*HasNUW=*/true);
  Counter->addIncoming(Next, B.GetInsertBlock());
  B.CreateCondBr(B.CreateICmpEQ(Next, Trips), Rest, Body);
  if (Total) {
    Total->addIncoming(Sum, B.GetInsertBlock());
    B.SetInsertPoint(OldFirst);
    for (const Term *T : Found.OtherSummands)
      Sum = B.CreateBinOp(Opcode, Sum, Firsts.lookup(T));
    Found.Sum->replaceAllUsesWith(Sum);
  }
  eraseCopies();
  return Body;
}

BasicBlock *reroll(Loop &L, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  if (!L.getLoopPreheader() || !mayHaveCopies(L))
    return nullptr;
  Copies Found(L, FAM.getResult<LoopAnalysis>(F),
               FAM.getResult<DominatorTreeAnalysis>(F),
               FAM.getResult<ScalarEvolutionAnalysis>(F),
               FAM.getResult<AAManager>(F));
  return Found.find() ? Roller(Found).run() : nullptr;
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
