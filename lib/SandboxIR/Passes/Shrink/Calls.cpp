//===- Calls.cpp - Inlining where that saves bytes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shrinker.h"
#include "sandboxir/Utilities/Inlining.h"
#include "llvm/IR/InstIterator.h"

#include <map>

namespace llvm::sandboxir {
inline namespace v1 {
namespace shrink {

/// What a call, and a function's entry, exit and tables, are worth in
/// instructions. These only choose what to measure.
static constexpr int64_t CallWorth = 4, FunctionWorth = 16;

/// How many instructions inlining \p Call may add, if it goes well and the
/// callee has \p Size.
static int64_t guessGrowth(const CallBase &Call, int64_t Size) {
  for (const Value *Arg : Call.args())
    if (isa<Constant, AllocaInst>(Arg->stripInBoundsConstantOffsets()))
      Size -= Size / 4;
  return Size - CallWorth - Call.arg_size();
}

bool Shrinker::inlineCalls(const char *Label, ArrayRef<CallBase *> Calls) {
  Function &Callee = *Calls.front()->getCalledFunction();
  // Assembly may define a label, or need the caller's frame pointer.
  if (SC.getBudget().isExhausted() || hasInlineAsm(Callee) ||
      !all_of(Calls, [&](auto *C) { return canInline(MA, *C).isSuccess(); }))
    return false;
  MapVector<Function *, SmallVector<CallBase *, 2>> Callers;
  for (CallBase *Call : Calls)
    Callers[Call->getFunction()].push_back(Call);
  return attempt(Label + Callee.getName(), [&] {
    return all_of(Callers, [&](auto &Caller) {
      SC.getBudget().spend(getWork(*Caller.first) / 4);
      FunctionAnalyses FA(MA, *Caller.first);
      return runLLVM(FA, [&](FunctionCopy &Copy) {
        if (!all_of(Caller.second,
                    [&](CallBase *Call) { return inlineCall(Copy, *Call); }))
          return false;
        Copy.run(CleanUp);
        return true;
      });
    });
  });
}

bool Shrinker::inlineCallees() {
  SmallVector<Function *> Functions = listFunctions();
  DenseMap<Function *, uint64_t> Works;
  for (Function *F : Functions)
    Works[F] = getWork(*F);
  // Those with the smallest callers come first, so that a chain of wrappers
  // folds up before a large function has to be compiled for it.
  std::multimap<uint64_t, Function *> Order;
  for (Function *F : Functions) {
    if (!F->isDiscardableIfUnused())
      continue;
    uint64_t Work = 0;
    for (CallBase *Call : findOnlyCalls(*F))
      Work += Works[Call->getFunction()];
    Order.emplace(Work, F);
  }

  bool Gained = false;
  Budget &Work = SC.getBudget();
  for (Function *F : make_second_range(Order)) {
    // The later steps gain more for their first work than this for its last.
    if (Work.getRemaining() < Work.getLimit() / 8)
      break;
    SmallVector<CallBase *> Calls = findOnlyCalls(*F);
    int64_t Size = F->getInstructionCount(), Growth = 0;
    for (CallBase *Call : Calls)
      Growth += guessGrowth(*Call, Size);
    if (!Calls.empty() && Growth <= Size + FunctionWorth &&
        Tried.insert({F, Size, Calls.size()}).second)
      Gained |= inlineCalls("inline all calls of ", Calls);
  }
  return Gained;
}

void Shrinker::inlineSingleCalls() {
  DenseMap<Function *, unsigned> Sizes;
  for (Function &F : M)
    Sizes[&F] = F.getInstructionCount();
  std::multimap<int64_t, CallBase *> Order;
  for (Function *F : listFunctions())
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (unsigned Size = Sizes.lookup(Call->getCalledFunction()))
          Order.emplace(guessGrowth(*Call, Size), Call);
  for (auto [Growth, Call] : Order)
    if (Growth < -1 && !Editor::isErased(Call) && Call->getCalledFunction())
      inlineCalls("inline one call of ", Call);
}

} // namespace shrink
} // namespace v1
} // namespace llvm::sandboxir
