//===- Sandbox.cpp - The workloads, through a sandbox ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This file is compiled twice: against our drop-in headers, and against LLVM's
// own. SANDBOX names the side.
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"

#include "llvm/SandboxIR/Context.h"
#include "llvm/SandboxIR/Function.h"
#include "llvm/SandboxIR/Instruction.h"
#include "llvm/SandboxIR/Region.h"

using namespace bench;
using benchmark::State;
namespace sb = llvm::sandboxir;

namespace {

/// A sandbox that is open on one function.
struct Opened {
  sb::Context Ctx;
  sb::Function *F;
  std::vector<sb::Instruction *> Sites;

  explicit Opened(llvm::Function &Plain)
      : Ctx(Plain.getContext()), F(Ctx.createFunction(&Plain)) {}
  sb::Instruction *wrap(llvm::Instruction *I) {
    return llvm::cast<sb::Instruction>(Ctx.getValue(I));
  }
};

} // namespace

static void openFunction(State &S) {
  runOnProgram(S, /*PerEdit=*/false, [](llvm::Function &F) {
    return [&F] {
      benchmark::DoNotOptimize(Opened(F).F->begin()->getTerminator());
    };
  });
}
BENCHMARK(openFunction)->Name("open/" SANDBOX);

static void firstVisit(State &S) {
  runOnProgram(S, /*PerEdit=*/false, [](llvm::Function &F) {
    return [&F] { walk<sb::Instruction>(*Opened(F).F); };
  });
}
BENCHMARK(firstVisit)->Name("first-visit/" SANDBOX);

static void walkAgain(State &S) {
  runOnProgram(S, /*PerEdit=*/false, [](llvm::Function &F) {
    auto Box = std::make_shared<Opened>(F);
    walk<sb::Instruction>(*Box->F);
    return [Box] { walk<sb::Instruction>(*Box->F); };
  });
}
BENCHMARK(walkAgain)->Name("walk/" SANDBOX);

template <void (*Edit)(sb::Instruction *)> static void editAndRevert(State &S) {
  runOnProgram(S, /*PerEdit=*/true, [](llvm::Function &F) {
    auto Box = std::make_shared<Opened>(F);
    for (llvm::Instruction *I : findSites(F))
      Box->Sites.push_back(Box->wrap(I));
    return [Box] {
      forEachAttempt(Box->Sites, [&](auto Sites) {
        Box->Ctx.save();
        for (sb::Instruction *I : Sites)
          Edit(I);
        Box->Ctx.revert();
      });
    };
  });
}

static void setOperand(sb::Instruction *I) {
  I->setOperand(1, I->getOperand(0));
}
BENCHMARK(editAndRevert<setOperand>)->Name("set/" SANDBOX);

static void moveToEnd(sb::Instruction *I) {
  I->moveBefore(I->getParent()->getTerminator());
}
BENCHMARK(editAndRevert<moveToEnd>)->Name("move/" SANDBOX);

static sb::Instruction *copy(sb::Instruction *I) {
  return llvm::cast<sb::Instruction>(sb::BinaryOperator::create(
      I->getOpcode(), I->getOperand(0), I->getOperand(1), I->getIterator(),
      I->getContext()));
}

static void rewrite(sb::Instruction *I) {
  I->replaceAllUsesWith(copy(I));
  I->eraseFromParent();
}
BENCHMARK(editAndRevert<rewrite>)->Name("rewrite/" SANDBOX);

#ifdef UPSTREAM
BENCHMARK(editAndRevert<rewrite>)->Name("given-up/upstream");

/// LLVM's own vectorizer prices a transaction by the score of a region.
static void rewriteInRegion(State &S) {
  runOnProgram(S, /*PerEdit=*/true, [](llvm::Function &F) {
    return [Box = std::make_shared<Opened>(F), All = findSites(F),
            TTI = getTargetMachine().getTargetTransformInfo(F)]() mutable {
      forEachAttempt(All, [&](auto Sites) {
        Box->Ctx.save();
        {
          sb::Region Scored(Box->Ctx, TTI);
          for (llvm::Instruction *I : Sites)
            rewrite(Box->wrap(I));
          benchmark::DoNotOptimize(Scored.getScoreboard().getAfterCost());
        }
        Box->Ctx.revert();
      });
    };
  });
}
BENCHMARK(rewriteInRegion)->Name("priced/upstream");
#endif

static void memory(State &S) {
  std::unique_ptr<Input> Program = makeProgram();
  size_t Bytes = 0;
  for ([[maybe_unused]] auto Round : S)
    for (llvm::Function &F : Program->M) {
      size_t Before = getHeapSize();
      Opened Box(F);
      walk<sb::Instruction>(*Box.F);
      Bytes += getHeapSize() - Before;
    }
  S.counters["bytes"] = double(Bytes) / Program->M.getInstructionCount();
}
BENCHMARK(memory)->Name("memory/" SANDBOX)->Iterations(1);

/// One edit and its revert, in the middle of a long block and of a long list of
/// uses.
template <void (*Edit)(sb::Instruction *)> static void inChain(State &S) {
  std::unique_ptr<Input> Chain = makeChain(S.range());
  Opened Box(*Chain->M.begin());
  sb::Instruction *I = Box.wrap(findMiddle(*Chain));
  auto Attempt = [&] {
    Box.Ctx.save();
    Edit(I);
    Box.Ctx.revert();
  };
  // The block is numbered by the first, and its numbers spread by the second.
  Attempt();
  Attempt();
  for ([[maybe_unused]] auto Round : S)
    Attempt();
  S.SetItemsProcessed(S.iterations());
}
BENCHMARK(inChain<setOperand>)->Name("grow-uses/" SANDBOX)->Apply(atThreeSizes);
BENCHMARK(inChain<rewrite>)->Name("grow-block/" SANDBOX)->Apply(atThreeSizes);

static void insertAndCompare(sb::Instruction *I) {
  benchmark::DoNotOptimize(copy(I)->comesBefore(I));
}
BENCHMARK(inChain<insertAndCompare>)
    ->Name("grow-order/" SANDBOX)
    ->Apply(atThreeSizes);

static void memoryOverAttempts(State &S) {
  std::unique_ptr<Input> Chain = makeChain(2 * EditsPerAttempt);
  llvm::Instruction *Middle = findMiddle(*Chain);
  size_t Before = getHeapSize();
  Opened Box(*Chain->M.begin());
  for ([[maybe_unused]] auto Round : S)
    for (int64_t N = 0; N != S.range(); ++N) {
      Box.Ctx.save();
      rewrite(Box.wrap(Middle));
      Box.Ctx.revert();
    }
  S.counters["bytes"] = double(getHeapSize()) - double(Before);
}
BENCHMARK(memoryOverAttempts)
    ->Name("grow-attempts/" SANDBOX)
    ->Apply(atThreeSizes)
    ->Iterations(1);
