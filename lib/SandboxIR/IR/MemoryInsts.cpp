//===- MemoryInsts.cpp - Memory accesses, plain and atomic ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/MemoryInsts.h"
#include "Validation.h"
#include "sandboxir/AtomicInsts.h"
#include "sandboxir/IRBuilderScope.h"
#include "llvm/IR/DataLayout.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::checkAlignment;
using detail::emit;
using detail::require;
using detail::unwrap;
using detail::unwrapType;

static llvm::Value *unwrapPointer(Context &Ctx, Value *Pointer) {
  llvm::Value *P = unwrap(Ctx, Pointer);
  require(P->getType()->isPointerTy(), "the address is not a pointer");
  return P;
}

static llvm::Type *requireSized(llvm::Type *Ty) {
  require(Ty->isSized(), "a type in memory must have a size");
  return Ty;
}

static void checkOrdering(bool Allowed) {
  require(Allowed, "the instruction cannot have this atomic ordering");
}

#define ALIGNMENT_SETTER(Class)                                                \
  SANDBOXIR_DEFINE_SETTER(Class, Align, getAlign, setAlignment,                \
                          checkAlignment(New))
ALIGNMENT_SETTER(AllocaInst)
ALIGNMENT_SETTER(LoadInst)
ALIGNMENT_SETTER(StoreInst)
ALIGNMENT_SETTER(AtomicRMWInst)
ALIGNMENT_SETTER(AtomicCmpXchgInst)
#undef ALIGNMENT_SETTER

static bool suitsLoad(AtomicOrdering O) {
  return O != AtomicOrdering::Release && O != AtomicOrdering::AcquireRelease;
}
static bool suitsStore(AtomicOrdering O) {
  return O != AtomicOrdering::Acquire && O != AtomicOrdering::AcquireRelease;
}

#define ORDERING_SETTER(Class, Field, IsAllowed)                               \
  SANDBOXIR_DEFINE_SETTER(Class, AtomicOrdering, get##Field, set##Field,       \
                          checkOrdering(IsAllowed(New)))
ORDERING_SETTER(LoadInst, Ordering, suitsLoad)
ORDERING_SETTER(StoreInst, Ordering, suitsStore)
ORDERING_SETTER(FenceInst, Ordering, isStrongerThanMonotonic)
ORDERING_SETTER(AtomicRMWInst, Ordering, isStrongerThanUnordered)
ORDERING_SETTER(AtomicCmpXchgInst, SuccessOrdering, isValidSuccessOrdering)
ORDERING_SETTER(AtomicCmpXchgInst, FailureOrdering, isValidFailureOrdering)
#undef ORDERING_SETTER

AllocaInst *AllocaInst::create(Type *Ty, unsigned AddressSpace,
                               InsertPosition Pos, Context &Ctx,
                               Value *ArraySize, const Twine &Name) {
  llvm::Type *Allocated = requireSized(unwrapType(Ctx, Ty));
  llvm::Value *Count = detail::unwrapOrNull(Ctx, ArraySize);
  require(!Count || Count->getType()->isIntegerTy(),
          "the size of an alloca must be an integer");
  require(isUInt<24>(AddressSpace), "an address space is out of range");
  return emit<AllocaInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateAlloca(Allocated, AddressSpace, Count, Name);
  });
}

void AllocaInst::setAllocatedType(Type *Ty) {
  getJournal()
      .setField<&llvm::AllocaInst::getAllocatedType,
                &llvm::AllocaInst::setAllocatedType>(
          getLLVM(), requireSized(unwrapType(getContext(), Ty)));
}

LoadInst *LoadInst::create(Type *Ty, Value *Pointer, MaybeAlign Alignment,
                           InsertPosition Pos, bool IsVolatile, Context &Ctx,
                           const Twine &Name) {
  llvm::Type *Loaded = requireSized(unwrapType(Ctx, Ty));
  llvm::Value *P = unwrapPointer(Ctx, Pointer);
  checkAlignment(Alignment);
  return emit<LoadInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateAlignedLoad(Loaded, P, Alignment, IsVolatile, Name);
  });
}

StoreInst *StoreInst::create(Value *V, Value *Pointer, MaybeAlign Alignment,
                             InsertPosition Pos, bool IsVolatile,
                             Context &Ctx) {
  llvm::Value *Stored = unwrap(Ctx, V), *P = unwrapPointer(Ctx, Pointer);
  requireSized(Stored->getType());
  checkAlignment(Alignment);
  return emit<StoreInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateAlignedStore(Stored, P, Alignment, IsVolatile);
  });
}

static void checkGEPOperands(llvm::Type *Ty, llvm::Value *Pointer,
                             ArrayRef<llvm::Value *> Indices) {
  require(Pointer->getType()->isPtrOrPtrVectorTy(),
          "the address is not a pointer");
  auto *Shape = dyn_cast<llvm::VectorType>(Pointer->getType());
  for (llvm::Value *Index : Indices) {
    require(Index->getType()->isIntOrIntVectorTy(),
            "an index of a getelementptr is not an integer");
    if (auto *Lanes = dyn_cast<llvm::VectorType>(Index->getType())) {
      require(!Shape || Shape->getElementCount() == Lanes->getElementCount(),
              "the vectors of a getelementptr differ in length");
      Shape = Lanes;
    }
  }
  require(llvm::GetElementPtrInst::getIndexedType(Ty, Indices),
          "the indices of a getelementptr do not fit its type");
}

