//===- Operator.h - What instructions and constant expressions share ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_OPERATOR_H
#define SANDBOXIR_OPERATOR_H

#include "sandboxir/AddressConstants.h"
#include "sandboxir/Instruction.h"
#include "llvm/IR/Operator.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// An instruction or a constant expression, for reading.
class Operator : public User {
public:
  SANDBOXIR_VIEW(Operator)
  SANDBOXIR_QUERY(bool, hasPoisonGeneratingFlags)
  SANDBOXIR_QUERY(bool, hasPoisonGeneratingAnnotations)
  /// One of llvm::Instruction's opcodes.
  SANDBOXIR_QUERY(unsigned, getOpcode)
};

/// An operation that may be `nuw` or `nsw`.
class OverflowingBinaryOperator : public Operator {
public:
  SANDBOXIR_VIEW(OverflowingBinaryOperator)
  SANDBOXIR_QUERY(bool, hasNoUnsignedWrap)
  SANDBOXIR_QUERY(bool, hasNoSignedWrap)
  SANDBOXIR_QUERY(unsigned, getNoWrapKind)
};

/// A division or right shift, which may be `exact`.
class PossiblyExactOperator : public Operator {
public:
  SANDBOXIR_VIEW(PossiblyExactOperator)
  SANDBOXIR_QUERY(bool, isExact)
};

/// An operation that may have fast-math flags.
class FPMathOperator : public Operator {
public:
  SANDBOXIR_VIEW(FPMathOperator)
  SANDBOXIR_QUERY(FastMathFlags, getFastMathFlags)
  SANDBOXIR_QUERY(bool, isFast)
  SANDBOXIR_QUERY(bool, hasAllowReassoc)
  SANDBOXIR_QUERY(bool, hasNoNaNs)
  SANDBOXIR_QUERY(bool, hasNoInfs)
  SANDBOXIR_QUERY(bool, hasNoSignedZeros)
  SANDBOXIR_QUERY(bool, hasAllowReciprocal)
  SANDBOXIR_QUERY(bool, hasAllowContract)
  SANDBOXIR_QUERY(bool, hasApproxFunc)
  SANDBOXIR_QUERY(float, getFPAccuracy)
#if SANDBOXIR_HAS_FP_MATH_TYPE_QUERY
  static bool isSupportedFloatingPointType(Type *Ty) {
    return llvm::FPMathOperator::isSupportedFloatingPointType(Ty->getLLVM());
  }
#endif
};

/// A `getelementptr`.
class GEPOperator : public Operator {
public:
  SANDBOXIR_VIEW(GEPOperator)
  SANDBOXIR_TYPE_QUERY(Type, getSourceElementType)
  SANDBOXIR_TYPE_QUERY(Type, getResultElementType)
  SANDBOXIR_TYPE_QUERY(Type, getPointerOperandType)
  SANDBOXIR_VALUE_QUERY(Value, getPointerOperand)
  SANDBOXIR_QUERY(unsigned, getPointerAddressSpace)
  SANDBOXIR_QUERY(unsigned, getNumIndices)
  SANDBOXIR_QUERY(GEPNoWrapFlags, getNoWrapFlags)
  SANDBOXIR_QUERY(bool, isInBounds)
  SANDBOXIR_QUERY(bool, hasNoUnsignedSignedWrap)
  SANDBOXIR_QUERY(bool, hasNoUnsignedWrap)
  SANDBOXIR_QUERY(bool, hasIndices)
  SANDBOXIR_QUERY(bool, hasAllZeroIndices)
  SANDBOXIR_QUERY(bool, hasAllConstantIndices)
  op_range indices() const { return {op_begin() + 1, op_end()}; }
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_OPERATOR_H
