//===- Steering.cpp - Running a vectorizer on part of a function ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Steering.h"
#include "sandboxir/Vectorize/SLPVectorizer.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"
#include "llvm/Transforms/Vectorize/SLPVectorizer.h"
#include "llvm/Transforms/Vectorize/VectorCombine.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

namespace {

/// Adds hints to loops for the length of one pass.
class TemporaryHints {
public:
  using Hint = std::pair<StringRef, unsigned>;

  /// \returns the new ID of \p L, in which \p Hints replace their namesakes.
  const MDNode *add(Loop &L, ArrayRef<Hint> Hints) {
    LLVMContext &C = L.getHeader()->getContext();
    MDNode *Old = L.getLoopID();
    SmallVector<Metadata *, 8> Operands = {nullptr};
    if (Old)
      append_range(Operands, drop_begin(Old->operands()));
    for (auto [Name, Amount] : Hints) {
      if (MDNode *Namesake = findOptionMDForLoopID(Old, Name))
        erase(Operands, Namesake);
      Operands.push_back(MDNode::get(
          C, {MDString::get(C, Name), ConstantAsMetadata::get(ConstantInt::get(
                                          Type::getInt32Ty(C), Amount))}));
    }
    MDNode *New = MDNode::getDistinct(C, Operands);
    New->replaceOperandWith(0, New);
    L.setLoopID(New);
    Originals[New] = Old;
    return New;
  }

  /// \returns the IDs that were left, since the pass did not replace them.
  SmallPtrSet<const MDNode *, 8> remove(Function &F) {
    SmallPtrSet<const MDNode *, 8> Left;
    for (BasicBlock &BB : F) {
      Instruction *Branch = BB.getTerminator();
      auto It = Originals.find(Branch->getMetadata(LLVMContext::MD_loop));
      if (It == Originals.end())
        continue;
      Left.insert(It->first);
      Branch->setMetadata(LLVMContext::MD_loop, It->second);
    }
    return Left;
  }

private:
  DenseMap<const MDNode *, MDNode *> Originals;
};

} // namespace

bool runLLVMSLP(Function &F, FunctionAnalysisManager &FAM, BlockFilter IsOpen) {
  // The pass takes no hints, but it passes over blocks that handle exceptions.
  SmallVector<Instruction *, 16> Pads;
  for (BasicBlock &BB : F)
    if (!IsOpen(BB) && !BB.isEHPad())
      Pads.push_back(LandingPadInst::Create(Type::getInt8Ty(F.getContext()), 0,
                                            "", BB.getFirstInsertionPt()));
  bool Changed = runPass(llvm::SLPVectorizerPass(), F, FAM);
  for (Instruction *Pad : Pads)
    Pad->eraseFromParent();
  return Changed;
}

bool runSandboxSLP(Function &F, FunctionAnalysisManager &FAM,
                   BlockFilter IsOpen) {
  TemporaryHints Hints;
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (L->isInnermost()) {
      bool MayVectorize = IsOpen(*L->getHeader());
      // To ask for vectors overrules -fno-unroll-loops.
      if (!MayVectorize || hasUnrollTransformation(L) & TM_Disable)
        Hints.add(*L, {{"llvm.loop.vectorize.enable", MayVectorize}});
    }
  // To a bisection, the whole contest is one transaction.
  SLPOptions Options;
  Options.Search.Limit = std::make_shared<AcceptLimit>(UINT64_MAX);
  bool Changed = runPass(sandboxir::SLPVectorizerPass(Options), F, FAM);
  Hints.remove(F);
  return Changed;
}

/// These never force the vectorizer, which would make it reorder arithmetic and
/// drop its limit on run-time checks.
static SmallVector<TemporaryHints::Hint, 3> getHints(const Choice &Wanted) {
  SmallVector<TemporaryHints::Hint, 3> Hints;
  if (Wanted.Width)
    Hints = {{"llvm.loop.vectorize.width", Wanted.Width},
             {"llvm.loop.interleave.count", Wanted.Interleave}};
  if (Wanted.MasksTail)
    Hints.emplace_back("llvm.loop.vectorize.predicate.enable", 1);
  return Hints;
}

SmallVector<const Choice *, 4>
runLoopVectorizer(Function &F, FunctionAnalysisManager &FAM, bool Interleaves,
                  function_ref<const Choice *(const Loop &)> GetChoice) {
  TemporaryHints Hints;
  SmallVector<std::pair<const Choice *, const MDNode *>, 4> Asked;
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    if (!L->isInnermost())
      continue;
    const Choice *Wanted = GetChoice(*L);
    if (Wanted && Wanted->Who == Contestant::LoopVectorizer &&
        !getBooleanLoopAttribute(L, "llvm.loop.isvectorized"))
      Asked.emplace_back(Wanted, Hints.add(*L, getHints(*Wanted)));
    else
      // Without the width, a loop with a pragma would get a false remark.
      Hints.add(*L, {{"llvm.loop.isvectorized", 1},
                     {"llvm.loop.vectorize.width", 1}});
  }
  runPass(LoopVectorizePass(
              LoopVectorizeOptions().setInterleaveOnlyWhenForced(!Interleaves)),
          F, FAM);
  auto Refused = Hints.remove(F);
  SmallVector<const Choice *, 4> Done;
  for (auto [Wanted, ID] : Asked)
    if (!Refused.contains(ID))
      Done.push_back(Wanted);
  return Done;
}

void cleanUp(Function &F, FunctionAnalysisManager &FAM) {
  runPass(VectorCombinePass(), F, FAM);
  runPass(InstCombinePass(), F, FAM);
  // A loop of constant length leaves checks and a remainder that never run.
  bool Folded = false;
  for (BasicBlock &BB : F)
    Folded |= ConstantFoldTerminator(&BB);
  if (Folded)
    FAM.invalidate(F, PreservedAnalyses::none());
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
