//===- IntrinsicInst.h - Calls of intrinsics --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_INTRINSICINST_H
#define SANDBOXIR_INTRINSICINST_H

#include "sandboxir/CallInsts.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// A `call` of an intrinsic. Module::getOrInsertIntrinsic() declares one.
class IntrinsicInst : public CallInst {
public:
  SANDBOXIR_VIEW(IntrinsicInst)
  SANDBOXIR_QUERY(bool, isAssociative)
  SANDBOXIR_QUERY(bool, isCommutative)
  SANDBOXIR_QUERY(bool, isAssumeLikeIntrinsic)
  SANDBOXIR_STATIC1(IntrinsicInst, bool, mayLowerToFunctionCall, Intrinsic::ID)
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_INTRINSICINST_H
