//===- PassRegistry.h - Making passes by name -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_PASSREGISTRY_H
#define SANDBOXIR_ANALYSIS_PASSREGISTRY_H

#include "sandboxir/Analysis/PassManager.h"
#include "llvm/ADT/StringMap.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

/// The function and region passes that a pipeline string may name. It is a
/// plain value, so each plugin has its own. These are always there:
///
/// - `regions-from-blocks<REGION PASSES>` runs them on each block in turn;
/// - `regions-from-metadata<REGION PASSES>` on each region that the IR marks;
/// - `keep-if-cheaper<REGION PASSES>`, itself a region pass, runs them in a
///   transaction, and reverts it unless the region's score has improved.
class PassRegistry {
public:
  /// Makes a pass from its arguments, which the registry can parse if they are
  /// a pipeline again.
  template <typename PassT>
  using Factory = std::function<Expected<std::unique_ptr<PassT>>(
      StringRef Arguments, const PassRegistry &)>;

  /// Holds the built-in passes.
  PassRegistry();

  /// It is an error if \p Name is taken, or has other characters than letters,
  /// digits, dashes, underscores and dots.
  /// @{
  void addFunctionPass(StringRef Name, Factory<FunctionPass> Make);
  void addRegionPass(StringRef Name, Factory<RegionPass> Make);
  /// Adds a function or region pass that takes no arguments.
  template <typename PassT> void add(StringRef Name) {
    if constexpr (std::is_base_of_v<FunctionPass, PassT>)
      addFunctionPass(Name, withoutArguments<FunctionPass, PassT>(Name));
    else
      addRegionPass(Name, withoutArguments<RegionPass, PassT>(Name));
  }
  /// @}

  /// Appends the passes of \p Pipeline to \p Manager, or else says why not.
  /// @{
  Error parse(FunctionPassManager &Manager, StringRef Pipeline) const;
  Error parse(RegionPassManager &Manager, StringRef Pipeline) const;
  /// @}

  /// Lets LLVM's pipelines hold a function pass `Name(a,b<x>)`, which runs the
  /// named passes in one sandbox. LLVM splits at every comma, so nested lists
  /// go in parentheses too: `Name(regions-from-blocks(c,d))`. \p Builder gets a
  /// copy of the registry as it is now.
  void registerWith(PassBuilder &Builder, StringRef Name) const;

private:
  static Error refuseArguments(StringRef Name);
  void checkNewName(StringRef Name) const;

  template <typename BaseT, typename PassT>
  static Factory<BaseT> withoutArguments(StringRef Name) {
    return [Name = Name.str()](
               StringRef Arguments,
               const PassRegistry &) -> Expected<std::unique_ptr<BaseT>> {
      if (!Arguments.empty())
        return refuseArguments(Name);
      return std::make_unique<PassT>();
    };
  }

  StringMap<Factory<FunctionPass>> FunctionPasses;
  StringMap<Factory<RegionPass>> RegionPasses;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_PASSREGISTRY_H
