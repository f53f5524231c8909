//===- Inputs.h - The IR that the benchmark works on ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_BENCHMARK_INPUTS_H
#define SANDBOXIR_TOOLS_BENCHMARK_INPUTS_H

#include "llvm/IR/Instructions.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

#include <benchmark/benchmark.h>

#include <memory>
#include <vector>

namespace bench {

/// A module in a context of its own.
struct Input {
  llvm::LLVMContext Ctx;
  llvm::Module M{"input", Ctx};
};

/// Seeded functions of 30 to 3,000 instructions, with loops, memory accesses
/// and arithmetic in about the mix of optimized C. They are many, so that no
/// branch predictor learns them.
std::unique_ptr<Input> makeProgram();

/// One block of \p Size additions, which all use the function's first argument.
std::unique_ptr<Input> makeChain(size_t Size);

/// The instructions of \p F that the workloads edit.
std::vector<llvm::BinaryOperator *> findSites(llvm::Function &F);

/// The addition in the middle of a chain.
llvm::BinaryOperator *findMiddle(Input &Chain);

/// An attempt makes this many edits before it is reverted.
inline constexpr size_t EditsPerAttempt = 16;

template <typename T, typename AttemptT>
void forEachAttempt(const std::vector<T> &Sites, AttemptT Attempt) {
  for (size_t N = 0; N + EditsPerAttempt <= Sites.size(); N += EditsPerAttempt)
    Attempt(llvm::ArrayRef(Sites).slice(N, EditsPerAttempt));
}

/// Reads every instruction, operand and user.
template <typename InstT, typename FunctionT> void walk(FunctionT &F) {
  size_t Count = 0;
  for (auto &BB : F)
    for (InstT &I : BB) {
      for (unsigned N = 0, E = I.getNumOperands(); N != E; ++N)
        Count += llvm::isa<InstT>(I.getOperand(N));
      for (auto *User : I.users())
        Count += llvm::cast<InstT>(User)->getParent() != &BB;
    }
  benchmark::DoNotOptimize(Count);
}

/// Runs \p Pass on each function of makeProgram(), and reports the time for
/// each instruction or, with \p PerEdit, for each edit. \p Prepare is not
/// timed: it is given a function, and returns the pass.
template <typename PrepareT>
void runOnProgram(benchmark::State &State, bool PerEdit, PrepareT Prepare) {
  std::unique_ptr<Input> Program = makeProgram();
  std::vector<decltype(Prepare(*Program->M.begin()))> Passes;
  size_t Items = 0;
  for (llvm::Function &F : Program->M) {
    Passes.push_back(Prepare(F));
    Items += PerEdit ? findSites(F).size() : F.getInstructionCount();
  }
  for ([[maybe_unused]] auto Round : State)
    for (auto &Pass : Passes)
      Pass();
  State.SetItemsProcessed(State.iterations() * Items);
}

/// The host's target, for prices.
const llvm::TargetMachine &getTargetMachine();

/// The bytes of heap in use.
size_t getHeapSize();

/// Makes a growth benchmark run at 1x, 10x and 100x.
inline void atThreeSizes(benchmark::internal::Benchmark *B) {
  B->Arg(10'000)->Arg(100'000)->Arg(1'000'000);
}

} // namespace bench

#endif // SANDBOXIR_TOOLS_BENCHMARK_INPUTS_H
