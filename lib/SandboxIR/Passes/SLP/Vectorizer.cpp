//===- Vectorizer.cpp - What all attempts on a function share -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VectorizerImpl.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Analysis/Scheduler.h"
#include "sandboxir/Vectorize/Packing.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// The `prefer-vector-width` of \p F. Without one there is no limit, since back
/// ends split vectors of several registers well.
static unsigned getPreferredBits(const Function &F) {
  unsigned Bits = 0;
  StringRef Width = F.getFnAttribute("prefer-vector-width").getValueAsString();
  return Width.getAsInteger(0, Bits) || !Bits ? UINT_MAX : Bits;
}

Vectorizer::Vectorizer(SearchContext &SC, const SLPOptions &Options)
    : Editor(SC.getContext()), SC(SC), Options(Options),
      DL(SC.getAnalyses().getLLVMFunction().getDataLayout()),
      Deps(SC.getAnalyses()),
      PreferredBits(getPreferredBits(SC.getAnalyses().getLLVMFunction())),
      RegisterBits(bit_floor(std::min<uint64_t>(
          PreferredBits,
          getTTI()
              .getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
              .getFixedValue()))) {
  Function &F = SC.getAnalyses().getLLVMFunction();
  df_iterator_default_set<BasicBlock *, 32> Reached;
  for ([[maybe_unused]] BasicBlock *BB : depth_first_ext(&F, Reached))
    ;
  for (BasicBlock &BB : F)
    if (!Reached.contains(&BB))
      Unreachable.insert(&BB);
}

const TargetTransformInfo &Vectorizer::getTTI() const {
  return SC.getCostModel().getTTI();
}

bool Vectorizer::spendOnScan(uint64_t Steps) {
  constexpr uint64_t StepsPerUnit = 16;
  NumSteps += Steps;
  uint64_t Units = NumSteps / StepsPerUnit + Deps.getNumAliasQueries();
  return SC.getBudget().spend(Units - std::exchange(NumUnitsCharged, Units));
}

Instruction *VectorizerImpl::getFirstInsertionPoint(BasicBlock &BB) {
  auto IsPinned = [](Instruction &I) { return isa<PHINode>(I) || I.isEHPad(); };
  Value *Top = InsertionPoints.lookup(&BB);
  auto First = isDefinedIn(Top, &BB) ? cast<Instruction>(Top)->getIterator()
                                     : BB.begin();
  uint64_t Steps = 0;
  for (; First != BB.begin() && !IsPinned(*std::prev(First)); ++Steps)
    --First;
  for (; IsPinned(*First) && !First->isTerminator(); ++Steps)
    ++First;
  constexpr uint64_t ShortWalk = 64;
  if (Steps > ShortWalk)
    InsertionPoints[&BB] = &*First;
  spendOnScan(2 * Steps);
  return &*First;
}

static bool hasLaneSize(unsigned Bits) {
  return isPowerOf2_32(Bits) && Bits >= 8 && Bits <= 64;
}

bool Vectorizer::isLaneType(Type *Ty) const {
  if (Ty->isIntegerTy())
    return Ty->isIntegerTy(1) || isMemoryLaneType(Ty);
  if (Ty->isPointerTy())
    return hasLaneSize(getBits(Ty));
  return Ty->isHalfTy() || Ty->isBFloatTy() || Ty->isFloatTy() ||
         Ty->isDoubleTy();
}

bool Vectorizer::isMemoryLaneType(Type *Ty) const {
  return Ty->isIntegerTy() ? hasLaneSize(Ty->getIntegerBitWidth())
                           : isLaneType(Ty);
}

unsigned Vectorizer::getBits(Type *LaneTy) const {
  return DL.getTypeSizeInBits(LaneTy).getFixedValue();
}

unsigned Vectorizer::getLanesPerRegister(Type *LaneTy) const {
  return std::clamp(RegisterBits / std::max(8U, getBits(LaneTy)), 1U,
                    LaneLimit);
}

unsigned Vectorizer::getMaxLanes(Type *LaneTy) const {
  return std::clamp(bit_floor(PreferredBits / getBits(LaneTy)), 1U, LaneLimit);
}

static bool endsInPlainBranch(const BasicBlock *BB) {
  return isa_and_nonnull<BranchInst, SwitchInst>(BB->getTerminator());
}

BasicBlock *getEntryOfSingleBlockLoop(BasicBlock *BB) {
  if (!BB->hasNPredecessors(2) || !endsInPlainBranch(BB))
    return nullptr;
  BasicBlock *First = *pred_begin(BB), *Second = *std::next(pred_begin(BB));
  if ((First == BB) == (Second == BB))
    return nullptr;
  BasicBlock *Entry = First == BB ? Second : First;
  return endsInPlainBranch(Entry) ? Entry : nullptr;
}

/// The Scheduler takes the sandbox's instructions.
static SmallVector<sandboxir::Instruction *, 16>
getWrappers(Editor &Edit, ArrayRef<Instruction *> Members) {
  SmallVector<sandboxir::Instruction *, 16> Wrappers;
  for (Instruction *I : Members)
    Wrappers.push_back(&Edit.as<sandboxir::Instruction>(I));
  return Wrappers;
}

