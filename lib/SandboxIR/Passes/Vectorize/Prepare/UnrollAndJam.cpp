//===- UnrollAndJam.cpp - Iterations of an outer loop as lanes ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   for (c = 0; c < n; ++c)            for (c = 0; c + 2 <= n; c += 2)
//     for (r = 0; r < m; ++r)    =>      for (r = 0; r < m; ++r) {
//       sum[c] += a[r][c];                 sum[c] += a[r][c];
//                                          sum[c + 1] += a[r][c + 1];
//                                        }
//
// An SLP vectorizer can then pack the copies, and each sum keeps its order.
// LLVM does the copying. Its test of dependences passes over a store's
// conflicts with itself and needs subscripts, so the test here works on
// addresses.
//
//===----------------------------------------------------------------------===//

#include "Prepare.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

static constexpr unsigned MaxAccesses = 32;
static constexpr unsigned MaxJammedInstructions = 1024;

namespace {

/// An access of Size bytes at `Start + o * OuterStep + i * InnerStep`.
struct Access {
  Instruction *I;
  int64_t Size;
  const SCEV *Start;
  int64_t OuterStep = 0;
  const SCEV *InnerStep = nullptr;
};

} // namespace

static std::optional<int64_t> getSmallConstant(const SCEV *S) {
  auto *C = dyn_cast<SCEVConstant>(S);
  if (!C || !C->getAPInt().isSignedIntN(32))
    return std::nullopt;
  return C->getAPInt().getSExtValue();
}

static std::optional<Access> matchAccess(Instruction &I, const Loop &Inner,
                                         ScalarEvolution &SE) {
  if (!isa<LoadInst, StoreInst>(I) || I.isAtomic() || I.isVolatile())
    return std::nullopt;
  Type *Ty = getLoadStoreType(&I);
  if (!Ty->isIntegerTy() && !Ty->isFloatingPointTy())
    return std::nullopt;
  const Loop *Outer = Inner.getParentLoop();
  Access A{&I, int64_t(I.getDataLayout().getTypeStoreSize(Ty).getFixedValue()),
           SE.getSCEV(getLoadStorePointerOperand(&I))};
  auto TakeStep = [&](const Loop *L) -> const SCEV * {
    auto *Moving = dyn_cast<SCEVAddRecExpr>(A.Start);
    if (!Moving || Moving->getLoop() != L || !Moving->isAffine())
      return nullptr;
    A.Start = Moving->getStart();
    return Moving->getOperand(1);
  };
  A.InnerStep = TakeStep(&Inner);
  const SCEV *Step = TakeStep(Outer);
  std::optional<int64_t> Bytes = Step ? getSmallConstant(Step) : 0;
  if (!Bytes || !SE.isLoopInvariant(A.Start, Outer) ||
      (A.InnerStep && !SE.isLoopInvariant(A.InnerStep, Outer)))
    return std::nullopt;
  A.OuterStep = *Bytes;
  return A;
}

/// How many outer iterations in a row are sure to have \p Store in one share no
/// byte with \p Other in another.
static uint64_t countIndependent(const Access &Store, const Access &Other,
                                 FunctionAnalyses &FA) {
  ScalarEvolution &SE = FA.getSE();
  auto *Base = dyn_cast<SCEVUnknown>(SE.getPointerBase(Store.Start));
  auto *OtherBase = dyn_cast<SCEVUnknown>(SE.getPointerBase(Other.Start));
  if (!Base || !OtherBase)
    return 1;
  if (Base != OtherBase)
    return FA.getAA().isNoAlias(
               MemoryLocation::getBeforeOrAfter(Base->getValue(),
                                                Store.I->getAAMetadata()),
               MemoryLocation::getBeforeOrAfter(OtherBase->getValue(),
                                                Other.I->getAAMetadata()))
               ? UINT64_MAX
               : 1;
  // Each outer iteration must keep to a column of its own.
  int64_t Column = std::abs(Store.OuterStep);
  std::optional<int64_t> Offset =
      getSmallConstant(SE.getMinusSCEV(Store.Start, Other.Start));
  if (!Offset || Store.OuterStep != Other.OuterStep ||
      std::max(Store.Size, Other.Size) > Column)
    return 1;
  const SCEV *Step = Store.InnerStep ? Store.InnerStep : Other.InnerStep;
  if (!Step)
    return *Offset == 0 ? UINT64_MAX : 1;
  std::optional<int64_t> Row = getSmallConstant(Step);
  if (!Row || *Row == 0 || *Offset % *Row != 0 ||
      (Other.InnerStep && Other.InnerStep != Step))
    return 1;
  return std::abs(*Row) / Column;
}

