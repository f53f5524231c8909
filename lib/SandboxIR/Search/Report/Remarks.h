//===- Remarks.h - Reports as optimization remarks --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_SEARCH_REPORT_REMARKS_H
#define SANDBOXIR_LIB_SEARCH_REPORT_REMARKS_H

namespace llvm {
class Function;
class OptimizationRemarkEmitter;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class Budget;
struct SearchReport;

/// Emits one remark for each attempt in \p Report, inner ones first.
void emitRemarks(OptimizationRemarkEmitter &ORE, const char *PassName,
                 const llvm::Function &F, const SearchReport &Report);

void emitBudgetRemark(OptimizationRemarkEmitter &ORE, const char *PassName,
                      const llvm::Function &F, const Budget &Work);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_SEARCH_REPORT_REMARKS_H
