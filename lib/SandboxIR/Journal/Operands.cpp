//===- Operands.cpp - Setting operands, and resizing their lists ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Flips.h"
#include "sandboxir/detail/Journal.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

llvm::Use *Journal::getPreviousUse(llvm::Use &U) { return previousUse(U); }

void Journal::restoreOperand(llvm::Use &U, llvm::Value *V, llvm::Use *After) {
  relinkUse(U, V, After);
}

void Journal::setOperand(llvm::Use &U, llvm::Value *V) {
  if (LLVM_UNLIKELY(!Direct || !Log.hasRoomFor(1)))
    return setOperandSlowly(U, V);
  stepOperand(U, V);
}

LLVM_ATTRIBUTE_NOINLINE void Journal::setOperandSlowly(llvm::Use &U,
                                                       llvm::Value *V) {
  // A client's change may put back what the journal has put back already.
  if (Doing == Activity::ReplayingClient && U.get() == V)
    return;
  Record R{Record::Operand};
  R.Op = {&U, V, nullptr};
  perform(R);
}

void flipUseSwap(Record::UseSwapState &S) {
  llvm::Value *A = S.A->get(), *B = S.B->get();
  llvm::Use *AfterA = previousUse(*S.A), *AfterB = previousUse(*S.B);
  relinkUse(*S.A, B, AfterB);
  relinkUse(*S.B, A, AfterA);
}

void Journal::swapUses(llvm::Use &A, llvm::Use &B) {
  if (A.get() == B.get())
    return;
  Record R{Record::UseSwap};
  R.Swap = {&A, &B};
  perform(R);
}

void Journal::setIncomingBlock(llvm::PHINode *Phi, unsigned Index,
                               llvm::BasicBlock *BB) {
  FieldFlip Flip = [](void *Subject, unsigned Index, uint64_t &Bits) {
    auto *Phi = cast<llvm::PHINode>(static_cast<llvm::Value *>(Subject));
    Phi->setIncomingBlock(Index,
                          exchangeBits(Bits, Phi->getIncomingBlock(Index)));
  };
  setField(Phi, Flip, Index, toBits(BB));
}

unsigned &capacityOf(llvm::Instruction &I) {
  if (auto *Phi = dyn_cast<llvm::PHINode>(&I))
    return field<PHICapacity>(*Phi);
  if (auto *Switch = dyn_cast<llvm::SwitchInst>(&I))
    return field<SwitchCapacity>(*Switch);
  if (auto *Branch = dyn_cast<llvm::IndirectBrInst>(&I))
    return field<IndirectBrCapacity>(*Branch);
  if (auto *Pad = dyn_cast<llvm::LandingPadInst>(&I))
    return field<LandingPadCapacity>(*Pad);
  return field<CatchSwitchCapacity>(cast<llvm::CatchSwitchInst>(I));
}

/// Growth reorders use lists, so it has to happen just when LLVM's would.
static unsigned getGrownCapacity(llvm::Instruction &I, unsigned Needed) {
  unsigned Size = I.getNumOperands();
  if (isa<llvm::PHINode>(I))
    return std::max({Size + Size / 2, 2u, Needed});
  if (isa<llvm::SwitchInst>(I))
    return std::max(Size * 3, Needed);
  return std::max(std::max(Size, 1u) * 2, Needed);
}

void flipOperandList(Record &R) {
  llvm::Instruction &I = *R.List.I;
  assert(R.Tag == Record::OperandList && R.List.Other != I.getOperandList() &&
         "a record holds the list that is not in use");
  llvm::Use *Current = I.getOperandList();
  call<SetOperandList>(I, R.List.Other);
  R.List.Other = Current;
  std::swap(capacityOf(I), R.Capacity);
}

/// Gives \p I a list of null operands, and leaves the old one to the caller.
static void allocateOperands(llvm::Instruction &I, unsigned Capacity) {
  llvm::Use *OldEnd =
      I.getOperandList() + std::exchange(capacityOf(I), Capacity);
  // Incoming blocks and case values lie just past the operands.
  bool HasTail =
      isa<llvm::PHINode>(I) ||
      (SANDBOXIR_CASE_VALUES_ARE_NOT_OPERANDS && isa<llvm::SwitchInst>(I));
  call<AllocOperands>(I, Capacity, HasTail);
  if (HasTail)
    std::memcpy(static_cast<void *>(I.getOperandList() + Capacity), OldEnd,
                I.getNumOperands() * sizeof(void *));
}

void copyCapacity(llvm::Instruction &I, llvm::Instruction &Clone) {
  // LLVM's clone() leaves this unset, perhaps in \p I too.
  if (isa<llvm::IndirectBrInst>(I))
    capacityOf(Clone) = Clone.getNumOperands();
  if (!isa<llvm::PHINode, llvm::SwitchInst>(I) ||
      capacityOf(I) == capacityOf(Clone))
    return;
  llvm::Use *Old = Clone.getOperandList();
  allocateOperands(Clone, capacityOf(I));
  freeOperandList(Old);
}

void Journal::resizeOperands(llvm::Instruction *I, unsigned NumOperands,
                             unsigned Room) {
  Edit Whole(*this);
  unsigned Size = I->getNumOperands();
  if (std::max(NumOperands, Room) > capacityOf(*I)) {
    // LLVM would free the old list, into which earlier records point.
    SmallVector<llvm::Value *, 16> Values(I->operand_values());
    for (llvm::Use &U : I->operands())
      stepOperand(U, nullptr);
    Record &R = append(Record::OperandList);
    R.List = {I, I->getOperandList()};
    R.Capacity = capacityOf(*I);
    allocateOperands(*I, Room ? Room : getGrownCapacity(*I, NumOperands));
    llvm::Use *New = I->getOperandList();
    for (unsigned N = 0; N != Size; ++N)
      stepOperand(New[N], Values[N]);
  }
  for (unsigned N = NumOperands; N < Size; ++N)
    stepOperand(I->getOperandUse(N), nullptr);
  FieldFlip Flip = [](void *Object, unsigned, uint64_t &Bits) {
    auto *U = cast<llvm::User>(static_cast<llvm::Value *>(Object));
    U->setNumHungOffUseOperands(exchangeBits(Bits, U->getNumOperands()));
  };
  setSilentField(static_cast<llvm::Value *>(I), Record::SilentValue, Flip,
                 toBits(NumOperands));
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
