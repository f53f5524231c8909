//===- PassManager.cpp - Passes, and sequences of them --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/PassManager.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/Support/Debug.h"

namespace llvm::sandboxir {
inline namespace v1 {

template <typename T> static T &requireAnalysis(T *Result) {
  if (!Result)
    reportMisuse("Analyses::emptyForTesting() has no analyses");
  return *Result;
}

AAResults &Analyses::getAA() const {
  return Live ? Live->getAA() : requireAnalysis(AA);
}

ScalarEvolution &Analyses::getScalarEvolution() const {
  return Live ? Live->getSE() : requireAnalysis(SE);
}

TargetTransformInfo &Analyses::getTTI() const {
  return Live ? Live->getTTI() : requireAnalysis(TTI);
}

Pass::Pass(StringRef Name) : Name(Name) {
  if (Name.contains(' ') || Name.starts_with('-'))
    reportMisuse("the pass name '" + Name +
                 "' holds a space or starts with '-'");
}

void Pass::dump() const { dbgs() << *this << '\n'; }

bool FunctionPassManager::runOnFunction(Function &F, const Analyses &A) {
  bool Changed = false;
  for (FunctionPass &P : make_pointee_range(Passes))
    Changed |= P.runOnFunction(F, A);
  return Changed;
}

bool RegionPassManager::runOnRegion(Region &R, const Analyses &A) {
  bool Changed = false;
  for (RegionPass &P : make_pointee_range(Passes))
    Changed |= P.runOnRegion(R, A);
  return Changed;
}

} // namespace v1
} // namespace llvm::sandboxir
