//===- Merging.cpp - One function in place of several equal ones ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shrinker.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/StructuralHash.h"
#include "llvm/Transforms/Utils/FunctionComparator.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace shrink {

/// Only functions that are just called are merged, so no address can tell.
static bool mayMerge(Function &F) {
  return (F.hasLocalLinkage() ? !F.hasComdat() : F.hasLinkOnceODRLinkage()) &&
         !F.hasPrefixData() && !F.hasPrologueData() && !hasInlineAsm(F) &&
         none_of(F, [](BasicBlock &BB) { return BB.hasAddressTaken(); }) &&
         !findOnlyCalls(F).empty();
}

/// What LLVM's comparison passes over in an instruction.
static uint64_t getDetail(const Instruction &I) {
  if (const auto *Pad = dyn_cast<LandingPadInst>(&I))
    return Pad->isCleanup();
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return Update->getAlign().value();
  if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    return Exchange->getAlign().value();
  if (const auto *Call = dyn_cast<CallBase>(&I))
    if (FunctionType *Ty = Call->getFunctionType(); Ty->isVarArg())
      return Ty->getNumParams() + 1;
  return 0;
}

/// The same in a function.
static auto getDetails(const Function &F) {
  SmallVector<std::pair<uint64_t, bool>> Body;
  for (const BasicBlock *BB : depth_first(&F))
    for (const Instruction &I : *BB)
      Body.emplace_back(getDetail(I),
                        I.hasMetadata(LLVMContext::MD_nosanitize));
  return std::tuple(F.getFunctionType(),
                    F.hasPersonalityFn() ? F.getPersonalityFn() : nullptr,
                    std::move(Body));
}

bool Shrinker::merge(ArrayRef<Function *> Twins) {
  return attempt("merge " + Twins.front()->getName(), [&] {
    // Another file's copy of a `linkonce_odr` function may be less optimized,
    // and then unlike its twins. So the one that stays must be local.
    const auto *Local =
        find_if(Twins, [](Function *F) { return F->hasLocalLinkage(); });
    Function *Kept = Local != Twins.end() ? *Local : nullptr;
    if (!Kept) {
      Kept = Edit.cloneFunction(Twins[0], Twins[0]->getName() + ".merged");
      Edit.setLinkage(Kept, GlobalValue::InternalLinkage);
    }
    // The twins may differ in what their metadata promises.
    for (Instruction &I : instructions(Kept))
      Edit.dropUnknownNonDebugMetadata(
          &I, {LLVMContext::MD_prof, LLVMContext::MD_nosanitize});
    for (Function *Twin : Twins) {
      if (Twin == Kept)
        continue;
      for (CallBase *Call : findOnlyCalls(*Twin)) {
        Edit.setOperand(Call->getCalledOperandUse(), Kept);
        // The call of a function with debug info needs a location.
        if (DISubprogram *Scope = Call->getFunction()->getSubprogram();
            Scope && !Call->getDebugLoc())
          Edit.setDebugLoc(Call, DILocation::get(M.getContext(), 0, 0, Scope));
      }
    }
    return true;
  });
}

bool Shrinker::mergeFunctions() {
  // The hash passes over operands, so a bucket has several sets of twins.
  using Twins = SmallVector<Function *, 2>;
  DenseMap<uint64_t, SmallVector<Twins, 1>> Buckets;
  GlobalNumberState Numbers;
  for (Function *F : listFunctions()) {
    if (!mayMerge(*F))
      continue;
    auto &Sets = Buckets[uint32_t(StructuralHash(*F))];
    auto Compare = [&](const Twins &Set) {
      return FunctionComparator(Set[0], F, &Numbers).compare();
    };
    Twins *Set = partition_point(Sets, [&](auto &S) { return Compare(S) < 0; });
    if (Set == Sets.end() || Compare(*Set) != 0)
      Sets.insert(Set, {F});
    else if (getDetails(*F) == getDetails(*Set->front()))
      Set->push_back(F);
  }
  // The order of the sets may depend on addresses, and that of the module not.
  DenseMap<Function *, Twins> ByFirst;
  for (auto &Sets : make_second_range(Buckets))
    for (Twins &Set : Sets)
      ByFirst[Set.front()] = Set;
  bool Gained = false;
  for (Function *F : listFunctions()) {
    Twins Set = ByFirst.lookup(F);
    erase_if(Set, [](Function *Twin) { return Twin->empty(); });
    Gained |= Set.size() > 1 && merge(Set);
  }
  return Gained;
}

} // namespace shrink
} // namespace v1
} // namespace llvm::sandboxir
