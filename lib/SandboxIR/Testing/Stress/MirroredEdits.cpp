//===- MirroredEdits.cpp - The sandbox's side of the mirrored edits -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MirroredEdits.h"
#include "SandboxSide.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace stress {

EditList<SandboxSide> getMirroredSandboxEdits(bool WithConstants) {
  EditList<SandboxSide> Edits = getMirroredEdits<SandboxSide>();
  if (WithConstants)
    addConstantEdits(Edits);
  return Edits;
}

} // namespace stress
} // namespace v1
} // namespace llvm::sandboxir
