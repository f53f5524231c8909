//===- Plain.cpp - The workloads, with no sandbox -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// "bare" makes each edit and its inverse and keeps no record, which is the
// floor for any sandbox; it does not restore the order of use lists. "clone"
// speculates as passes do without a sandbox: on a copy of the function.
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace bench;
using namespace llvm;
using benchmark::State;

static void walkBare(State &S) {
  runOnProgram(S, /*PerEdit=*/false,
               [](Function &F) { return [&F] { walk<Instruction>(F); }; });
}
BENCHMARK(walkBare)->Name("first-visit/bare");
BENCHMARK(walkBare)->Name("walk/bare");

namespace {

// An edit returns what its undo() needs.

struct SetOperand {
  static Value *edit(BinaryOperator *I) {
    Value *Old = I->getOperand(1);
    I->setOperand(1, I->getOperand(0));
    return Old;
  }
  static void undo(BinaryOperator *I, Value *Old) { I->setOperand(1, Old); }
};

struct MoveToEnd {
  static Value *edit(BinaryOperator *I) {
    Instruction *Next = I->getNextNode();
    I->moveBefore(I->getParent()->getTerminator()->getIterator());
    return Next;
  }
  static void undo(BinaryOperator *I, Value *Next) {
    I->moveBefore(cast<Instruction>(Next)->getIterator());
  }
};

struct Rewrite {
  static Value *edit(BinaryOperator *I) {
    Value *New = BinaryOperator::Create(I->getOpcode(), I->getOperand(0),
                                        I->getOperand(1), "", I->getIterator());
    I->replaceAllUsesWith(New);
    I->removeFromParent();
    I->dropAllReferences();
    return New;
  }
  static void undo(BinaryOperator *I, Value *Made) {
    auto *New = cast<Instruction>(Made);
    I->insertBefore(New->getIterator());
    for (Use &Op : New->operands())
      I->setOperand(Op.getOperandNo(), Op);
    New->replaceAllUsesWith(I);
    New->eraseFromParent();
  }
};

} // namespace

template <typename EditT> static void editAndUndo(State &S) {
  runOnProgram(S, /*PerEdit=*/true, [](Function &F) {
    return [All = findSites(F)] {
      forEachAttempt(All, [](auto Sites) {
        Value *Saved[EditsPerAttempt];
        for (size_t N = 0; N != EditsPerAttempt; ++N)
          Saved[N] = EditT::edit(Sites[N]);
        for (size_t N = EditsPerAttempt; N--;)
          EditT::undo(Sites[N], Saved[N]);
      });
    };
  });
}
BENCHMARK(editAndUndo<SetOperand>)->Name("set/bare");
BENCHMARK(editAndUndo<MoveToEnd>)->Name("move/bare");
BENCHMARK(editAndUndo<Rewrite>)->Name("rewrite/bare");
BENCHMARK(editAndUndo<Rewrite>)->Name("given-up/bare");

/// Asks for the price of each new instruction once, and for no other.
static void rewriteAndPrice(State &S) {
  runOnProgram(S, /*PerEdit=*/true, [](Function &F) {
    return [All = findSites(F),
            TTI = getTargetMachine().getTargetTransformInfo(F)] {
      forEachAttempt(All, [&](auto Sites) {
        Value *Made[EditsPerAttempt];
        for (size_t N = 0; N != EditsPerAttempt; ++N)
          Made[N] = Rewrite::edit(Sites[N]);
        for (Value *New : Made)
          benchmark::DoNotOptimize(TTI.getInstructionCost(
              cast<User>(New), TargetTransformInfo::TCK_RecipThroughput));
        for (size_t N = EditsPerAttempt; N--;)
          Rewrite::undo(Sites[N], Made[N]);
      });
    };
  });
}
BENCHMARK(rewriteAndPrice)->Name("priced/bare");

template <typename EditT>
static void tryOnClone(Function &F, ArrayRef<BinaryOperator *> Sites) {
  ValueToValueMapTy Copies;
  Function *Clone = CloneFunction(&F, Copies);
  for (BinaryOperator *Site : Sites) {
    auto *I = cast<BinaryOperator>(Copies[Site]);
    EditT::edit(I);
    if (!I->getParent())
      I->deleteValue();
  }
  Clone->eraseFromParent();
}

template <typename EditT> static void editClone(State &S) {
  runOnProgram(S, /*PerEdit=*/true, [](Function &F) {
    return [&F, All = findSites(F)] {
      forEachAttempt(All, [&](auto Sites) { tryOnClone<EditT>(F, Sites); });
    };
  });
}
BENCHMARK(editClone<SetOperand>)->Name("set/clone");
BENCHMARK(editClone<MoveToEnd>)->Name("move/clone");
BENCHMARK(editClone<Rewrite>)->Name("rewrite/clone");

template <typename AttemptT>
static void runInChain(State &S, AttemptT Attempt) {
  std::unique_ptr<Input> Chain = makeChain(S.range());
  BinaryOperator *I = findMiddle(*Chain);
  for ([[maybe_unused]] auto Round : S)
    Attempt(I);
  S.SetItemsProcessed(S.iterations());
}

template <typename EditT> static void inChain(State &S) {
  runInChain(S, [](BinaryOperator *I) { EditT::undo(I, EditT::edit(I)); });
}
BENCHMARK(inChain<SetOperand>)->Name("grow-uses/bare")->Apply(atThreeSizes);
BENCHMARK(inChain<Rewrite>)->Name("grow-block/bare")->Apply(atThreeSizes);

static void insertAndCompare(State &S) {
  runInChain(S, [](BinaryOperator *I) {
    Instruction *New = I->clone();
    New->insertBefore(I->getIterator());
    benchmark::DoNotOptimize(New->comesBefore(I));
    New->eraseFromParent();
  });
}
BENCHMARK(insertAndCompare)->Name("grow-order/bare")->Apply(atThreeSizes);

static void cloneChain(State &S) {
  runInChain(
      S, [](BinaryOperator *I) { tryOnClone<Rewrite>(*I->getFunction(), I); });
}
BENCHMARK(cloneChain)->Name("grow-block/clone")->Apply(atThreeSizes);

BENCHMARK_MAIN();
