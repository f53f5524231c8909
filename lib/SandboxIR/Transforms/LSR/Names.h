//===- Names.h - The names that the analysis speaks in --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The pass analyses LLVM's own values, and wraps one only to edit it.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_TRANSFORMS_LSR_NAMES_H
#define SANDBOXIR_LIB_TRANSFORMS_LSR_NAMES_H

#include "llvm/IR/Instructions.h"
#include <cstdint>

namespace llvm {
class DominatorTree;
class Loop;
class LoopInfo;
class SCEV;
class ScalarEvolution;
class TargetTransformInfo;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

using llvm::BasicBlock;
using llvm::CmpInst;
using llvm::Function;
using llvm::ICmpInst;
using llvm::Instruction;
using llvm::PHINode;
using llvm::Type;
using llvm::Use;
using llvm::Value;

/// Machine instructions executed, in units of 1/HeaderWeight an iteration.
using Cost = int64_t;
constexpr Cost HeaderWeight = 1024;

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_TRANSFORMS_LSR_NAMES_H
