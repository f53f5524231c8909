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
  }
  return "the scalar code";
}

static const char *getSuffix(Preparation First) {
  switch (First) {
  case Preparation::None:
    break;
  case Preparation::SplitAddresses:
    return " after splitting selected addresses";
  case Preparation::CountMeeting:
    return " after counting pointers that meet";
  case Preparation::UnrollAndJam:
    return " after unroll-and-jam";
  }
  return "";
}

std::string Choice::getName() const {
  std::string Name = contest::getName(Who);
  Name += getSuffix(First);
  if (Width && First == Preparation::UnrollAndJam)
    Name += " by " + std::to_string(Width);
  else if (Width)
    Name += " (width " + std::to_string(Width) + ", interleave " +
            std::to_string(Interleave) + (MasksTail ? ", masked tail)" : ")");
  return Name;
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
