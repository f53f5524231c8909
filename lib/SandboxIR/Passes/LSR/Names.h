//===- Names.h - The names that the analysis speaks in --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The pass analyses LLVM's own values, and wraps one only to edit it. These
// names hide those of the wrappers.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_NAMES_H
#define SANDBOXIR_LIB_PASSES_LSR_NAMES_H

#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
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

using llvm::AllocaInst;
using llvm::BasicBlock;
using llvm::BinaryOperator;
using llvm::BranchInst;
using llvm::CallBase;
using llvm::CastInst;
using llvm::CmpInst;
using llvm::Constant;
using llvm::ConstantInt;
using llvm::FreezeInst;
using llvm::Function;
using llvm::GetElementPtrInst;
using llvm::ICmpInst;
using llvm::Instruction;
using llvm::IntrinsicInst;
using llvm::LoadInst;
using llvm::Operator;
using llvm::PHINode;
using llvm::PossiblyDisjointInst;
using llvm::PtrToIntInst;
using llvm::SelectInst;
using llvm::SExtInst;
using llvm::StoreInst;
using llvm::StructType;
using llvm::SwitchInst;
using llvm::TruncInst;
using llvm::Type;
using llvm::UndefValue;
using llvm::Use;
using llvm::User;
using llvm::Value;
using llvm::ZExtInst;

/// Machine instructions executed, in units of 1/HeaderWeight an iteration.
using Cost = int64_t;
constexpr Cost HeaderWeight = 1024;

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_NAMES_H
