//===- Frame.h - The state of a running attempt -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_SEARCH_FRAME_H
#define SANDBOXIR_LIB_SEARCH_FRAME_H

#include "sandboxir/Search/Search.h"
#include <optional>

namespace llvm::sandboxir {
inline namespace v1 {

struct AttemptReport;

struct SearchContext::Frame {
  Frame(Checkpoint Start, AttemptReport *Report)
      : Start(Start), Report(Report) {}

  Checkpoint Start;
  /// Null unless someone reads reports.
  AttemptReport *Report;
  InstructionCost Adjustment = 0;
  /// The client's own price, in place of the model's.
  std::optional<CostChange> OwnCost;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_SEARCH_FRAME_H
