//===- Extension.h - How extensions pass through operators ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SHARED_EXTENSION_H
#define SANDBOXIR_LIB_PASSES_SHARED_EXTENSION_H

#include "sandboxir/detail/LLVMNames.h"
#include <cstdint>

namespace llvm::sandboxir {
inline namespace v1 {
namespace extension {
SANDBOXIR_USE_LLVM_NAMES;

/// A set of ways to extend an integer.
enum Extension : std::uint8_t { Neither = 0, Zero = 1, Sign = 2, Both = 3 };

/// Which extensions of its operand \p I computes. A `zext nneg` computes both.
inline Extension getExtensionsComputedBy(const Instruction &I) {
  if (isa<ZExtInst>(I))
    return I.hasNonNeg() ? Both : Zero;
  return isa<SExtInst>(I) ? Sign : Neither;
}

/// The extensions that may be applied to the inputs of \p I instead of its
/// result, judging by opcode and flags. The wide operator can keep the flags.
inline Extension getCommutingExtensions(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::Shl:
    return Extension((I.hasNoSignedWrap() ? Sign : Neither) |
                     (I.hasNoUnsignedWrap() ? Zero : Neither));
  case Instruction::LShr:
    return Zero;
  case Instruction::AShr:
    return Sign;
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
  case Instruction::PHI:
  case Instruction::Select:
    return Both;
  default:
    return Neither;
  }
}

/// The opcode and operand of one cast that extends \p V by \p Kind. If \p V is
/// itself an extension, the two casts are folded into one.
inline std::pair<Instruction::CastOps, Value *>
getShortestCast(Value *V, Extension Kind) {
  assert(Kind != Neither && "no extension was chosen");
  if (auto *Inner = dyn_cast<ZExtInst>(V))
    return {Instruction::ZExt, Inner->getOperand(0)};
  if (Kind != Sign)
    return {Instruction::ZExt, V};
  auto *Inner = dyn_cast<SExtInst>(V);
  return {Instruction::SExt, Inner ? Inner->getOperand(0) : V};
}

/// A cast of \p V to \p Ty that \p IsAvailable accepts and that is never
/// poison, if there is one among the first few users of \p V.
template <typename PredicateT>
CastInst *findCast(Instruction::CastOps Opcode, Value *V, Type *Ty,
                   PredicateT IsAvailable) {
  if (isa<Constant>(V))
    return nullptr;
  unsigned UsersLeft = 32;
  for (User *U : V->users()) {
    auto *Cast = dyn_cast<CastInst>(U);
    if (Cast && Cast->getOpcode() == Opcode && Cast->getType() == Ty &&
        !Cast->hasPoisonGeneratingFlags() && IsAvailable(Cast))
      return Cast;
    if (--UsersLeft == 0)
      break;
  }
  return nullptr;
}

} // namespace extension
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SHARED_EXTENSION_H
