//===- Function.h - A function --------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_FUNCTION_H
#define SANDBOXIR_FUNCTION_H

#include "sandboxir/Argument.h"
#include "sandboxir/BasicBlock.h"
#include "sandboxir/GlobalValue.h"
#include "sandboxir/detail/Attributes.h"

#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/IR/Function.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// A function's definition or declaration.
class Function : public GlobalObject {
public:
  SANDBOXIR_VIEW(Function)

  /// Appends a declaration to \p M. A name that is taken gets a suffix.
  static Function *create(FunctionType *Ty, LinkageTypes Linkage,
                          const Twine &Name, Module &M);
  /// Makes it an external declaration, with no metadata and no comdat.
  void deleteBody();
  /// Moves the blocks, personality and subprogram of \p From into this
  /// function, which has no blocks and no named arguments. \p Arguments are
  /// what stands for the arguments of \p From: constants, or arguments of this
  /// function, which take over the names. No block may have its address taken.
  void takeBody(Function *From, ArrayRef<Value *> Arguments);

  SANDBOXIR_TYPE_QUERY(FunctionType, getFunctionType)
  SANDBOXIR_TYPE_QUERY(Type, getReturnType)
  SANDBOXIR_QUERY(Intrinsic::ID, getIntrinsicID)
  SANDBOXIR_QUERY(bool, isIntrinsic)
  SANDBOXIR_QUERY(MaybeAlign, getAlign)
  void setAlignment(MaybeAlign Align);

  Argument *getArg(unsigned Index) const;
  SANDBOXIR_QUERY(size_t, arg_size)
  SANDBOXIR_QUERY(bool, arg_empty)
  auto args() const {
    return detail::wrapRange<Argument>(getContext(), getLLVM()->args());
  }
  auto arg_begin() const { return args().begin(); }
  auto arg_end() const { return args().end(); }

  using iterator =
      detail::WrappingIterator<BasicBlock, llvm::Function::iterator>;
  iterator begin() const { return {getLLVM()->begin(), {&getContext()}}; }
  iterator end() const { return {getLLVM()->end(), {&getContext()}}; }
  SANDBOXIR_QUERY(bool, empty)
  SANDBOXIR_QUERY(size_t, size)
  /// An error for a declaration.
  BasicBlock &getEntryBlock() const;
  BasicBlock &front() const { return getEntryBlock(); }
  BasicBlock &back() const {
    return *getContext().wrap(&getEntryBlock().getLLVM()->getParent()->back());
  }
  SANDBOXIR_QUERY(unsigned, getInstructionCount)
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  SANDBOXIR_QUERY(unsigned, getMaxBlockNumber)
#endif

  /// The function's place in its module.
  auto getIterator() const {
    return map_iterator(getLLVM()->getIterator(),
                        detail::Wrap<Function>{&getContext()});
  }
  auto getReverseIterator() const {
    return map_iterator(getLLVM()->getReverseIterator(),
                        detail::Wrap<Function>{&getContext()});
  }

  void dumpNameAndArgs(raw_ostream &OS) const;

  SANDBOXIR_QUERY(bool, isVarArg)
  SANDBOXIR_QUERY(bool, isTargetIntrinsic)
  SANDBOXIR_QUERY(bool, isConstrainedFPIntrinsic)
  SANDBOXIR_QUERY(bool, hasAddressTaken)
  SANDBOXIR_QUERY(bool, isDefTriviallyDead)
  SANDBOXIR_QUERY(bool, callsFunctionThatReturnsTwice)
  SANDBOXIR_QUERY(bool, nullPointerIsDefined)
  SANDBOXIR_CHECKED_FIELD(CallingConv::ID, getCallingConv, setCallingConv)
  SANDBOXIR_QUERY(bool, hasGC)
  /// Empty if there is no collector.
  StringRef getGC() const {
    return hasGC() ? StringRef(getLLVM()->getGC()) : "";
  }
  void setGC(StringRef Name);
  void clearGC() { setGC(""); }

  /// \name Operands, each of which is null if absent
  /// @{
  SANDBOXIR_QUERY(bool, hasPersonalityFn)
  Constant *getPersonalityFn() const {
    return hasPersonalityFn() ? getContext().wrap(getLLVM()->getPersonalityFn())
                              : nullptr;
  }
  SANDBOXIR_QUERY(bool, hasPrefixData)
  Constant *getPrefixData() const {
    return hasPrefixData() ? getContext().wrap(getLLVM()->getPrefixData())
                           : nullptr;
  }
  SANDBOXIR_QUERY(bool, hasPrologueData)
  Constant *getPrologueData() const {
    return hasPrologueData() ? getContext().wrap(getLLVM()->getPrologueData())
                             : nullptr;
  }
  void setPersonalityFn(Constant *New);
  void setPrefixData(Constant *New);
  void setPrologueData(Constant *New);
  /// @}

