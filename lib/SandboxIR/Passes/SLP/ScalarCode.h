//===- ScalarCode.h - What the vectorizer must leave scalar -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_SCALARCODE_H
#define SANDBOXIR_LIB_PASSES_SLP_SCALARCODE_H

#include "sandboxir/Listener.h"
#include "sandboxir/Vectorize/Editor.h"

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

  /// Whether \p V, a block or an instruction, is all such code.
  bool contains(const Value *V) const;

  /// How often an instruction of it was erased. Whichever piece replaces one
  /// with a vector, this tells.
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
