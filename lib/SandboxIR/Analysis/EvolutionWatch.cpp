//===- EvolutionWatch.cpp - Catches misuse of ScalarEvolution -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "EvolutionWatch.h"
#include "sandboxir/Error.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"

namespace llvm::sandboxir {
inline namespace v1 {

namespace {
// The caches are private, and are reached as in Journal/LLVMInternals.h.
struct ValueCache {};
struct LoopCache {};
auto member(ValueCache);
auto member(LoopCache);
template <typename Tag, auto Member> struct Exposed {
  friend auto member(Tag) { return Member; }
};
template struct Exposed<ValueCache, &ScalarEvolution::ValueExprMap>;
template struct Exposed<LoopCache, &ScalarEvolution::BackedgeTakenCounts>;
} // namespace

static size_t countFacts(const ScalarEvolution &SE) {
  return (SE.*member(ValueCache())).size() + (SE.*member(LoopCache())).size();
}

void EvolutionWatch::add(ScalarEvolution &SE, const LoopInfo *LI,
                         uint64_t Version) {
  if (Instances.empty() || Instances.back().SE != &SE)
    Instances.push_back({&SE, LI, Version, std::nullopt});
}

void EvolutionWatch::forgetManagersIfGone() {
  if (!Instances.empty() && Instances.front().Version == 0 &&
      Instances.front().SE != FindManagers())
    Instances.erase(Instances.begin());
}

void EvolutionWatch::didEdit() {
  forgetManagersIfGone();
  for (Instance &I : Instances)
    if (!I.NumFacts)
      I.NumFacts = countFacts(*I.SE);
}

void EvolutionWatch::check(Instance &I) {
  if (!I.NumFacts)
    return;
  size_t Now = countFacts(*I.SE);
  if (Now > *I.NumFacts)
    reportMisuse("a ScalarEvolution was queried after an edit had outdated it, "
                 "so its answers may be wrong; call FunctionAnalyses::getSE() "
                 "again after each edit");
  // A commit makes it forget the values that are freed.
  I.NumFacts = Now;
}

void EvolutionWatch::checkLoops(const Instance &I) {
  if (!I.LI)
    return;
  for (const auto &Entry : I.SE->*member(LoopCache()))
    if (const Loop *L = Entry.first; I.LI->getLoopFor(L->getHeader()) != L)
      reportMisuse("ScalarEvolution was asked about a Loop from before a "
                   "change of the CFG; find the loop again with "
                   "FunctionAnalyses::getLoopInfo().getLoopFor(Header)");
}

void EvolutionWatch::check() {
  forgetManagersIfGone();
  for (Instance &I : Instances)
    check(I);
}

void EvolutionWatch::excuse() {
  for (Instance &I : Instances)
    if (I.NumFacts)
      I.NumFacts = countFacts(*I.SE);
}

void EvolutionWatch::remove(const ScalarEvolution &SE) {
  auto *I = find_if(Instances, [&](Instance &I) { return I.SE == &SE; });
  assert(I != Instances.end() && "every instance is made to be handed out");
  check(*I);
  checkLoops(*I);
  Instances.erase(I);
}

void EvolutionWatch::finish() {
  check();
  for (const Instance &I : Instances)
    checkLoops(I);
}

bool EvolutionWatch::didRevertTo(uint64_t Version) {
  if (Instances.empty() || Instances.back().Version != Version)
    return false;
  Instances.back().NumFacts.reset();
  return true;
}

} // namespace v1
} // namespace llvm::sandboxir
