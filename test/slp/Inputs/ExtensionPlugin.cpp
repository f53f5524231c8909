//===- ExtensionPlugin.cpp - One piece of each kind -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A plugin that registers the vectorizer with three pieces of its own, on the
// public API alone.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/PassPlugin.h"
#include "sandboxir/Vectorize/Packing.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
namespace slp = sandboxir::slp;

static bool calls(Value *V, StringRef Name) {
  auto *Call = dyn_cast<CallInst>(V);
  return Call && Call->getCalledOperand()->getName() == Name;
}

/// The arguments of @emit are the roots of a tree.
static void findEmitSeeds(slp::Vectorizer &V, BasicBlock &BB) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : BB)
    if (calls(&I, "emit"))
      Calls.push_back(cast<CallInst>(&I));
  for (CallInst *Call : Calls)
    V.tryPacking("arguments of emit", Call, [&](slp::Packing &P) {
      return P.tryVectorize(slp::LaneList(Call->args()), Call) != nullptr;
    });
}

/// @cube is known to compute x * x * x.
static Value *packCubes(slp::Packing &P, const slp::Bundle &B) {
  if (!B.getLeader() ||
      !all_of(B.scalars(), [](Value *V) { return calls(V, "cube"); }))
    return nullptr;
  Value *X = P.vectorize(B.getOperands(0), B.getLeader());
  slp::Emitter E = P.emitAt(B.getLeader(), X);
  return P.define(B.lanes(), E->CreateFMul(E->CreateFMul(X, X), X));
}

static Value *rewriteDoubling(slp::Packing &P, Instruction &I) {
  using namespace PatternMatch;
  Value *X = nullptr;
  if (!match(&I, m_FMul(m_Value(X), m_SpecificFP(2))))
    return nullptr;
  return P.emitAt(&I)->CreateFAdd(X, X);
}

static bool addPass(StringRef Name, FunctionPassManager &FPM,
                    ArrayRef<PassBuilder::PipelineElement>) {
  if (Name != "extended-slp")
    return false;
  slp::Extensions Pieces = slp::Extensions::getBuiltIn();
  Pieces.SeedFinders.push_back(findEmitSeeds);
  Pieces.Packers.push_back(packCubes);
  Pieces.Idioms.push_back(rewriteDoubling);
  FPM.addPass(sandboxir::SLPVectorizerPass({}, std::move(Pieces)));
  return true;
}

extern "C" SANDBOXIR_PLUGIN_EXPORT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "ExtendedSLP", "1",
          [](PassBuilder &PB) { PB.registerPipelineParsingCallback(addPass); }};
}
