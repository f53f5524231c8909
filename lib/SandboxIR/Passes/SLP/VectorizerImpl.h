//===- VectorizerImpl.h - What only built-in pieces see ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_VECTORIZERIMPL_H
#define SANDBOXIR_LIB_PASSES_SLP_VECTORIZERIMPL_H

#include "ScalarCode.h"
#include "sandboxir/Vectorize/Vectorizer.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Vectors are shuffled in segments of this many bits. Moves within a segment
/// are the cheap ones on every target whose registers have more than one.
constexpr unsigned SegmentBits = 128;

/// Describes a block that holds one or more copies of the original code.
struct CopyInfo {
  unsigned NumCopies = 1;
  /// Whether a vector should hold one value of each copy, rather than values
  /// that are neighbours in memory.
  bool LanesAreIterations = false;
  /// NumCopies times the factor by which the loop was already unrolled.
  unsigned NumLanes = 1;
  /// Maps each copy to getOriginOf() its original instruction.
  DenseMap<const Value *, uintptr_t> Origins;
  /// The block, and the bases of the loads in it that none of its stores reach.
  const BasicBlock *Block = nullptr;
  SmallPtrSet<const AddressBase *, 4> Unwritten;
};

/// Every Vectorizer is one of these.
class VectorizerImpl final : public Vectorizer {
public:
  VectorizerImpl(SearchContext &SC, const SLPOptions &Options,
                 const Extensions &Pieces)
      : Vectorizer(SC, Options), Pieces(Pieces),
        Scalar(ScalarCode::find(SC.getContext(), SC.getAnalyses())) {}

  const Extensions &getExtensions() const { return Pieces; }

  /// Whether a pragma forbids vectorizing \p V, a block or an instruction.
  bool mustStayScalar(const Value *V) const {
    return Scalar && Scalar->contains(V);
  }
  /// How many such instructions have been erased, counting reverted attempts.
  uint64_t getNumScalarErased() const {
    return Scalar ? Scalar->getNumErased() : 0;
  }

  /// How many instructions apart the accesses of one vector may stand.
  unsigned getMaxSpan() const {
    return CurrentCopy || isThorough() ? 8192 : 1024;
  }

  /// Runs every seed finder on \p BB, which \p Copies describes if it is a
  /// copy. \returns whether anything was kept.
  bool vectorizeBlock(BasicBlock &BB, const CopyInfo *Copies = nullptr);

  /// Null unless the current block is a copy.
  const CopyInfo *getCopyInfo() const { return CurrentCopy; }
  /// Whether the current block holds several iterations of a loop.
  bool isUnrolled() const { return CurrentCopy && CurrentCopy->NumCopies > 1; }

  /// Whether a sanitizer would object to a read of bytes that no scalar reads.
  bool sanitizesAccesses() const;
  /// Whether a sanitizer would object to computing with unused values.
  bool sanitizesValues() const;

  /// The first insertion point of \p BB. It is cached for blocks of many PHIs.
  Instruction *getFirstInsertionPoint(BasicBlock &BB);

private:
  const Extensions &Pieces;
  std::unique_ptr<ScalarCode> Scalar;
  const CopyInfo *CurrentCopy = nullptr;
  /// Where getFirstInsertionPoint() last ended, and starts its next walk.
  DenseMap<const BasicBlock *, WeakVH> InsertionPoints;
};

inline VectorizerImpl &getImpl(Vectorizer &V) {
  return static_cast<VectorizerImpl &>(V);
}

/// If \p BB is a single-block loop with one entering edge, which comes from a
/// branch or switch, returns the source of that edge. Otherwise returns null.
BasicBlock *getEntryOfSingleBlockLoop(BasicBlock *BB);

/// Whether \p I is an access that is to bypass the cache.
inline bool isNontemporal(const Instruction &I) {
  return I.hasMetadata(LLVMContext::MD_nontemporal);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_VECTORIZERIMPL_H