  /// \name Metadata
  /// @{
  SANDBOXIR_QUERY(DISubprogram *, getSubprogram)
  SANDBOXIR_METADATA_EDIT(setSubprogram, (DISubprogram * New), (New))
  bool hasProfileData(bool IncludeSynthetic = false) const {
    return getLLVM()->hasProfileData(IncludeSynthetic);
  }
  auto getEntryCount(bool AllowSynthetic = false) const {
    return getLLVM()->getEntryCount(AllowSynthetic);
  }
  void setEntryCount(uint64_t Count, llvm::Function::ProfileCountType Kind =
                                         llvm::Function::PCT_Real) {
    annotate([&] { getLLVM()->setEntryCount(Count, Kind); });
  }
  /// @}

  /// \name Attributes
  /// @{
  SANDBOXIR_ATTRIBUTE_METHODS
  SANDBOXIR_ATTRIBUTE_EDIT(addFnAttr, (StringRef Kind, StringRef Text = ""),
                           (Kind, Text), )
  SANDBOXIR_ATTRIBUTE_SETTER1(addFnAttrs, const AttrBuilder &)
  SANDBOXIR_ATTRIBUTE_SETTER1(addRetAttrs, const AttrBuilder &)
  SANDBOXIR_PARAM_SETTER(addParamAttrs, const AttrBuilder &)
  SANDBOXIR_PARAM_SETTER(addDereferenceableOrNullParamAttr, uint64_t)
  SANDBOXIR_ATTRIBUTE_SETTER1(removeRetAttr, StringRef)
  SANDBOXIR_QUERY1(bool, hasFnAttribute, Attribute::AttrKind)
  SANDBOXIR_QUERY1(Attribute, getFnAttribute, Attribute::AttrKind)
  SANDBOXIR_QUERY1(bool, hasFnAttribute, StringRef)
  SANDBOXIR_QUERY1(Attribute, getFnAttribute, StringRef)
  SANDBOXIR_QUERY1(bool, hasRetAttribute, Attribute::AttrKind)
  SANDBOXIR_QUERY1(Attribute, getRetAttribute, Attribute::AttrKind)
  SANDBOXIR_PARAM_QUERY1(bool, hasParamAttribute, Attribute::AttrKind)
  SANDBOXIR_PARAM_QUERY1(Attribute, getParamAttribute, Attribute::AttrKind)
  SANDBOXIR_ATTRIBUTE(isSpeculatable, setSpeculatable)
  SANDBOXIR_ATTRIBUTE(doesNotFreeMemory, setDoesNotFreeMemory)
  SANDBOXIR_ATTRIBUTE(hasNoSync, setNoSync)
  SANDBOXIR_ATTRIBUTE(doesNotRecurse, setDoesNotRecurse)
  SANDBOXIR_ATTRIBUTE(mustProgress, setMustProgress)
  SANDBOXIR_ATTRIBUTE(willReturn, setWillReturn)
  SANDBOXIR_ATTRIBUTE(isPresplitCoroutine, setPresplitCoroutine)
  SANDBOXIR_ATTRIBUTE_SETTER(setSplittedCoroutine)
  SANDBOXIR_ATTRIBUTE_SETTER(setReturnDoesNotAlias)
  SANDBOXIR_QUERY(UWTableKind, getUWTableKind)
  SANDBOXIR_ATTRIBUTE_SETTER1(setUWTableKind, UWTableKind)
  SANDBOXIR_QUERY(bool, hasUWTable)
  SANDBOXIR_QUERY(bool, needsUnwindTableEntry)
  SANDBOXIR_QUERY(bool, hasOptNone)
  SANDBOXIR_QUERY(bool, hasMinSize)
  SANDBOXIR_QUERY(bool, hasOptSize)
  SANDBOXIR_QUERY(bool, hasStackProtectorFnAttr)
  SANDBOXIR_QUERY(MaybeAlign, getFnStackAlign)
  SANDBOXIR_QUERY1(DenormalMode, getDenormalMode, const fltSemantics &)
  /// @}
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_FUNCTION_H
