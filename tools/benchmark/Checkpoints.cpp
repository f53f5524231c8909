//===- Checkpoints.cpp - Growth of what upstream's sandbox lacks ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"

#include "sandboxir/Instruction.h"

using namespace bench;
using benchmark::State;
using sandboxir::Context;
using sandboxir::Instruction;

template <typename StepT>
static void runInChain(State &S, bool Nested, StepT Step) {
  std::unique_ptr<Input> Chain = makeChain(S.range());
  Context Ctx(Chain->Ctx);
  Instruction *I = Ctx.wrap(findMiddle(*Chain));
  for (int64_t N = 0; Nested && N != S.range(); ++N) {
    Ctx.save();
    I->setOperand(1, I->getOperand(1));
  }
  // The guard hashes the whole function for the first few transactions.
  for (unsigned N = 0; N != 10; ++N)
    Step(Ctx, I);
  for ([[maybe_unused]] auto Round : S)
    Step(Ctx, I);
  S.SetItemsProcessed(S.iterations());
}

/// Beneath as many checkpoints and records as the block has instructions.
static void save(State &S) {
  runInChain(S, /*Nested=*/true, [](Context &Ctx, Instruction *) {
    Ctx.save();
    Ctx.revert();
  });
}
BENCHMARK(save)->Name("grow-save/ours")->Apply(atThreeSizes);

static void acceptEdit(State &S) {
  runInChain(S, /*Nested=*/false, [](Context &Ctx, Instruction *I) {
    Ctx.save();
    I->setOperand(1, I->getOperand(1));
    Ctx.accept();
  });
}
BENCHMARK(acceptEdit)->Name("grow-accept/ours")->Apply(atThreeSizes);

static void redo(State &S) {
  runInChain(S, /*Nested=*/false, [](Context &Ctx, Instruction *I) {
    Ctx.save();
    I->setOperand(1, I->getOperand(0));
    sandboxir::Attempt Kept = Ctx.getTracker().setAside();
    Ctx.save();
    Ctx.getTracker().redo(std::move(Kept));
    Ctx.revert();
  });
}
BENCHMARK(redo)->Name("grow-redo/ours")->Apply(atThreeSizes);
