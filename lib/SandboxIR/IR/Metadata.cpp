//===- Metadata.cpp - Metadata and debug locations of instructions --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Validation.h"
#include "sandboxir/Instruction.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/ProfDataUtils.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::unwrap;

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

/// The node that holds for both \p A and \p B, or null.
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

/// Makes the calls of \p Set that turn \p From into \p To.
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
  // Let LLVM make the edit, undo it, and then repeat it through the journal.
  Attachments Old = getAttachments(*I);
  AttributeList OldAttrs = Call ? Call->getAttributes() : AttributeList();
  Edit();
  Attachments New = getAttachments(*I);
  forEachDifference(New, Old, [&](unsigned Kind, MDNode *Node) {
    I->setMetadata(Kind, Node);
  });
  assert(getAttachments(*I) == Old && "LLVM's edit was not undone");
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
