//===- RunLLVM.cpp - LLVM's own code in a transaction ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/RunLLVM.h"
#include "BetweenPasses.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "sandboxir/detail/WorkingCopy.h"

#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"

#include <optional>

namespace llvm::sandboxir {
inline namespace v1 {

namespace {

/// Lets a manager start with no results, and gives it its own back afterwards.
/// It has to be the same manager, since others point to it.
template <typename ManagerT> class ResultsAside {
public:
  explicit ResultsAside(ManagerT &Manager)
      : Manager(Manager), Aside(std::move(Manager)) {
    swapRegistered();
  }
  ~ResultsAside() {
    Manager.clear();
    swapRegistered();
    Manager = std::move(Aside);
  }

private:
  void swapRegistered() {
    std::swap(detail::getRegistered(Manager), detail::getRegistered(Aside));
  }

  ManagerT &Manager;
  ManagerT Aside;
};

class RunListener final : public Listener {
public:
  using Listener::Listener;

  void didChange(const Change &C) override {
    HasChanged |= C.What != Change::SetOperand || C.From != C.To;
  }
  /// LLVM would free a copy without telling its wrapper.
  void didWrap(llvm::Value *V) override {
    if (Running && detail::findFunction(*V) == F && !Running->isOriginal(*V))
      reportMisuse("the code in runLLVM() wrapped a value of the copy; use "
                   "FunctionCopy::handBack(), and wrap the result");
  }

  const llvm::Function *F = nullptr;
  const detail::WorkingCopy *Running = nullptr;
  bool HasChanged = false;
};

} // namespace

/// LLVM looks some functions up by name, and gives them attributes.
static SmallVector<llvm::GlobalValue *, 32>
findKnownByName(llvm::Module &M, const TargetLibraryInfo &TLI) {
  SmallVector<llvm::GlobalValue *, 32> Known;
  // Watching so few costs less than the search.
  constexpr unsigned MaxWatchedSymbols = 48;
  if (M.getValueSymbolTable().size() <= MaxWatchedSymbols) {
    for (const auto &Symbol : M.getValueSymbolTable())
      Known.push_back(cast<llvm::GlobalValue>(Symbol.getValue()));
    return Known;
  }
  auto Add = [&](StringRef Name) {
    if (llvm::GlobalValue *G = Name.empty() ? nullptr : M.getNamedValue(Name))
      Known.push_back(G);
  };
  for (unsigned N = 0; N != NumLibFuncs; ++N)
    Add(TLI.getName(LibFunc(N)));
  for (StringRef Name :
       {"__stack_chk_fail", "__stack_chk_guard", "__stack_smash_handler",
        "__guard_local", "__security_check_cookie", "__security_cookie"})
    Add(Name);
  return Known;
}

static LoopAnalysisManager *findLoopManager(FunctionAnalysisManager &FAM,
                                            llvm::Function &F) {
  using Proxy = LoopAnalysisManagerFunctionProxy;
  if (!detail::getRegistered(FAM).contains(Proxy::ID()))
    return nullptr;
  Proxy::Result *Loops = FAM.getCachedResult<Proxy>(F);
  return Loops ? &Loops->getManager() : nullptr;
}

bool detail::runOnCopy(FunctionAnalyses &FA,
                       function_ref<bool(FunctionCopy &)> Code,
                       bool OnlyPasses) {
  llvm::Function &F = FA.getLLVMFunction();
  FunctionAnalysisManager &FAM = getManager(FA);
  WorkingCopy Work(getJournal(FA.getContext()), F,
                   findKnownByName(*F.getParent(), FA.getTLI()), OnlyPasses);
  if (getRegistered(FAM).contains(BetweenPasses::ID()))
    if (auto *Outer = FAM.getCachedResult<BetweenPasses>(F))
      Work.nestIn(*Outer->Work);
  RunListener Heard(FA.getContext());
  Heard.F = &F;
  Heard.Running = &Work;
  bool Keep;
  {
    std::optional<ResultsAside<LoopAnalysisManager>> LoopResults;
    if (LoopAnalysisManager *LAM = findLoopManager(FAM, F))
      LoopResults.emplace(*LAM);
    ResultsAside<FunctionAnalysisManager> FunctionResults(FAM);
    FunctionCopy Copy(Work, F, FAM, OnlyPasses);
    Keep = Code(Copy);
  }
  Heard.Running = nullptr;
  Work.finish(Keep);
  return Heard.HasChanged;
}

llvm::Value *FunctionCopy::getValue(const llvm::Value *Original) const {
  if (Original && Work.isOriginal(*Original))
    return Work.getCopy(*Original);
  if (isa_and_nonnull<llvm::Instruction, llvm::BasicBlock, llvm::Argument>(
          Original))
    reportMisuse("FunctionCopy::get() needs a value that was in the function "
                 "when runLLVM() was called");
  if (const auto *Address = dyn_cast_or_null<llvm::BlockAddress>(Original);
      Address && Work.isOriginal(*Address->getBasicBlock())) {
    llvm::BasicBlock *BB = get(Address->getBasicBlock());
    return BB ? llvm::BlockAddress::get(BB) : nullptr;
  }
  return const_cast<llvm::Value *>(Original);
}

Loop *FunctionCopy::get(const Loop *Original) {
  llvm::BasicBlock *Header = Original ? get(Original->getHeader()) : nullptr;
  Loop *L = Header ? getResult<LoopAnalysis>().getLoopFor(Header) : nullptr;
  return L && L->getHeader() == Header ? L : nullptr;
}

void FunctionCopy::handBack(llvm::Value *V, llvm::Value *&Result) {
  if (!V || Work.isOriginal(*V))
    reportMisuse("FunctionCopy::handBack() needs a value of the copy");
  Work.handBack(*V, Result);
}

void FunctionCopy::watch(llvm::GlobalValue &G) {
  Work.watch(G);
  Work.setConstantsPinned(!OnlyPasses);
}

} // namespace v1
} // namespace llvm::sandboxir
