//===- Extension.h - How extensions pass through operators ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SHARED_EXTENSION_H
#define SANDBOXIR_LIB_PASSES_SHARED_EXTENSION_H

#include "llvm/IR/Instructions.h"
#include <cstdint>

namespace llvm::sandboxir {
inline namespace v1 {
namespace extension {

/// A set of ways to extend an integer.
enum Extension : std::uint8_t { Neither = 0, Zero = 1, Sign = 2, Both = 3 };

/// The extensions of its operand that \p I may be replaced by.
inline Extension getExtensionsComputedBy(const llvm::Instruction &I) {
  if (isa<llvm::ZExtInst>(I))
    return I.hasNonNeg() ? Both : Zero;
  return isa<llvm::SExtInst>(I) ? Sign : Neither;
}

/// The extensions that may be applied to the inputs of \p I instead of its
/// result, judging by opcode and flags. The wide operator can keep the flags.
inline Extension getCommutingExtensions(const llvm::Instruction &I) {
  switch (I.getOpcode()) {
  case llvm::Instruction::Add:
  case llvm::Instruction::Sub:
  case llvm::Instruction::Mul:
  case llvm::Instruction::Shl:
    return Extension((I.hasNoSignedWrap() ? Sign : Neither) |
                     (I.hasNoUnsignedWrap() ? Zero : Neither));
  case llvm::Instruction::LShr:
    return Zero;
  case llvm::Instruction::AShr:
    return Sign;
  case llvm::Instruction::And:
  case llvm::Instruction::Or:
  case llvm::Instruction::Xor:
  case llvm::Instruction::PHI:
  case llvm::Instruction::Select:
    return Both;
  default:
    return Neither;
  }
}

/// The opcode and operand of one cast that extends \p V by \p Kind, looking
/// through an extension that \p V already is.
inline std::pair<llvm::Instruction::CastOps, llvm::Value *>
getShortestCast(llvm::Value *V, Extension Kind) {
  if (auto *Inner = dyn_cast<llvm::ZExtInst>(V))
    return {llvm::Instruction::ZExt, Inner->getOperand(0)};
  if (Kind != Sign)
    return {llvm::Instruction::ZExt, V};
  auto *Inner = dyn_cast<llvm::SExtInst>(V);
  return {llvm::Instruction::SExt, Inner ? Inner->getOperand(0) : V};
}

/// A cast of \p V to \p Ty that \p IsAvailable accepts and that is never
/// poison, if there is one among the first few users of \p V.
template <typename PredicateT>
llvm::CastInst *findCast(llvm::Instruction::CastOps Opcode, llvm::Value *V,
                         llvm::Type *Ty, PredicateT IsAvailable) {
  if (isa<llvm::Constant>(V))
    return nullptr;
  unsigned UsersLeft = 32;
  for (llvm::User *U : V->users()) {
    auto *Cast = dyn_cast<llvm::CastInst>(U);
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
