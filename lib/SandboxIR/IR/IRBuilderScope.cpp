//===- IRBuilderScope.cpp - LLVM's IRBuilder, emitting into the sandbox ---===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/IRBuilderScope.h"

#include "llvm/IR/ConstantFolder.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Runs one method of LLVM's folder, which folds only if all of \p Inputs are
/// constants.
template <typename FoldT>
static llvm::Value *fold(Journal &Log, ArrayRef<llvm::Value *> Inputs,
                         FoldT Fold) {
  if (!all_of(Inputs, [](auto *V) { return isa<llvm::Constant>(V); }))
    return nullptr;
  return Log.makeConstant(Inputs, [&] { return Fold(ConstantFolder()); });
}

#define SANDBOXIR_LIST(...) {__VA_ARGS__}
#define SANDBOXIR_FOLD(NAME, PARAMS, ARGS, INPUTS)                             \
  llvm::Value *TrackedFolder::NAME PARAMS const {                              \
    return fold(Log, SANDBOXIR_LIST INPUTS,                                    \
                [&](const ConstantFolder &F) { return F.NAME ARGS; });         \
  }

// clang-format off
SANDBOXIR_FOLD(FoldBinOp, (BinaryOps Op, V *L, V *R), (Op, L, R), (L, R))
SANDBOXIR_FOLD(FoldExactBinOp, (BinaryOps Op, V *L, V *R, bool Exact),
               (Op, L, R, Exact), (L, R))
SANDBOXIR_FOLD(FoldNoWrapBinOp, (BinaryOps Op, V *L, V *R, bool NUW, bool NSW),
               (Op, L, R, NUW, NSW), (L, R))
SANDBOXIR_FOLD(FoldBinOpFMF, (BinaryOps Op, V *L, V *R, FastMathFlags FMF),
               (Op, L, R, FMF), (L, R))
SANDBOXIR_FOLD(FoldUnOpFMF,
               (llvm::Instruction::UnaryOps Op, V *X, FastMathFlags FMF),
               (Op, X, FMF), (X))
SANDBOXIR_FOLD(FoldCmp, (llvm::CmpInst::Predicate P, V *L, V *R), (P, L, R),
               (L, R))
SANDBOXIR_FOLD(FoldSelect, (V *Cond, V *True, V *False), (Cond, True, False),
               (Cond, True, False))
SANDBOXIR_FOLD(FoldExtractValue, (V *Agg, ArrayRef<unsigned> Indices),
               (Agg, Indices), (Agg))
SANDBOXIR_FOLD(FoldInsertValue, (V *Agg, V *X, ArrayRef<unsigned> Indices),
               (Agg, X, Indices), (Agg, X))
SANDBOXIR_FOLD(FoldExtractElement, (V *Vec, V *Index), (Vec, Index),
               (Vec, Index))
SANDBOXIR_FOLD(FoldInsertElement, (V *Vec, V *X, V *Index), (Vec, X, Index),
               (Vec, X, Index))
SANDBOXIR_FOLD(FoldShuffleVector, (V *A, V *B, ArrayRef<int> Mask),
               (A, B, Mask), (A, B))
SANDBOXIR_FOLD(FoldCast, (llvm::Instruction::CastOps Op, V *X, llvm::Type *Ty),
               (Op, X, Ty), (X))
SANDBOXIR_FOLD(FoldBinaryIntrinsic,
               (Intrinsic::ID ID, V *L, V *R, llvm::Type *Ty,
                llvm::Instruction *FMFSource),
               (ID, L, R, Ty, FMFSource), (L, R))
SANDBOXIR_FOLD(CreatePointerCast, (llvm::Constant *C, llvm::Type *Ty), (C, Ty),
               (C))
SANDBOXIR_FOLD(CreatePointerBitCastOrAddrSpaceCast,
               (llvm::Constant *C, llvm::Type *Ty), (C, Ty), (C))
// clang-format on

#undef SANDBOXIR_FOLD
#undef SANDBOXIR_LIST

llvm::Value *TrackedFolder::FoldGEP(llvm::Type *Ty, V *Ptr,
                                    ArrayRef<V *> Indices,
                                    GEPNoWrapFlags Flags) const {
  SmallVector<V *, 4> Inputs{Ptr};
  append_range(Inputs, Indices);
  return fold(Log, Inputs, [&](const ConstantFolder &F) {
    return F.FoldGEP(Ty, Ptr, Indices, Flags);
  });
}

void TrackedInserter::InsertHelper(llvm::Instruction *I, const Twine &Name,
                                   llvm::BasicBlock::iterator Where) const {
  if (Where.isValid() &&
      (!Where.getNodeParent() || !Where.getNodeParent()->getParent()))
    reportMisuse("the builder's insertion point was removed or erased");
  Log.emit(I, Where, Name);
}

} // namespace detail

IRBuilderScope::IRBuilderScope(Context &Ctx, InsertPosition Where)
    : Log(detail::getJournal(Ctx)),
      Builder(Ctx.getLLVMContext(), detail::TrackedFolder(Log),
              detail::TrackedInserter(Log)) {
  llvm::BasicBlock::iterator It = detail::unwrap(Ctx, Where);
  Builder.SetInsertPoint(It.getNodeParent(), It);
  Outer = Log.openEmission(*It.getNodeParent()->getModule());
}

} // namespace v1
} // namespace llvm::sandboxir
