//===- Shrink.cpp - Smaller code, by trying and measuring -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each idea is an attempt that edits the real module, and is kept if the
// functions that it touched compile to fewer bytes. All of them stand inside
// one outer attempt, which is kept only if the module as a whole does too.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Transforms/Shrink.h"
#include "Shrinker.h"
#include "sandboxir/Analysis/Cost/MachineCost.h"
#include "sandboxir/Analysis/ModuleCostModel.h"
#include "llvm/IR/InstIterator.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace shrink {

namespace {
/// The bytes that a global is expected to add to the linked program.
class LinkedSize final : public ModuleSizeModel {
public:
  LinkedSize(ModuleAnalyses &MA, MachineCosts &Machine, Budget &Work,
             unsigned SharedWeight)
      : ModuleSizeModel(MA, Machine), Work(Work), SharedWeight(SharedWeight) {}

  InstructionCost getGlobalCost(const GlobalValue &G) override {
    // Of an attempt's two prices, the first is remembered.
    if (const auto *F = dyn_cast<Function>(&G))
      Work.spend(getWork(*F) / 2);
    InstructionCost Bytes = ModuleSizeModel::getGlobalCost(G);
    return G.isWeakForLinker() ? Bytes * SharedWeight / 100 : Bytes;
  }

private:
  Budget &Work;
  int64_t SharedWeight;
};
} // namespace

static uint64_t getWork(const Module &M) {
  uint64_t Work = 0;
  for (const Function &F : M)
    Work += getWork(F);
  return Work;
}

static bool mayChange(const Function &F) {
  return !F.isDeclarationForLinker() && !F.hasOptNone() &&
         !F.hasFnAttribute(Attribute::Naked) && !F.isPresplitCoroutine();
}

bool hasInlineAsm(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    return isa<CallBase>(I) && cast<CallBase>(I).isInlineAsm();
  });
}

SmallVector<CallBase *> findOnlyCalls(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Use &U : F.uses()) {
    if (auto *C = dyn_cast<Constant>(U.getUser());
        C && !isa<GlobalValue>(C) && !C->isConstantUsed())
      continue;
    auto *Call = dyn_cast<CallBase>(U.getUser());
    if (!Call || !Call->isCallee(&U) || Call->getCalledFunction() != &F ||
        !mayChange(*Call->getFunction()))
      return {};
    Calls.push_back(Call);
  }
  return Calls;
}

bool Shrinker::attempt(const Twine &Label, function_ref<bool()> Change) {
  return Search(SC).attemptAndApply(Label, [&] {
    if (!Change())
      return false;
    Edit.eraseDeadGlobals(SC.getCheckpoint());
    return true;
  });
}

SmallVector<Function *> Shrinker::listFunctions() const {
  SmallVector<Function *> Functions;
  for (Function &F : M)
    if (mayChange(F))
      Functions.push_back(&F);
  return Functions;
}

void Shrinker::run() {
  tryCleanUp();
  // Each of these gives the other, and itself, more to do.
  for (bool Gained = true; Gained;) {
    // A round reads the whole module, however little it finds to try.
    SC.getBudget().spend(getWork(M) / 64);
    Gained = mergeFunctions();
    Gained |= inlineCallees();
  }
  tryFramePointers();
  tryPipelines();
  inlineSingleCalls();
}

} // namespace shrink

PreservedAnalyses ShrinkPass::run(llvm::Module &M, ModuleAnalysisManager &MAM) {
  // A small module can afford more.
  constexpr uint64_t LeastWork = 1 << 14;
  Budget Work(SaturatingMultiply<uint64_t>(shrink::getWork(M) + LeastWork,
                                           Options.Budget));

  Context Ctx(M.getContext());
  ModuleAnalyses MA(Ctx, M, MAM);
  MachineCosts Machine;
  shrink::LinkedSize Bytes(MA, Machine, Work, Options.SharedWeight);
  SearchContext SC("sandbox-shrink", MA, Bytes, Work, Options.Search);
  // Functions share constants and outlined code, so gains need not add up.
  Search(SC).attemptAndApply("the whole module", [&] {
    InstructionCost Before = Bytes.getJointCost(M);
    if (!Before.isValid())
      return SC.giveUp("the target cannot compile it");
    shrink::Shrinker(SC).run();
    InstructionCost After = Bytes.getJointCost(M);
    // With -ffunction-sections, a gain in the padding between functions is
    // none.
    CostChange Apart =
        ModuleSizeModel(MA, Machine).getChangeSince(SC.getCheckpoint());
    // The padding at the end of `.eh_frame` may take back so many bytes.
    constexpr int64_t LeastGain = 4;
    if (MA.hasChanged() &&
        std::max(After - Before, Apart.getDelta()) > -LeastGain)
      return SC.giveUp("the object file might not get smaller");
    SC.setCost(Before, After);
    return true;
  });
  return MA.getPreserved();
}

void ShrinkPass::printPipeline(
    raw_ostream &OS, function_ref<StringRef(StringRef)> MapClassName) {
  OS << MapClassName(name()) << '<'
     << (Options.Search.AlwaysRevert ? "always-revert;" : "")
     << "budget=" << Options.Budget << ";shared-weight=" << Options.SharedWeight
     << '>';
}

} // namespace v1
} // namespace llvm::sandboxir
