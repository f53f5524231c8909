//===- WorkingCopy.h - A body that LLVM may edit --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM frees instructions without asking, so it must only ever see copies. It
// also treats a function by its name and attributes, so the copy cannot live in
// a twin. Instead:
//
//   1. The function's arguments, blocks and symbol table are parked.
//   2. It gets copies, with the same names, block numbers and use-list order.
//   3. LLVM's code runs.
//   4. The result is lifted out, and the parked body comes back.
//   5. The difference is made to the body again, as ordinary records.
//
// A copy that survives stands for its original, which keeps its address. What
// LLVM created moves into the body as it is.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_WORKINGCOPY_H
#define SANDBOXIR_DETAIL_WORKINGCOPY_H

#include "sandboxir/detail/Namespace.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/ValueHandle.h"

#include <memory>

namespace llvm {
class Loop;
struct LoopStandardAnalysisResults;
using LoopAnalysisManager =
    AnalysisManager<Loop, LoopStandardAnalysisResults &>;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

class Journal;

class WorkingCopy {
public:
  /// Steps 1 and 2. \p Watched are globals that LLVM may change although the
  /// body does not lead to them. Unless \p OnlyPasses, it may also inline.
  WorkingCopy(Journal &J, llvm::Function &F,
              ArrayRef<llvm::GlobalValue *> Watched, bool OnlyPasses);
  WorkingCopy(const WorkingCopy &) = delete;
  ~WorkingCopy();

  /// Whether \p V is an argument, block or instruction of the parked body.
  bool isOriginal(const llvm::Value &V) const;
  /// Null if LLVM has deleted the copy.
  llvm::Value *getCopy(const llvm::Value &Original) const;
  /// Makes finish() set \p Result to what stands for \p V in the body.
  void handBack(llvm::Value &V, llvm::Value *&Result);

  /// Notes the state of \p G, and of the globals that it leads to.
  void watch(llvm::GlobalValue &G);
  /// If the body leads to more globals than it was worth watching, watches
  /// those that the copy has come to use.
  void watchNewOperands();
  /// Says that the body is itself the copy of \p Outer, which must learn of
  /// each global that this run changes.
  void nestIn(WorkingCopy &Outer);
  /// A pin keeps LLVM from freeing a constant that only the parked body or a
  /// record still needs. But it counts as a use, and so can hinder a fold.
  void setConstantsPinned(bool Pinned);

  /// Steps 4 and, if \p Keep, 5. Otherwise nothing is left of the run.
  void finish(bool Keep);

private:
  class Addresses;
  class Body;
  class Merger;
  class Remarks;
  class Surroundings;

  void merge();
  void drop();

  Journal &J;
  std::unique_ptr<Surroundings> Around;
  std::unique_ptr<Body> Parked;
  std::unique_ptr<Addresses> Taken;
  std::unique_ptr<Remarks> Held;
  SmallVector<std::pair<WeakTrackingVH, llvm::Value **>, 0> Results;
};

template <typename IRUnitT, typename... ExtraArgTs>
using RegisteredAnalyses = DenseMap<
    AnalysisKey *,
    std::unique_ptr<llvm::detail::AnalysisPassConcept<
        IRUnitT, typename AnalysisManager<IRUnitT, ExtraArgTs...>::Invalidator,
        ExtraArgTs...>>>;

/// The analyses that a manager can run, without its results.
/// @{
RegisteredAnalyses<llvm::Function> &getRegistered(FunctionAnalysisManager &AM);
RegisteredAnalyses<Loop, LoopStandardAnalysisResults &> &
getRegistered(LoopAnalysisManager &AM);
/// @}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_DETAIL_WORKINGCOPY_H
