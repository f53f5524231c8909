//===- Extensions.h - The pieces of the vectorizer --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The vectorizer is a list of pieces of three kinds. A plugin adds its own and
// registers the result as a pass:
//
//   slp::Extensions Pieces = slp::Extensions::getBuiltIn();
//   Pieces.Packers.push_back(packMyCalls);
//   FPM.addPass(SLPVectorizerPass(SLPOptions(), std::move(Pieces)));
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_VECTORIZE_EXTENSIONS_H
#define SANDBOXIR_VECTORIZE_EXTENSIONS_H

#include "sandboxir/detail/Namespace.h"

#include <functional>
#include <vector>

namespace llvm {
class BasicBlock;
class Instruction;
class Value;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

class Bundle;
class Packing;
class Vectorizer;

/// Finds the roots of trees in a block, and makes an attempt at each with
/// Vectorizer::tryPacking() or a Search of its own.
using SeedFinder = std::function<void(Vectorizer &, llvm::BasicBlock &)>;

/// Emits one vector that holds the bundle's lanes, getting its operands from
/// Packing::vectorize(), or returns null if the bundle is not of its kind.
using Packer = std::function<llvm::Value *(Packing &, const Bundle &)>;

/// Looks at one emitted instruction before the attempt is priced. It emits and
/// returns a better replacement, or returns null.
using Idiom = std::function<llvm::Value *(Packing &, llvm::Instruction &)>;

/// Each list is tried from front to back. What a piece emits is priced, so it
/// needs no cost formula.
struct Extensions {
  /// Each runs on every reachable block, while the budget lasts.
  std::vector<SeedFinder> SeedFinders;
  /// Each is offered a bundle until one returns a vector.
  std::vector<Packer> Packers;
  /// Tried, in order, on bundles that every packer declined. They emit what
  /// part of such a bundle they can.
  std::vector<Packer> PartialPackers;
  /// Each is called on every instruction that an attempt emitted, last first.
  std::vector<Idiom> Idioms;

  /// The pieces of `sandbox-slp`.
  static Extensions getBuiltIn();
};

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_VECTORIZE_EXTENSIONS_H
