//===- Expander.h - An SCEVExpander for any LLVM ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_EXPANDER_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_EXPANDER_H

#include "sandboxir/detail/LLVMNames.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

inline SCEVExpander makeExpander(ScalarEvolution &SE,
                                 [[maybe_unused]] const llvm::BasicBlock &In) {
#if LLVM_VERSION_MAJOR >= 22
  return SCEVExpander(SE, "prepared");
#else
  return SCEVExpander(SE, In.getDataLayout(), "prepared");
#endif
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_EXPANDER_H
