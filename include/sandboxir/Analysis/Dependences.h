//===- Dependences.h - Which instructions keep their order ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_DEPENDENCES_H
#define SANDBOXIR_ANALYSIS_DEPENDENCES_H

#include "sandboxir/Analysis/Addresses.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace llvm {
class AAResults;
class BasicBlock;
class Instruction;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class FunctionAnalyses;
class Instruction;
class KnownOverlaps;

/// The bytes that a plain load, store or short `memset` touches.
struct Access {
  llvm::Instruction *Inst; ///< What makes the access.
  llvm::Value *Pointer;    ///< Its address operand.
  Address Start;           ///< That of the first byte.
  int64_t Size;            ///< In bytes.
  bool Writes;             ///< Otherwise it reads.

  /// The address after the last byte.
  Address getEnd() const { return Start + Size; }
};

/// Says whether two instructions of one block may be reordered. No graph is
/// kept, so answers stay valid across any edit or revert.
class Dependences {
public:
  /// \p FA must outlive this.
  explicit Dependences(FunctionAnalyses &FA);
  Dependences(const Dependences &) = delete;
  Dependences &operator=(const Dependences &) = delete;
  ~Dependences();

  /// The addresses behind the answers.
  Addresses &getAddresses() { return Pointers; }

  /// The alias analysis behind the answers, valid until the next edit. Once
  /// blocks or edges have changed it is one that needs no dominator tree, so
  /// that each such change does not cost time in proportion to the function.
  AAResults &getAA();

  /// The number of alias queries so far, which dominate the compile time.
  uint64_t getNumAliasQueries() const { return NumAliasQueries; }

  /// What \p I touches, unless it is volatile, atomic or of unknown size.
  std::optional<Access> getAccess(llvm::Instruction &I);

  /// Whether two accesses in one execution of a block may overlap.
  bool mayOverlap(const Access &A, const Access &B);

  /// Whether \p I may write what \p A touches or, if \p A writes, read it.
  bool mayConflict(llvm::Instruction &I, const Access &A);

  /// Whether \p Later depends directly on \p Earlier, which precedes it in its
  /// block: by using it, through memory, or because one of them may not return.
  bool mustPrecede(llvm::Instruction &Earlier, llvm::Instruction &Later);
  /// The same, for wrappers.
  bool mustPrecede(const Instruction *Earlier, const Instruction *Later);

  /// Whether \p I touches memory that a program can observe. Prefetches and
  /// assumptions do not.
  static bool touchesMemory(const llvm::Instruction &I);

  /// Whether \p I, with its attributes and metadata, can be executed
  /// speculatively without undefined behaviour.
  static bool isSafeToSpeculate(const llvm::Instruction &I);

private:
  friend class KnownOverlaps;
  struct LocalAA;

  FunctionAnalyses &FA;
  Addresses Pointers;
  const KnownOverlaps *Known = nullptr;
  std::unique_ptr<LocalAA> Local;
  uint64_t NumAliasQueries = 0;
};

/// Tells a Dependences, for as long as this lives, what run-time overlap checks
/// have proved about one block. Accesses there are put in groups by their base,
/// and two groups may overlap unless they were separated. Only the innermost
/// instance is consulted.
class KnownOverlaps {
public:
  /// Starts with no group. Instances must end in reverse order.
  KnownOverlaps(Dependences &Deps, const llvm::BasicBlock &BB);
  KnownOverlaps(const KnownOverlaps &) = delete;
  KnownOverlaps &operator=(const KnownOverlaps &) = delete;
  ~KnownOverlaps() { Deps.Known = Outer; }

  /// A base that is put in two groups belongs to none.
  void addToGroup(const AddressBase *Base, unsigned Group);
  /// Says that the two groups have no byte in common.
  void separate(unsigned GroupA, unsigned GroupB);

  /// Empty unless both accesses are in the block and belong to a group.
  std::optional<bool> mayOverlap(const Access &A, const Access &B) const;

private:
  Dependences &Deps;
  const KnownOverlaps *Outer;
  const llvm::BasicBlock &BB;
  DenseMap<const AddressBase *, std::optional<unsigned>> Groups;
  DenseSet<std::pair<unsigned, unsigned>> Separated;
  /// Questions come in runs about the same two bases.
  mutable std::pair<const AddressBase *, const AddressBase *> LastBases = {};
  mutable std::optional<bool> LastAnswer;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_DEPENDENCES_H
