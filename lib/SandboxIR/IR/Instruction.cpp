//===- Instruction.cpp - Positions, successors and flags ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Instruction.h"
#include "Validation.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::describe;
using detail::unwrap;

void detail::reportBadPosition(const Context &Ctx, const BBIterator &It) {
  if (It.getContext() && It.getContext() != &Ctx)
    reportMisuse("mixing contexts: the position belongs to another context");
  reportMisuse("the position is in no block: it is unset, or its instruction "
               "or block was removed or erased");
}

Function *Instruction::getFunction() const {
  return getContext().wrap(getInserted()->getFunction());
}

Module *Instruction::getModule() const {
  return getContext().getModule(getInserted()->getModule());
}

const DataLayout &Instruction::getDataLayout() const {
  return getInserted()->getDataLayout();
}

bool Instruction::comesBefore(const Instruction *Other) const {
  llvm::Instruction *That = unwrap(getContext(), Other);
  if (getInserted()->getParent() != That->getParent())
    reportMisuse("comesBefore() needs two instructions of one block");
  return getLLVM()->comesBefore(That);
}

std::optional<BBIterator> Instruction::getInsertionPointAfterDef() const {
  detail::require(!getLLVM()->getType()->isVoidTy(),
                  "the instruction has no result");
  if (auto Where = getInserted()->getInsertionPointAfterDef())
    return BBIterator(*Where, getContext());
  return std::nullopt;
}

void Instruction::mutateType(Type *Ty) {
  llvm::Type *New = detail::unwrapType(getContext(), Ty);
  detail::require(!getLLVM()->getType()->isVoidTy() && !New->isVoidTy() &&
                      New->isFirstClassType() && !New->isLabelTy() &&
                      !New->isMetadataTy(),
                  "mutateType() needs an instruction with a result, and a type "
                  "that a result can have");
  getJournal().setField<&llvm::Value::getType, &llvm::Value::mutateType>(
      getLLVM(), New);
}

bool Instruction::hasSameSpecialState(const Instruction *Other,
                                      bool IgnoreAlignment) const {
  llvm::Instruction *That = unwrap(getContext(), Other);
  return getLLVM()->getOpcode() == That->getOpcode() &&
         getLLVM()->hasSameSpecialState(That, IgnoreAlignment);
}

Instruction *Instruction::insertNew(llvm::Instruction *New,
                                    llvm::BasicBlock::iterator Where,
                                    Context &Ctx, const Twine &Name) {
  assert(!New->getParent() && "the instruction is not new");
  if (Where != Where.getNodeParent()->end() && Where->getDebugLoc())
    New->setDebugLoc(Where->getDebugLoc());
  detail::getJournal(Ctx).adopt(New, Where, Name);
  return Ctx.wrap(New);
}

static void requireInBlock(const BBIterator &Where, const BasicBlock *BB) {
  if (unwrap(BB->getContext(), Where).getNodeParent() != BB->getLLVM())
    reportMisuse("the position is not in " + describe(*BB->getLLVM()));
}

/// The position just after \p I, ahead of the debug records there.
static BBIterator after(Context &Ctx, Instruction *I) {
  auto Next = std::next(unwrap(Ctx, InsertPosition(I)));
  Next.setHeadBit(true);
  return {Next, Ctx};
}

void Instruction::insertInto(BasicBlock *BB, const BBIterator &Where) {
  unwrap(getContext(), BB);
  requireInBlock(Where, BB);
  insertBefore(Where);
}

void Instruction::insertBefore(InsertPosition Where) {
  if (getLLVM()->getParent())
    reportMisuse("cannot insert " + describe(*getLLVM()) +
                 ", which is already in a block: move it");
  getJournal().insert(getLLVM(), unwrap(getContext(), Where));
}

void Instruction::insertAfter(Instruction *Other) {
  insertBefore(after(getContext(), Other));
}

void Instruction::moveBefore(BasicBlock &BB, const BBIterator &Where) {
  requireInBlock(Where, &BB);
  moveBefore(Where);
}

void Instruction::moveAfter(Instruction *Other) {
  moveBefore(after(getContext(), Other));
}

void Instruction::moveBeforePreserving(InsertPosition Where) {
  getJournal().move(getInserted(), unwrap(getContext(), Where),
                    /*WithDebugRecords=*/true);
}

void Instruction::moveAfterPreserving(Instruction *Other) {
  moveBeforePreserving(after(getContext(), Other));
}

void Instruction::removeFromParent() { getJournal().remove(getInserted()); }

void Instruction::eraseFromParent() {
  llvm::Instruction *I = getLLVM();
  for (llvm::User *U : I->users())
    if (U != I)
      reportMisuse("cannot erase " + describe(*I) +
                   ", which still has users, such as " + describe(*U));
  getJournal().erase(I, getErasedFlag());
}

Instruction *Instruction::clone() const {
  detail::Journal::Edit Whole(getJournal());
  llvm::Instruction *Copy = getLLVM()->clone();
  getJournal().adopt(Copy);
  return getContext().wrap(Copy);
}

unsigned Instruction::getNumSuccessors() const {
  return isTerminator() ? getLLVM()->getNumSuccessors() : 0;
}

BasicBlock *Instruction::getSuccessor(unsigned Index) const {
  if (Index >= getNumSuccessors())
    reportMisuse("successor index " + Twine(Index) + " is out of range: " +
                 describe(*getLLVM()) + " has " + Twine(getNumSuccessors()));
  return getContext().wrap(getLLVM()->getSuccessor(Index));
}

