//===- StoreRuns.h - Stores to neighbouring addresses -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_SEEDS_STORERUNS_H
#define SANDBOXIR_LIB_PASSES_SLP_SEEDS_STORERUNS_H

#include "sandboxir/Vectorize/Packing.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Stores of one type to consecutive addresses, lowest first. Either all or
/// none are nontemporal.
using StoreRun = SmallVector<Instruction *, 8>;

/// Splits the plain stores of \p BB into runs, of one store or more. The
/// bytes of a word that the back end stores whole are left out.
std::vector<StoreRun> findStoreRuns(Vectorizer &V, BasicBlock &BB);

/// The values that \p Stores store.
LaneList getStoredValues(ArrayRef<Instruction *> Stores);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_SEEDS_STORERUNS_H
