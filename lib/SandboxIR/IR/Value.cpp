//===- Value.cpp - Names, uses and operands -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Value.h"
#include "Describe.h"
#include "sandboxir/User.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::describe;
using detail::unwrap;

void Value::reportErased() const {
  // A wrapper that is out of the table no longer points to its value.
  reportMisuse("use of an erased value" +
               (Listed ? ": " + describe(*Val) : std::string()));
}

void detail::reportForeign(const Value *V) {
  if (!V)
    reportMisuse("a null pointer was given for a value");
  reportMisuse("mixing contexts: " + describe(*V->getLLVM()) +
               " belongs to another context");
}

void Value::verify() const {
  if (!Listed || Ctx->getValue(Val) != this)
    reportMisuse("the wrapper is no longer known to its context");
}

static void requireNameable(const llvm::Value &V) {
  if (V.getType()->isVoidTy() || !isa<llvm::Instruction, llvm::BasicBlock,
                                      llvm::Argument, llvm::GlobalValue>(V))
    reportMisuse(describe(V) + " cannot have a name");
}

void Value::setName(const Twine &Name) {
  if (!Name.isTriviallyEmpty() && !Name.str().empty())
    requireNameable(*getLLVM());
  getJournal().setName(getLLVM(), Name);
}

void Value::takeName(Value *From) {
  llvm::Value *Source = unwrap(*Ctx, From);
  if (Source->hasName())
    requireNameable(*getLLVM());
  if (From != this)
    getJournal().takeName(getLLVM(), Source);
}

[[noreturn]] static void reportOtherType(const llvm::Value &Old,
                                         const llvm::Value &New) {
  reportMisuse("cannot replace " + describe(Old) + " of type " +
               describe(*Old.getType()) + " with " + describe(New) +
               " of another type, " + describe(*New.getType()));
}

/// The LLVM value of \p New, which must be fit to replace \p Old.
static llvm::Value *unwrapReplacement(const Value &Old, Value *New) {
  llvm::Value *V = unwrap(Old.getContext(), New);
  if (LLVM_UNLIKELY(V->getType() != Old.getLLVM()->getType()))
    reportOtherType(*Old.getLLVM(), *V);
  return V;
}

static void requireUseList(const llvm::Value &V) {
  if (LLVM_UNLIKELY(isa<llvm::ConstantData>(V)))
    reportMisuse("cannot replace the uses of a number, null, undef or other "
                 "constant data: they are shared by every module");
}

void Value::replaceAllUsesWith(Value *New) {
  llvm::Value *V = unwrapReplacement(*this, New);
  requireUseList(*Val);
  if (LLVM_UNLIKELY(V == Val))
    reportMisuse("cannot replace " + describe(*V) + " with itself");
  if (LLVM_UNLIKELY(isa<llvm::Constant>(Val)) && !isa<llvm::Constant>(V) &&
      any_of(Val->users(), [](auto *U) { return isa<llvm::Constant>(U); }))
    reportMisuse("only a constant can replace " + describe(*Val) +
                 ", since other constants use it");
  getJournal().replaceAllUses(Val, V);
}

void Value::replaceUsesWithIf(Value *New,
                              function_ref<bool(const Use &)> ShouldReplace) {
  unwrapReplacement(*this, New);
  requireUseList(*Val);
  detail::Journal::Edit Whole(getJournal());
  // The predicate and listeners may edit, so go by a copy of the list.
  SmallVector<llvm::Use *> Uses(make_pointer_range(Val->uses()));
  for (llvm::Use *Operand : Uses)
    if (Use U(Operand, *Ctx); Operand->get() == Val &&
                              !detail::isInsideConstant(*Operand) &&
                              ShouldReplace(U))
      U.set(New);
}

