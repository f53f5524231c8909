//===- Remarks.h - Remarks that wait for a commit -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_JOURNAL_COPY_REMARKS_H
#define SANDBOXIR_LIB_JOURNAL_COPY_REMARKS_H

#include "sandboxir/detail/Record.h"
#include "sandboxir/detail/WorkingCopy.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Holds back the optimization remarks of a run. Errors and other diagnostics
/// go through.
class WorkingCopy::Remarks {
public:
  explicit Remarks(llvm::Function &F);
  ~Remarks();

  /// Gives the LLVMContext its own handler and remark file back.
  void stop();
  /// A change whose commit emits the remarks, or null if there are none.
  std::unique_ptr<BoxedChange> takeEmission();

private:
  class Handler;
  class Emission;

  LLVMContext &Ctx;
  std::unique_ptr<Emission> Held;
  std::unique_ptr<Handler> Collector;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_JOURNAL_COPY_REMARKS_H
