//===- AddressConstants.cpp - Constants made from an address --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/AddressConstants.h"
#include "Validation.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::getContextOf;
using detail::require;
using detail::unwrap;

/// Wraps what \p Make builds from \p Inputs, so that a revert frees it if new.
template <typename WrapperT>
static WrapperT *make(Context &Ctx, ArrayRef<llvm::Value *> Inputs,
                      function_ref<llvm::Value *()> Make) {
  return Ctx.wrapAs<WrapperT>(
      detail::getJournal(Ctx).makeConstant(Inputs, Make));
}

BlockAddress *BlockAddress::get(Function *F, BasicBlock *BB) {
  Context &Ctx = getContextOf(BB);
  llvm::BasicBlock *Block = BB->getLLVM();
  require(Block->getParent() == unwrap(Ctx, F),
          "the block belongs to another function");
  return make<BlockAddress>(Ctx, {F->getLLVM(), Block},
                            [&] { return llvm::BlockAddress::get(Block); });
}

BlockAddress *BlockAddress::get(BasicBlock *BB) {
  return get(getContextOf(BB).wrap(BB->getLLVM()->getParent()), BB);
}

BlockAddress *BlockAddress::lookup(const BasicBlock *BB) {
  Context &Ctx = getContextOf(BB);
  return Ctx.wrapAs<BlockAddress>(llvm::BlockAddress::lookup(BB->getLLVM()));
}

DSOLocalEquivalent *DSOLocalEquivalent::get(GlobalValue *GV) {
  Context &Ctx = getContextOf(GV);
  return make<DSOLocalEquivalent>(Ctx, {GV->getLLVM()}, [&] {
    return llvm::DSOLocalEquivalent::get(GV->getLLVM());
  });
}

NoCFIValue *NoCFIValue::get(GlobalValue *GV) {
  Context &Ctx = getContextOf(GV);
  return make<NoCFIValue>(Ctx, {GV->getLLVM()},
                          [&] { return llvm::NoCFIValue::get(GV->getLLVM()); });
}

ConstantPtrAuth *ConstantPtrAuth::get(Constant *Pointer, ConstantInt *Key,
                                      ConstantInt *Discriminator,
                                      Constant *AddrDiscriminator,
                                      Constant *DeactivationSymbol) {
  Context &Ctx = getContextOf(Pointer);
  llvm::Constant *P = Pointer->getLLVM();
  llvm::ConstantInt *K = unwrap(Ctx, Key), *D = unwrap(Ctx, Discriminator);
  llvm::Constant *Address = unwrap(Ctx, AddrDiscriminator);
  llvm::Constant *Symbol =
      DeactivationSymbol
          ? unwrap(Ctx, DeactivationSymbol)
          : ConstantPointerNull::get(PointerType::getUnqual(Ctx))->getLLVM();
  require(P->getType()->isPointerTy() && K->getType()->isIntegerTy(32) &&
              D->getType()->isIntegerTy(64) &&
              Address->getType()->isPointerTy() &&
              Symbol->getType()->isPointerTy(),
          "ptrauth needs a pointer, an i32, an i64 and further pointers");
  require(SANDBOXIR_HAS_DEACTIVATION_SYMBOLS || Symbol->isNullValue(),
          "this LLVM has no deactivation symbols");
  return make<ConstantPtrAuth>(Ctx, {P, K, D, Address, Symbol}, [&] {
#if SANDBOXIR_HAS_DEACTIVATION_SYMBOLS
    return llvm::ConstantPtrAuth::get(P, K, D, Address, Symbol);
#else
    return llvm::ConstantPtrAuth::get(P, K, D, Address);
#endif
  });
}

bool ConstantPtrAuth::isKnownCompatibleWith(const Value *Key,
                                            const Value *Discriminator,
                                            const DataLayout &DL) const {
  return getLLVM()->isKnownCompatibleWith(
      unwrap(getContext(), Key), unwrap(getContext(), Discriminator), DL);
}

} // namespace v1
} // namespace llvm::sandboxir
