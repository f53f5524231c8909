//===- VersionRange.cpp - Straight-line code behind an overlap check ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Where only a possible overlap keeps consecutive stores from being merged, a
// copy that assumes no overlap is vectorized.
//
//   %a = load i32, ptr %p
//   store i32 %a, ptr %q
//   %b = load i32, ptr %p.plus.4
//   store i32 %b, ptr %q.plus.4
//   =>
//               br i1 %overlap, label %slp.scalar, label %slp.apart
//   slp.apart:  %v = load <2 x i32>, ptr %p
//               store <2 x i32> %v, ptr %q
//               br label %slp.join
//   slp.scalar: ; the original code
//               br label %slp.join
//
//===----------------------------------------------------------------------===//

#include "../Seeds/StoreRuns.h"
#include "LiveOuts.h"
#include "VectorizedCopy.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxRangeSize = 2048, MinBlockedStores = 4;

/// Whether the address of an access is computed from \p Load.
static bool feedsAddress(const Instruction &Load) {
  return Load.getType()->isPointerTy() ||
         any_of(Load.users(), [](const User *U) {
           return isa<GetElementPtrInst>(U) ||
                  (isa<CastInst>(U) &&
                   any_of(U->users(), IsaPred<GetElementPtrInst>));
         });
}

/// Whether \p I has to stay in its block, so that no split may come above it.
static bool isTiedToBlock(const Instruction &I) {
  if (auto *Alloca = dyn_cast<AllocaInst>(&I))
    return Alloca->isStaticAlloca();
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && (Call->getType()->isTokenTy() ||
                  Call->getIntrinsicID() == Intrinsic::localescape);
}

std::optional<InstructionRange> findRangeToVersion(Vectorizer &V,
                                                   BasicBlock &BB) {
  if (!hasNItemsOrMore(BB.begin(), BB.end(), MinBlockedStores,
                       IsaPred<StoreInst>))
    return std::nullopt;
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

  std::optional<InstructionRange> Best;
  Instruction *First = nullptr;
  unsigned Count = 0, Most = MinBlockedStores - 1, Size = 0;
  for (Instruction &I : BB) {
    if (isTiedToBlock(I)) {
      Best.reset();
      Most = MinBlockedStores - 1;
    }
    // The check needs the addresses, so it goes below the loads of pointers.
    if (isa<PHINode>(I) || !isCopyable(V, I) || ++Size > MaxRangeSize ||
        (!Count && isa<LoadInst>(I) && feedsAddress(I))) {
      First = nullptr;
      Count = Size = 0;
      continue;
    }
    First = First ? First : &I;
    Count += Blocked.contains(&I);
    if (isa<StoreInst>(I) && (Count > Most || (Best && Best->First == First))) {
      Most = Count;
      Best = InstructionRange{First, I.getNextNode()};
    }
  }
  return Best;
}

bool versionRange(Vectorizer &V, const InstructionRange &Code,
                  const OverlapChecks &Checks) {
  assert(Checks.getNumChecks() && "a range is only copied to add a check");

  BasicBlock *Head = Code.getBlock();
  DebugLoc Location = Code.First->getDebugLoc();

  Value *Conflict = nullptr;
  {
    IRBuilderScope B = V.emitBefore(Code.First);
    Copier Addresses;
    Conflict = B->CreateFreeze(Checks.emitConflict(*B, Addresses));
  }

  BasicBlock *Slow = V.splitBlock(Code.First, "slp.scalar");
  BasicBlock *Tail = V.splitBlock(Code.End, "slp.join");
  BasicBlock *Fast = V.createBlock("slp.apart", Head->getParent(), Slow);
  CopyInfo Copies;
  Copier Copy;
  {
    IRBuilderScope B = V.emitAtEnd(Fast);
    for (Instruction &I : drop_end(*Slow))
      Copies.Origins[Copy.copy(*B, I)] = getOriginOf(I);
    B->CreateBr(Tail);
  }
  Instruction *Jump = Head->getTerminator();
  {
    IRBuilderScope B = V.emitBefore(Jump);
    B->SetCurrentDebugLocation(Location);
    B->CreateCondBr(Conflict, Slow, Fast);
  }
  V.erase(Jump);

  mergeLiveOuts(V, *Slow, *Fast, Copy, *Tail);
  copyDebugRecords(V, *Slow, Copy, Fast->getTerminator());

  return vectorizeCopy(V, *Fast, Checks, Copies) && paysForCopy(V);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
