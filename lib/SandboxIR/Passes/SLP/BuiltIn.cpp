//===- BuiltIn.cpp - The pieces that come with the vectorizer -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BuiltIn.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

Extensions Extensions::getBuiltIn() {
  Extensions Pieces;
  Pieces.SeedFinders = {findBitMaskSeeds, findBuildVectorSeeds,
                        findStoreSeeds,   findReductionSeeds,
                        findPHISeeds,     findOrderedTreeSeeds};
  Pieces.Packers = {packLoads,      packExtendedLoads, packReassociated,
                    packOperations, packIntrinsics,    packPHIs,
                    packRecurrence, packAlternating,   packNegations};
  Pieces.PartialPackers = {packPadded, packMixed};
  Pieces.Idioms = {rewriteClamp, rewriteNarrower};
  return Pieces;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
