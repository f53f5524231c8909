//===- Utils.h - Small queries about values and accesses --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_UTILS_H
#define SANDBOXIR_ANALYSIS_UTILS_H

#include "sandboxir/BranchInsts.h"
#include "sandboxir/Function.h"
#include "sandboxir/MemoryInsts.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Support/ModRef.h"
#include <optional>

namespace llvm {
class BatchAAResults;
class ScalarEvolution;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

/// Queries that a vectorizer asks often.
class Utils {
public:
  /// What \p I stores or returns (null for `ret void`), or else \p I itself.
  static Value *getExpectedValue(const Instruction *I);
  /// The type of that value for an instruction, and otherwise that of \p V.
  static Type *getExpectedType(const Value *V);

  /// The size of a type, or of a value's expected type. It must be fixed.
  /// @{
  static unsigned getNumBits(Type *Ty, const DataLayout &DL);
  static unsigned getNumBits(Value *V, const DataLayout &DL) {
    return getNumBits(getExpectedType(V), DL);
  }
  static unsigned getNumBits(Instruction *I);
  /// @}

  /// The object that a load or store accesses, as far as that can be traced.
  template <typename AccessT>
  static Value *getMemInstructionBase(const AccessT *Access) {
    return getBase(Access->getPointerOperand());
  }

  /// The address of \p To minus that of \p From, if that is a constant that
  /// fits in an `int`.
  template <typename FromT, typename ToT>
  static std::optional<int> getPointerDiffInBytes(FromT *From, ToT *To,
                                                  ScalarEvolution &SE) {
    return getDistance(From->getPointerOperand(), To->getPointerOperand(), SE);
  }

  /// Whether \p A is known to start below \p B.
  template <typename AT, typename BT>
  static bool atLowerAddress(AT *A, BT *B, ScalarEvolution &SE) {
    return getPointerDiffInBytes(A, B, SE).value_or(0) > 0;
  }

  /// The memory that \p I accesses, if one location describes it.
  static std::optional<MemoryLocation>
  memoryLocationGetOrNone(const Instruction *I);
  /// Whether \p I may read or write \p Location, or without one any memory.
  static ModRefInfo
  aliasAnalysisGetModRefInfo(BatchAAResults &AA, const Instruction *I,
                             const std::optional<MemoryLocation> &Location);

  /// As in LLVM, true means that \p F is broken. \p OS is told why.
  static bool verifyFunction(const Function *F, raw_ostream &OS);

private:
  static Value *getBase(Value *Pointer);
  static std::optional<int> getDistance(Value *From, Value *To,
                                        ScalarEvolution &SE);
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_UTILS_H
