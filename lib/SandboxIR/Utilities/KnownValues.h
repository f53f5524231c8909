//===- KnownValues.h - Instructions that compute a SCEV -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_UTILITIES_KNOWNVALUES_H
#define SANDBOXIR_LIB_UTILITIES_KNOWNVALUES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class DominatorTree;
class Instruction;
class SCEV;
class ScalarEvolution;
class Value;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Maps SCEVs to existing instructions that compute them. It searches the users
/// of one expression's leaves, and reads only ScalarEvolution's cache.
class KnownValues {
public:
  KnownValues(ScalarEvolution &SE, const DominatorTree &DT, const SCEV *Root);

  /// An instruction that dominates \p Where and equals \p S, once those in
  /// \p DropFlagsOf have lost their poison-generating flags. Null if there is
  /// none.
  llvm::Instruction *
  find(const SCEV *S, const llvm::Instruction *Where,
       SmallVectorImpl<llvm::Instruction *> &DropFlagsOf) const;

private:
  void addUsers(llvm::Value *Leaf);
  bool add(llvm::Instruction *I);

  ScalarEvolution &SE;
  const DominatorTree &DT;
  SmallPtrSet<const llvm::Value *, 16> Seen;
  SmallDenseMap<const SCEV *, SmallVector<llvm::Instruction *, 1>, 8> Values;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_UTILITIES_KNOWNVALUES_H
