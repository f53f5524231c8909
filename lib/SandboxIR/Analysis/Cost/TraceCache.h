//===- TraceCache.h - The traces of one state -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_TRACECACHE_H
#define SANDBOXIR_LIB_ANALYSIS_COST_TRACECACHE_H

#include "Waits.h"
#include <memory>

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// A trace, and as much as has been asked about it.
class KnownTrace {
public:
  KnownTrace(const BasicBlock &BB, Trace::FactsFn GetFacts)
      : Code(BB, GetFacts) {}

  bool isLongerThan(size_t Limit) {
    if (Limit >= MinLength && Limit < MaxLength) {
      if (Code.isLongerThan(Limit))
        MinLength = Limit + 1;
      else
        MaxLength = Limit;
    }
    return Limit < MinLength;
  }
  double getFrequency() const { return Code.blocks().front().Facts.Frequency; }

  Trace Code;
  std::optional<Timing> Time;

private:
  size_t MinLength = 0, MaxLength = SIZE_MAX;
};

/// The traces of one state of a function.
class TraceCache {
public:
  KnownTrace *lookup(const BasicBlock *BB) const { return Owners.lookup(BB); }

  KnownTrace &get(const BasicBlock &BB, Trace::FactsFn GetFacts) {
    if (KnownTrace *Known = lookup(&BB))
      return *Known;
    KnownTrace &New =
        *Traces.emplace_back(std::make_unique<KnownTrace>(BB, GetFacts));
    for (const Trace::Block &B : New.Code.blocks())
      Owners.try_emplace(B.BB, &New);
    return New;
  }

private:
  DenseMap<const BasicBlock *, KnownTrace *> Owners;
  SmallVector<std::unique_ptr<KnownTrace>, 0> Traces;
};

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_TRACECACHE_H
