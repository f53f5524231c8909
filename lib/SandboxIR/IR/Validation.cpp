//===- Validation.cpp - Checks of the arguments of the API ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Validation.h"

namespace llvm::sandboxir {
inline namespace v1 {

void detail::reportBadIndex(const char *Call, uint64_t Index, uint64_t Count) {
  reportMisuse(Twine(Call) + ": index " + Twine(Index) +
               " is out of range, as there are " + Twine(Count));
}

} // namespace v1
} // namespace llvm::sandboxir
