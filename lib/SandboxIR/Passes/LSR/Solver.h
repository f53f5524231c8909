//===- Solver.h - Choose counters and formulae ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_SOLVER_H
#define SANDBOXIR_LIB_PASSES_LSR_SOLVER_H

#include "Formulae.h"

namespace llvm::sandboxir {
inline namespace v1 {

class Budget;

namespace lsr {

/// A formula for each group.
using Solution = SmallVector<const Formula *, 8>;

/// What a register costs where it causes a spill.
constexpr Cost MaxRegisterPrice = HeaderWeight * 5 / 4;

/// At most \p Limit different solutions, the most promising first.
SmallVector<Solution, 4> solve(const SearchSpace &Space, unsigned Limit,
                               Budget &Work);

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_SOLVER_H
