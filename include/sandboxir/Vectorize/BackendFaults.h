//===- BackendFaults.h - IR that LLVM's back ends get wrong -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_VECTORIZE_BACKENDFAULTS_H
#define SANDBOXIR_VECTORIZE_BACKENDFAULTS_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class TargetTransformInfo;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

/// Which faults to avoid.
enum class BackendFaults {
  /// Those that give wrong code. This suits code that was written or tuned by
  /// others, where a hang would have been noticed.
  Miscompiles,
  /// Also those where the back end never finishes.
  All,
};

/// Rewrites the vector code in \p F that LLVM's back end is known to miscompile
/// or never to finish, in a form that LLVM's passes do not turn back. It leaves
/// the CFG alone, and changes nothing the second time.
///
/// The edits are plain LLVM's, so no checkpoint may be open on \p F.
/// \returns whether anything changed.
bool avoidBackendFaults(llvm::Function &F, const TargetTransformInfo &TTI,
                        BackendFaults Which = BackendFaults::All);

/// `sandbox-avoid-backend-faults`: runs avoidBackendFaults().
class AvoidBackendFaultsPass : public PassInfoMixin<AvoidBackendFaultsPass> {
public:
  /// Preserves the analyses of the CFG.
  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM);

  /// The pass is never skipped, since that would expose a bisection to a second
  /// fault.
  static bool isRequired() { return true; }
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_VECTORIZE_BACKENDFAULTS_H
