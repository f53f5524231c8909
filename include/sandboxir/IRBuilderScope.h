//===- IRBuilderScope.h - LLVM's IRBuilder, emitting into the sandbox -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_IRBUILDERSCOPE_H
#define SANDBOXIR_IRBUILDERSCOPE_H

#include "sandboxir/Instruction.h"

#include "llvm/IR/IRBuilder.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Folds as LLVM's ConstantFolder does, and lets a revert free the results.
class TrackedFolder final : public IRBuilderFolder {
public:
  explicit TrackedFolder(Journal &Log) : Log(Log) {}

  using V = llvm::Value;
  using BinaryOps = llvm::Instruction::BinaryOps;
  V *FoldBinOp(BinaryOps Op, V *L, V *R) const override;
  V *FoldExactBinOp(BinaryOps Op, V *L, V *R, bool Exact) const override;
  V *FoldNoWrapBinOp(BinaryOps Op, V *L, V *R, bool NUW,
                     bool NSW) const override;
  V *FoldBinOpFMF(BinaryOps Op, V *L, V *R, FastMathFlags FMF) const override;
  V *FoldUnOpFMF(llvm::Instruction::UnaryOps Op, V *X,
                 FastMathFlags FMF) const override;
  V *FoldCmp(llvm::CmpInst::Predicate P, V *L, V *R) const override;
  V *FoldGEP(llvm::Type *Ty, V *Ptr, ArrayRef<V *> Indices,
             GEPNoWrapFlags Flags) const override;
  V *FoldSelect(V *Cond, V *True, V *False) const override;
  V *FoldExtractValue(V *Agg, ArrayRef<unsigned> Indices) const override;
  V *FoldInsertValue(V *Agg, V *X, ArrayRef<unsigned> Indices) const override;
  V *FoldExtractElement(V *Vec, V *Index) const override;
  V *FoldInsertElement(V *Vec, V *X, V *Index) const override;
  V *FoldShuffleVector(V *A, V *B, ArrayRef<int> Mask) const override;
  V *FoldCast(llvm::Instruction::CastOps Op, V *X,
              llvm::Type *Ty) const override;
  V *FoldBinaryIntrinsic(Intrinsic::ID ID, V *L, V *R, llvm::Type *Ty,
                         llvm::Instruction *FMFSource) const override;
  V *CreatePointerCast(llvm::Constant *C, llvm::Type *Ty) const override;
  V *CreatePointerBitCastOrAddrSpaceCast(llvm::Constant *C,
                                         llvm::Type *Ty) const override;

private:
  Journal &Log;
};

class TrackedInserter final : public IRBuilderDefaultInserter {
public:
  explicit TrackedInserter(Journal &Log) : Log(Log) {}
  void InsertHelper(llvm::Instruction *I, const Twine &Name,
                    llvm::BasicBlock::iterator Where) const override;

private:
  Journal &Log;
};

} // namespace detail

/// Provides one of LLVM's IRBuilders, whose instructions, declarations, globals
/// and folded constants a revert removes again:
///
/// \code
///   IRBuilderScope B(Ctx, Store);
///   llvm::Value *Sum = B->CreateAdd(X->getLLVM(), Y->getLLVM());
///   Store->setOperand(0, Ctx.wrap(Sum));
/// \endcode
///
/// What was emitted enters the journal at the next edit or checkpoint, or when
/// the scope ends. Until then LLVM's own calls may complete those instructions
/// (flags, metadata, a PHI's entries), but not move or erase them.
class IRBuilderScope {
public:
  /// The builder starts at \p Where, with the debug location there.
  IRBuilderScope(Context &Ctx, InsertPosition Where);
  IRBuilderScope(const IRBuilderScope &) = delete;
  IRBuilderScope &operator=(const IRBuilderScope &) = delete;
  ~IRBuilderScope() { Log.closeEmission(Outer); }

  IRBuilderBase &operator*() { return Builder; }
  IRBuilderBase *operator->() { return &Builder; }

private:
  detail::Journal &Log;
  llvm::Module *Outer;
  IRBuilder<detail::TrackedFolder, detail::TrackedInserter> Builder;
};

namespace detail {

/// Wraps what \p Emit makes with an IRBuilderBase & at \p Where.
template <typename WrapperT = Value, typename EmitT>
WrapperT *emit(Context &Ctx, InsertPosition Where, EmitT &&Emit) {
  llvm::Value *Result = Emit(*IRBuilderScope(Ctx, Where));
  return Ctx.wrapAs<WrapperT>(Result);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_IRBUILDERSCOPE_H
