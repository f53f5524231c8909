//===- Module.h - A module ------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_MODULE_H
#define SANDBOXIR_MODULE_H

#include "sandboxir/Function.h"

#include "llvm/IR/Module.h"

namespace llvm::sandboxir {
inline namespace v1 {

class GlobalAlias;
class GlobalIFunc;
class GlobalVariable;

/// Wraps one llvm::Module. A look-up gives null if there is no such global.
class Module {
public:
  Module(const Module &) = delete;
  Module &operator=(const Module &) = delete;

  Context &getContext() const { return Ctx; }
  /// For reading only.
  llvm::Module *getLLVM() const { return &M; }
  const DataLayout &getDataLayout() const { return M.getDataLayout(); }
  const std::string &getSourceFileName() const { return M.getSourceFileName(); }
  const auto &getTargetTriple() const { return M.getTargetTriple(); }
  SANDBOXIR_QUERY(StringRef, getName)
  SANDBOXIR_QUERY(const std::string &, getModuleIdentifier)
  SANDBOXIR_QUERY(const std::string &, getDataLayoutStr)
  SANDBOXIR_QUERY(unsigned, getInstructionCount)
  SANDBOXIR_QUERY1(Metadata *, getModuleFlag, StringRef)
  SANDBOXIR_QUERY1(unsigned, getMDKindID, StringRef)

  GlobalValue *getNamedValue(StringRef Name) const {
    return Ctx.wrapAs<GlobalValue>(M.getNamedValue(Name));
  }
  Function *getFunction(StringRef Name) const {
    return Ctx.wrap(M.getFunction(Name));
  }
  GlobalVariable *getGlobalVariable(StringRef Name,
                                    bool AllowInternal = false) const {
    return Ctx.wrapAs<GlobalVariable>(M.getGlobalVariable(Name, AllowInternal));
  }
  GlobalVariable *getNamedGlobal(StringRef Name) const {
    return getGlobalVariable(Name, /*AllowInternal=*/true);
  }
  GlobalAlias *getNamedAlias(StringRef Name) const {
    return Ctx.wrapAs<GlobalAlias>(M.getNamedAlias(Name));
  }
  GlobalIFunc *getNamedIFunc(StringRef Name) const {
    return Ctx.wrapAs<GlobalIFunc>(M.getNamedIFunc(Name));
  }

  auto functions() const {
    return detail::wrapRange<Function>(Ctx, M.functions());
  }
  auto begin() const { return functions().begin(); }
  auto end() const { return functions().end(); }
  SANDBOXIR_QUERY(size_t, size)
  SANDBOXIR_QUERY(bool, empty)
  auto aliases() const {
    return detail::wrapRange<GlobalAlias>(Ctx, M.aliases());
  }
  auto ifuncs() const {
    return detail::wrapRange<GlobalIFunc>(Ctx, M.ifuncs());
  }
  auto global_objects() const {
    return detail::wrapRange<GlobalObject>(Ctx, M.global_objects());
  }
  auto global_values() const {
    return detail::wrapRange<GlobalValue>(Ctx, M.global_values());
  }
  auto globals() const {
    return detail::wrapRange<GlobalVariable>(Ctx, M.globals());
  }

  /// Finds a function, or declares it; a revert removes the declaration. An
  /// error if the name belongs to a global that is no function.
  Function *getOrInsertFunction(StringRef Name, FunctionType *Ty,
                                AttributeList Attributes = {});
  /// The same for an intrinsic, given the types that it is overloaded on.
  Function *getOrInsertIntrinsic(Intrinsic::ID ID,
                                 ArrayRef<Type *> Overloads = {});
  /// Finds a comdat, or makes one that selects any copy.
  Comdat *getOrInsertComdat(StringRef Name);
  /// Sets how the linker chooses among the copies of \p Group.
  void setSelectionKind(Comdat *Group, Comdat::SelectionKind Kind);

  void dumpOS(raw_ostream &OS) const;
  void print(raw_ostream &OS) const { dumpOS(OS); }
  void dump() const;

private:
  friend class Context;
  Module(llvm::Module &M, Context &Ctx) : M(M), Ctx(Ctx) {}

  llvm::Module &M;
  Context &Ctx;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_MODULE_H
