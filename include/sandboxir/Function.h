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

#include "llvm/IR/Function.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// A function's definition or declaration.
class Function : public GlobalObject {
public:
  SANDBOXIR_VIEW(Function)

  Module *getParent() const {
    return getContext().getModule(getLLVM()->getParent());
  }
  FunctionType *getFunctionType() const {
    return cast<FunctionType>(
        getContext().getType(getLLVM()->getFunctionType()));
  }
  Type *getReturnType() const {
    return getContext().getType(getLLVM()->getReturnType());
  }
  Intrinsic::ID getIntrinsicID() const { return getLLVM()->getIntrinsicID(); }
  bool isIntrinsic() const { return getLLVM()->isIntrinsic(); }
  MaybeAlign getAlign() const { return getLLVM()->getAlign(); }
  void setAlignment(MaybeAlign Align);

  Argument *getArg(unsigned Index) const;
  size_t arg_size() const { return getLLVM()->arg_size(); }
  bool arg_empty() const { return getLLVM()->arg_empty(); }
  auto args() const {
    return detail::wrapRange<Argument>(getContext(), getLLVM()->args());
  }

  using iterator =
      detail::WrappingIterator<BasicBlock, llvm::Function::iterator>;
  iterator begin() const { return {getLLVM()->begin(), {&getContext()}}; }
  iterator end() const { return {getLLVM()->end(), {&getContext()}}; }
  bool empty() const { return getLLVM()->empty(); }
  size_t size() const { return getLLVM()->size(); }
  /// An error for a declaration.
  BasicBlock &getEntryBlock() const;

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
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_FUNCTION_H
