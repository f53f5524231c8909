//===- LoopHints.cpp - What a loop's metadata asks for --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopHints.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr StringLiteral IsVectorized = "llvm.loop.isvectorized";

/// Empty if \p Hint is something else, such as a source location.
static StringRef getName(const Metadata *Hint) {
  auto *Node = dyn_cast_or_null<MDNode>(Hint);
  auto *Name = Node && Node->getNumOperands()
                   ? dyn_cast_or_null<MDString>(Node->getOperand(0).get())
                   : nullptr;
  return Name ? Name->getString() : "";
}

static bool hasValue(const Metadata *Hint, uint64_t Wanted) {
  auto *Node = cast<MDNode>(Hint);
  auto *Amount =
      Node->getNumOperands() == 2
          ? mdconst::dyn_extract_or_null<ConstantInt>(Node->getOperand(1))
          : nullptr;
  return Amount && Amount->equalsInt(Wanted);
}

static bool hasHint(const MDNode *ID, StringRef Name,
                    std::optional<uint64_t> Value = std::nullopt) {
  return ID && any_of(ID->operands(), [&](const Metadata *Hint) {
           return getName(Hint) == Name && (!Value || hasValue(Hint, *Value));
         });
}

bool forbidsVectorizing(const MDNode *ID) {
  return hasHint(ID, "llvm.loop.vectorize.enable", 0) ||
         (hasHint(ID, "llvm.loop.vectorize.width", 1) &&
          !hasHint(ID, "llvm.loop.vectorize.scalable.enable", 1));
}

bool forbidsReshaping(const MDNode *ID) {
  bool ForbidsUnrolling = hasHint(ID, "llvm.loop.unroll.disable") ||
                          hasHint(ID, "llvm.loop.unroll.count", 1);
  return forbidsVectorizing(ID) || hasHint(ID, IsVectorized) ||
         hasHint(ID, "llvm.loop.disable_nonforced") ||
         (ForbidsUnrolling && !hasHint(ID, "llvm.loop.vectorize.enable", 1));
}

SmallPtrSet<const Value *, 8>
findLoopBlocks(FunctionAnalyses &FA,
               function_ref<bool(const MDNode *)> Matches) {
  SmallPtrSet<const Value *, 8> Blocks;
  // Most functions need no loop analysis for this.
  if (none_of(FA.getLLVMFunction(), [&](const BasicBlock &BB) {
        return Matches(BB.getTerminator()->getMetadata(LLVMContext::MD_loop));
      }))
    return Blocks;
  LoopInfo &Loops = FA.getLoopInfo();
  for (Loop *L : Loops.getLoopsInPreorder())
    if (Matches(L->getLoopID()))
      for (BasicBlock *BB : L->blocks())
        if (Loops.getLoopFor(BB) == L)
          Blocks.insert(BB);
  return Blocks;
}

MDNode *markVectorized(const BranchInst &Branch, bool MayUnroll) {
  LLVMContext &C = Branch.getContext();
  SmallVector<Metadata *, 4> Operands = {nullptr};
  if (MDNode *Old = Branch.getMetadata(LLVMContext::MD_loop))
    for (Metadata *Hint : Old->operands()) {
      StringRef Name = getName(Hint);
      if (Hint != Old && !Name.starts_with("llvm.loop.vectorize.") &&
          !Name.starts_with("llvm.loop.interleave."))
        Operands.push_back(Hint);
    }
  Operands.push_back(MDNode::get(
      C, {MDString::get(C, IsVectorized),
          ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(C), 1))}));
  if (!MayUnroll)
    Operands.push_back(
        MDNode::get(C, MDString::get(C, "llvm.loop.unroll.runtime.disable")));
  MDNode *ID = MDNode::getDistinct(C, Operands);
  ID->replaceOperandWith(0, ID);
  return ID;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
