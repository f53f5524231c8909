//===- ArithmeticInsts.h - Operators, select and freeze ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ARITHMETICINSTS_H
#define SANDBOXIR_ARITHMETICINSTS_H

#include "sandboxir/Instruction.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// An instruction that always has exactly one operand.
class UnaryInstruction : public Instruction {
public:
  SANDBOXIR_GET_LLVM(UnaryInstruction)
  SANDBOXIR_FIXED_OPERANDS
  static bool classof(const Value *V) {
    return is_contained({ClassID::UnOp, ClassID::Cast, ClassID::Load,
                         ClassID::Alloca, ClassID::VAArg, ClassID::ExtractValue,
                         ClassID::Freeze},
                        V->getSubclassID());
  }
};

/// `fneg`.
class UnaryOperator : public UnaryInstruction {
public:
  SANDBOXIR_VIEW_WITH_ID(UnaryOperator, UnOp)
  static Value *create(Opcode Op, Value *Operand, InsertPosition Pos,
                       Context &Ctx, const Twine &Name = "");
  static Value *createWithCopiedFlags(Opcode Op, Value *Operand,
                                      Value *FlagsSource, InsertPosition Pos,
                                      Context &Ctx, const Twine &Name = "");
};

namespace detail {
inline bool isFloatingPointOp(llvm::Instruction::BinaryOps Op) {
  using I = llvm::Instruction;
  return is_contained({I::FAdd, I::FSub, I::FMul, I::FDiv, I::FRem}, Op);
}
} // namespace detail

/// Arithmetic, a shift or a bitwise operation on two values of one type.
class BinaryOperator : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(BinaryOperator, BinaryOperator)
  SANDBOXIR_FIXED_OPERANDS
  static Value *create(Opcode Op, Value *LHS, Value *RHS, InsertPosition Pos,
                       Context &Ctx, const Twine &Name = "");
  static Value *createWithCopiedFlags(Opcode Op, Value *LHS, Value *RHS,
                                      Value *FlagsSource, InsertPosition Pos,
                                      Context &Ctx, const Twine &Name = "");
  /// Swaps them whether or not the operation commutes.
  void swapOperands() { swapOperandsInternal(0, 1); }
};

/// `or`, which may be `disjoint`.
class PossiblyDisjointInst : public BinaryOperator {
public:
  SANDBOXIR_VIEW(PossiblyDisjointInst)
  SANDBOXIR_FLAG(isDisjoint, setIsDisjoint)
};

/// `select`.
class SelectInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(SelectInst, Select)
  SANDBOXIR_FIXED_OPERANDS
  static Value *create(Value *Condition, Value *True, Value *False,
                       InsertPosition Pos, Context &Ctx,
                       const Twine &Name = "");
  /// Says what is wrong with the operands, or gives null.
  static const char *areInvalidOperands(Value *Condition, Value *True,
                                        Value *False);

  SANDBOXIR_OPERAND(Value, getCondition, setCondition, 0)
  SANDBOXIR_OPERAND(Value, getTrueValue, setTrueValue, 1)
  SANDBOXIR_OPERAND(Value, getFalseValue, setFalseValue, 2)
  /// As in LLVM, branch weights stay as they are.
  void swapValues() { swapOperandsInternal(1, 2); }
};

/// `freeze`.
class FreezeInst : public UnaryInstruction {
public:
  SANDBOXIR_VIEW_WITH_ID(FreezeInst, Freeze)
  static FreezeInst *create(Value *Operand, InsertPosition Pos, Context &Ctx,
                            const Twine &Name = "");
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ARITHMETICINSTS_H
