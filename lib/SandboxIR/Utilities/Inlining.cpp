//===- Inlining.cpp - Inlining in a transaction ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/Inlining.h"
#include "sandboxir/Analysis/ModuleAnalyses.h"
#include "sandboxir/Error.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/IR/Comdat.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// The bytes by which inlining may grow the frame of a recursive function.
static constexpr uint64_t MaxRecursiveFrame = 1024;

/// The linker may discard a comdat, and then only its members may have named
/// its local symbols.
static bool namesLocalOfComdat(const llvm::Function &Callee) {
  const Comdat *Group = Callee.getComdat();
  return Group && any_of(Group->getUsers(), [&](llvm::GlobalObject *Member) {
           return Member != &Callee && Member->hasLocalLinkage();
         });
}

static bool callsItself(const llvm::Function &F) {
  return !F.doesNotRecurse() &&
         any_of(instructions(F), [&](const llvm::Instruction &I) {
           const auto *Call = dyn_cast<llvm::CallBase>(&I);
           return Call && Call->getCalledOperand() == &F;
         });
}

static uint64_t getFrameSize(const llvm::Function &F) {
  uint64_t Bytes = 0;
  for (const llvm::Instruction &I : F.getEntryBlock())
    if (const auto *Slot = dyn_cast<llvm::AllocaInst>(&I))
      if (std::optional<TypeSize> Size =
              Slot->getAllocationSize(F.getDataLayout()))
        Bytes = SaturatingAdd(Bytes, Size->getKnownMinValue());
  return Bytes;
}

InlineResult canInline(ModuleAnalyses &MA, llvm::CallBase &Call) {
  if (!Call.getParent() || !Call.getFunction())
    reportMisuse(
        "canInline() was given a call that is erased or in no function");
  llvm::Function *Callee = Call.getCalledFunction();
  llvm::Function &Caller = *Call.getFunction();
  if (!Callee || Callee->empty())
    return InlineResult::failure("the callee is unknown");
  // LLVM lets `alwaysinline` overrule these.
  if (Callee == &Caller)
    return InlineResult::failure("the call is recursive");
  if (Callee->isInterposable())
    return InlineResult::failure("the callee is interposable");
  if (Caller.hasOptNone() || Callee->hasFnAttribute(Attribute::NoInline))
    return InlineResult::failure("noinline or optnone forbids it");
  if (Callee->hasSection() && Callee->getSection() != Caller.getSection())
    return InlineResult::failure("the callee has a section of its own");
  if (Callee->getComdat() != Caller.getComdat() && namesLocalOfComdat(*Callee))
    return InlineResult::failure("the callee's comdat has local symbols");
  if (Call.getCallingConv() != Callee->getCallingConv() ||
      any_of(instructions(Callee), [](llvm::Instruction &I) {
        auto *Inner = dyn_cast<llvm::CallBase>(&I);
        return Inner && Inner->cannotDuplicate();
      }))
    return InlineResult::failure("the callee cannot be copied to this call");
  if (Callee->hasFnAttribute(Attribute::Naked))
    return InlineResult::failure("the callee is naked");
  uint64_t Frame = getFrameSize(*Callee);
  if (Frame > Caller.getFnAttributeAsParsedInteger(
                  InlineConstants::MaxInlineStackSizeAttributeName, UINT64_MAX))
    return InlineResult::failure(
        "the callee's frame exceeds the caller's limit");
  if (Frame > MaxRecursiveFrame && callsItself(Caller))
    return InlineResult::failure("a recursive caller's frame would grow");
  if (std::optional<InlineResult> Verdict = getAttributeBasedInliningDecision(
          Call, Callee, MA.getTTI(*Callee),
          [&](llvm::Function &F) -> auto & { return MA.getTLI(F); }))
    return *Verdict;
  return isInlineViable(*Callee);
}

bool inlineCall(FunctionCopy &Copy, llvm::CallBase &Call) {
  llvm::CallBase *Site = Copy.get(&Call);
  if (!Site || !Site->getCalledFunction())
    return false;
  Copy.watch(*Site->getCalledFunction());
  InlineFunctionInfo Info;
  if (!InlineFunction(*Site, Info, /*MergeAttributes=*/true).isSuccess())
    return false;
  Copy.invalidate();
  if (auto *Assumptions =
          Copy.getAnalysisManager().getCachedResult<AssumptionAnalysis>(
              Copy.getFunction()))
    Assumptions->clear();
  return true;
}

bool inlineCall(FunctionAnalyses &FA, llvm::CallBase &Call) {
  return runLLVM(FA,
                 [&](FunctionCopy &Copy) { return inlineCall(Copy, Call); });
}

} // namespace v1
} // namespace llvm::sandboxir
