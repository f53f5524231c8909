//===- BackendFaults.cpp - IR that LLVM's back ends get wrong -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each fault that is known arises where the x86 back end looks through a
// shuffle at its operand. Moving the shuffle is no cure, since InstCombine and
// the DAG combiner move it again. So a fence goes between the two:
//
//   %q = udiv <8 x i8> %x, splat (i8 10)
//   %0 = freeze <8 x i8> %q
//   %1 = bitcast <8 x i8> %0 to <2 x float>
//   %2 = call <2 x float> @llvm.arithmetic.fence(<2 x float> %1)
//   %3 = bitcast <2 x float> %2 to <8 x i8>
//   %r = shufflevector <8 x i8> %3, ...
//
// No pass looks through that intrinsic, and it becomes no machine instruction.
// It takes only floats, but does not compute on them.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Vectorize/BackendFaults.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

using InstructionSet = SmallPtrSet<const Value *, 32>;

//===----------------------------------------------------------------------===//
// Fences
//===----------------------------------------------------------------------===//

static bool isFence(const Value *V) {
  auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call && Call->getIntrinsicID() == Intrinsic::arithmetic_fence;
}

static bool isFenceWrapping(const Value *V) {
  return isa<BitCastInst, FreezeInst, ZExtInst, TruncInst>(V);
}

static bool comesFromFence(const Value *V) {
  // The count also ends a cycle in unreachable code.
  for (unsigned Steps = 0; Steps != 3 && isFenceWrapping(V); ++Steps)
    V = cast<Instruction>(V)->getOperand(0);
  return isFence(V);
}

static bool leadsToFence(const Value *V) {
  for (unsigned Steps = 0; Steps != 3 && isFenceWrapping(V) && V->hasOneUse();
       ++Steps)
    V = V->user_back();
  return isFence(V);
}

/// Returns the integer vector \p V by way of a fence.
static Value *createFence(IRBuilderBase &B, Value *V) {
  constexpr unsigned FloatBits = 32;
  auto *Ty = cast<FixedVectorType>(V->getType());
  unsigned Lanes = Ty->getNumElements(), Bits = Ty->getScalarSizeInBits();
  if (Lanes * Bits % FloatBits == 0 && (Bits == 8 || Bits == 16))
    V = B.CreateFreeze(V); // A poison lane would spoil the rest of its float.
  else
    Bits = alignTo(Bits, FloatBits);
  Type *Padded = Ty->getWithNewBitWidth(Bits);
  Type *Floats = FixedVectorType::get(B.getFloatTy(), Lanes * Bits / FloatBits);
  B.setIsFPConstrained(
      B.GetInsertBlock()->getParent()->hasFnAttribute(Attribute::StrictFP));
  V = B.CreateBitCast(B.CreateZExt(V, Padded), Floats);
  V = B.CreateArithmeticFence(V, Floats);
  return B.CreateTrunc(B.CreateBitCast(V, Padded), Ty);
}

static void fenceOperand(Use &U) {
  IRBuilder<> B(cast<Instruction>(U.getUser()));
  U.set(createFence(B, U));
}

static void fenceResult(Instruction &I) {
  SmallVector<Use *> Uses(make_pointer_range(I.uses()));
  IRBuilder<> B(I.getNextNode());
  B.SetCurrentDebugLocation(I.getDebugLoc());
  Value *Fenced = createFence(B, &I);
  for (Use *U : Uses)
    U->set(Fenced);
}

//===----------------------------------------------------------------------===//
// x86: a shuffled quotient or remainder becomes undefined
//===----------------------------------------------------------------------===//
//
// canonicalizeShuffleWithOp in X86ISelLowering.cpp moves a shuffle up through
// any binary operations, divisions among them. A lane that the shuffle leaves
// undefined is then undefined in the divisor, which undefines every lane.
//
// The shuffle in the IR need have no such lane: the back end merges it with an
// extension whose high bits nothing reads. Which divisions are still there to
// be hit depends on the order in which it visits nodes, so each is fenced that
// a shuffle can reach.

/// Whether a shuffle could be moved across \p V.
static bool isTransparent(const Value *V) {
  return isa<Instruction>(V) && isa<FixedVectorType>(V->getType()) &&
         !isFence(V);
}

/// The vectors that \p Work reach by the edges that \p Next gives, with \p
/// Work.
template <typename NextT>
static InstructionSet findReached(SmallVector<const Value *> Work, NextT Next) {
  InstructionSet Reached;
  while (!Work.empty()) {
    const Value *V = Work.pop_back_val();
    if (isTransparent(V) && Reached.insert(V).second)
      append_range(Work, Next(cast<Instruction>(V)));
  }
  return Reached;
}

