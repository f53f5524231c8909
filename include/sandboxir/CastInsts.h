//===- CastInsts.h - Conversions --------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_CASTINSTS_H
#define SANDBOXIR_CASTINSTS_H

#include "sandboxir/ArithmeticInsts.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// A conversion of a value to another type.
class CastInst : public UnaryInstruction {
public:
  SANDBOXIR_VIEW_WITH_ID(CastInst, Cast)
  /// Gives \p Operand itself if that has the type already.
  static Value *create(Type *DestTy, Opcode Op, Value *Operand,
                       InsertPosition Pos, Context &Ctx,
                       const Twine &Name = "");
  SANDBOXIR_TYPE_QUERY(Type, getSrcTy)
  SANDBOXIR_TYPE_QUERY(Type, getDestTy)
  SANDBOXIR_QUERY(bool, isIntegerCast)
  SANDBOXIR_QUERY1(bool, isNoopCast, const DataLayout &)

  static bool castIsValid(Opcode Op, Type *SrcTy, Type *DestTy);
  static bool isBitCastable(Type *SrcTy, Type *DestTy);
  static bool isBitOrNoopPointerCastable(Type *SrcTy, Type *DestTy,
                                         const DataLayout &DL);
};

/// `zext` or `uitofp`, which may be `nneg`.
class PossiblyNonNegInst : public CastInst {
public:
  SANDBOXIR_VIEW(PossiblyNonNegInst)
};

/// The casts of one opcode.
template <Instruction::Opcode Op, typename BaseT = CastInst>
class CastInstImpl : public BaseT {
public:
  static Value *create(Value *Operand, Type *DestTy, InsertPosition Pos,
                       Context &Ctx, const Twine &Name = "") {
    return CastInst::create(DestTy, Op, Operand, Pos, Ctx, Name);
  }
  static bool classof(const Value *V) {
    return isa<CastInst>(V) && cast<CastInst>(V)->getOpcode() == Op;
  }
};

#define SANDBOXIR_CAST(Op, Base)                                               \
  class Op##Inst : public CastInstImpl<Instruction::Opcode::Op, Base> {};
SANDBOXIR_CAST(Trunc, CastInst)
SANDBOXIR_CAST(ZExt, PossiblyNonNegInst)
SANDBOXIR_CAST(SExt, CastInst)
SANDBOXIR_CAST(FPTrunc, CastInst)
SANDBOXIR_CAST(FPExt, CastInst)
SANDBOXIR_CAST(UIToFP, PossiblyNonNegInst)
SANDBOXIR_CAST(SIToFP, CastInst)
SANDBOXIR_CAST(FPToUI, CastInst)
SANDBOXIR_CAST(FPToSI, CastInst)
SANDBOXIR_CAST(IntToPtr, CastInst)
SANDBOXIR_CAST(PtrToInt, CastInst)
#if SANDBOXIR_HAS_PTRTOADDR
SANDBOXIR_CAST(PtrToAddr, CastInst)
#endif
SANDBOXIR_CAST(BitCast, CastInst)
#undef SANDBOXIR_CAST

/// `addrspacecast`.
class AddrSpaceCastInst
    : public CastInstImpl<Instruction::Opcode::AddrSpaceCast> {
public:
  SANDBOXIR_GET_LLVM(AddrSpaceCastInst)
  SANDBOXIR_VALUE_QUERY(Value, getPointerOperand)
  static unsigned getPointerOperandIndex() { return 0; }
  SANDBOXIR_QUERY(unsigned, getSrcAddressSpace)
  SANDBOXIR_QUERY(unsigned, getDestAddressSpace)
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_CASTINSTS_H
