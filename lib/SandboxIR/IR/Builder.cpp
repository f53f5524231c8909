//===- Builder.cpp - Creating instructions one after another --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Builder.h"
#include "sandboxir/Module.h"

#include "llvm/IR/Operator.h"

namespace llvm::sandboxir {
inline namespace v1 {

void Builder::decorate(Value *New) {
  auto *I = dyn_cast<Instruction>(New);
  if (!I)
    return;
  if (Loc)
    I->setDebugLoc(*Loc);
  if (isa<llvm::FPMathOperator>(I->getLLVM()))
    I->setFastMathFlags(FMF);
}

Value *Builder::setWrapFlags(Value *New, bool HasNUW, bool HasNSW) {
  if (auto *I = dyn_cast<Instruction>(New); I && (HasNUW || HasNSW)) {
    I->setHasNoUnsignedWrap(HasNUW);
    I->setHasNoSignedWrap(HasNSW);
  }
  return New;
}

llvm::Module &Builder::getModule() const {
  return *detail::unwrap(Ctx, Where).getNodeParent()->getModule();
}

Instruction *Builder::insert(Instruction *I, const Twine &Name) {
  detail::unwrap(Ctx, I);
  I->insertBefore(Where);
  if (!Name.isTriviallyEmpty())
    I->setName(Name);
  if (Loc)
    I->setDebugLoc(*Loc);
  return I;
}

Value *Builder::createIntCast(Value *V, Type *To, bool IsSigned,
                              const Twine &Name) {
  bool Narrows =
      To && To->getScalarSizeInBits() < typeOf(V)->getScalarSizeInBits();
  Opcode Extend = IsSigned ? Opcode::SExt : Opcode::ZExt;
  return createCast(Narrows ? Opcode::Trunc : Extend, V, To, Name);
}

AllocaInst *Builder::createAlloca(Type *Ty, const Twine &Name) {
  unsigned AddressSpace = getModule().getDataLayout().getAllocaAddrSpace();
  return finish(
      AllocaInst::create(Ty, AddressSpace, Where, Ctx, nullptr, Name));
}

Value *Builder::createGEP(Type *Ty, Value *Ptr, ArrayRef<Value *> Indices,
                          const Twine &Name, GEPNoWrapFlags Flags) {
  return finish(
      GetElementPtrInst::create(Ty, Ptr, Indices, Flags, Where, Ctx, Name));
}

Value *Builder::createVectorSplat(unsigned NumElements, Value *V,
                                  const Twine &Name) {
  Value *Empty = PoisonValue::get(FixedVectorType::get(typeOf(V), NumElements));
  return createShuffleVector(createInsertElement(Empty, V, getInt64(0)),
                             SmallVector<int>(NumElements, 0), Name);
}

CallInst *Builder::createCall(Function *Callee, ArrayRef<Value *> Args,
                              const Twine &Name) {
  CallingConv::ID Convention = detail::unwrap(Ctx, Callee)->getCallingConv();
  CallInst *Call = CallInst::create(Callee->getFunctionType(), Callee, Args,
                                    Where, Ctx, Name);
  if (Convention != Call->getCallingConv())
    Call->setCallingConv(Convention);
  return finish(Call);
}

CallInst *Builder::createIntrinsic(Intrinsic::ID ID, ArrayRef<Type *> Overloads,
                                   ArrayRef<Value *> Args, const Twine &Name) {
  return createCall(
      Ctx.getModule(&getModule())->getOrInsertIntrinsic(ID, Overloads), Args,
      Name);
}

} // namespace v1
} // namespace llvm::sandboxir