Value *GetElementPtrInst::create(Type *Ty, Value *Pointer,
                                 ArrayRef<Value *> Indices,
                                 GEPNoWrapFlags Flags, InsertPosition Pos,
                                 Context &Ctx, const Twine &Name) {
  llvm::Type *Source = requireSized(unwrapType(Ctx, Ty));
  llvm::Value *P = unwrap(Ctx, Pointer);
  auto LLVMIndices = detail::unwrapAll(Ctx, Indices);
  checkGEPOperands(Source, P, LLVMIndices);
  return emit(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateGEP(Source, P, LLVMIndices, Name, Flags);
  });
}

void GetElementPtrInst::setSourceElementType(Type *Ty) {
  using GEP = llvm::GetElementPtrInst;
  getJournal().setField<&GEP::getSourceElementType, &GEP::setSourceElementType>(
      getLLVM(), unwrapType(getContext(), Ty));
}

void GetElementPtrInst::setResultElementType(Type *Ty) {
  using GEP = llvm::GetElementPtrInst;
  getJournal().setField<&GEP::getResultElementType, &GEP::setResultElementType>(
      getLLVM(), unwrapType(getContext(), Ty));
}

Type *GetElementPtrInst::getIndexedType(Type *Ty, ArrayRef<Value *> Indices) {
  Context &Ctx = detail::getContextOf(Ty);
  return Ctx.getType(llvm::GetElementPtrInst::getIndexedType(
      Ty->getLLVM(), detail::unwrapAll(Ctx, Indices)));
}

bool GetElementPtrInst::accumulateConstantOffset(const DataLayout &DL,
                                                 APInt &Offset) const {
  require(Offset.getBitWidth() ==
              DL.getIndexSizeInBits(getPointerAddressSpace()),
          "the offset is not as wide as an index");
  return getLLVM()->accumulateConstantOffset(DL, Offset);
}

VAArgInst *VAArgInst::create(Value *List, Type *Ty, InsertPosition Pos,
                             Context &Ctx, const Twine &Name) {
  llvm::Value *P = unwrapPointer(Ctx, List);
  llvm::Type *Result = requireSized(unwrapType(Ctx, Ty));
  return emit<VAArgInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateVAArg(P, Result, Name);
  });
}

FenceInst *FenceInst::create(AtomicOrdering Ordering, InsertPosition Pos,
                             Context &Ctx, SyncScope::ID Scope) {
  checkOrdering(isStrongerThanMonotonic(Ordering));
  return emit<FenceInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateFence(Ordering, Scope);
  });
}

static void checkOperation(AtomicRMWInst::BinOp Op, llvm::Type *Ty) {
  bool Suits = AtomicRMWInst::isFPOperation(Op) ? Ty->isFPOrFPVectorTy()
               : Op == llvm::AtomicRMWInst::Xchg
                   ? Ty->isIntOrPtrTy() || Ty->isFloatingPointTy()
                   : Ty->isIntegerTy();
  require(Suits && Op <= llvm::AtomicRMWInst::LAST_BINOP,
          "the atomic operation does not suit its operand's type");
}

AtomicRMWInst *AtomicRMWInst::create(BinOp Op, Value *Pointer, Value *V,
                                     MaybeAlign Alignment,
                                     AtomicOrdering Ordering,
                                     InsertPosition Pos, Context &Ctx,
                                     SyncScope::ID Scope, const Twine &Name) {
  llvm::Value *P = unwrapPointer(Ctx, Pointer), *X = unwrap(Ctx, V);
  checkOperation(Op, X->getType());
  checkAlignment(Alignment);
  checkOrdering(isStrongerThanUnordered(Ordering));
  auto *I = emit<AtomicRMWInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateAtomicRMW(Op, P, X, Alignment, Ordering, Scope);
  });
  I->setName(Name);
  return I;
}

SANDBOXIR_DEFINE_SETTER(AtomicRMWInst, BinOp, getOperation, setOperation,
                        checkOperation(New, getLLVM()->getType()))

AtomicCmpXchgInst *AtomicCmpXchgInst::create(
    Value *Pointer, Value *Expected, Value *New, MaybeAlign Alignment,
    AtomicOrdering SuccessOrdering, AtomicOrdering FailureOrdering,
    InsertPosition Pos, Context &Ctx, SyncScope::ID Scope, const Twine &Name) {
  llvm::Value *P = unwrapPointer(Ctx, Pointer);
  llvm::Value *From = unwrap(Ctx, Expected), *To = unwrap(Ctx, New);
  require(From->getType() == To->getType() && To->getType()->isIntOrPtrTy(),
          "cmpxchg needs two integers or pointers of one type");
  checkAlignment(Alignment);
  checkOrdering(isValidSuccessOrdering(SuccessOrdering) &&
                isValidFailureOrdering(FailureOrdering));
  auto *I = emit<AtomicCmpXchgInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateAtomicCmpXchg(P, From, To, Alignment, SuccessOrdering,
                                 FailureOrdering, Scope);
  });
  I->setName(Name);
  return I;
}

} // namespace v1
} // namespace llvm::sandboxir
