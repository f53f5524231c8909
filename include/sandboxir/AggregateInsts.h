//===- AggregateInsts.h - Operations on structs and arrays ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_AGGREGATEINSTS_H
#define SANDBOXIR_AGGREGATEINSTS_H

#include "sandboxir/ArithmeticInsts.h"

namespace llvm::sandboxir {
inline namespace v1 {

// The aggregate operand and the indices.
#define SANDBOXIR_MEMBER_PATH                                                  \
  using idx_iterator = const unsigned *;                                       \
  SANDBOXIR_VALUE_QUERY(Value, getAggregateOperand)                            \
  static unsigned getAggregateOperandIndex() { return 0; }                     \
  SANDBOXIR_QUERY(idx_iterator, idx_begin)                                     \
  SANDBOXIR_QUERY(idx_iterator, idx_end)                                       \
  SANDBOXIR_QUERY(iterator_range<idx_iterator>, indices)                       \
  SANDBOXIR_QUERY(ArrayRef<unsigned>, getIndices)                              \
  SANDBOXIR_QUERY(unsigned, getNumIndices)                                     \
  SANDBOXIR_QUERY(bool, hasIndices)

/// `extractvalue`.
class ExtractValueInst : public UnaryInstruction {
public:
  SANDBOXIR_VIEW_WITH_ID(ExtractValueInst, ExtractValue)
  static Value *create(Value *Aggregate, ArrayRef<unsigned> Indices,
                       InsertPosition Pos, Context &Ctx,
                       const Twine &Name = "");
  /// The type of a member, or null if there is no such member.
  static Type *getIndexedType(Type *Aggregate, ArrayRef<unsigned> Indices);
  SANDBOXIR_MEMBER_PATH
};

/// `insertvalue`.
class InsertValueInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(InsertValueInst, InsertValue)
  static Value *create(Value *Aggregate, Value *Member,
                       ArrayRef<unsigned> Indices, InsertPosition Pos,
                       Context &Ctx, const Twine &Name = "");
  SANDBOXIR_VALUE_QUERY(Value, getInsertedValueOperand)
  static unsigned getInsertedValueOperandIndex() { return 1; }
  SANDBOXIR_MEMBER_PATH
};

#undef SANDBOXIR_MEMBER_PATH

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_AGGREGATEINSTS_H