bool Vectorizer::canSchedule(ArrayRef<Instruction *> Members) {
  Scheduler S(Deps, getImpl(*this).getMaxSpan());
  bool Result = S.canSchedule(getWrappers(*this, Members));
  spendOnScan(S.getWork());
  return Result;
}

Instruction *Vectorizer::trySchedule(ArrayRef<Instruction *> Members,
                                     Value *After) {
  Scheduler S(Deps, getImpl(*this).getMaxSpan());
  sandboxir::Instruction *Last = S.trySchedule(
      getWrappers(*this, Members), isa_and_nonnull<Instruction>(After)
                                       ? &as<sandboxir::Instruction>(After)
                                       : nullptr);
  spendOnScan(S.getWork());
  return Last ? Last->getLLVM() : nullptr;
}

bool VectorizerImpl::sanitizesAccesses() const {
  const Function &F = SC.getAnalyses().getLLVMFunction();
  // LLVM 19 has no type sanitizer.
  auto Types = Attribute::getAttrKindFromName("sanitize_type");
  return sanitizesValues() ||
         (Types != Attribute::None && F.hasFnAttribute(Types)) ||
         F.hasFnAttribute(Attribute::SanitizeAddress) ||
         F.hasFnAttribute(Attribute::SanitizeHWAddress) ||
         F.hasFnAttribute(Attribute::SanitizeMemTag) ||
         F.hasFnAttribute(Attribute::SanitizeThread);
}

bool VectorizerImpl::sanitizesValues() const {
  const Function &F = SC.getAnalyses().getLLVMFunction();
  return F.hasFnAttribute(Attribute::SanitizeMemory) ||
         F.hasFnAttribute(Attribute::SanitizeNumericalStability);
}

bool VectorizerImpl::vectorizeBlock(BasicBlock &BB, const CopyInfo *Copies) {
  SaveAndRestore Restore(CurrentCopy, Copies);
  auto Before = getContext().getTracker().getStateToken();
  // A seed of bytes can grow into a tree of ints that is wider than preferred.
  // Only the finished tree shows that, so its finder runs again on fewer lanes.
  for (const SeedFinder &Find : Pieces.SeedFinders) {
    SaveAndRestore Limit(LaneLimit);
    while (LaneLimit >= 2 && !SC.getBudget().isExhausted()) {
      FittingLanes = 0;
      Find(*this, BB);
      LaneLimit = std::min(FittingLanes, LaneLimit / 2);
    }
  }
  return getContext().getTracker().getStateToken() != Before;
}

bool Vectorizer::pack(function_ref<bool(Packing &)> Emit) {
  if (!getContext().getTracker().isTracking())
    reportMisuse("Vectorizer::pack must run inside an attempt; tryPacking "
                 "makes one");
  uint64_t NumErased = getImpl(*this).getNumScalarErased();
  Packing P(*this);
  if (!Emit(P))
    return false;
  P.finish();
  if (getImpl(*this).getNumScalarErased() != NumErased)
    return SC.giveUp("a loop's pragma forbids vectorizing it");

  unsigned Fitting = UINT_MAX;
  for (Instruction *I : P.Emitted)
    if (!isErased(I) && isa<FixedVectorType>(I->getType()) &&
        getBits(I->getType()) > PreferredBits)
      Fitting = std::min(Fitting, getMaxLanes(I->getType()->getScalarType()));
  if (Fitting == UINT_MAX)
    return true;
  FittingLanes = std::max(FittingLanes, Fitting);
  return SC.giveUp("a vector is wider than the preferred " +
                   Twine(PreferredBits) + " bits");
}

bool Vectorizer::tryPacking(const Twine &Label, Instruction *Anchor,
                            function_ref<bool(Packing &)> Emit) {
  // An unrolled loop is priced as a whole in the end. Inside it, an attempt
  // that leaves a fraction of the instructions needs no price of its own.
  constexpr int64_t SureFactor = 2;
  return Search(SC, Anchor).attemptAndApply(Label, [&] {
    if (!pack(Emit))
      return false;
    if (!getImpl(*this).isUnrolled() || isThorough())
      return true;
    int64_t NumLeft = 0, NumGone = 0;
    auto Count = [&](const Change &C) {
      if (C.What == Change::Create || C.What == Change::Erase)
        if (auto *I = dyn_cast<Instruction>(C.Subject);
            I && !isa<GetElementPtrInst>(I)) {
          // One that came and went is counted in and then out again.
          NumLeft += I->getParent() != nullptr;
          NumGone += I->getParent() ? 0 : C.What == Change::Erase ? 1 : -1;
        }
    };
    getContext().getTracker().forEachChange(SC.getCheckpoint(), Count);
    if (NumGone >= SureFactor * NumLeft)
      SC.setCost(NumGone * CostModel::Unit, NumLeft * CostModel::Unit);
    return true;
  });
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
