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

/// Describes a block that holds several copies of a loop's body.
struct Unrolling {
  unsigned NumCopies = 1;
  /// Whether a vector should hold one value of each copy, rather than values
  /// that are neighbours in memory.
  bool LanesAreIterations = false;
  /// The copies times the iterations that the body already held.
  unsigned NumLanes = 1;
  /// Equal for the copies of one instruction of the loop, and 0 if unknown.
  DenseMap<const Value *, uintptr_t> Origins;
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
  /// How often such an instruction was erased.
  uint64_t getNumScalarErased() const {
    return Scalar ? Scalar->getNumErased() : 0;
  }

  /// How many instructions apart the accesses of one vector may stand.
  unsigned getMaxSpan() const { return Unrolled || isThorough() ? 8192 : 1024; }

  /// Runs every seed finder on \p BB, which \p Copies describes if it is a
  /// copy. \returns whether anything was kept.
  bool vectorizeBlock(BasicBlock &BB, const Unrolling *Copies = nullptr);

  /// Null unless the block in hand is a copy.
  const Unrolling *getUnrolling() const { return Unrolled; }
  /// Whether the block in hand holds several iterations of a loop.
  bool isUnrolled() const { return Unrolled && Unrolled->NumCopies > 1; }

  /// Whether a sanitizer would object to a read of bytes that no scalar reads.
  bool checksAccesses() const;
  /// Whether one would object to computing with values that are never used.
  bool checksValues() const;

  /// The first place for code in \p BB, seldom at the cost of passing its PHIs.
  Instruction *getFirstInsertionPoint(BasicBlock &BB);

  BasicBlock *createBlock(const Twine &Name, BasicBlock *Before);

private:
  const Extensions &Pieces;
  std::unique_ptr<ScalarCode> Scalar;
  const Unrolling *Unrolled = nullptr;
  /// For blocks of many PHIs, an instruction that was once the first after
  /// them.
  DenseMap<const BasicBlock *, WeakVH> Tops;
};

inline VectorizerImpl &getImpl(Vectorizer &V) {
  return static_cast<VectorizerImpl &>(V);
}

/// The other predecessor of \p BB, if \p BB is a loop on its own with one edge
/// into it, and that edge leaves a branch or switch.
BasicBlock *getEntryOfSingleBlockLoop(BasicBlock *BB);

/// Whether \p I is an access that is to bypass the cache.
inline bool isNontemporal(const Instruction &I) {
  return I.hasMetadata(LLVMContext::MD_nontemporal);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_VECTORIZERIMPL_H
