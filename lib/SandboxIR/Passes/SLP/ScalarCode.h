//===- ScalarCode.h - What the vectorizer must leave scalar -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_SCALARCODE_H
#define SANDBOXIR_LIB_PASSES_SLP_SCALARCODE_H

#include "sandboxir/Listener.h"
#include "sandboxir/Vectorize/Vectorizer.h"

namespace llvm::sandboxir {
inline namespace v1 {

class FunctionAnalyses;

namespace slp {

/// The code of one function that is in a loop which forbids vectorizing, or
/// that is marked as having come from one.
class ScalarCode : private Listener {
public:
  /// Null if the function has no such code.
  static std::unique_ptr<ScalarCode> find(Context &Ctx, FunctionAnalyses &FA);

  ScalarCode(Context &Ctx, SmallPtrSet<const Value *, 8> Blocks)
      : Listener(Ctx), Blocks(std::move(Blocks)) {}

  /// Whether \p V, a block or an instruction, must stay scalar.
  bool contains(const Value *V) const;

  /// How many of its instructions have been erased. An attempt that raises this
  /// has vectorized one, whichever piece did it.
  uint64_t getNumErased() const { return NumErased; }

private:
  void willChange(const Change &C) override;

  SmallPtrSet<const Value *, 8> Blocks;
  uint64_t NumErased = 0;
};

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_SCALARCODE_H