static bool fenceShuffledDivisions(Function &F) {
  SmallVector<Instruction *> Divisions;
  // Extracts and inserts may yet be combined into shuffles.
  SmallVector<const Value *> Inputs, Results;
  for (Instruction &I : instructions(F)) {
    if (I.isIntDivRem() && isa<FixedVectorType>(I.getType()))
      Divisions.push_back(&I);
    if (isa<ShuffleVectorInst, ExtractElementInst>(I))
      append_range(Inputs, I.operand_values());
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
        Shuffle ? !all_equal(Shuffle->getShuffleMask())
                : isa<InsertElementInst>(I) &&
                      isa<ExtractElementInst>(I.getOperand(1)))
      Results.push_back(&I);
  }
  if (Divisions.empty())
    return false;

  InstructionSet AboveShuffle =
      findReached(std::move(Inputs),
                  [](const Instruction *I) { return I->operand_values(); });
  InstructionSet BelowShuffle = findReached(
      std::move(Results), [](const Instruction *I) { return I->users(); });
  bool Changed = false;
  for (Instruction *Division : Divisions) {
    // InstCombine would sink the shuffle below the division.
    if (BelowShuffle.contains(Division->getOperand(0))) {
      fenceOperand(Division->getOperandUse(0));
      Changed = true;
    }
    if (AboveShuffle.contains(Division)) {
      fenceResult(*Division);
      Changed = true;
    }
  }
  return Changed;
}

//===----------------------------------------------------------------------===//
// x86: a shuffle of 64 bytes is lowered without end
//===----------------------------------------------------------------------===//
//
// lowerShuffleAsLanePermuteAndPermute splits a shuffle into one that crosses
// 128-bit segments and one that does not. It can split the first again, and go
// back and forth between two masks:
//
//   <0, u, 1, u, 2, u, 3, u>  and  <0, u, u, 1, 2, u, u, 3>, in 64-bit pieces
//
// Such a mask is normally given wider lanes first, which ends that. But it
// keeps its bytes if it is 512 bits wide and its operand is arithmetic that an
// AVX-512 mask could apply to. The back end merges shuffles and drops unread
// lanes before, so any mask that crosses segments may come to be such a one.

static bool isWideByteShuffle(const Value *V) {
  constexpr unsigned SegmentBytes = 16, MaxSafeBytes = 32;
  auto *Shuffle = dyn_cast<ShuffleVectorInst>(V);
  if (!Shuffle || !isa<FixedVectorType>(V->getType()) ||
      !V->getType()->isIntOrIntVectorTy(8))
    return false;
  ArrayRef<int> Mask = Shuffle->getShuffleMask();
  size_t Lanes = cast<FixedVectorType>(Shuffle->getOperand(0)->getType())
                     ->getNumElements();
  if (std::max(Lanes, Mask.size()) <= MaxSafeBytes || all_equal(Mask))
    return false;
  return Lanes != Mask.size() || any_of(enumerate(Mask), [&](auto Lane) {
           return Lane.value() != PoisonMaskElem &&
                  Lane.value() % Lanes / SegmentBytes !=
                      Lane.index() / SegmentBytes;
         });
}

static bool fenceWideByteShuffles(Function &F) {
  SmallVector<Instruction *> Shuffles;
  for (Instruction &I : instructions(F))
    if (isWideByteShuffle(&I))
      Shuffles.push_back(&I);

  bool Changed = false;
  for (Instruction *Shuffle : Shuffles) {
    for (Use &U : Shuffle->operands())
      if (!isa<Constant, LoadInst>(U) && !isWideByteShuffle(U) &&
          !comesFromFence(U)) {
        fenceOperand(U);
        Changed = true;
      }
    // Arithmetic on the result could be hoisted above the shuffle.
    if (!all_of(Shuffle->users(), [](const User *U) {
          return isa<StoreInst>(U) || isWideByteShuffle(U) || leadsToFence(U);
        })) {
      fenceResult(*Shuffle);
      Changed = true;
    }
  }
  return Changed;
}

//===----------------------------------------------------------------------===//
// The entry points
//===----------------------------------------------------------------------===//

bool sandboxir::avoidBackendFaults(llvm::Function &F,
                                   const TargetTransformInfo &TTI,
                                   BackendFaults Which) {
  auto HasRegistersOf = [&](unsigned Bytes) {
    return TTI.isTypeLegal(
        FixedVectorType::get(llvm::Type::getInt8Ty(F.getContext()), Bytes));
  };
  if (!Triple(F.getParent()->getTargetTriple()).isX86() || !HasRegistersOf(16))
    return false;
  bool Changed = Which == BackendFaults::All && HasRegistersOf(64) &&
                 fenceWideByteShuffles(F);
  return fenceShuffledDivisions(F) || Changed;
}

PreservedAnalyses
sandboxir::AvoidBackendFaultsPass::run(llvm::Function &F,
                                       FunctionAnalysisManager &FAM) {
  return avoidBackendFaults(F, FAM.getResult<TargetIRAnalysis>(F))
             ? PreservedAnalyses::allInSet<CFGAnalyses>()
             : PreservedAnalyses::all();
}
