//===- ModuleAnalyses.cpp - Analyses for a module pass --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The pass manager's results describe the module as it was at the start. So a
// FunctionAnalyses that is made in any other state uses none of them.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/ModuleAnalyses.h"
#include "OwnManager.h"
#include "sandboxir/Context.h"
#include "sandboxir/detail/DeletionWatch.h"
#include "sandboxir/detail/Globals.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"

namespace llvm::sandboxir {
inline namespace v1 {

class ModuleAnalyses::Impl final : public detail::LogReader {
public:
  Impl(Context &Ctx, llvm::Module &M, FunctionAnalysisManager &FAM)
      : LogReader(detail::getJournal(Ctx)), Ctx(Ctx), M(M), FAM(FAM),
        Start(Ctx.getTracker().getStateToken()) {
    if (&M.getContext() != &Ctx.getLLVMContext())
      reportMisuse("the module to analyse belongs to another LLVMContext");
    if (!Ctx.getTracker().empty())
      reportMisuse("ModuleAnalyses must be made before a transaction's first "
                   "edit, or the pass manager's results could be outdated");
  }

  /// Those that were asked about are watched anyway.
  void willCommit() override {
    for (const detail::Record &R : Log->getRecords())
      if (R.Tag == detail::Record::End && R.Group == Change::Erase &&
          isa<llvm::Function>(R.Bracket.Subject))
        Mortal.add(R.Bracket.Subject);
  }

  Context &Ctx;
  llvm::Module &M;
  /// Set if there is no pass manager.
  std::unique_ptr<FunctionAnalysisManager> OwnFAM;
  FunctionAnalysisManager &FAM;
  uint64_t Start;
  /// The manager knows a function by its address, which a new one may reuse.
  detail::DeletionWatch Mortal{[this](llvm::Value &V) {
    FAM.clear(static_cast<llvm::Function &>(V), V.getName());
  }};
};

ModuleAnalyses::ModuleAnalyses(Context &Ctx, llvm::Module &M,
                               ModuleAnalysisManager &MAM)
    : P(std::make_unique<Impl>(
          Ctx, M,
          MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager())) {}

ModuleAnalyses::ModuleAnalyses(Context &Ctx, llvm::Module &M,
                               const TargetMachine *TM) {
  std::unique_ptr<FunctionAnalysisManager> FAM = detail::makeManager(TM);
  P = std::make_unique<Impl>(Ctx, M, *FAM);
  P->OwnFAM = std::move(FAM);
}

ModuleAnalyses::~ModuleAnalyses() {
  // These may yet be freed by a revert, with nobody left to watch.
  if (P->Ctx.getTracker().empty())
    return;
  for (llvm::Value *V : P->Mortal.values())
    if (V)
      P->FAM.clear(*cast<llvm::Function>(V), V->getName());
}

Context &ModuleAnalyses::getContext() const { return P->Ctx; }

llvm::Module &ModuleAnalyses::getLLVMModule() const { return P->M; }

FunctionAnalysisManager &
ModuleAnalyses::getManagerFor(const llvm::Function &F) {
  if (F.getParent() != &P->M)
    reportMisuse("cannot analyse '" + F.getName() +
                 "', which is erased or in another module");
  P->Mortal.add(const_cast<llvm::Function *>(&F));
  return P->FAM;
}

TargetTransformInfo &ModuleAnalyses::getTTI(const llvm::Function &F) {
  return getManagerFor(F).getResult<TargetIRAnalysis>(
      const_cast<llvm::Function &>(F));
}

TargetLibraryInfo &ModuleAnalyses::getTLI(const llvm::Function &F) {
  return getManagerFor(F).getResult<TargetLibraryAnalysis>(
      const_cast<llvm::Function &>(F));
}

bool ModuleAnalyses::hasChanged() const {
  return P->Ctx.getTracker().getStateToken() != P->Start;
}

PreservedAnalyses ModuleAnalyses::getPreserved() const {
  return hasChanged() ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

SmallVector<llvm::GlobalValue *> findTouchedGlobals(Context &Ctx,
                                                    Checkpoint Since) {
  SmallSetVector<llvm::GlobalValue *, 8> Touched;
  auto Touch = [&](llvm::Value *V) {
    if (llvm::GlobalValue *G = V ? detail::findGlobal(*V) : nullptr)
      Touched.insert(G);
  };
  // What was erased is in no function. But the place that it left either is, or
  // has itself left one.
  Ctx.getTracker().forEachChange(Since, [&](const Change &C) {
    Touch(C.Subject);
    if (C.What == Change::Move)
      Touch(C.From);
  });
  return {Touched.begin(), Touched.end()};
}

} // namespace v1
} // namespace llvm::sandboxir
