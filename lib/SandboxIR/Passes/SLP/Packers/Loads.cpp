//===- Loads.cpp - Loads in any order and at any stride -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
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
