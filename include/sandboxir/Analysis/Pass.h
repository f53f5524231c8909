//===- Pass.h - Passes that run inside a sandbox ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_PASS_H
#define SANDBOXIR_ANALYSIS_PASS_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <string>

namespace llvm {
class AAResults;
class ScalarEvolution;
class TargetTransformInfo;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class Function;
class FunctionAnalyses;
class Region;

/// The analyses that a pass is given.
class Analyses {
public:
  /// Each getter then answers for the IR as it stands, so call it again after
  /// an edit.
  explicit Analyses(FunctionAnalyses &Live) : Live(&Live) {}
  /// The getters then return these results, which edits can make stale.
  Analyses(AAResults &AA, ScalarEvolution &SE, TargetTransformInfo &TTI)
      : AA(&AA), SE(&SE), TTI(&TTI) {}
  /// Has no analyses: each getter is an error.
  static Analyses emptyForTesting() { return Analyses(); }

  /// \name LLVM's analyses of the function
  /// @{
  AAResults &getAA() const;
  ScalarEvolution &getScalarEvolution() const;
  TargetTransformInfo &getTTI() const;
  /// @}

private:
  Analyses() = default;

  FunctionAnalyses *Live = nullptr;
  AAResults *AA = nullptr;
  ScalarEvolution *SE = nullptr;
  TargetTransformInfo *TTI = nullptr;
};

/// What function passes and region passes share.
class Pass {
public:
  /// \p Name may hold no space, and may not start with `-`.
  Pass(StringRef Name);
  virtual ~Pass() = default;

  /// The name that it was made with.
  StringRef getName() const { return Name; }
  /// Prints the pass as it is written in a pipeline string.
  virtual void print(raw_ostream &OS) const { OS << Name; }
  /// The names of the pass and of those within it, one a line.
  virtual void printPipeline(raw_ostream &OS) const { OS << Name << '\n'; }
  /// Prints the pass to the debug stream.
  virtual void dump() const;
  friend raw_ostream &operator<<(raw_ostream &OS, const Pass &P) {
    P.print(OS);
    return OS;
  }

protected:
  const std::string Name;
};

/// A pass over a whole function.
class FunctionPass : public Pass {
public:
  FunctionPass(StringRef Name) : Pass(Name) {}
  /// Says whether it changed the IR.
  virtual bool runOnFunction(Function &F, const Analyses &A) = 0;
};

/// A pass over one region.
class RegionPass : public Pass {
public:
  RegionPass(StringRef Name) : Pass(Name) {}
  /// Says whether it changed the IR.
  virtual bool runOnRegion(Region &R, const Analyses &A) = 0;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_PASS_H
