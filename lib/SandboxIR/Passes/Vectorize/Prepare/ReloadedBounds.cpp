//===- ReloadedBounds.cpp - Bounds that a store might change --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A store of a byte may alias anything, so this loop loads its bound and its
// array again in each iteration, and has no trip count:
//
//   for (i = 0; i < s->size; ++i)
//     s->data[i] ^= key;
//
// A copy loads them once. It runs if the stores, as far as they would reach
// with those values, miss the places that the values came from.
//
//===----------------------------------------------------------------------===//

#include "Expander.h"
#include "Prepare.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

namespace {
struct Accesses {
  /// Every iteration makes these, from the same addresses.
  SmallSetVector<LoadInst *, 4> Reloads;
  SmallVector<StoreInst *, 4> Stores;
};
} // namespace

/// Empty unless \p L has one exit, and writes memory only by plain stores that
/// move.
static std::optional<Accesses> findAccesses(const Loop &L) {
  const DataLayout &DL = L.getHeader()->getDataLayout();
  BasicBlock *Latch = L.getLoopLatch();
  if (!L.getLatchCmpInst() || L.getExitingBlock() != Latch ||
      !L.isSafeToClone())
    return std::nullopt;
  Accesses Found;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      auto *Store = dyn_cast<StoreInst>(&I);
      auto *Call = dyn_cast<CallBase>(&I);
      if (!isGuaranteedToTransferExecutionToSuccessor(&I) ||
          (Call && Call->isConvergent()) ||
          (Store ? !Store->isSimple() ||
                       L.isLoopInvariant(Store->getPointerOperand())
                 : I.mayWriteToMemory()))
        return std::nullopt;
      Value *Pointer = getLoadStorePointerOperand(&I);
      if (!Pointer)
        continue;
      if (Pointer->getType()->getPointerAddressSpace() ||
          DL.getIndexTypeSizeInBits(Pointer->getType()) != 64 ||
          getLoadStoreType(&I)->isScalableTy())
        return std::nullopt;
      if (Store)
        Found.Stores.push_back(Store);
      else if (L.isLoopInvariant(Pointer) &&
               (BB == L.getHeader() || BB == Latch))
        Found.Reloads.insert(cast<LoadInst>(&I));
    }
  return Found;
}

bool hasReloadedBounds(const Loop &L) {
  constexpr unsigned MaxChecks = 12;
  std::optional<Accesses> Found = findAccesses(L);
  if (!Found || Found->Stores.empty() ||
      Found->Stores.size() * Found->Reloads.size() > MaxChecks)
    return false;
  // The exit and the stores must depend on a reload, and on no other load.
  SmallSetVector<Value *, 16> Sources;
  Sources.insert(L.getLatchCmpInst());
  for (StoreInst *Store : Found->Stores)
    Sources.insert(Store->getPointerOperand());
  bool NeedsReload = false;
  for (unsigned N = 0; N != Sources.size(); ++N) {
    auto *I = dyn_cast<Instruction>(Sources[N]);
    if (!I || !L.contains(I))
      continue;
    auto *Load = dyn_cast<LoadInst>(I);
    if (Load ? !Found->Reloads.contains(Load)
             : isa<PHINode>(I) && I->getParent() != L.getHeader())
      return false;
    NeedsReload |= Load != nullptr;
    Sources.insert(I->value_op_begin(), I->value_op_end());
  }
  return NeedsReload;
}

/// Whether the counter of \p L cannot step over its bound. The count of a loop
/// that would do so is arbitrary, and the original might end by changing it.
static bool meetsBound(const Loop &L, ScalarEvolution &SE) {
  ICmpInst *Test = L.getLatchCmpInst();
  return !Test->isEquality() || any_of(Test->operands(), [&](Value *Side) {
    auto *Counter = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Side));
    const SCEV *Step = Counter ? Counter->getStepRecurrence(SE) : nullptr;
    return Step && Counter->getLoop() == &L &&
           (Step->isOne() || Step->isAllOnesValue());
  });
}

