//===- Regions.cpp - What the vectorizers compete for ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Regions.h"
#include "Prepare/Prepare.h"
#include "Prepare/Widen/Widen.h"
#include "Probes.h"
#include "Recurrences.h"
#include "sandboxir/Vectorize/ScalarLoops.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/SizeOpts.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

bool isRequested(const Loop &L) {
  return hasVectorizeTransformation(&L) & TM_Enable;
}

bool isForbidden(const Loop &L) {
  std::optional<ElementCount> Width = getOptionalElementCountLoopAttribute(&L);
  return (Width && Width->isScalar()) || hasDisableAllTransformsHint(&L) ||
         getOptionalBoolLoopAttribute(&L, "llvm.loop.vectorize.enable") ==
             false;
}

/// The instructions of \p L that \p From reaches through \p Next.
template <typename NextT>
static SmallSetVector<const Value *, 16> reach(const Loop &L, const Value &From,
                                               NextT Next) {
  SmallSetVector<const Value *, 16> Reached;
  Reached.insert(&From);
  for (unsigned N = 0; N != Reached.size(); ++N)
    for (const Value *V : Next(cast<Instruction>(Reached[N])))
      if (auto *I = dyn_cast<Instruction>(V); I && L.contains(I))
        Reached.insert(I);
  return Reached;
}

bool hasOrderedRecurrence(const Loop &L) {
  for (const PHINode &Phi : L.getHeader()->phis()) {
    if (!Phi.getType()->isFPOrFPVectorTy())
      continue;
    auto Sources = reach(L, Phi, [](auto *I) { return I->operand_values(); });
    for (const Value *V : reach(L, Phi, [](auto *I) { return I->users(); })) {
      auto *Math = dyn_cast<FPMathOperator>(V);
      if (Math && !isa<PHINode, SelectInst, FCmpInst>(V) &&
          !Math->hasAllowReassoc() && Sources.contains(V))
        return true;
    }
  }
  return false;
}

/// A call in \p L that has no vector form, or null.
static const CallBase *findScalarCall(const Loop &L,
                                      const TargetLibraryInfo &TLI) {
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || isa<IntrinsicInst>(Call))
        continue;
      auto *Plain = dyn_cast<CallInst>(Call);
      const Function *Callee = Call->getCalledFunction();
      if (!Plain || !Callee ||
          (!getVectorIntrinsicIDForCall(Plain, &TLI) &&
           !TLI.isFunctionVectorizable(Callee->getName()) &&
           VFDatabase::getMappings(*Plain).empty()))
        return Call;
    }
  return nullptr;
}

static unsigned getMaxWidth(const Loop &L, const TargetTransformInfo &TTI) {
  const DataLayout &DL = L.getHeader()->getDataLayout();
  std::optional<uint64_t> Narrowest;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (isa<LoadInst, StoreInst>(I)) {
        uint64_t Bits =
            DL.getTypeStoreSizeInBits(getLoadStoreType(&I)).getKnownMinValue();
        Narrowest = std::min(Narrowest.value_or(Bits), Bits);
      }
  // LLVM ignores a greater hint.
  constexpr uint64_t MaxHint = 64;
  uint64_t Register =
      TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
          .getFixedValue();
  return bit_floor(std::min(
      MaxHint, Register / std::max<uint64_t>(Narrowest.value_or(32), 8)));
}

/// Whether \p BB builds a vector or has enough operations of one kind for a
/// tree. A pair of integer operations is too weak a root, unless it is stored
/// or in a loop.
static bool hasLikeOperations(const BasicBlock *BB) {
  bool Repeats = is_contained(successors(BB), BB);
  SmallDenseMap<std::pair<unsigned, const void *>, unsigned, 16> Counts;
  for (const Instruction &I : *BB) {
    if (isa<InsertElementInst, ExtractElementInst>(I))
      return true;
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      const Value *Object = getUnderlyingObject(Store->getPointerOperand());
      if (++Counts[{I.getOpcode(), Object}] == 2)
        return true;
      continue;
    }
    auto *Call = dyn_cast<CallInst>(&I);
    if (Call ? !Call->doesNotAccessMemory()
             : !isa<BinaryOperator, UnaryOperator, CmpInst, SelectInst,
                    CastInst, PHINode>(I))
      continue;
    Type *Ty = (isa<CmpInst>(I) ? I.getOperand(0) : &I)->getType();
    if (++Counts[{I.getOpcode(), Ty}] ==
        (Repeats || Ty->isFloatingPointTy() ? 2U : 4U))
      return true;
  }
  return false;
}

/// Notes what is known of the trip counts of the loops in \p R.
static void countLoops(Region &R, FunctionAnalyses &FA) {
  ScalarEvolution &SE = FA.getSE();
  Loop &Inner = *FA.getLoopInfo().getLoopFor(R.L->getHeader());
  if (!FA.getLLVMFunction().hasOptSize())
    for (const Loop *L :
         FA.getLoopInfo().getLoopFor(R.Blocks.front())->getLoopsInPreorder())
      if (std::optional<ExitTest> Test = findExitTest(*L, SE))
        R.ExitTests.push_back(*Test);
  R.IsCountable =
      !isa<SCEVCouldNotCompute>(SE.getSymbolicMaxBackedgeTakenCount(&Inner)) ||
      !isa<SCEVCouldNotCompute>(
          PredicatedScalarEvolution(SE, Inner).getBackedgeTakenCount());
  R.Trips = getLoopEstimatedTripCount(&Inner);
  if (unsigned Most = SE.getSmallConstantMaxTripCount(&Inner))
    R.Trips = std::min(R.Trips.value_or(Most), Most);
}

