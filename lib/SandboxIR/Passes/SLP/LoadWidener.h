//===- LoadWidener.h - Wide loads that cover scalar ones --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_LOADWIDENER_H
#define SANDBOXIR_LIB_PASSES_SLP_LOADWIDENER_H

#include "VectorizerImpl.h"
#include "sandboxir/Vectorize/Packing.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Emits the wide loads of one packing, and shares them between its bundles.
///
/// A wide load may read bytes that no scalar does, but only between bytes that
/// are certain to be accessed through the same base, and so in the same object,
/// and that are too close together for an inaccessible page to lie between.
class LoadWidener {
public:
  explicit LoadWidener(Packing &P) : P(P), V(P.getVectorizer()) {}

  SmallVector<LaneRef, 16> load(const Bundle &Loads);

private:
  /// Offsets from one base, from Begin up to End.
  struct Range {
    int64_t Begin, End;
  };

  /// The accesses through one base in a range of instructions that all execute
  /// if the first does.
  struct Extent {
    Instruction *First, *Last;
    /// What may be read, in ascending order.
    SmallVector<Range, 1> Readable;
    /// The sorted offsets of the loads among the accesses.
    SmallVector<int64_t, 0> Offsets;
    SmallVector<Access, 0> Stores;

    /// What may be read around the access at \p Offset.
    Range getReadable(int64_t Offset) const;
    /// Whether some of \p Bytes is stored to in front of \p Load.
    bool isStoredBefore(Range Bytes, Instruction *Load) const;
  };

  /// A wide load that is wanted, and the scalars that it stands for.
  struct Chunk {
    Address Start;
    unsigned NumLanes;
    SmallVector<Access, 4> Scalars;
  };

  const Extent *getExtent(const AddressBase *Base, Instruction *First,
                          Instruction *Last);
  bool isUnchangedBetween(Instruction *Wide, ArrayRef<Access> Scalars);
  bool mayReadGaps() const { return !getImpl(V).sanitizesAccesses(); }
  void pad(Chunk &C, int64_t Width, const Bundle &Loads, Instruction *Last);
  Value *emit(const Chunk &C, Instruction *Near);
  Value *concatenate(ArrayRef<Value *> Parts, Instruction *Near);
  SmallVector<LaneRef, 16> loadWindow(const Bundle &Loads,
                                      ArrayRef<std::optional<Access>> Lanes,
                                      Instruction *Last);
  SmallVector<LaneRef, 16> loadSegments(const Bundle &Loads,
                                        ArrayRef<std::optional<Access>> Lanes,
                                        Instruction *Last);

  Packing &P;
  Vectorizer &V;
  DenseMap<const AddressBase *, Extent> Extents;
  DenseMap<std::tuple<const AddressBase *, int64_t, Type *>,
           SmallVector<LoadInst *, 1>>
      Made;
};

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_LOADWIDENER_H