/// Emits whether a store of \p Fast may reach one of its former reloads, or
/// returns null. If one does, the other values may be stale or poison, so each
/// part is frozen on its own.
static Value *emitConflict(const Loop &Fast, const Accesses &Found,
                           Instruction *Before, ScalarEvolution &SE) {
  const DataLayout &DL = Before->getDataLayout();
  SCEVExpander Expander = makeExpander(SE, *Before->getParent());
  auto CanExpand = [&](const SCEV *S) {
    return !isa<SCEVCouldNotCompute>(S) && Expander.isSafeToExpandAt(S, Before);
  };
  const SCEV *Backedges = SE.getBackedgeTakenCount(&Fast);
  if (!CanExpand(Backedges) ||
      SE.getTypeSizeInBits(Backedges->getType()) > 64 || !meetsBound(Fast, SE))
    return nullptr;

  // With these limits on the count and the step, no extent overflows.
  IRBuilder<> B(Before);
  Type *Int = B.getInt64Ty();
  Value *Count = B.CreateZExt(
      B.CreateFreeze(Expander.expandCodeFor(Backedges, nullptr, Before)), Int);
  Value *Conflict = B.CreateICmpUGT(Count, B.getInt64(1ULL << 40));
  for (StoreInst *Store : Found.Stores) {
    auto *Address =
        dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Store->getPointerOperand()));
    auto *Step = Address && Address->getLoop() == &Fast
                     ? dyn_cast<SCEVConstant>(Address->getStepRecurrence(SE))
                     : nullptr;
    if (!Step || !Step->getAPInt().isSignedIntN(16) ||
        !CanExpand(Address->getStart()))
      return nullptr;
    Value *Low = B.CreatePtrToInt(
        Expander.expandCodeFor(Address->getStart(), nullptr, Before), Int);
    Value *Extent = B.CreateMul(Count, B.getInt(Step->getAPInt().abs()));
    if (Step->getAPInt().isNegative())
      Low = B.CreateSub(Low, Extent);
    uint64_t Stored = DL.getTypeStoreSize(getLoadStoreType(Store));
    for (LoadInst *Load : Found.Reloads) {
      // They overlap if the load's last byte is less than both lengths past
      // Low.
      uint64_t Last = DL.getTypeStoreSize(Load->getType()) - 1;
      Value *Distance = B.CreateAdd(
          B.CreateSub(B.CreatePtrToInt(Load->getPointerOperand(), Int), Low),
          B.getInt64(Last));
      Value *Lengths = B.CreateAdd(Extent, B.getInt64(Stored + Last));
      Conflict = B.CreateOr(Conflict,
                            B.CreateFreeze(B.CreateICmpULT(Distance, Lengths)));
    }
  }
  return Conflict;
}

void hoistReloadedBounds(Loop &L, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  auto &Loops = FAM.getResult<LoopAnalysis>(F);
  auto &Tree = FAM.getResult<DominatorTreeAnalysis>(F);
  BasicBlock *Check = L.getLoopPreheader(), *Latch = L.getLoopLatch();
  if (!Check || !hasReloadedBounds(L))
    return;
  formDedicatedExitBlocks(&L, &Tree, &Loops, nullptr, false);
  formLCSSA(L, Tree, &Loops, nullptr);
  BasicBlock *Slow = SplitBlock(Check, Check->getTerminator(), &Tree, &Loops);
  ValueToValueMapTy Copies;
  SmallVector<BasicBlock *, 8> Blocks;
  BasicBlock *FastHeader =
      cloneLoopWithPreheader(Slow, Check, &L, Copies, ".hoisted", &Loops, &Tree,
                             Blocks)
          ->getHeader();
  remapInstructionsInBlocks(Blocks, Copies);
  for (PHINode &Phi : L.getExitBlock()->phis()) {
    Value *Old = Phi.getIncomingValueForBlock(Latch), *New = Copies.lookup(Old);
    Phi.addIncoming(New ? New : Old, cast<BasicBlock>(Copies[Latch]));
  }
  // No vectorizer is to waste time on the original.
  addStringMetadataToLoop(&L, "llvm.loop.isvectorized", 1);

  // Scalar evolution would draw conclusions from a constant condition.
  IRBuilder<> B(Check->getTerminator());
  Value *Unknown = B.CreateFreeze(PoisonValue::get(B.getInt1Ty()));
  BranchInst *Branch =
      B.CreateCondBr(Unknown, Slow, cast<BasicBlock>(Copies[Slow]));
  Check->getTerminator()->eraseFromParent();
  Accesses Found = *findAccesses(*Loops.getLoopFor(FastHeader));
  for (LoadInst *Load : Found.Reloads) {
    Load->moveBefore(*Check, Branch->getIterator());
    Load->dropUBImplyingAttrsAndUnknownMetadata();
    Load->updateLocationAfterHoist();
  }
  FAM.invalidate(F, PreservedAnalyses::none());

  Value *Conflict =
      emitConflict(*FAM.getResult<LoopAnalysis>(F).getLoopFor(FastHeader),
                   Found, Branch, FAM.getResult<ScalarEvolutionAnalysis>(F));
  Branch->setCondition(Conflict ? Conflict : B.getTrue());
  FAM.invalidate(F, PreservedAnalyses::none());
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