static Region makeLoopRegion(const Loop &L, const Loop &Whole,
                             FunctionAnalyses &FA) {
  Region R;
  R.L = &L;
  R.IsDirected = isRequested(L) || isForbidden(L);
  append_range(R.Blocks, Whole.blocks());
  R.SuitsLoopVectorizer = !(hasVectorizeTransformation(&L) & TM_Disable) &&
                          !findScalarCall(L, FA.getTLI());
  if (R.SuitsLoopVectorizer && !hasOrderedRecurrence(L))
    R.MaxWidth = getMaxWidth(L, FA.getTTI());
  if (R.SuitsLoopVectorizer && !R.IsDirected)
    R.Useful = findPreparation(L, FA);
  // No contestant gives a loop that makes calls another trip count.
  if (!R.IsDirected && !findScalarCall(L, FA.getTLI()))
    countLoops(R, FA);
  R.IsPixelFilter = R.MaxWidth > PixelBytes &&
                    !FA.getLLVMFunction().hasOptSize() &&
                    isPixelFilter(L, FA.getSE());
  R.MayInterleave = !(hasUnrollTransformation(&L) & TM_Disable) &&
                    !findOptionMDForLoop(&L, "llvm.loop.interleave.count");
  R.MayMaskTail =
      !findOptionMDForLoop(&L, "llvm.loop.vectorize.predicate.enable");
  return R;
}

/// The region of all of \p L, if it is innermost or the widener can take it.
static std::optional<Region> makeRegion(const Loop &L, FunctionAnalyses &FA) {
  SmallVector<unsigned, 3> Widths = findWidths(L, FA);
  if (Widths.empty() && !L.isInnermost())
    return std::nullopt;
  auto Inner = L.getLoopsInPreorder();
  erase_if(Inner, [](const Loop *Any) { return !Any->isInnermost(); });
  Region R = makeLoopRegion(*Inner.front(), L, FA);
  R.Widths = std::move(Widths);
  R.ChoosesByLength = any_of(L.getSubLoops(), [&](const Loop *Part) {
    return gainsWhenLong(*Part, FA.getSE());
  });
  // One hint would not suit them all.
  if (Inner.size() > 1)
    R.MaxWidth = 0;
  return R;
}

std::vector<Region> findRegions(FunctionAnalyses &FA, bool MayInterleave,
                                ProfileSummaryInfo *Profile) {
  std::vector<Region> Regions;
  SmallPtrSet<const BasicBlock *, 16> Taken;
  for (const Loop *L : FA.getLoopInfo().getLoopsInPreorder())
    if (!Taken.contains(L->getHeader()))
      if (std::optional<Region> R = makeRegion(*L, FA)) {
        Taken.insert(R->Blocks.begin(), R->Blocks.end());
        Regions.push_back(std::move(*R));
      }
  for (BasicBlock &BB : FA.getLLVMFunction())
    if (!Taken.contains(&BB) && FA.getDomTree().isReachableFromEntry(&BB)) {
      const Loop *L = FA.getLoopInfo().getLoopFor(&BB);
      Region &R = Regions.emplace_back();
      R.Blocks.push_back(&BB);
      R.IsDirected = L && isForbidden(*L);
    }
  for (Region &R : Regions) {
    R.HasScalarMarks = any_of(
        R.Blocks, [](BasicBlock *BB) { return any_of(*BB, isMarkedScalar); });
    R.MayInterleave &= MayInterleave;
    R.HasLikeOperations = any_of(R.Blocks, hasLikeOperations);
    R.IsCold = R.L && Profile && Profile->hasProfileSummary() &&
               shouldOptimizeForSize(R.L->getHeader(), Profile, &FA.getBFI(),
                                     PGSOQueryType::IRPass);
  }
  return Regions;
}

std::string explainRefusal(Loop &L, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  if (getBooleanLoopAttribute(&L, "llvm.loop.isvectorized"))
    return "it was vectorized before";
  if (const CallBase *Call =
          findScalarCall(L, FAM.getResult<TargetLibraryAnalysis>(F))) {
    const Function *Callee = Call->getCalledFunction();
    return Callee ? ("it calls " + Callee->getName()).str()
                  : "it has an indirect call or inline assembly";
  }
  if (hasOrderedRecurrence(L))
    return "it carries floating-point arithmetic that must keep its order";
  if (isa<SCEVCouldNotCompute>(
          FAM.getResult<ScalarEvolutionAnalysis>(F).getBackedgeTakenCount(&L)))
    return "its trip count is not known when it starts";
  if (L.isLoopSimplifyForm() &&
      !FAM.getResult<LoopAccessAnalysis>(F).getInfo(L).canVectorizeMemory())
    return "its memory accesses may depend on each other";
  return "no contestant found a vector form for it";
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
