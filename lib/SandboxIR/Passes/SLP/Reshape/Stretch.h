//===- Stretch.h - Straight code that may be copied -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_STRETCH_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_STRETCH_H

#include "../VectorizerImpl.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Consecutive instructions of a block, from First up to End.
struct Stretch {
  Instruction *First, *End;

  BasicBlock *getBlock() const { return First->getParent(); }
  auto instructions() const {
    return make_range(First->getIterator(), End->getIterator());
  }
  bool contains(const Value *V) const {
    return isDefinedIn(V, getBlock()) &&
           !cast<Instruction>(V)->comesBefore(First) &&
           cast<Instruction>(V)->comesBefore(End);
  }
};

/// Whether \p I always completes, touches no memory but that of a plain access,
/// and may be duplicated.
bool isCopyable(Vectorizer &V, Instruction &I);

/// The origin of the copies of \p I. The next few numbers belong to no other
/// instruction, and serve for its lanes.
inline uintptr_t getOriginOf(const Instruction &I) {
  return reinterpret_cast<uintptr_t>(&I);
}

/// Copies instructions, each using the copies of its operands.
class Copier {
public:
  void map(Value *From, Value *To) { Copies[From] = To; }
  Value *lookup(Value *V) const {
    Value *Copy = Copies.lookup(V);
    return Copy ? Copy : V;
  }

  /// Emits a copy of \p I, with a chain of constant offsets folded into one.
  Instruction *copy(IRBuilderBase &B, Instruction &I);

  /// Emits what \p V is computed from within \p Code, as far as it is not
  /// mapped, and without flags that could make it poison.
  Value *recompute(IRBuilderBase &B, Value *V, const Stretch &Code);

private:
  DenseMap<Value *, Value *> Copies;
};

/// Removes repeated loads and operations, and overwritten stores, from \p BB.
/// Copying a loop's body and ruling out overlaps both expose many.
/// This can change addresses, so \p Meet sees each access before it is compared
/// with another.
void removeRedundancy(Vectorizer &V, BasicBlock &BB,
                      function_ref<void(const Access &)> Meet);

/// Whether \p X is a vector too short to be more than an ABI's way of passing a
/// structure.
bool isShortVector(Vectorizer &V, const Value *X);

/// Whether \p BB takes apart or puts together such vectors.
bool hasShortVectors(Vectorizer &V, BasicBlock &BB);

/// Turns those vectors into scalars, which can then join wider packs.
void splitShortVectors(Vectorizer &V, BasicBlock &BB,
                       Unrolling *Copies = nullptr);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_STRETCH_H
