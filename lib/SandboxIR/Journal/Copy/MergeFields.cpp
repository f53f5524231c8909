//===- MergeFields.cpp - Making an instruction like its copy --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Merger.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

/// If not, the copy takes the original's place as a new instruction.
bool WorkingCopy::Merger::canBecome(llvm::Instruction &I,
                                    llvm::Instruction &Copy) {
  if (I.getType() != Copy.getType())
    return false;
  if (isa<llvm::PHINode, llvm::SwitchInst>(I))
    return true;
  if (I.getNumOperands() != Copy.getNumOperands())
    return false;
  if (auto *Call = dyn_cast<llvm::CallBase>(&I)) {
    auto &Other = cast<llvm::CallBase>(Copy);
    return Call->getFunctionType() == Other.getFunctionType() &&
           equal(Call->bundle_op_infos(), Other.bundle_op_infos());
  }
  if (auto *Load = dyn_cast<llvm::LoadInst>(&I))
    return Load->getSyncScopeID() ==
           cast<llvm::LoadInst>(Copy).getSyncScopeID();
  if (auto *Store = dyn_cast<llvm::StoreInst>(&I))
    return Store->getSyncScopeID() ==
           cast<llvm::StoreInst>(Copy).getSyncScopeID();
  return !I.isAtomic() ||
         getAtomicSyncScopeID(&I) == getAtomicSyncScopeID(&Copy);
}

void WorkingCopy::Merger::mergeOperands(llvm::Instruction &I,
                                        llvm::Instruction &Copy) {
  bool HasGrown = Copy.getNumOperands() > I.getNumOperands();
  auto SetAll = [&] {
    for (auto [U, V] : zip_equal(I.operands(), Copy.operand_values()))
      if (llvm::Value *New = toFinal(V); New != U.get())
        J.setOperand(U, New);
    mergeEntries(I, Copy, HasGrown);
  };
  if (!isa<llvm::PHINode, llvm::SwitchInst>(I) ||
      (I.getNumOperands() == Copy.getNumOperands() &&
       capacityOf(I) >= capacityOf(Copy)))
    return SetAll();
  J.update(&I, [&] {
    J.resizeOperands(&I, Copy.getNumOperands(), capacityOf(Copy));
    SetAll();
  });
}

/// Merges what a PHI or switch keeps beside each operand. If it \p HasGrown,
/// some entries are unset, so none is compared.
void WorkingCopy::Merger::mergeEntries(llvm::Instruction &I,
                                       llvm::Instruction &Copy, bool HasGrown) {
  if (auto *Phi = dyn_cast<llvm::PHINode>(&I))
    for (auto [N, BB] : enumerate(cast<llvm::PHINode>(Copy).blocks()))
      if (llvm::BasicBlock *New = toFinal(BB);
          HasGrown || New != Phi->getIncomingBlock(N))
        J.setIncomingBlock(Phi, N, New);
#if SANDBOXIR_CASE_VALUES_ARE_NOT_OPERANDS
  auto *Switch = dyn_cast<llvm::SwitchInst>(&I);
  if (!Switch)
    return;
  FieldFlip Flip = [](void *Subject, unsigned Index, uint64_t &Bits) {
    auto *S = cast<llvm::SwitchInst>(static_cast<llvm::Value *>(Subject));
    auto Case = S->case_begin() + Index;
    Case->setValue(exchangeBits(Bits, Case->getCaseValue()));
  };
  for (auto [Old, New] :
       zip_equal(Switch->cases(), cast<llvm::SwitchInst>(Copy).cases()))
    if (HasGrown || Old.getCaseValue() != New.getCaseValue())
      J.setField(Switch, Flip, Old.getCaseIndex(), toBits(New.getCaseValue()));
#endif
}

template <typename InstT, auto Getter, auto Setter>
static void mergeField(Journal &J, llvm::Instruction &I,
                       llvm::Instruction &Copy) {
  if (auto *Subject = dyn_cast<InstT>(&I))
    if (auto New = (cast<InstT>(Copy).*Getter)(); New != (Subject->*Getter)())
      J.setField<Getter, Setter>(Subject, New);
}

void WorkingCopy::Merger::mergeFields(llvm::Instruction &I,
                                      llvm::Instruction &Copy) {
  if (unsigned New = Copy.getRawSubclassOptionalData();
      New != I.getRawSubclassOptionalData())
    J.setFlags(&I, [&] { FlagsView::set(I, New); });

  // The predicate, alignment, ordering, calling convention and the like.
  if (unsigned short New = field<PackedFields>(Copy);
      New != field<PackedFields>(I)) {
    FieldFlip Flip = [](void *Subject, unsigned, uint64_t &Bits) {
      auto &Packed = field<PackedFields>(*static_cast<llvm::Value *>(Subject));
      Packed = exchangeBits(Bits, Packed);
    };
    J.setField(&I, Flip, 0, toBits(New));
  }

  using Call = llvm::CallBase;
  using GEP = llvm::GetElementPtrInst;
  using Alloca = llvm::AllocaInst;
  mergeField<Call, &Call::getAttributes, &Call::setAttributes>(J, I, Copy);
  mergeField<GEP, &GEP::getSourceElementType, &GEP::setSourceElementType>(J, I,
                                                                          Copy);
  mergeField<GEP, &GEP::getResultElementType, &GEP::setResultElementType>(J, I,
                                                                          Copy);
  mergeField<Alloca, &Alloca::getAllocatedType, &Alloca::setAllocatedType>(
      J, I, Copy);

  using Shuffle = llvm::ShuffleVectorInst;
  auto *New = dyn_cast<Shuffle>(&Copy);
  if (!New || New->getShuffleMask() == cast<Shuffle>(I).getShuffleMask())
    return;
  FieldFlip Flip = [](void *Subject, unsigned, uint64_t &Bits) {
    auto *S = cast<Shuffle>(static_cast<llvm::Value *>(Subject));
    SmallVector<int, 16> Mask;
    Shuffle::getShuffleMask(exchangeBits(Bits, S->getShuffleMaskForBitcode()),
                            Mask);
    S->setShuffleMask(Mask);
  };
  J.setField(&I, Flip, 0, toBits(New->getShuffleMaskForBitcode()));
}

void WorkingCopy::Merger::mergeMetadata(llvm::Instruction &I,
                                        llvm::Instruction &Copy) {
  if (I.getDebugLoc() != Copy.getDebugLoc())
    J.setMetadata(&I, LLVMContext::MD_dbg, Copy.getDebugLoc().getAsMDNode());

  SmallVector<std::pair<unsigned, MDNode *>, 8> Old, New;
  I.getAllMetadataOtherThanDebugLoc(Old);
  Copy.getAllMetadataOtherThanDebugLoc(New);
  if (MDNode *ID = AssignIDs.lookup(&Copy))
    New.emplace_back(LLVMContext::MD_DIAssignID, ID);
  if (Old == New)
    return;
  for (unsigned Kind : make_first_range(Old))
    if (!is_contained(make_first_range(New), Kind))
      J.setMetadata(&I, Kind, nullptr);
  for (auto [Kind, Node] : New)
    J.setMetadata(&I, Kind, Node);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
