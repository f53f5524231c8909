//===- NarrowIndices.cpp - Subscripts that could wrap ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// With `unsigned` counters, `a[r * n + c]` is an extension of a 32-bit sum,
// which is not affine. It is if a check shows that its greatest value fits.
//
//===----------------------------------------------------------------------===//

#include "LanePlan.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

namespace {

class Extender : public SCEVRewriteVisitor<Extender> {
public:
  explicit Extender(LanePlan &Plan) : SCEVRewriteVisitor(Plan.SE), Plan(Plan) {}

  const SCEV *visitZeroExtendExpr(const SCEVZeroExtendExpr *E) {
    const SCEV *Narrow = E->getOperand(), *Greatest = nullptr;
    if (!Narrow->getType()->isIntegerTy(32) ||
        E->getType() != Plan.Trips->getType() || SE.isLoopInvariant(E, &Plan.L))
      return E;
    SmallVector<Bound, 4> Bounds;
    const SCEV *Wide = extend(Narrow, Greatest, Bounds);
    if (!Wide)
      return E;
    Bounds.emplace_back(Greatest, SE.getConstant(E->getType(), UINT32_MAX));
    append_range(Plan.Assumed, Bounds);
    return Wide;
  }

private:
  const SCEV *extend(const SCEV *S, const SCEV *&Greatest,
                     SmallVectorImpl<Bound> &Bounds) {
    Type *Long = Plan.Trips->getType();
    if (SE.isLoopInvariant(S, &Plan.L))
      return Greatest = SE.getZeroExtendExpr(S, Long);
    auto *Moving = dyn_cast<SCEVAddRecExpr>(S);
    if (!Moving || !Plan.L.contains(Moving->getLoop()))
      return nullptr;
    const SCEV *Step = Moving->getStepRecurrence(SE);
    const SCEV *Count = SE.getSymbolicMaxBackedgeTakenCount(Moving->getLoop());
    if (isa<SCEVCouldNotCompute>(Count) ||
        SE.getTypeSizeInBits(Count->getType()) > 64 ||
        !SE.isLoopInvariant(Count, &Plan.L) ||
        !SE.isLoopInvariant(Step, &Plan.L) || SE.isKnownNegative(Step))
      return nullptr;
    const SCEV *Start = extend(Moving->getStart(), Greatest, Bounds);
    if (!Start)
      return nullptr;
    Step = SE.getZeroExtendExpr(Step, Long);
    Count = SE.getNoopOrZeroExtend(Count, Long);
    // The greatest value must not wrap either.
    Bounds.emplace_back(Count, SE.getConstant(Long, 1 << 26));
    Greatest = SE.getAddExpr(Greatest, SE.getMulExpr(Step, Count));
    return SE.getAddRecExpr(Start, Step, Moving->getLoop(), SCEV::FlagAnyWrap);
  }

  LanePlan &Plan;
};

} // namespace

const SCEV *assumeNoWrap(LanePlan &Plan, const SCEV *Address) {
  return Extender(Plan).visit(Address);
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
