//===- Value.cpp - Names, uses and operands -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Value.h"
#include "Validation.h"
#include "sandboxir/DebugRecords.h"
#include "sandboxir/PHINode.h"
#include "sandboxir/User.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::describe;
using detail::unwrap;

void Value::reportErased() const {
  if (!Val)
    reportMisuse("use of a wrapper whose value is gone: its erasure was "
                 "accepted, its creation was reverted, or it was forgotten; "
                 "keep no pointer to it past that point");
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

/// The LLVM value of \p New, which must have the type of \p Old.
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
  // The predicate and listeners may edit the use list, so iterate over a copy.
  SmallVector<llvm::Use *> Uses(make_pointer_range(Val->uses()));
  for (llvm::Use *Operand : Uses)
    if (Use U(Operand, *Ctx); Operand->get() == Val &&
                              !detail::isInsideConstant(*Operand) &&
                              ShouldReplace(U))
      U.set(New);
}

void Value::replaceUsesOutsideBlock(Value *New, BasicBlock *BB) {
  unwrapReplacement(*this, New);
  const llvm::BasicBlock *Block = unwrap(*Ctx, BB);
  detail::Journal::Edit Whole(getJournal());
  for (DbgVariableRecord *R : findDebugRecords(this))
    if (R->getMarker() && R->getParent() != Block &&
        is_contained(R->location_ops(), Val))
      replaceDebugLocationOp(*R, this, New);
  replaceUsesWithIf(New, [&](const Use &U) {
    auto *I = dyn_cast<llvm::Instruction>(U.getLLVM()->getUser());
    return !I || I->getParent() != Block;
  });
}

bool Value::isUsedInBasicBlock(const BasicBlock *BB) const {
  const llvm::BasicBlock *Block = unwrap(*Ctx, BB);
  return any_of(*Block, [&](const llvm::Instruction &I) {
    return is_contained(I.operand_values(), getLLVM());
  });
}

Value *Value::DoPHITranslation(const BasicBlock *BB,
                               const BasicBlock *Pred) const {
  const auto *Phi = dyn_cast<PHINode>(this);
  return Phi && Phi->getParent() == BB ? Phi->getIncomingValueForBlock(Pred)
                                       : const_cast<Value *>(this);
}

static llvm::Value &requirePointer(const Value &V) {
  if (!V.getLLVM()->getType()->isPointerTy())
    reportMisuse(describe(*V.getLLVM()) + " is not a pointer");
  return *V.getLLVM();
}

Value *
Value::stripAndAccumulateConstantOffsets(const DataLayout &DL, APInt &Offset,
                                         bool AllowNonInbounds,
                                         bool AllowInvariantGroup) const {
  llvm::Type *Ty = getLLVM()->getType();
  if (Ty->isPtrOrPtrVectorTy() &&
      Offset.getBitWidth() != DL.getIndexTypeSizeInBits(Ty))
    reportMisuse("the offset is not as wide as an index");
  return Ctx->wrap(getLLVM()->stripAndAccumulateConstantOffsets(
      DL, Offset, AllowNonInbounds, AllowInvariantGroup));
}

std::optional<int64_t> Value::getPointerOffsetFrom(const Value *Other,
                                                   const DataLayout &DL) const {
  unwrap(*Ctx, Other);
  return requirePointer(*this).getPointerOffsetFrom(&requirePointer(*Other),
                                                    DL);
}

Align Value::getPointerAlignment(const DataLayout &DL) const {
  return requirePointer(*this).getPointerAlignment(DL);
}

uint64_t Value::getPointerDereferenceableBytes(const DataLayout &DL,
                                               bool &CanBeNull,
                                               bool &CanBeFreed) const {
  return requirePointer(*this).getPointerDereferenceableBytes(DL, CanBeNull,
                                                              CanBeFreed);
}

bool Value::canBeFreed() const { return requirePointer(*this).canBeFreed(); }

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
  // A terminator's blocks are the CFG, which listeners walk after each edit.
  auto *I = dyn_cast<llvm::Instruction>(&User);
  if (Old && I && I->isTerminator() &&
      isa<llvm::BasicBlock>(Old) != isa<llvm::BasicBlock>(New))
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
