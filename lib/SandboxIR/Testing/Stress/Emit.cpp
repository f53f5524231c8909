//===- Emit.cpp - Random uses of LLVM's IRBuilder -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MirroredEdits.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using sandboxir::stress::Picker;

/// A constant expression that uses a global, folded in two steps.
static Value *foldAddress(IRBuilderBase &B, Picker &P) {
  Value *Address = B.CreateConstGEP1_32(B.getInt8Ty(), P.value<GlobalValue>(),
                                        1 + P.below(3));
  return P.coin() ? Address : B.CreatePtrToInt(Address, B.getInt32Ty());
}

static Value *emitPhi(IRBuilderBase &B, Picker &P, Value *Incoming) {
  BasicBlock *BB = B.GetInsertBlock();
  if (BB->empty())
    return nullptr;
  B.SetInsertPoint(BB, BB->begin());
  PHINode *Phi = B.CreatePHI(Incoming->getType(), P.below(3), P.name());
  for (unsigned N = 1 + P.below(4); N; --N)
    Phi->addIncoming(P.oneIn(4) ? Phi : Incoming, P.block());
  return Phi;
}

static void emitTerminator(IRBuilderBase &B, Picker &P, Value *Int) {
  BasicBlock *To = P.block();
  if (P.oneIn(3)) {
    B.CreateBr(To);
  } else if (P.coin()) {
    B.CreateCondBr(B.CreateIsNull(Int), To, P.block());
  } else {
    SwitchInst *Switch = B.CreateSwitch(Int, To, P.below(3));
    for (unsigned N = P.below(4); N; --N)
      Switch->addCase(B.getInt32(N), P.block());
  }
}

Value *sandboxir::stress::emitSomething(IRBuilderBase &B, Picker &P) {
  Value *X = P.valueOfType(B.getInt32Ty());
  Value *Y = P.valueOfType(B.getInt32Ty());
  Value *Ptr = P.valueOfType(B.getPtrTy());
  StringRef Name = P.name();
  constexpr AtomicOrdering Order = AtomicOrdering::SequentiallyConsistent;
  switch (P.below(16)) {
  case 0:
    return B.CreateNSWAdd(X, Y, Name);
  case 1:
    return B.CreateExactUDiv(B.CreateOr(X, Y), Y, Name);
  case 2:
    return B.CreateFNeg(B.CreateUIToFP(X, B.getFloatTy()), Name);
  case 3:
    return B.CreateSelect(B.CreateICmpULT(X, Y), X, Y, Name);
  case 4:
    return B.CreateLoad(B.getInt32Ty(), B.CreatePtrAdd(Ptr, X), Name);
  case 5:
    B.CreateStore(X, B.CreateAlloca(B.getInt32Ty(), nullptr, Name));
    return nullptr;
  case 6:
    return B.CreateVectorSplat(4, X, Name);
  case 7:
    B.CreateFence(Order);
    return B.CreateAtomicRMW(AtomicRMWInst::Add, Ptr, X, Align(4), Order);
  case 8:
    return B.CreateExtractValue(
        B.CreateAtomicCmpXchg(Ptr, X, Y, Align(4), Order, Order), 0, Name);
  case 9:
    return B.CreateBinaryIntrinsic(
        P.coin() ? Intrinsic::smax : Intrinsic::usub_sat, X, Y);
  case 10:
    return B.CreateGlobalString("text", Name);
  case 11:
    return B.CreateCall(
        P.F.getParent()->getOrInsertFunction(
            "stress.callee",
            FunctionType::get(B.getInt32Ty(), /*isVarArg=*/true)),
        foldAddress(B, P));
  case 12:
    return foldAddress(B, P);
  case 13:
  case 14:
    return emitPhi(B, P, P.coin() ? X : Ptr);
  default:
    emitTerminator(B, P, X);
    return nullptr;
  }
}
