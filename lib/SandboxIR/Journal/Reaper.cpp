//===- Reaper.cpp - Freeing values, as the last phase ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reaper.h"
#include "Constants.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/Module.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

void Reaper::releaseMetadataOperands(llvm::Value *V) {
  ValueAsMetadata *Node = ValueAsMetadata::getIfExists(V);
  if (!Node)
    return;
  SmallVector<Metadata *> Nodes = Node->getAllArgListUsers();
  Nodes.push_back(Node);
  for (Metadata *MD : Nodes)
    if (auto *Operand = MetadataAsValue::getIfExists(V->getContext(), MD))
      Owner.release(Operand);
}

void Reaper::release(llvm::Value *V) {
  if (V->isUsedByMetadata())
    releaseMetadataOperands(V);
  Owner.release(V);
}

void Reaper::free(llvm::Value *V) {
  auto *I = dyn_cast<llvm::Instruction>(V);
  if (!I)
    return Holders.push_back(V);
  if (LLVM_UNLIKELY(!I->use_empty() || I->getParent()))
    reportMisuse("an instruction that is to be freed was used or inserted "
                 "behind the sandbox's back");
  release(I);
  if (I->DebugMarker)
    I->DebugMarker->eraseFromParent();
  if (!Spares || !Spares->keep(*I))
    I->deleteValue();
}

void Reaper::destroyNow(llvm::Constant *C) {
  release(C);
  C->destroyConstant();
}

void Reaper::finish() {
  SmallVector<llvm::Value *> Roots(Constants.begin(), Constants.end());
  Roots.append(Holders);
  SetVector<llvm::Constant *> UsersFirst;
  for (llvm::Constant *C : findConstantUsers(Roots))
    UsersFirst.insert(C);
  for (llvm::Value *C : Constants)
    UsersFirst.insert(cast<llvm::Constant>(C));
  for (llvm::Constant *C : UsersFirst)
    if (C->use_empty() && !(KeepMetadata && C->isUsedByMetadata()))
      destroyNow(C);

  for (llvm::Value *V : Holders) {
    release(V);
    // deleteValue() knows no globals.
    if (auto *F = dyn_cast<llvm::Function>(V)) {
      for (llvm::Argument &Arg : F->args())
        Owner.release(&Arg);
      delete F;
    } else if (auto *Variable = dyn_cast<llvm::GlobalVariable>(V)) {
      delete Variable;
    } else if (auto *Alias = dyn_cast<llvm::GlobalAlias>(V)) {
      delete Alias;
    } else if (auto *IFunc = dyn_cast<llvm::GlobalIFunc>(V)) {
      delete IFunc;
    } else {
      V->deleteValue();
    }
  }
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
