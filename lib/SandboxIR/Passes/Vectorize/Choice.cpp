//===- Choice.cpp - One way to treat a region -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Choice.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

static const char *getName(Contestant Who) {
  switch (Who) {
  case Contestant::Scalar:
    break;
  case Contestant::SandboxSLP:
    return "sandbox-slp";
  case Contestant::LLVMSLP:
    return "slp-vectorizer";
  case Contestant::LoopVectorizer:
    return "loop-vectorize";
  case Contestant::Widener:
    return "the widener";
  }
  return "the scalar code";
}

static const char *getSuffix(Preparation First) {
  switch (First) {
  case Preparation::None:
    break;
  case Preparation::Untangle:
    return " after untangling accesses";
  case Preparation::CountMeeting:
    return " after counting pointers that meet";
  case Preparation::Reroll:
    return " after rerolling";
  case Preparation::HoistBounds:
    return " after hoisting reloaded bounds";
  case Preparation::FlattenSums:
    return " after flattening running sums";
  }
  return "";
}

std::string Choice::getName() const {
  std::string Name = contest::getName(Who);
  Name += getSuffix(First);
  if (Who == Contestant::Widener)
    Name += " (width " + std::to_string(Width) + ")";
  else if (Width)
    Name += " (width " + std::to_string(Width) + ", interleave " +
            std::to_string(Interleave) + (MasksTail ? ", masked tail)" : ")");
  return Name;
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
