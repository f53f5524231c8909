//===- ContextExtras.h - The parts of a context that are made on demand ---===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_IR_CONTEXTEXTRAS_H
#define SANDBOXIR_LIB_IR_CONTEXTEXTRAS_H

#include "sandboxir/Context.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

struct ContextExtras {
  BumpPtrAllocatorImpl<MallocAllocator, /*SlabSize=*/512> Arena;
  DenseMap<llvm::Type *, Type *> Types;
  SmallDenseMap<llvm::Module *, Module *, 2> Modules;
  /// Exists only while a callback is registered, since listeners slow edits.
  std::shared_ptr<Listener> Callbacks;
  Context::CallbackID::ValTy LastCallbackID = 0;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_IR_CONTEXTEXTRAS_H