/// Whether the nest is a header, an inner loop of one block that always runs
/// equally long, and a latch, and the outer loop carries only inductions.
static bool hasSimpleShape(const Loop &Inner, const Loop &Outer,
                           FunctionAnalyses &FA) {
  BasicBlock *Header = Outer.getHeader(), *Latch = Outer.getLoopLatch();
  if (Outer.getNumBlocks() != 3 || Inner.getNumBlocks() != 1 || !Latch ||
      Inner.getLoopPreheader() != Header || Inner.getExitBlock() != Latch ||
      Outer.getExitingBlock() != Latch ||
      any_of(Outer.blocks(), [](BasicBlock *BB) {
        return BB->hasAddressTaken() || !isa<BranchInst>(BB->getTerminator());
      }))
    return false;
  ScalarEvolution &SE = FA.getSE();
  const SCEV *Trips = SE.getBackedgeTakenCount(&Inner);
  if (isa<SCEVCouldNotCompute>(Trips) || !SE.isLoopInvariant(Trips, &Outer) ||
      isa<SCEVCouldNotCompute>(SE.getBackedgeTakenCount(&Outer)))
    return false;
  return all_of(Header->phis(), [&](PHINode &Phi) {
    auto *Next = dyn_cast<Instruction>(Phi.getIncomingValueForBlock(Latch));
    return Next && !Inner.contains(Next) &&
           (isa<GetElementPtrInst>(Next) ||
            Next->getOpcode() == Instruction::Add) &&
           all_of(Next->operand_values(), [&](Value *V) {
             return V == &Phi || Outer.isLoopInvariant(V);
           });
  });
}

static bool isFreeToCopy(const Loop &L) {
  return !isRequested(L) && !isForbidden(L) &&
         hasVectorizeTransformation(&L) == TM_Unspecified &&
         hasUnrollTransformation(&L) == TM_Unspecified &&
         hasUnrollAndJamTransformation(&L) == TM_Unspecified;
}

SmallVector<unsigned, 3> findJamCounts(const Loop &Inner,
                                       FunctionAnalyses &FA) {
  const Loop *Outer = Inner.getParentLoop();
  if (!Outer || FA.getLLVMFunction().hasOptSize() || !isFreeToCopy(Inner) ||
      !isFreeToCopy(*Outer) || !hasSimpleShape(Inner, *Outer, FA))
    return {};

  SmallVector<Access, 8> Accesses;
  unsigned NumInstructions = 0;
  int64_t LaneBytes = 0;
  for (BasicBlock *BB : Outer->blocks())
    for (Instruction &I : *BB) {
      ++NumInstructions;
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && (!isa<IntrinsicInst>(Call) || Call->isConvergent()))
        return {};
      if (!I.mayReadOrWriteMemory() && !I.mayHaveSideEffects() &&
          !isa<AllocaInst>(I))
        continue;
      std::optional<Access> A = matchAccess(I, Inner, FA.getSE());
      // The copies of an access must be neighbours, or all the same.
      if (!A || Accesses.size() == MaxAccesses ||
          (A->OuterStep && std::abs(A->OuterStep) != A->Size))
        return {};
      if (A->OuterStep && Inner.contains(&I))
        LaneBytes = std::max(LaneBytes, A->Size);
      Accesses.push_back(*A);
    }
  if (!LaneBytes)
    return {};

  uint64_t Lanes = bit_floor(
      FA.getTTI()
          .getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
          .getFixedValue() /
      (8 * uint64_t(LaneBytes)));
  // A loop that is shorter than the count gains nothing.
  unsigned Trips = FA.getSE().getSmallConstantTripCount(Outer);
  uint64_t Limit = std::min<uint64_t>(Trips ? Trips : 2 * Lanes,
                                      MaxJammedInstructions / NumInstructions);
  for (const Access &Store : Accesses)
    if (isa<StoreInst>(Store.I))
      for (const Access &Other : Accesses)
        Limit = std::min(Limit, countIndependent(Store, Other, FA));
  SmallVector<unsigned, 3> Counts;
  for (uint64_t Count = std::min(Lanes, bit_floor(Limit));
       Count > 1 && Count <= std::min(Limit, 4 * Lanes); Count *= 2)
    Counts.push_back(Count);
  return Counts;
}

void unrollAndJam(Loop &Inner, unsigned Count, FunctionAnalysisManager &FAM) {
  Function &F = *Inner.getHeader()->getParent();
  Loop *Outer = Inner.getParentLoop();
  auto &Loops = FAM.getResult<LoopAnalysis>(F);
  auto &Tree = FAM.getResult<DominatorTreeAnalysis>(F);
  auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  auto &Assumptions = FAM.getResult<AssumptionAnalysis>(F);
  simplifyLoop(Outer, &Tree, &Loops, &SE, &Assumptions, nullptr, false);
  formLCSSARecursively(*Outer->getOutermostLoop(), Tree, &Loops, &SE);
  unsigned Trips = SE.getSmallConstantTripCount(Outer);
  if (Outer->isLoopSimplifyForm() && Outer->getNumBlocks() == 3 &&
      (!Trips || Count <= Trips))
    UnrollAndJamLoop(Outer, Count, Trips,
                     SE.getSmallConstantTripMultiple(Outer),
                     /*UnrollRemainder=*/false, &Loops, &SE, &Tree,
                     &Assumptions, &FAM.getResult<TargetIRAnalysis>(F),
                     &FAM.getResult<OptimizationRemarkEmitterAnalysis>(F));
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
