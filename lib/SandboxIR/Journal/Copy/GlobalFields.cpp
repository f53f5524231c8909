//===- GlobalFields.cpp - The state of one global -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GlobalFields.h"
#include "../LLVMInternals.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

GlobalFields::GlobalFields(const llvm::GlobalValue &G)
    : Linkage(G.getLinkage()), Visibility(G.getVisibility()),
      Unnamed(G.getUnnamedAddr()), Storage(G.getDLLStorageClass()),
      ThreadMode(G.getThreadLocalMode()), IsDSOLocal(G.isDSOLocal()) {
  if (const auto *Object = dyn_cast<llvm::GlobalObject>(&G)) {
    Section = Object->getSection();
    Group = Object->getComdat();
    Object->getAllMetadata(Attachments);
  }
  if (const auto *Variable = dyn_cast<llvm::GlobalVariable>(&G)) {
    IsConstant = Variable->isConstant();
    Alignment = Variable->getAlign();
    VariableAttributes = Variable->getAttributes();
  } else if (const auto *F = dyn_cast<llvm::Function>(&G)) {
    Alignment = F->getAlign();
    Convention = F->getCallingConv();
    OperandKinds = field<PackedFields>(*F) & FunctionOperandKinds;
    FunctionAttributes = F->getAttributes();
    if (F->hasGC())
      GC = F->getGC();
  }
}

void GlobalFields::writeTo(llvm::GlobalValue &G) const {
  // Each of these may reset those after it.
  G.setLinkage(Linkage);
  G.setVisibility(Visibility);
  G.setDLLStorageClass(Storage);
  G.setDSOLocal(IsDSOLocal);
  G.setUnnamedAddr(Unnamed);
  G.setThreadLocalMode(ThreadMode);
  if (auto *Object = dyn_cast<llvm::GlobalObject>(&G)) {
    Object->setSection(Section);
    Object->setComdat(const_cast<Comdat *>(Group));
    Object->clearMetadata();
    for (auto [Kind, Node] : Attachments)
      Object->addMetadata(Kind, *Node);
  }
  if (auto *Variable = dyn_cast<llvm::GlobalVariable>(&G)) {
    Variable->setConstant(IsConstant);
    Variable->setAlignment(Alignment);
    Variable->setAttributes(VariableAttributes);
  } else if (auto *F = dyn_cast<llvm::Function>(&G)) {
    F->setAlignment(Alignment);
    F->setCallingConv(Convention);
    unsigned short &Packed = field<PackedFields>(*F);
    Packed = (Packed & ~FunctionOperandKinds) | OperandKinds;
    F->setAttributes(FunctionAttributes);
    GC.empty() ? F->clearGC() : F->setGC(GC);
  }
}

bool GlobalFields::operator==(const GlobalFields &Other) const {
  return tie() == Other.tie();
}

namespace {
class FieldSwap final : public BoxedChange {
public:
  FieldSwap(llvm::GlobalValue &G, GlobalFields Other)
      : G(G), Other(std::move(Other)) {}
  void flip(bool) override { std::exchange(Other, GlobalFields(G)).writeTo(G); }
  void print(raw_ostream &OS) const override { OS << "GlobalFields"; }

private:
  llvm::GlobalValue &G;
  GlobalFields Other;
};
} // namespace

std::unique_ptr<BoxedChange> swapFields(llvm::GlobalValue &G,
                                        GlobalFields Other) {
  return std::make_unique<FieldSwap>(G, std::move(Other));
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
