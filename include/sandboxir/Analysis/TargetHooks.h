//===- TargetHooks.h - The code generator's hooks ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_TARGETHOOKS_H
#define SANDBOXIR_ANALYSIS_TARGETHOOKS_H

#include "sandboxir/detail/Namespace.h"

#include <memory>

namespace llvm {
class Function;
class TargetLowering;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

/// Gives a pass the TargetLowering that the pass manager does not.
///
/// Keep one as a member of the pass. It builds a TargetMachine when first
/// asked, and again only for a module with another triple, code model, PIC
/// level or ABI. The host program must have registered the target, as `opt` and
/// `clang` do.
class TargetHooks {
public:
  TargetHooks();
  TargetHooks(TargetHooks &&Other) noexcept;
  TargetHooks &operator=(TargetHooks &&Other) noexcept;
  ~TargetHooks();

  /// \returns the hooks for the CPU and features of \p F, or null if its module
  /// names no registered target. They last until a call for another target.
  const TargetLowering *getLowering(const llvm::Function &F);

private:
  struct Machine;
  std::unique_ptr<Machine> Current;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_TARGETHOOKS_H