/// Whether \p U's user can be valid with an operand of type \p Ty instead,
/// perhaps after further edits.
static bool admitsType(const llvm::Use &U, const llvm::Type &Ty) {
  const llvm::Type &Old = *U->getType();
  if (!Ty.isFirstClassType() || Ty.isLabelTy() || Old.isLabelTy())
    return false;
  const llvm::User *User = U.getUser();
  if (isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::PHINode,
          llvm::ReturnInst, llvm::BranchInst, llvm::FreezeInst,
          llvm::InsertValueInst, llvm::GlobalValue>(User))
    return false;
  if (isa<llvm::SelectInst>(User))
    return U.getOperandNo() == 0 && Ty.isIntOrIntVectorTy(1);
  if (isa<llvm::InsertElementInst>(User) && U.getOperandNo() != 2)
    return false;
  if (isa<llvm::CallBase, llvm::BitCastInst, llvm::ExtractValueInst>(User) ||
      (isa<llvm::StoreInst>(User) && U.getOperandNo() == 0))
    return true;
  if (isa<llvm::ICmpInst>(User))
    return Ty.getScalarType()->isIntOrPtrTy();
  return Ty.isIntOrIntVectorTy() == Old.isIntOrIntVectorTy() &&
         Ty.isFPOrFPVectorTy() == Old.isFPOrFPVectorTy() &&
         Ty.isPtrOrPtrVectorTy() == Old.isPtrOrPtrVectorTy();
}

/// The checks that an ordinary operand of an instruction does not need.
LLVM_ATTRIBUTE_NOINLINE static void checkUnusualSet(const Use &U,
                                                    llvm::Value &New) {
  llvm::User &User = *U.getUser()->getLLVM();
  if (detail::isInsideConstant(*U.getLLVM()))
    reportMisuse("cannot set an operand of a constant: make another constant");
  if (isa<llvm::GlobalValue>(User) && !isa<llvm::Constant>(New))
    reportMisuse("an operand of " + describe(User) + " must be a constant");
  llvm::Value *Old = U.getLLVM()->get();
  if (!Old && none_of(User.operands(),
                      [&](llvm::Use &Op) { return &Op == U.getLLVM(); }))
    reportMisuse("the Use is no longer an operand of " + describe(User));
  if (Old && Old->getType() != New.getType() &&
      !admitsType(*U.getLLVM(), *New.getType()))
    reportOtherType(*Old, New);
}

static inline void checkSet(const Use &U, llvm::Value &New) {
  // An erased user has null operands, so it needs no look-up to be caught.
  llvm::Value *Old = U.getLLVM()->get();
  if (LLVM_UNLIKELY(!Old || Old->getType() != New.getType() ||
                    !isa<llvm::Instruction>(U.getLLVM()->getUser())))
    checkUnusualSet(U, New);
}

void Use::set(Value *V) {
  llvm::Value *New = unwrap(*Ctx, V);
  checkSet(*this, *New);
  detail::getJournal(*Ctx).setOperand(*Operand, New);
}

void Use::swap(Use &Other) {
  if (Ctx != Other.Ctx)
    detail::reportForeign(Other.getUser());
  // Neither user may be erased.
  unwrap(*Ctx, getUser());
  unwrap(*Ctx, Other.getUser());
  checkSet(*this, *unwrap(*Ctx, Other.get()));
  checkSet(Other, *unwrap(*Ctx, get()));
  detail::getJournal(*Ctx).swapUses(*Operand, *Other.Operand);
}

bool User::replaceUsesOfWith(Value *From, Value *To) {
  llvm::Value *Old = unwrap(getContext(), From);
  unwrap(getContext(), To);
  if (From == To)
    return false;
  bool Changed = false;
  for (unsigned N = 0; N < getNumOperands(); ++N)
    if (getLLVM()->getOperand(N) == Old) {
      unwrapReplacement(*From, To);
      setOperand(N, To);
      Changed = true;
    }
  return Changed;
}

void User::verifyUserOfLLVMUse(const llvm::Use &U) const {
  if (U.getUser() != getLLVM())
    reportMisuse("the use is not an operand of " + describe(*getLLVM()));
}

void User::reportBadOperandIndex(unsigned OpIdx) const {
  reportMisuse("operand index " + Twine(OpIdx) + " is out of range: " +
               describe(*getLLVM()) + " has " + Twine(getNumOperands()));
}

} // namespace v1
} // namespace llvm::sandboxir
