//===- AddressConstants.h - Constants made from addresses -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ADDRESSCONSTANTS_H
#define SANDBOXIR_ADDRESSCONSTANTS_H

#include "sandboxir/Function.h"
#include "sandboxir/GlobalValue.h"
#include "sandboxir/ScalarConstants.h"
#include "llvm/IR/Constants.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// An operation on constants that LLVM cannot fold. The `create` functions of
/// instructions make these when all their operands are constant.
class ConstantExpr : public Constant {
public:
  SANDBOXIR_VIEW_WITH_ID(ConstantExpr, ConstantExpr)
  /// One of llvm::Instruction's opcodes.
  SANDBOXIR_QUERY(unsigned, getOpcode)
  SANDBOXIR_QUERY(const char *, getOpcodeName)
  SANDBOXIR_QUERY(bool, isCast)
};

/// The address of a block.
class BlockAddress : public Constant {
public:
  SANDBOXIR_VIEW_WITH_ID(BlockAddress, BlockAddress)
  static BlockAddress *get(Function *F, BasicBlock *BB);
  static BlockAddress *get(BasicBlock *BB);
  /// Null if the block's address is not taken.
  static BlockAddress *lookup(const BasicBlock *BB);
  SANDBOXIR_VALUE_QUERY(Function, getFunction)
  SANDBOXIR_VALUE_QUERY(BasicBlock, getBasicBlock)
};

/// `dso_local_equivalent` of a function.
class DSOLocalEquivalent : public Constant {
public:
  SANDBOXIR_VIEW_WITH_ID(DSOLocalEquivalent, DSOLocalEquivalent)
  static DSOLocalEquivalent *get(GlobalValue *GV);
  SANDBOXIR_VALUE_QUERY(GlobalValue, getGlobalValue)
};

/// `no_cfi` of a global.
class NoCFIValue : public Constant {
public:
  SANDBOXIR_VIEW_WITH_ID(NoCFIValue, NoCFIValue)
  static NoCFIValue *get(GlobalValue *GV);
  SANDBOXIR_VALUE_QUERY(GlobalValue, getGlobalValue)
  SANDBOXIR_TYPE_QUERY(PointerType, getType)
};

/// A signed pointer.
class ConstantPtrAuth : public Constant {
public:
  SANDBOXIR_VIEW_WITH_ID(ConstantPtrAuth, ConstantPtrAuth)
  /// \p Key is an `i32` and \p Discriminator an `i64`. A null
  /// \p DeactivationSymbol stands for the null pointer, and is all that an LLVM
  /// without such symbols accepts.
  static ConstantPtrAuth *get(Constant *Pointer, ConstantInt *Key,
                              ConstantInt *Discriminator,
                              Constant *AddrDiscriminator,
                              Constant *DeactivationSymbol = nullptr);
  ConstantPtrAuth *getWithSameSchema(Constant *Pointer) const {
    return get(Pointer, getKey(), getDiscriminator(), getAddrDiscriminator(),
               getDeactivationSymbol());
  }

  SANDBOXIR_VALUE_QUERY(Constant, getPointer)
  SANDBOXIR_VALUE_QUERY(ConstantInt, getKey)
  SANDBOXIR_VALUE_QUERY(ConstantInt, getDiscriminator)
  SANDBOXIR_VALUE_QUERY(Constant, getAddrDiscriminator)
  /// Null in an LLVM without such symbols.
  Constant *getDeactivationSymbol() const {
    return getNumOperands() > 4 ? cast<Constant>(getOperand(4)) : nullptr;
  }
  SANDBOXIR_QUERY(bool, hasAddressDiscriminator)
#if SANDBOXIR_HAS_SPECIAL_DISCRIMINATORS
  SANDBOXIR_QUERY1(bool, hasSpecialAddressDiscriminator, uint64_t)
#endif
  bool isKnownCompatibleWith(const Value *Key, const Value *Discriminator,
                             const DataLayout &DL) const;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ADDRESSCONSTANTS_H
