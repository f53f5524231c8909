//===- Constant.h - The base class of constants ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_CONSTANT_H
#define SANDBOXIR_CONSTANT_H

#include "sandboxir/User.h"

#include "llvm/IR/Constant.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// A constant. Those that are made inside a transaction and that use a global
/// or a block are freed by its revert. The subclasses are in Constants.h.
class Constant : public User {
public:
  SANDBOXIR_GET_LLVM(Constant)
  static bool classof(const Value *V) {
    return V->getSubclassID() >= ClassID::Constant &&
           V->getSubclassID() < ClassID::Opaque;
  }

  Context &getParent() const { return getContext(); }
  SANDBOXIR_QUERY(bool, isNullValue)
  SANDBOXIR_QUERY(bool, isOneValue)
  SANDBOXIR_QUERY(bool, isAllOnesValue)
  /// Null if there is no such element.
  Constant *getAggregateElement(unsigned Index) const {
    return getContext().wrap(getLLVM()->getAggregateElement(Index));
  }

  static Constant *getNullValue(Type *Ty) {
    return Ty->getContext().wrap(llvm::Constant::getNullValue(Ty->getLLVM()));
  }
  static Constant *getAllOnesValue(Type *Ty) {
    return Ty->getContext().wrap(
        llvm::Constant::getAllOnesValue(Ty->getLLVM()));
  }

  SANDBOXIR_QUERY(bool, isNotOneValue)
  SANDBOXIR_QUERY(bool, isNegativeZeroValue)
  SANDBOXIR_QUERY(bool, isZeroValue)
  SANDBOXIR_QUERY(bool, isNotMinSignedValue)
  SANDBOXIR_QUERY(bool, isMinSignedValue)
  SANDBOXIR_QUERY(bool, isFiniteNonZeroFP)
  SANDBOXIR_QUERY(bool, isNormalFP)
  SANDBOXIR_QUERY(bool, hasExactInverseFP)
  SANDBOXIR_QUERY(bool, isNaN)
  SANDBOXIR_QUERY(bool, containsUndefOrPoisonElement)
  SANDBOXIR_QUERY(bool, containsPoisonElement)
  SANDBOXIR_QUERY(bool, containsUndefElement)
  SANDBOXIR_QUERY(bool, containsConstantExpression)
  SANDBOXIR_QUERY(bool, isThreadDependent)
  SANDBOXIR_QUERY(bool, isDLLImportDependent)
  SANDBOXIR_QUERY(bool, needsRelocation)
  SANDBOXIR_QUERY(bool, needsDynamicRelocation)
  SANDBOXIR_QUERY(bool, isManifestConstant)
#if SANDBOXIR_HAS_RECENT_METHODS
  SANDBOXIR_QUERY(bool, isMaxSignedValue)
#endif
  SANDBOXIR_VALUE_QUERY(Constant, stripPointerCasts)
  /// Null unless this is a vector of one value.
  Constant *getSplatValue(bool AllowPoison = false) const {
    return getType()->isVectorTy()
               ? getContext().wrap(getLLVM()->getSplatValue(AllowPoison))
               : nullptr;
  }
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_CONSTANT_H
