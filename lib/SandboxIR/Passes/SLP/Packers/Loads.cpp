//===- Loads.cpp - Loads in any order and at any stride -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LoadWidener emits wide loads that cover the lanes, and shuffles order them.
//
//   %a = load i32, ptr %p.plus.4
//   %b = load i32, ptr %p
//   =>
//   %w = load <2 x i32>, ptr %p
//   %v = shufflevector <2 x i32> %w, poison, <1, 0>
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

Value *packLoads(Packing &P, const Bundle &B) {
  if (!isa<LoadInst>(B.front()))
    return nullptr;
  SmallVector<LaneRef, 16> From = P.loadWide(B);
  if (From.empty())
    return nullptr;
  return P.define(B.lanes(), P.permute(From, B.getLeader()));
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
