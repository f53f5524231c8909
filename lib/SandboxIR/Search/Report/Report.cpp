//===- Report.cpp - What a search tried -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Search/Report.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm::sandboxir {
inline namespace v1 {

StringRef getOutcomeName(Outcome O) {
  switch (O) {
  case Outcome::Kept:
    return "Kept";
  case Outcome::GaveUp:
    return "GaveUp";
  case Outcome::NoChange:
    return "NoChange";
  case Outcome::Unprofitable:
    return "Unprofitable";
  case Outcome::Beaten:
    return "Beaten";
  case Outcome::ParentReverted:
    return "ParentReverted";
  case Outcome::Withheld:
    return "Withheld";
  }
  llvm_unreachable("every outcome has a name");
}

void AttemptReport::printSummary(raw_ostream &OS) const {
  OS << (Result == Outcome::Kept ? "kept " : "reverted ") << Label;
  if (Cost)
    OS << ", cost " << Cost->Before << " -> " << Cost->After;
  OS << ": " << Reason;
  if (Cost && Cost->hasWaits()) {
    Cost->printParts(OS << " (");
    OS << ')';
  }
}

SearchObserver::~SearchObserver() = default;

void SearchObserver::budgetRanOut(StringRef, const llvm::Function &,
                                  const Budget &) {}

} // namespace v1
} // namespace llvm::sandboxir
