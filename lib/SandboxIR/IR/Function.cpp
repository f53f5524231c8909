//===- Function.cpp - Functions and their arguments -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Function.h"
#include "Validation.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::describe;
using detail::require;

namespace {
/// The name of a function's garbage collector, which is empty for none.
class GCName final : public detail::BoxedChange {
public:
  GCName(llvm::Function &F, StringRef Name) : F(F), Other(Name) {}

  void flip(bool) override {
    std::string Name = std::exchange(Other, F.hasGC() ? F.getGC() : "");
    if (Name.empty())
      F.clearGC();
    else
      F.setGC(std::move(Name));
  }
  void print(raw_ostream &OS) const override { OS << "Collector"; }

private:
  llvm::Function &F;
  std::string Other;
};

} // namespace

SANDBOXIR_DEFINE_SETTER(Function, CallingConv::ID, getCallingConv,
                        setCallingConv,
                        require(New <= CallingConv::MaxID,
                                "a calling convention is out of range"))

void Function::setGC(StringRef Name) {
  getJournal().apply(std::make_unique<GCName>(*getLLVM(), Name), getLLVM());
}

void Function::setPersonalityFn(Constant *New) {
  getJournal().setFunctionOperand(getLLVM(), detail::Journal::Personality,
                                  detail::unwrapOrNull(getContext(), New));
}

void Function::setPrefixData(Constant *New) {
  getJournal().setFunctionOperand(getLLVM(), detail::Journal::PrefixData,
                                  detail::unwrapOrNull(getContext(), New));
}

void Function::setPrologueData(Constant *New) {
  getJournal().setFunctionOperand(getLLVM(), detail::Journal::PrologueData,
                                  detail::unwrapOrNull(getContext(), New));
}

void Function::setAlignment(MaybeAlign Align) {
  detail::checkAlignment(Align);
  detail::FieldFlip Flip = [](void *Subject, unsigned, uint64_t &Bits) {
    auto *F = cast<llvm::Function>(static_cast<llvm::Value *>(Subject));
    F->setAlignment(detail::exchangeBits(Bits, F->getAlign()));
  };
  getJournal().setField(getLLVM(), Flip, 0, detail::toBits(Align));
}

Argument *Function::getArg(unsigned Index) const {
  if (Index >= arg_size())
    reportMisuse("argument index " + Twine(Index) + " is out of range: " +
                 describe(*getLLVM()) + " has " + Twine(arg_size()));
  return getContext().wrap(getLLVM()->getArg(Index));
}

BasicBlock &Function::getEntryBlock() const {
  if (empty())
    reportMisuse(describe(*getLLVM()) + " is a declaration, with no blocks");
  return *begin();
}

void Argument::addAttr(Attribute::AttrKind Kind) {
  getParent()->addParamAttr(getArgNo(), Kind);
}

void Argument::addAttr(Attribute Attr) {
  getParent()->addParamAttr(getArgNo(), Attr);
}

void Argument::addAttrs(const AttrBuilder &Attrs) {
  getParent()->addParamAttrs(getArgNo(), Attrs);
}

void Argument::removeAttr(Attribute::AttrKind Kind) {
  getParent()->removeParamAttr(getArgNo(), Kind);
}

void Argument::removeAttrs(const AttributeMask &Mask) {
  getParent()->removeParamAttrs(getArgNo(), Mask);
}

} // namespace v1
} // namespace llvm::sandboxir
