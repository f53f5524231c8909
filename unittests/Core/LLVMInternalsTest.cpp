//===- LLVMInternalsTest.cpp - LLVM's private state means what we think ---===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../../lib/SandboxIR/Journal/LLVMInternals.h"
#include "Samples.h"

#include <random>

namespace llvm::sandboxir {
namespace {

using namespace detail::internals;
using LLVMInternalsTest = CoreTest;

TEST_F(LLVMInternalsTest, ANewUseLeadsADoublyLinkedList) {
  llvm::Value *N = value("n")->getLLVM();
  llvm::Use &Old = *N->use_begin(), &New = getLLVM("more")->getOperandUse(0);
  New.set(N);
  EXPECT_EQ(field<UseList>(*N), &New);
  EXPECT_EQ(field<UsePrev>(New), &field<UseList>(*N));
  EXPECT_EQ(field<UseNext>(New), &Old);
  EXPECT_EQ(field<UsePrev>(Old), &field<UseNext>(New));

  llvm::Use &One = getLLVM("next")->getOperandUse(1);
  EXPECT_EQ(field<UsePrev>(One) != nullptr, keepsUseList(*One));
}

TEST_F(LLVMInternalsTest, LastUniqueGivesTheNextSuffix) {
  field<LastUnique>(*M->getFunction("sum")->getValueSymbolTable()) = 41;
  getLLVM("unused")->setName("n");
  EXPECT_EQ(getLLVM("twice")->getNextNode()->getName(), "n42");
}

TEST_F(LLVMInternalsTest, IncomingBlocksFollowTheReservedOperands) {
  auto *Phi = getLLVM<llvm::PHINode>("i");
  EXPECT_EQ(static_cast<const void *>(Phi->block_begin()),
            Phi->op_begin() + field<PHICapacity>(*Phi));
}

TEST_F(LLVMInternalsTest, OrderDecidesComesBefore) {
  llvm::Instruction *A = getLLVM("twice"), *B = getLLVM("real");
  ASSERT_TRUE(A->comesBefore(B));
  std::swap(field<InstOrder>(*A), field<InstOrder>(*B));
  EXPECT_FALSE(A->comesBefore(B));
  std::swap(field<InstOrder>(*A), field<InstOrder>(*B));
}

TEST_F(LLVMInternalsTest, EditsKeepABlockNumbered) {
  std::mt19937 Random(7);
  llvm::BasicBlock *BB = block("start")->getLLVM();
  std::vector<Instruction *> All = {get("unused"), get("real")};
  ASSERT_TRUE(All[0]->comesBefore(All[1]));
  for (unsigned Step = 0; Step != 1500; ++Step) {
    // Mostly at the newest instruction, which uses gaps up fastest.
    Instruction *Where = Random() % 8 ? All.back() : All[Random() % All.size()];
    All.push_back(All.front()->clone());
    Step % 3 ? All.back()->insertBefore(Where) : All.back()->insertAfter(Where);
    ASSERT_TRUE(BB->isInstrOrderValid());
    for (llvm::Instruction &I : drop_begin(*BB))
      ASSERT_TRUE(I.getPrevNode()->comesBefore(&I));
  }
}

} // namespace
} // namespace llvm::sandboxir
