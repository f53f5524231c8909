//===- VectorizerPlace.h - In the place of LLVM's vectorizers ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_PLUGIN_VECTORIZERPLACE_H
#define SANDBOXIR_TOOLS_PLUGIN_VECTORIZERPLACE_H

#include "Registration.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// The pass that avoids the back end's faults once LLVM has tidied up.
inline constexpr StringLiteral VectorizerFenceName = "sandbox-fence-vectors";

/// Teaches \p PB `sandbox-as-vectorizer(...)`, which runs some passes and then
/// keeps the next run of LLVM's two vectorizers off that function, and the pass
/// above.
void registerVectorizerPlace(PassBuilder &PB, ErrorReporter ReportError);

/// If \p Passes begins with `sandbox-vectorize`, takes that off and returns it.
StringRef takeLeadingVectorize(StringRef &Passes);

/// The pipeline that runs \p Vectorize, a result of takeLeadingVectorize(), in
/// the place of the vectorizers that \p PB is about to add.
std::string spellVectorizerPlace(const PassBuilder &PB, StringRef Vectorize,
                                 bool IsMinSize);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_VECTORIZERPLACE_H
