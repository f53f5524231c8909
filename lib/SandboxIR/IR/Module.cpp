//===- Module.cpp - Declaring functions and intrinsics --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Module.h"
#include "Validation.h"

#include "llvm/IR/Intrinsics.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::describe;
using detail::unwrapType;

Function *Module::getOrInsertFunction(StringRef Name, FunctionType *Ty,
                                      AttributeList Attributes) {
  llvm::FunctionType *Signature = unwrapType(Ctx, Ty);
  llvm::Value *Found = M.getNamedValue(Name);
  if (Found && !isa<llvm::Function>(Found))
    reportMisuse(describe(*Found) + " is not a function");
  detail::getJournal(Ctx).declare(M, [&] {
    Found = M.getOrInsertFunction(Name, Signature, Attributes).getCallee();
  });
  return Ctx.wrapAs<Function>(Found);
}

Function *Module::getOrInsertIntrinsic(Intrinsic::ID ID,
                                       ArrayRef<Type *> Overloads) {
  if (ID == Intrinsic::not_intrinsic || ID >= Intrinsic::num_intrinsics)
    reportMisuse("there is no intrinsic with ID " + Twine(ID));
  SmallVector<Intrinsic::IITDescriptor, 8> Signature;
  Intrinsic::getIntrinsicInfoTableEntries(ID, Signature);
  unsigned Needed = 0;
  for (const Intrinsic::IITDescriptor &Part : Signature)
    if (Part.Kind == Intrinsic::IITDescriptor::Argument)
      Needed = std::max(Needed, Part.getArgumentNumber() + 1);
    else if (Part.Kind == Intrinsic::IITDescriptor::VecOfAnyPtrsToElt)
      Needed = std::max(Needed, Part.getOverloadArgNumber() + 1);
  if (Overloads.size() != Needed)
    reportMisuse(Intrinsic::getBaseName(ID) + " is overloaded on " +
                 Twine(Needed) + " types, not " + Twine(Overloads.size()));

  SmallVector<llvm::Type *, 4> Types;
  for (Type *Ty : Overloads)
    Types.push_back(unwrapType(Ctx, Ty));
  llvm::Function *F = nullptr;
  detail::getJournal(Ctx).declare(M, [&] {
#if SANDBOXIR_HAS_GET_OR_INSERT_DECLARATION
    F = Intrinsic::getOrInsertDeclaration(&M, ID, Types);
#else
    F = Intrinsic::getDeclaration(&M, ID, Types);
#endif
  });
  return Ctx.wrap(F);
}

Comdat *Module::getOrInsertComdat(StringRef Name) {
  return detail::getJournal(Ctx).getOrInsertComdat(M, Name);
}

void Module::setSelectionKind(Comdat *Group, Comdat::SelectionKind Kind) {
  detail::require(Group && M.getComdatSymbolTable().contains(Group->getName()),
                  "the comdat is not in the module");
  detail::FieldFlip Flip = [](void *Object, unsigned, uint64_t &Bits) {
    auto *C = static_cast<Comdat *>(Object);
    C->setSelectionKind(detail::exchangeBits(Bits, C->getSelectionKind()));
  };
  detail::getJournal(Ctx).setSilentField(Group, detail::Record::OtherObject,
                                         Flip, detail::toBits(Kind));
}

} // namespace v1
} // namespace llvm::sandboxir
