//===- Narrowing.cpp - Drop formulae that cannot win ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formulae.h"
#include "Solver.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// Whether \p A costs no more than \p B, and needs no register that \p B lacks.
static bool isAsGood(const Formula &A, const Formula &B) {
  return A.Price <= B.Price && all_of(A.Registers, [&](unsigned Number) {
           return is_contained(B.Registers, Number);
         });
}

/// The most that choosing \p F can add to a solution.
static Cost getWorstPrice(const SearchSpace &Space, const Formula &F) {
  assert(F.Counter != None && "a chain link has no counter");
  const PricedCandidate &C = Space.Counters[F.Counter];
  Cost Price = F.Price + C.Price + MaxRegisterPrice;
  for (unsigned Number : F.Registers)
    Price += Space.Registers[Number].Setup + MaxRegisterPrice;
  if (C.StepRegister != None)
    Price += Space.Registers[C.StepRegister].Setup + MaxRegisterPrice;
  return Price;
}

void narrow(SearchSpace &Space) {
  for (SearchSpace::Choices &Group : Space.Formulae) {
    Cost Ceiling = std::numeric_limits<Cost>::max();
    for (const auto &Formulae : Group.ByCounter)
      for (const Formula &F : Formulae)
        Ceiling = std::min(Ceiling, getWorstPrice(Space, F));

    for (auto &Formulae : Group.ByCounter) {
      SmallVector<Formula, 1> Kept;
      for (Formula &F : Formulae) {
        if (F.Price > Ceiling ||
            any_of(Kept, [&](const Formula &K) { return isAsGood(K, F); }))
          continue;
        erase_if(Kept, [&](const Formula &K) { return isAsGood(F, K); });
        Kept.push_back(std::move(F));
      }
      Formulae = std::move(Kept);
    }
  }
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