static unsigned getSuccessorOperandNo(const llvm::Instruction &I,
                                      unsigned Index) {
  switch (I.getOpcode()) {
  case llvm::Instruction::Br:
    return I.getNumOperands() - 1 - Index;
  case llvm::Instruction::Switch:
    return 1 + (SANDBOXIR_CASE_VALUES_ARE_NOT_OPERANDS ? Index : 2 * Index);
  case llvm::Instruction::Invoke:
  case llvm::Instruction::CallBr:
    // The successors come just before the callee.
    return I.getNumOperands() - 1 - I.getNumSuccessors() + Index;
  default:
    return 1 + Index;
  }
}

void Instruction::setSuccessor(unsigned Index, BasicBlock *BB) {
  getSuccessor(Index); // Checks the index.
  unsigned OpIdx = getSuccessorOperandNo(*getLLVM(), Index);
  assert(getLLVM()->getOperand(OpIdx) == getLLVM()->getSuccessor(Index) &&
         "LLVM keeps this successor in another operand");
  setOperand(OpIdx, BB);
}

void Instruction::replaceSuccessorWith(BasicBlock *Old, BasicBlock *New) {
  llvm::BasicBlock *From = unwrap(getContext(), Old);
  for (unsigned N = 0; N != getNumSuccessors(); ++N)
    if (getLLVM()->getSuccessor(N) == From)
      setSuccessor(N, New);
}

static bool hasWrapFlags(const llvm::Value *V) {
  return isa<llvm::OverflowingBinaryOperator, llvm::TruncInst>(V);
}

static bool hasExactFlag(const llvm::Value *V) {
  return isa<llvm::PossiblyExactOperator>(V);
}

static bool hasNonNegFlag(const llvm::Value *V) {
  return isa<llvm::PossiblyNonNegInst>(V);
}

static bool hasFastMathFlags(const llvm::Value *V) {
  return isa<llvm::FPMathOperator>(V);
}

bool Instruction::hasNoUnsignedWrap() const {
  return hasWrapFlags(getLLVM()) && getLLVM()->hasNoUnsignedWrap();
}

bool Instruction::hasNoSignedWrap() const {
  return hasWrapFlags(getLLVM()) && getLLVM()->hasNoSignedWrap();
}

bool Instruction::isExact() const {
  return hasExactFlag(getLLVM()) && getLLVM()->isExact();
}

bool Instruction::hasNonNeg() const {
  return hasNonNegFlag(getLLVM()) && getLLVM()->hasNonNeg();
}

FastMathFlags Instruction::getFastMathFlags() const {
  return hasFastMathFlags(getLLVM()) ? getLLVM()->getFastMathFlags()
                                     : FastMathFlags();
}

#define SANDBOXIR_FLAG_SETTER(NAME, TYPE, APPLIES)                             \
  void Instruction::NAME(TYPE New) {                                           \
    llvm::Instruction *I = getLLVM();                                          \
    if (!APPLIES(I))                                                           \
      reportMisuse(#NAME "() does not apply to " + describe(*I));              \
    getJournal().setFlags(I, [&] { I->NAME(New); });                           \
  }
SANDBOXIR_FLAG_SETTER(setHasNoUnsignedWrap, bool, hasWrapFlags)
SANDBOXIR_FLAG_SETTER(setHasNoSignedWrap, bool, hasWrapFlags)
SANDBOXIR_FLAG_SETTER(setIsExact, bool, hasExactFlag)
SANDBOXIR_FLAG_SETTER(setNonNeg, bool, hasNonNegFlag)
SANDBOXIR_FLAG_SETTER(setFast, bool, hasFastMathFlags)
SANDBOXIR_FLAG_SETTER(setHasAllowReassoc, bool, hasFastMathFlags)
SANDBOXIR_FLAG_SETTER(setHasNoNaNs, bool, hasFastMathFlags)
SANDBOXIR_FLAG_SETTER(setHasNoInfs, bool, hasFastMathFlags)
SANDBOXIR_FLAG_SETTER(setHasNoSignedZeros, bool, hasFastMathFlags)
SANDBOXIR_FLAG_SETTER(setHasAllowReciprocal, bool, hasFastMathFlags)
SANDBOXIR_FLAG_SETTER(setHasAllowContract, bool, hasFastMathFlags)
SANDBOXIR_FLAG_SETTER(setHasApproxFunc, bool, hasFastMathFlags)
SANDBOXIR_FLAG_SETTER(setFastMathFlags, FastMathFlags, hasFastMathFlags)
SANDBOXIR_FLAG_SETTER(copyFastMathFlags, FastMathFlags, hasFastMathFlags)
#undef SANDBOXIR_FLAG_SETTER

void Instruction::copyIRFlags(const Value *From, bool IncludeWrapFlags) {
  llvm::Value *Source = unwrap(getContext(), From);
  getJournal().setFlags(
      getLLVM(), [&] { getLLVM()->copyIRFlags(Source, IncludeWrapFlags); });
}

void Instruction::andIRFlags(const Value *Other) {
  llvm::Value *Source = unwrap(getContext(), Other);
  getJournal().setFlags(getLLVM(), [&] { getLLVM()->andIRFlags(Source); });
}

void Instruction::dropPoisonGeneratingFlags() {
  getJournal().setFlags(getLLVM(),
                        [&] { getLLVM()->dropPoisonGeneratingFlags(); });
}

} // namespace v1
} // namespace llvm::sandboxir
