//===- Argument.h - A function's formal argument --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ARGUMENT_H
#define SANDBOXIR_ARGUMENT_H

#include "sandboxir/Value.h"

#include "llvm/IR/Argument.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// A function's formal argument.
class Argument : public Value {
public:
  SANDBOXIR_VIEW(Argument)

  Function *getParent() const {
    return getContext().wrap(getLLVM()->getParent());
  }
  unsigned getArgNo() const { return getLLVM()->getArgNo(); }
  void printAsOperand(raw_ostream &OS) const { printAsOperandCommon(OS); }
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ARGUMENT_H
