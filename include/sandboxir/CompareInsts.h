//===- CompareInsts.h - Comparisons -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_COMPAREINSTS_H
#define SANDBOXIR_COMPAREINSTS_H

#include "sandboxir/Instruction.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {

// A static query of a predicate, and an overload for getPredicate().
#define SANDBOXIR_PREDICATE_QUERY(Class, Result, Name)                         \
  SANDBOXIR_STATIC1(Class, Result, Name, Predicate)                            \
  Result Name() const { return Name(getPredicate()); }

/// A comparison of integers, pointers or floating-point numbers.
class CmpInst : public Instruction {
public:
  SANDBOXIR_GET_LLVM(CmpInst)
  SANDBOXIR_FIXED_OPERANDS
  static bool classof(const Value *V) {
    return V->getSubclassID() == ClassID::ICmp ||
           V->getSubclassID() == ClassID::FCmp;
  }
  using Predicate = llvm::CmpInst::Predicate;

  static Value *create(Predicate Pred, Value *LHS, Value *RHS,
                       InsertPosition Pos, Context &Ctx,
                       const Twine &Name = "");
  static Value *createWithCopiedFlags(Predicate Pred, Value *LHS, Value *RHS,
                                      const Instruction *FlagsSource,
                                      InsertPosition Pos, Context &Ctx,
                                      const Twine &Name = "");
  /// `i1`, or a vector of it as long as \p OperandType.
  static Type *makeCmpResultType(Type *OperandType);

  /// An integer comparison cannot become a floating-point one, nor the reverse.
  SANDBOXIR_CHECKED_FIELD(Predicate, getPredicate, setPredicate)
  /// Swaps the predicate too, so the result stays the same.
  void swapOperands();

  SANDBOXIR_STATIC1(CmpInst, StringRef, getPredicateName, Predicate)
  SANDBOXIR_STATIC1(CmpInst, bool, isOrdered, Predicate)
  SANDBOXIR_STATIC1(CmpInst, bool, isUnordered, Predicate)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, bool, isFPPredicate)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, bool, isIntPredicate)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, bool, isStrictPredicate)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, bool, isNonStrictPredicate)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, bool, isEquality)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, bool, isRelational)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, bool, isSigned)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, bool, isUnsigned)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, bool, isTrueWhenEqual)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, bool, isFalseWhenEqual)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, Predicate, getInversePredicate)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, Predicate, getOrderedPredicate)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, Predicate, getUnorderedPredicate)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, Predicate, getSwappedPredicate)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, Predicate, getStrictPredicate)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, Predicate, getNonStrictPredicate)
  SANDBOXIR_PREDICATE_QUERY(CmpInst, Predicate, getFlippedStrictnessPredicate)
  SANDBOXIR_QUERY(bool, isCommutative)
  static auto ICmpPredicates() { return llvm::CmpInst::ICmpPredicates(); }
  static auto FCmpPredicates() { return llvm::CmpInst::FCmpPredicates(); }
#if SANDBOXIR_HAS_RECENT_METHODS
  bool isEquivalence(bool Invert = false) const {
    return getLLVM()->isEquivalence(Invert);
  }
#endif
};

/// `icmp`.
class ICmpInst : public CmpInst {
public:
  SANDBOXIR_VIEW_WITH_ID(ICmpInst, ICmp)

  SANDBOXIR_PREDICATE_QUERY(ICmpInst, Predicate, getSignedPredicate)
  SANDBOXIR_PREDICATE_QUERY(ICmpInst, Predicate, getUnsignedPredicate)
  SANDBOXIR_PREDICATE_QUERY(ICmpInst, Predicate, getFlippedSignednessPredicate)
  SANDBOXIR_STATIC1(ICmpInst, bool, isGT, Predicate)
  SANDBOXIR_STATIC1(ICmpInst, bool, isLT, Predicate)
  SANDBOXIR_STATIC1(ICmpInst, bool, isGE, Predicate)
  SANDBOXIR_STATIC1(ICmpInst, bool, isLE, Predicate)
  static auto predicates() { return llvm::ICmpInst::predicates(); }
  static bool compare(const APInt &LHS, const APInt &RHS, Predicate Pred);

#if SANDBOXIR_HAS_SAMESIGN
  SANDBOXIR_FLAG(hasSameSign, setSameSign)
  SANDBOXIR_QUERY(CmpPredicate, getCmpPredicate)
  /// Whether \p Known implies that \p Asked of the same operands is true, or
  /// that it is false.
  static std::optional<bool> isImpliedByMatchingCmp(CmpPredicate Known,
                                                    CmpPredicate Asked) {
    return llvm::ICmpInst::isImpliedByMatchingCmp(Known, Asked);
  }
#endif
#if SANDBOXIR_HAS_RECENT_METHODS
  SANDBOXIR_QUERY(CmpPredicate, getInverseCmpPredicate)
  SANDBOXIR_QUERY(CmpPredicate, getSwappedCmpPredicate)
  SANDBOXIR_QUERY(CmpPredicate, getNonStrictCmpPredicate)
#endif
};

/// `fcmp`.
class FCmpInst : public CmpInst {
public:
  SANDBOXIR_VIEW_WITH_ID(FCmpInst, FCmp)
  static auto predicates() { return llvm::FCmpInst::predicates(); }
  static bool compare(const APFloat &LHS, const APFloat &RHS, Predicate Pred);
};

#undef SANDBOXIR_PREDICATE_QUERY

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_COMPAREINSTS_H
