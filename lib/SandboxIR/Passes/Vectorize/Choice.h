//===- Choice.h - One way to treat a region ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_CHOICE_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_CHOICE_H

#include "sandboxir/detail/Namespace.h"
#include <string>
#include <tuple>
#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

enum class Contestant { Scalar, SandboxSLP, LLVMSLP, LoopVectorizer, Widener };

/// What is done to a loop before its contestant sees it.
enum class Preparation {
  None,
  Untangle,
  CountMeeting,
  Reroll,
  HoistBounds,
  FlattenSums
};

/// Who is to vectorize a region, and how.
struct Choice {
  Contestant Who = Contestant::Scalar;
  Preparation First = Preparation::None;
  /// How many iterations run side by side. With 0 the contestant decides.
  unsigned Width = 0;
  /// \name For the loop vectorizer, if it has a width.
  /// @{
  unsigned Interleave = 0;
  bool MasksTail = false;
  /// @}
  /// For the widener: whether the loop vectorizer gets the iterations that are
  /// left.
  bool HandsOnRest = false;
  /// The width that the loop vectorizer has then.
  unsigned RestWidth = 0;

  bool isScalar() const { return Who == Contestant::Scalar; }
  /// Whether the contestant is told what to do.
  bool isSteered() const { return Width || First != Preparation::None; }
  /// Whether it is what one of LLVM's passes would do by itself.
  bool isLLVMsOwn() const {
    return Who != Contestant::SandboxSLP && !isSteered();
  }
  /// What remarks call it.
  std::string getName() const;

  auto asTuple() const {
    return std::tie(Who, First, Width, Interleave, MasksTail, HandsOnRest,
                    RestWidth);
  }
  bool operator==(const Choice &Other) const {
    return asTuple() == Other.asTuple();
  }
};

/// A choice for each region of a function.
using Plan = std::vector<Choice>;

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_CHOICE_H
