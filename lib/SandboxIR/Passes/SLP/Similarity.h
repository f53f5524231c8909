//===- Similarity.h - How well scalars would pack ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_SIMILARITY_H
#define SANDBOXIR_LIB_PASSES_SLP_SIMILARITY_H

#include "VectorizerImpl.h"
#include "sandboxir/Vectorize/Packing.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Guesses which scalars belong in one vector. A wrong guess costs only speed.
/// Answers are cached, so an instance must not outlive an erasure.
class Similarity {
public:
  explicit Similarity(Vectorizer &V) : V(V) {}

  /// The instance that the packers of \p P share.
  static Similarity &of(Packing &P) { return *P.Scores; }

  /// Equal for scalars that are computed alike, all the way down to loads and
  /// to values of other blocks.
  uint64_t getShape(Value *Scalar) { return getSummary(Scalar, 0).Shape; }

  /// The sum of the offsets of the loads that \p Scalar is computed from. It
  /// sorts scalars of one shape into the order of their loads.
  int64_t getPosition(Value *Scalar) { return getSummary(Scalar, 0).Position; }

  /// How well \p Next would do in the lane after \p Previous; 0 for not at all.
  int score(Value *Previous, Value *Next);

  /// Swaps the operands of the lanes for which \p MaySwap holds, wherever that
  /// makes both lists pack better. \p Users are the scalars that have them.
  void orderOperands(ArrayRef<Value *> Users, LaneList &Left, LaneList &Right,
                     function_ref<bool(Value *)> MaySwap);

  /// Equal for scalars that one vector instruction might stand for.
  static uint64_t getKind(const Value *Scalar);

  /// Whether a vector of \p Lanes might come cheaper than by inserting each.
  static bool isPromising(ArrayRef<Value *> Lanes);

  /// Whether \p Lanes hold enough similar operations to pay for the extracts.
  static bool isWorthExtracting(ArrayRef<Value *> Lanes);

private:
  struct Summary {
    uint64_t Shape = 0;
    int64_t Position = 0;
  };
  Summary getSummary(Value *Scalar, unsigned Depth);
  int score(Value *Previous, Value *Next, unsigned Depth);

  Vectorizer &V;
  DenseMap<Value *, Summary> Summaries;
  DenseMap<std::tuple<Value *, Value *, unsigned>, int> Scores;
};

/// The operands of \p I that become vectors with it: a call's arguments, and
/// none of a load or PHI.
iterator_range<Use *> getDataOperands(Instruction &I);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_SIMILARITY_H
