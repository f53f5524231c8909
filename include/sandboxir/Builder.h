//===- Builder.h - Creating instructions one after another ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_BUILDER_H
#define SANDBOXIR_BUILDER_H

#include "sandboxir/Constants.h"
#include "sandboxir/Instructions.h"

#include <optional>

namespace llvm::sandboxir {
inline namespace v1 {

/// Creates instructions at a position, from wrappers, with checked arguments.
/// An operation on constants folds to a constant. IRBuilderScope provides
/// LLVM's own builder instead.
class Builder {
public:
  using Opcode = Instruction::Opcode;

  Builder(Context &Ctx, InsertPosition Where) : Ctx(Ctx), Where(Where) {}

  Context &getContext() const { return Ctx; }
  InsertPosition getInsertPoint() const { return Where; }
  void setInsertPoint(InsertPosition New) { Where = New; }
  /// By default an instruction gets the location of the one that it precedes.
  void setDebugLoc(DebugLoc New) { Loc = std::move(New); }
  /// For every floating-point operation from now on.
  void setFastMathFlags(FastMathFlags New) { FMF = New; }

  ConstantInt *getInt(const APInt &N) { return ConstantInt::get(Ctx, N); }
  ConstantInt *getInt1(bool B) { return getInt(APInt(1, B)); }
  ConstantInt *getInt32(uint32_t N) { return getInt(APInt(32, N)); }
  ConstantInt *getInt64(uint64_t N) { return getInt(APInt(64, N)); }

  /// Inserts an instruction that is in no block, such as a clone.
  Instruction *insert(Instruction *I, const Twine &Name = "");

  /// \name Arithmetic
  /// @{
  Value *createBinOp(Opcode Op, Value *L, Value *R, const Twine &Name = "") {
    return finish(BinaryOperator::create(Op, L, R, Where, Ctx, Name));
  }
#define SANDBOXIR_BINARY(OP)                                                   \
  Value *create##OP(Value *L, Value *R, const Twine &Name = "") {              \
    return createBinOp(Opcode::OP, L, R, Name);                                \
  }
#define SANDBOXIR_WRAPPING(OP)                                                 \
  Value *create##OP(Value *L, Value *R, const Twine &Name = "",                \
                    bool HasNUW = false, bool HasNSW = false) {                \
    return setWrapFlags(createBinOp(Opcode::OP, L, R, Name), HasNUW, HasNSW);  \
  }
  SANDBOXIR_WRAPPING(Add)
  SANDBOXIR_WRAPPING(Sub)
  SANDBOXIR_WRAPPING(Mul)
  SANDBOXIR_WRAPPING(Shl)
  SANDBOXIR_BINARY(UDiv)
  SANDBOXIR_BINARY(SDiv)
  SANDBOXIR_BINARY(URem)
  SANDBOXIR_BINARY(SRem)
  SANDBOXIR_BINARY(LShr)
  SANDBOXIR_BINARY(AShr)
  SANDBOXIR_BINARY(And)
  SANDBOXIR_BINARY(Or)
  SANDBOXIR_BINARY(Xor)
  SANDBOXIR_BINARY(FAdd)
  SANDBOXIR_BINARY(FSub)
  SANDBOXIR_BINARY(FMul)
  SANDBOXIR_BINARY(FDiv)
  SANDBOXIR_BINARY(FRem)
#undef SANDBOXIR_WRAPPING
#undef SANDBOXIR_BINARY
  Value *createNeg(Value *V, const Twine &Name = "") {
    return createSub(Constant::getNullValue(typeOf(V)), V, Name);
  }
  Value *createNot(Value *V, const Twine &Name = "") {
    return createXor(V, Constant::getAllOnesValue(typeOf(V)), Name);
  }
  Value *createFNeg(Value *V, const Twine &Name = "") {
    return finish(UnaryOperator::create(Opcode::FNeg, V, Where, Ctx, Name));
  }
  /// An icmp or fcmp, by the predicate.
  Value *createCmp(llvm::CmpInst::Predicate P, Value *L, Value *R,
                   const Twine &Name = "") {
    return finish(CmpInst::create(P, L, R, Where, Ctx, Name));
  }
  Value *createSelect(Value *Condition, Value *True, Value *False,
                      const Twine &Name = "") {
    return finish(SelectInst::create(Condition, True, False, Where, Ctx, Name));
  }
  FreezeInst *createFreeze(Value *V, const Twine &Name = "") {
    return finish(FreezeInst::create(V, Where, Ctx, Name));
  }
  /// @}

  /// \name Casts
  /// A value that has the type already is returned as it is.
  /// @{
  Value *createCast(Opcode Op, Value *V, Type *To, const Twine &Name = "") {
    return typeOf(V) == To
               ? V
               : finish(CastInst::create(To, Op, V, Where, Ctx, Name));
  }
#define SANDBOXIR_CAST(OP)                                                     \
  Value *create##OP(Value *V, Type *To, const Twine &Name = "") {              \
    return createCast(Opcode::OP, V, To, Name);                                \
  }
  SANDBOXIR_CAST(Trunc)
  SANDBOXIR_CAST(ZExt)
  SANDBOXIR_CAST(SExt)
  SANDBOXIR_CAST(FPTrunc)
  SANDBOXIR_CAST(FPExt)
  SANDBOXIR_CAST(FPToUI)
  SANDBOXIR_CAST(FPToSI)
  SANDBOXIR_CAST(UIToFP)
  SANDBOXIR_CAST(SIToFP)
  SANDBOXIR_CAST(PtrToInt)
  SANDBOXIR_CAST(IntToPtr)
  SANDBOXIR_CAST(BitCast)
