//===- Globals.h - The places and the users of globals --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_GLOBALS_H
#define SANDBOXIR_DETAIL_GLOBALS_H

#include "sandboxir/detail/Record.h"

#include "llvm/IR/Function.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Puts \p G before \p Next, or at the end of its list in \p M, or with no
/// module nowhere.
void placeGlobal(llvm::GlobalValue &G, llvm::Module *M,
                 llvm::GlobalValue *Next);

/// A change that takes \p G out of its module. If \p IsLast, the way back leads
/// to the end of the list.
std::unique_ptr<BoxedChange> takeOut(llvm::GlobalValue &G, bool IsLast = false);

/// The FieldFlip of a global's comdat.
void flipComdat(void *Subject, unsigned, uint64_t &Bits);

/// \p V if it is a global, or else the function that it is in, or null.
inline llvm::GlobalValue *findGlobal(llvm::Value &V) {
  if (llvm::Function *F = findFunction(V))
    return F;
  return dyn_cast<llvm::GlobalValue>(&V);
}

/// An instruction or global that uses \p G, perhaps through constants, and is
/// not in or among \p Ignored. Null if there is none.
llvm::User *findLiveUser(llvm::GlobalValue &G,
                         ArrayRef<llvm::GlobalValue *> Ignored);

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_DETAIL_GLOBALS_H
