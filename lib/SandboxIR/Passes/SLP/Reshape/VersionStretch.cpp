//===- VersionStretch.cpp - Straight code behind an overlap check ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../LoopCosts.h"
#include "../Seeds/StoreRuns.h"
#include "Merge.h"
#include "Versions.h"
#include "sandboxir/Utilities/CFG.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxStretchSize = 2048, MinBlockedStores = 4;

/// Whether the address of an access is computed from \p Load.
static bool feedsAddress(const Instruction &Load) {
  return Load.getType()->isPointerTy() ||
         any_of(Load.users(), [](const User *U) {
           return isa<GetElementPtrInst>(U) ||
                  (isa<CastInst>(U) &&
                   any_of(U->users(), IsaPred<GetElementPtrInst>));
         });
}

/// Whether \p I would lose its meaning if its block were split above it.
static bool isTiedToBlock(const Instruction &I) {
  if (auto *Alloca = dyn_cast<AllocaInst>(&I))
    return Alloca->isStaticAlloca();
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && (Call->getType()->isTokenTy() ||
                  Call->getIntrinsicID() == Intrinsic::localescape);
}

std::optional<Stretch> findBlockedStretch(Vectorizer &V, BasicBlock &BB) {
  SmallPtrSet<Instruction *, 16> Blocked;
  for (ArrayRef<Instruction *> Run : findStoreRuns(V, BB)) {
    unsigned Width =
        V.getLanesPerRegister(Run.front()->getOperand(0)->getType());
    for (; Run.size() >= 2 && !V.getSearchContext().getBudget().isExhausted();
         Run = Run.drop_front(std::min<size_t>(Width, Run.size())))
      if (ArrayRef<Instruction *> Stores = Run.take_front(Width);
          !V.canSchedule(Stores))
        Blocked.insert(Stores.begin(), Stores.end());
  }
  if (Blocked.size() < MinBlockedStores)
    return std::nullopt;

  std::optional<Stretch> Best;
  Instruction *First = nullptr;
  unsigned Count = 0, Most = MinBlockedStores - 1, Size = 0;
  for (Instruction &I : BB) {
    if (isTiedToBlock(I)) {
      Best.reset();
      Most = MinBlockedStores - 1;
    }
    // The check needs the addresses, so it goes below the loads of pointers.
    if (isa<PHINode>(I) || !isCopyable(V, I) || ++Size > MaxStretchSize ||
        (!Count && isa<LoadInst>(I) && feedsAddress(I))) {
      First = nullptr;
      Count = Size = 0;
      continue;
    }
    First = First ? First : &I;
    Count += Blocked.contains(&I);
    if (isa<StoreInst>(I) && (Count > Most || (Best && Best->First == First))) {
      Most = Count;
      Best = Stretch{First, I.getNextNode()};
    }
  }
  return Best;
}

bool versionStretch(Vectorizer &V, const Stretch &Code,
                    const OverlapChecks &Checks) {
  Context &Ctx = V.getContext();
  CostModel &Costs = V.getSearchContext().getCostModel();
  BasicBlock *Head = Code.getBlock();
  int64_t Weight = Costs.getBlockWeight(*Head);
  DebugLoc Location = Code.First->getDebugLoc();

  SmallVector<Instruction *, 16> CheckCode;
  Value *Conflict = nullptr;
  {
    Emitter B(V, Code.First, &CheckCode);
    Copier Addresses;
    Conflict = B->CreateFreeze(Checks.emitConflict(*B, Addresses));
  }
  InstructionCost CheckCost = VectorCosts::Unit;
  for (Instruction *I : CheckCode)
    CheckCost += Costs.getInstructionCost(*I);

  BasicBlock *Slow = splitBlock(Ctx.wrap(Code.First), "slp.scalar")->getLLVM();
  BasicBlock *Tail = splitBlock(Ctx.wrap(Code.End), "slp.join")->getLLVM();
  BasicBlock *Fast = getImpl(V).createBlock("slp.apart", Slow);
  for (BasicBlock *BB : {Slow, Tail, Fast})
    Costs.setBlockWeight(*BB, Weight);
  Unrolling Copies;
  Copier Copy;
  {
    Emitter B(V, Fast);
    for (Instruction &I : drop_end(*Slow))
      Copies.Origins[Copy.copy(*B, I)] = getOriginOf(I);
    B->CreateBr(Tail);
  }
  Instruction *Jump = Head->getTerminator();
  Emitter(V, Jump, Location)->CreateCondBr(Conflict, Slow, Fast);
  V.erase(Jump);

  mergeWithCopy(V, *Slow, *Fast, Copy, *Tail);
  hideVariables(V, *Slow, &Fast->front());

  return vectorizeCopy(V, *Fast, Checks, Copies) &&
         priceVersion(V, getRunCost(V, *Slow) * Weight,
                      (getRunCost(V, *Fast) + CheckCost) * Weight);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
