//===- PassRegistry.cpp - Making passes by name ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/PassRegistry.h"
#include "sandboxir/Analysis/Region.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace {

/// A \p ParentPass whose arguments are a pipeline of region passes.
template <typename ParentPass> class RegionPipeline : public ParentPass {
public:
  RegionPipeline(StringRef Name) : ParentPass(Name), Nested(Name) {}
  void print(raw_ostream &OS) const override { Nested.print(OS); }
  void printPipeline(raw_ostream &OS) const override {
    Nested.printPipeline(OS);
  }

  RegionPassManager Nested;
};

struct RegionsFromBlocks : RegionPipeline<FunctionPass> {
  static constexpr StringLiteral PassName = "regions-from-blocks";
  using RegionPipeline::RegionPipeline;

  bool runOnFunction(Function &F, const Analyses &A) override {
    // The passes may add and erase blocks.
    SmallVector<WeakVH> Blocks;
    for (llvm::BasicBlock &BB : *F.getLLVM())
      Blocks.emplace_back(&BB);
    bool Changed = false;
    for (llvm::Value *V : Blocks) {
      auto *BB = F.getContext().wrapAs<BasicBlock>(V);
      if (!BB || BB->isErased())
        continue;
      Region R(F.getContext(), A.getTTI());
      for (Instruction &I : *BB)
        R.add(&I);
      Changed |= Nested.runOnRegion(R, A);
    }
    return Changed;
  }
};

struct RegionsFromMetadata : RegionPipeline<FunctionPass> {
  static constexpr StringLiteral PassName = "regions-from-metadata";
  using RegionPipeline::RegionPipeline;

  bool runOnFunction(Function &F, const Analyses &A) override {
    auto Regions = Region::createRegionsFromMD(F, A.getTTI());
    for (std::unique_ptr<Region> &R : Regions)
      R->setActive(false);
    bool Changed = false;
    for (std::unique_ptr<Region> &R : Regions) {
      R->setActive(true);
      Changed |= Nested.runOnRegion(*R, A);
      R.reset();
    }
    return Changed;
  }
};

struct KeepIfCheaper : RegionPipeline<RegionPass> {
  static constexpr StringLiteral PassName = "keep-if-cheaper";
  using RegionPipeline::RegionPipeline;

  bool runOnRegion(Region &R, const Analyses &A) override {
    const ScoreBoard &Score = R.getScoreboard();
    InstructionCost Old = Score.getAfterCost() - Score.getBeforeCost();
    Transaction T(R.getContext());
    Nested.runOnRegion(R, A);
    InstructionCost New = Score.getAfterCost() - Score.getBeforeCost();
    if (!New.isValid() || New >= Old)
      return false;
    T.accept();
    return true;
  }
};

} // namespace

template <typename BaseT, typename PassT>
static Expected<std::unique_ptr<BaseT>>
makeNested(StringRef Pipeline, const PassRegistry &Registry) {
  auto Made = std::make_unique<PassT>(PassT::PassName);
  if (Error E = Registry.parse(Made->Nested, Pipeline))
    return createStringError(inconvertibleErrorCode(),
                             "in " + PassT::PassName + ": " +
                                 toString(std::move(E)));
  return Made;
}

PassRegistry::PassRegistry() {
  addFunctionPass(RegionsFromBlocks::PassName,
                  makeNested<FunctionPass, RegionsFromBlocks>);
  addFunctionPass(RegionsFromMetadata::PassName,
                  makeNested<FunctionPass, RegionsFromMetadata>);
  addRegionPass(KeepIfCheaper::PassName, makeNested<RegionPass, KeepIfCheaper>);
}

void PassRegistry::checkNewName(StringRef Name) const {
  if (Name.empty() || Name.starts_with('-') || !all_of(Name, [](char C) {
        return isAlnum(C) || StringRef("-_.").contains(C);
      }))
    reportMisuse("'" + Name + "' cannot name a pass in a pipeline");
  if (FunctionPasses.contains(Name) || RegionPasses.contains(Name))
    reportMisuse("a pass called '" + Name + "' is registered already");
}

template <typename FactoryT>
static FactoryT requireFactory(StringRef Name, FactoryT Make) {
  if (!Make)
    reportMisuse("the factory of the pass '" + Name + "' is empty");
  return Make;
}

void PassRegistry::addFunctionPass(StringRef Name, Factory<FunctionPass> Make) {
  checkNewName(Name);
  FunctionPasses[Name] = requireFactory(Name, std::move(Make));
}

void PassRegistry::addRegionPass(StringRef Name, Factory<RegionPass> Make) {
  checkNewName(Name);
  RegionPasses[Name] = requireFactory(Name, std::move(Make));
}

Error PassRegistry::refuseArguments(StringRef Name) {
  return createStringError(inconvertibleErrorCode(),
                           "the pass '" + Name + "' takes no arguments");
}

template <typename ManagerT, typename PassT>
static Error parseWith(const PassRegistry &Registry,
                       const StringMap<PassRegistry::Factory<PassT>> &Factories,
                       StringRef Kind, ManagerT &Manager, StringRef Pipeline) {
  return Manager.parsePassPipeline(
      Pipeline,
      [&](StringRef Name,
          StringRef Arguments) -> Expected<std::unique_ptr<PassT>> {
        if (auto It = Factories.find(Name); It != Factories.end())
          return It->second(Arguments, Registry);
        SmallVector<StringRef> Known(Factories.keys());
        sort(Known);
        return createStringError(inconvertibleErrorCode(),
                                 "unknown " + Kind + " pass '" + Name +
                                     "'; there are " + join(Known, ", "));
      });
}

Error PassRegistry::parse(FunctionPassManager &Manager,
                          StringRef Pipeline) const {
  return parseWith(*this, FunctionPasses, "function", Manager, Pipeline);
}

Error PassRegistry::parse(RegionPassManager &Manager,
                          StringRef Pipeline) const {
  return parseWith(*this, RegionPasses, "region", Manager, Pipeline);
}

} // namespace v1
} // namespace llvm::sandboxir
