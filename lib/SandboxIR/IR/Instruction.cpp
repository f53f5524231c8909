//===- Instruction.cpp - Positions, flags and metadata of instructions ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Instruction.h"
#include "Describe.h"
#include "Validation.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ProfDataUtils.h"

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
  return getContext().wrap(getPlaced()->getFunction());
}

Module *Instruction::getModule() const {
  return getContext().getModule(getPlaced()->getModule());
}

const DataLayout &Instruction::getDataLayout() const {
  return getPlaced()->getDataLayout();
}

bool Instruction::comesBefore(const Instruction *Other) const {
  llvm::Instruction *That = unwrap(getContext(), Other);
  if (getPlaced()->getParent() != That->getParent())
    reportMisuse("comesBefore() needs two instructions of one block");
  return getLLVM()->comesBefore(That);
}

std::optional<BBIterator> Instruction::getInsertionPointAfterDef() const {
  detail::require(!getLLVM()->getType()->isVoidTy(),
                  "the instruction has no result");
  if (auto Where = getPlaced()->getInsertionPointAfterDef())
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
  getJournal().move(getPlaced(), unwrap(getContext(), Where),
                    /*WithDebugRecords=*/true);
}

void Instruction::moveAfterPreserving(Instruction *Other) {
  moveBeforePreserving(after(getContext(), Other));
}

void Instruction::removeFromParent() { getJournal().remove(getPlaced()); }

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
    // They stand just before the callee.
    return I.getNumOperands() - 1 - I.getNumSuccessors() + Index;
  default:
    return 1 + Index;
  }
}

void Instruction::setSuccessor(unsigned Index, BasicBlock *BB) {
  getSuccessor(Index);
  setOperand(getSuccessorOperandNo(*getLLVM(), Index), BB);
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

void Instruction::setMetadata(unsigned Kind, MDNode *Node) {
  if (Node && &Node->getContext() != &getContext().getLLVMContext())
    reportMisuse("the metadata belongs to another LLVMContext");
  if (Node && Kind == LLVMContext::MD_dbg && !isa<DILocation>(Node))
    reportMisuse("!dbg must be a DILocation");
  if (Node && Kind == LLVMContext::MD_DIAssignID && !isa<DIAssignID>(Node))
    reportMisuse("!DIAssignID must be a DIAssignID");
  getJournal().setMetadata(getLLVM(), Kind, Node);
}

void Instruction::setMetadata(StringRef Kind, MDNode *Node) {
  setMetadata(getContext().getLLVMContext().getMDKindID(Kind), Node);
}

using Attachments = SmallVector<std::pair<unsigned, MDNode *>, 4>;

static Attachments getAttachments(const llvm::Instruction &I) {
  Attachments All;
  I.getAllMetadata(All);
  return All;
}

void Instruction::copyMetadata(const Instruction &From,
                               ArrayRef<unsigned> Kinds) {
  for (auto [Kind, Node] : getAttachments(*unwrap(getContext(), &From)))
    if (Kinds.empty() || is_contained(Kinds, Kind))
      setMetadata(Kind, Node);
  if (!SANDBOXIR_COPY_METADATA_KEEPS_LOCATION && From.hasMetadata() &&
      (Kinds.empty() || is_contained(Kinds, LLVMContext::MD_dbg)))
    setDebugLoc(From.getDebugLoc());
}

/// What is true of an instruction that stands for two with \p A and \p B.
static MDNode *mergeNodes(unsigned Kind, MDNode *A, MDNode *B) {
  switch (Kind) {
  case LLVMContext::MD_dbg:
  case LLVMContext::MD_DIAssignID:
    return A;
  case LLVMContext::MD_alias_scope:
    return MDNode::getMostGenericAliasScope(A, B);
  case LLVMContext::MD_noalias:
    return MDNode::intersect(A, B);
  case LLVMContext::MD_range:
    return MDNode::getMostGenericRange(A, B);
  case LLVMContext::MD_fpmath:
    return MDNode::getMostGenericFPMath(A, B);
  case LLVMContext::MD_align:
  case LLVMContext::MD_dereferenceable:
  case LLVMContext::MD_dereferenceable_or_null:
    return MDNode::getMostGenericAlignmentOrDereferenceable(A, B);
  default:
    // !tbaa too: LLVM merges that in its Analysis library, which we don't link.
    return A == B ? A : nullptr;
  }
}

void Instruction::mergeMetadata(const Instruction &Other) {
  llvm::Instruction *That = unwrap(getContext(), &Other);
  for (auto [Kind, Node] : getAttachments(*getLLVM()))
    setMetadata(Kind, mergeNodes(Kind, Node, That->getMetadata(Kind)));
}

void Instruction::dropUnknownNonDebugMetadata(ArrayRef<unsigned> Known) {
  for (auto [Kind, Node] : getAttachments(*getLLVM()))
    if (Kind != LLVMContext::MD_dbg && Kind != LLVMContext::MD_DIAssignID &&
        !is_contained(Known, Kind))
      setMetadata(Kind, nullptr);
}

void Instruction::eraseMetadataIf(
    function_ref<bool(unsigned, MDNode *)> ShouldErase) {
  for (auto [Kind, Node] : getAttachments(*getLLVM()))
    if (ShouldErase(Kind, Node))
      setMetadata(Kind, nullptr);
}

bool Instruction::extractProfTotalWeight(uint64_t &Total) const {
  return llvm::extractProfTotalWeight(*getLLVM(), Total);
}

/// Calls \p Set with each kind of metadata that \p To has and \p From has not,
/// or the reverse, or that has another node.
static void forEachDifference(const Attachments &From, const Attachments &To,
                              function_ref<void(unsigned, MDNode *)> Set) {
  for (auto [Kind, Node] : From)
    if (!is_contained(make_first_range(To), Kind))
      Set(Kind, nullptr);
  for (const auto &Attachment : To)
    if (!is_contained(From, Attachment))
      Set(Attachment.first, Attachment.second);
}

void Instruction::annotate(function_ref<void()> Edit) {
  llvm::Instruction *I = getLLVM();
  auto *Call = dyn_cast<llvm::CallBase>(I);
  detail::Journal::Edit Whole(getJournal());
  // Let LLVM work out the result, take it back, and make it again with records.
  Attachments Old = getAttachments(*I);
  AttributeList OldAttrs = Call ? Call->getAttributes() : AttributeList();
  Edit();
  Attachments New = getAttachments(*I);
  forEachDifference(New, Old, [&](unsigned Kind, MDNode *Node) {
    I->setMetadata(Kind, Node);
  });
  if (Call && Call->getAttributes() != OldAttrs) {
    AttributeList NewAttrs = Call->getAttributes();
    Call->setAttributes(OldAttrs);
    getJournal()
        .setField<&llvm::CallBase::getAttributes,
                  &llvm::CallBase::setAttributes>(Call, NewAttrs);
  }
  forEachDifference(
      Old, New, [&](unsigned Kind, MDNode *Node) { setMetadata(Kind, Node); });
}

void Instruction::dropPoisonGeneratingAnnotations() {
  dropPoisonGeneratingFlags();
  dropPoisonGeneratingReturnAttributes();
  dropPoisonGeneratingMetadata();
}

void Instruction::setDebugLoc(const DebugLoc &Loc) {
  setMetadata(LLVMContext::MD_dbg, Loc.getAsMDNode());
}

void Instruction::applyMergedLocation(const DebugLoc &A, const DebugLoc &B) {
  setDebugLoc(DILocation::getMergedLocation(A.get(), B.get()));
}

} // namespace v1
} // namespace llvm::sandboxir
