//===- OverlapChecks.h - Proving at run time that arrays differ -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_OVERLAPCHECKS_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_OVERLAPCHECKS_H

#include "CountedLoop.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// The accesses of some code through one base.
struct AccessGroup {
  /// The first access. The bounds of the group are computed from its pointer.
  Access Sample;
  int64_t Begin, End;
  AAMDNodes Tags;
  SmallVector<Instruction *, 4> Stores;
  bool Writes = false;
  /// Whether its addresses can be computed before the code runs.
  bool HasComputableBounds = false;
  /// Its stride in bytes for each iteration, if that is a constant.
  std::optional<int64_t> Stride;
  /// The sum of the sizes of the accesses.
  int64_t Bytes = 0;
  /// The same for those that write, `memset` included.
  int64_t WrittenBytes = 0;
};

/// Groups the accesses of a range by their base, and finds the pairs of groups
/// that need a run-time check.
class OverlapChecks {
public:
  /// With \p Loop, \p Code is its body and answers hold between iterations.
  OverlapChecks(Vectorizer &V, const InstructionRange &Code,
                const CountedLoop *Loop);

  ArrayRef<AccessGroup> groups() const { return Groups; }
  size_t getNumChecks() const { return CheckedPairs.size(); }
  /// Whether the checks rule out every dependence between two groups.
  bool coversAllPairs() const { return IsComplete; }
  /// Whether the code declares noalias scopes, which hold within one iteration.
  bool declaresScopes() const { return DeclaresScopes; }

  /// Emits, in front of the code, whether some checked pair overlaps. For a
  /// loop, \p First maps the PHIs to their starts, \p Count is the number of
  /// iterations, and \p Copies of them run as one.
  Value *emitConflict(IRBuilderBase &B, Copier &First, Value *Count = nullptr,
                      unsigned Copies = 1) const;

  /// Tells \p Known which groups do not alias once the checks have passed.
  void separateGroups(KnownOverlaps &Known) const;

  /// The group of the accesses that come from \p Origin. If there is none, a
  /// group that may alias all others.
  unsigned getGroup(uintptr_t Origin) const;

private:
  void addAccess(const Access &A);
  bool isComputable(Value *X, unsigned Depth) const;
  bool isNoAlias(const AccessGroup &A, const AccessGroup &B) const;

  Vectorizer &V;
  InstructionRange Code;
  const CountedLoop *Loop;
  SmallVector<AccessGroup, 4> Groups;
  DenseMap<uintptr_t, unsigned> GroupOf;
  SmallVector<std::pair<unsigned, unsigned>, 4> NoAliasPairs, CheckedPairs;
  bool IsComplete = true, DeclaresScopes = false;
};

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_OVERLAPCHECKS_H
