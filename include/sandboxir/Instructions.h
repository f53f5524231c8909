//===- Instructions.h - Every class of instructions -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A `create` function makes what IRBuilder would, at the given position and
// with its debug location. One that returns a Value folds constant operands,
// and then inserts nothing. Arguments that LLVM would reject are reported as
// misuse.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_INSTRUCTIONS_H
#define SANDBOXIR_INSTRUCTIONS_H

#include "sandboxir/AggregateInsts.h"
#include "sandboxir/ArithmeticInsts.h"
#include "sandboxir/AtomicInsts.h"
#include "sandboxir/BranchInsts.h"
#include "sandboxir/CallInsts.h"
#include "sandboxir/CastInsts.h"
#include "sandboxir/CompareInsts.h"
#include "sandboxir/ExceptionInsts.h"
#include "sandboxir/MemoryInsts.h"
#include "sandboxir/PHINode.h"
#include "sandboxir/VectorInsts.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// An instruction whose opcode has no ClassID of its own.
class OpaqueInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(Instruction, Opaque)
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_INSTRUCTIONS_H