#undef SANDBOXIR_CAST
  /// Truncates or extends.
  Value *createIntCast(Value *V, Type *To, bool IsSigned,
                       const Twine &Name = "");
  /// @}

  /// \name Memory
  /// With no alignment given, the type's own is used.
  /// @{
  AllocaInst *createAlloca(Type *Ty, const Twine &Name = "");
  LoadInst *createLoad(Type *Ty, Value *Ptr, MaybeAlign Alignment = {},
                       const Twine &Name = "") {
    return finish(LoadInst::create(Ty, Ptr, Alignment, Where, Ctx, Name));
  }
  StoreInst *createStore(Value *V, Value *Ptr, MaybeAlign Alignment = {}) {
    return finish(StoreInst::create(V, Ptr, Alignment, Where, Ctx));
  }
  Value *createGEP(Type *Ty, Value *Ptr, ArrayRef<Value *> Indices,
                   const Twine &Name = "",
                   GEPNoWrapFlags Flags = GEPNoWrapFlags::none());
  Value *createPtrAdd(Value *Ptr, Value *Bytes, const Twine &Name = "",
                      GEPNoWrapFlags Flags = GEPNoWrapFlags::none()) {
    return createGEP(Type::getInt8Ty(Ctx), Ptr, Bytes, Name, Flags);
  }
  /// @}

  /// \name Vectors and aggregates
  /// @{
  Value *createExtractElement(Value *Vec, Value *Index,
                              const Twine &Name = "") {
    return finish(ExtractElementInst::create(Vec, Index, Where, Ctx, Name));
  }
  Value *createInsertElement(Value *Vec, Value *Element, Value *Index,
                             const Twine &Name = "") {
    return finish(
        InsertElementInst::create(Vec, Element, Index, Where, Ctx, Name));
  }
  Value *createShuffleVector(Value *A, Value *B, ArrayRef<int> Mask,
                             const Twine &Name = "") {
    return finish(ShuffleVectorInst::create(A, B, Mask, Where, Ctx, Name));
  }
  Value *createShuffleVector(Value *Vec, ArrayRef<int> Mask,
                             const Twine &Name = "") {
    return createShuffleVector(Vec, PoisonValue::get(typeOf(Vec)), Mask, Name);
  }
  Value *createVectorSplat(unsigned NumElements, Value *V,
                           const Twine &Name = "");
  Value *createExtractValue(Value *Aggregate, ArrayRef<unsigned> Indices,
                            const Twine &Name = "") {
    return finish(
        ExtractValueInst::create(Aggregate, Indices, Where, Ctx, Name));
  }
  Value *createInsertValue(Value *Aggregate, Value *V,
                           ArrayRef<unsigned> Indices, const Twine &Name = "") {
    return finish(
        InsertValueInst::create(Aggregate, V, Indices, Where, Ctx, Name));
  }
  /// @}

  /// \name Calls and control flow
  /// @{
  /// The call gets the callee's calling convention.
  CallInst *createCall(Function *Callee, ArrayRef<Value *> Args,
                       const Twine &Name = "");
  /// Declares the intrinsic if need be.
  CallInst *createIntrinsic(Intrinsic::ID ID, ArrayRef<Type *> Overloads,
                            ArrayRef<Value *> Args, const Twine &Name = "");
  PHINode *createPHI(Type *Ty, unsigned NumReserved, const Twine &Name = "") {
    return finish(PHINode::create(Ty, NumReserved, Where, Ctx, Name));
  }
  BranchInst *createBr(BasicBlock *To) {
    return finish(BranchInst::create(To, Where, Ctx));
  }
  BranchInst *createCondBr(Value *Condition, BasicBlock *True,
                           BasicBlock *False) {
    return finish(BranchInst::create(True, False, Condition, Where, Ctx));
  }
  SwitchInst *createSwitch(Value *V, BasicBlock *Default, unsigned NumCases) {
    return finish(SwitchInst::create(V, Default, NumCases, Where, Ctx));
  }
  /// A null \p V makes `ret void`.
  ReturnInst *createRet(Value *V = nullptr) {
    return finish(ReturnInst::create(V, Where, Ctx));
  }
  UnreachableInst *createUnreachable() {
    return finish(UnreachableInst::create(Where, Ctx));
  }
  /// @}

private:
  template <typename T> T *finish(T *New) {
    if (Loc || FMF.any())
      decorate(New);
    return New;
  }
  void decorate(Value *New);
  Value *setWrapFlags(Value *New, bool HasNUW, bool HasNSW);
  Type *typeOf(Value *V) const {
    return Ctx.getType(detail::unwrap(Ctx, V)->getType());
  }
  llvm::Module &getModule() const;

  Context &Ctx;
  InsertPosition Where;
  std::optional<DebugLoc> Loc;
  FastMathFlags FMF;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_BUILDER_H
