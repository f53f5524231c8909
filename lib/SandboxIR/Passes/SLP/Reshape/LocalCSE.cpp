//===- LocalCSE.cpp - Redundant work in a copied block --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Unrolling and ruling out overlaps both expose repeated operations, loads of
// known values and dead stores.
//
//   store i32 %x, ptr %p
//   %a = load i32, ptr %p
//   %b = add i32 %a, 1
//   store i32 %b, ptr %p
//   =>
//   %b = add i32 %x, 1
//   store i32 %b, ptr %p
//
//===----------------------------------------------------------------------===//

#include "LocalCSE.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// How many recent accesses are remembered.
static constexpr unsigned MaxAvailable = 64;

namespace {

struct SameOperation : DenseMapInfo<Instruction *> {
  static unsigned getHashValue(Instruction *I) {
    unsigned Hash = I->getOpcode();
    for (Value *Operand : I->operands())
      Hash += DenseMapInfo<Value *>::getHashValue(Operand) * 0x9e3779b1U;
    return Hash ^ (Hash >> 15);
  }
  static bool isEqual(Instruction *A, Instruction *B) {
    if (A == B || A == getEmptyKey() || A == getTombstoneKey() ||
        B == getEmptyKey() || B == getTombstoneKey())
      return A == B;
    if (A->getOpcode() != B->getOpcode() ||
        !A->hasSameSubclassOptionalData(B) ||
        A->getMetadata(LLVMContext::MD_fpmath) !=
            B->getMetadata(LLVMContext::MD_fpmath))
      return false;
    return A->isIdenticalTo(B) ||
           (isa<BinaryOperator>(A) && A->isCommutative() &&
            A->getOperand(0) == B->getOperand(1) &&
            A->getOperand(1) == B->getOperand(0));
  }
};

struct AvailableValue {
  Access Where;
  Value *Content;
  /// A store that nothing may have read yet.
  bool IsUnread;
};

} // namespace

/// Whether \p I can be poison where the memory that it reads is not.
static bool hasPoisonMetadata(const Value *V) {
  auto *Load = dyn_cast<LoadInst>(V);
  return Load && Load->hasPoisonGeneratingMetadata();
}

void runLocalCSE(Vectorizer &V, BasicBlock &BB,
                 function_ref<void(const Access &)> OnAccess) {
  Dependences &Deps = V.getDependences();
  DenseSet<Instruction *, SameOperation> Operations;
  SmallVector<AvailableValue, 32> Memory;
  SmallVector<Value *, 32> Dead;
  SmallVector<Instruction *, 8> Overwritten;
  for (Instruction &I : BB) {
    if (isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst>(I)) {
      auto [Same, IsNew] = Operations.insert(&I);
      if (!IsNew)
        V.replaceAllUses(&I, *Same);
    }
    if (I.use_empty() && !I.getType()->isVoidTy())
      Dead.push_back(&I);
    if (!Dependences::touchesMemory(I))
      continue;
    std::optional<Access> A = Deps.getAccess(I);
    if (!A) {
      Memory.clear();
      continue;
    }
    OnAccess(*A);
    V.spendOnScan(Memory.size() / 4);

    Value *Content = isa<StoreInst>(I) ? I.getOperand(0) : &I;
    auto *Same = find_if(Memory, [&](const AvailableValue &R) {
      return R.Where.Start == A->Start &&
             R.Content->getType() == Content->getType() &&
             isNontemporal(*R.Where.Inst) == isNontemporal(I);
    });
    if (A->Writes) {
      if (Same != Memory.end() && Same->IsUnread)
        Overwritten.push_back(Same->Where.Inst);
      erase_if(Memory, [&](const AvailableValue &R) {
        return Deps.mayOverlap(R.Where, *A);
      });
    } else if (Same != Memory.end() && !hasPoisonMetadata(Same->Content)) {
      V.replaceAllUses(&I, Same->Content);
      Dead.push_back(&I);
      continue;
    } else {
      for (AvailableValue &R : Memory)
        R.IsUnread = R.IsUnread && !Deps.mayOverlap(R.Where, *A);
    }
    if (Memory.size() == MaxAvailable)
      Memory.erase(Memory.begin(), Memory.begin() + MaxAvailable / 4);
    if (isa<LoadInst, StoreInst>(I))
      Memory.push_back({*A, Content, A->Writes});
  }
  V.erase(Overwritten);
  V.eraseIfDead(Dead);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
