//===- Variables.h - Debug records for a new loop ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_VARIABLES_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_VARIABLES_H

#include "sandboxir/detail/LLVMNames.h"
#include "llvm/Analysis/LoopInfo.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// Marks the variables that \p L assigns as unknown from \p From on. In a loop
/// that does its work, a debugger would otherwise show their old values.
void forgetVariables(const Loop &L, llvm::Instruction &From);

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_VARIABLES_H
