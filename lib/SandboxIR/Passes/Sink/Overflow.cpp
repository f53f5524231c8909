//===- Overflow.cpp - Forming overflow intrinsics -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An add or subtract sets the carry flag, so a compare that computes the carry
// is redundant.
//
//   %s = add i64 %a, %b              %pair = uadd.with.overflow(%a, %b)
//   %c = icmp ult i64 %s, %a   =>    %c = extractvalue %pair, 1
//                                    %s = extractvalue %pair, 0
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

using namespace PatternMatch;

namespace {
/// A compare read as the carry of `LHS + RHS`, or the borrow of `LHS - RHS`.
struct Carry {
  bool IsAdd;
  Value *LHS, *RHS;

  bool isComputedBy(Value *Math) const {
    if (IsAdd)
      return match(Math, m_c_Add(m_Specific(LHS), m_Specific(RHS)));
    const APInt *Subtracted = nullptr, *Added = nullptr;
    return match(Math, m_Sub(m_Specific(LHS), m_Specific(RHS))) ||
           (match(Math, m_Add(m_Specific(LHS), m_APInt(Added))) &&
            match(RHS, m_APInt(Subtracted)) && *Added == -*Subtracted);
  }
};
} // namespace

/// The carries and borrows that \p Compare is equivalent to.
static SmallVector<Carry, 3> matchCarries(ICmpInst &Compare) {
  Value *A = Compare.getOperand(0), *B = Compare.getOperand(1);
  Value *X = nullptr, *Y = nullptr;
  Value *One = ConstantInt::get(A->getType(), 1);
  switch (Compare.getPredicate()) {
  case ICmpInst::ICMP_UGT:
    std::swap(A, B);
    [[fallthrough]];
  case ICmpInst::ICMP_ULT:
    if (match(A, m_Add(m_Value(X), m_Value(Y))) && (B == X || B == Y))
      return {{true, X, Y}};
    if (match(A, m_OneUse(m_Not(m_Value(X)))))
      return {{true, X, B}, {false, A, B}};
    return {{false, A, B}};
  case ICmpInst::ICMP_EQ:
    if (match(B, m_AllOnes()))
      return {{true, A, One}};
    if (!match(B, m_Zero()))
      return {};
    if (match(A, m_Add(m_Value(X), m_One())))
      return {{false, A, One}, {true, X, One}};
    return {{false, A, One}};
  case ICmpInst::ICMP_NE:
    if (!match(B, m_Zero()))
      return {};
    return {{true, A, Constant::getAllOnesValue(A->getType())}, {false, B, A}};
  default:
    return {};
  }
}

/// Whether \p Math is an IV increment in a block that \p Compare dominates.
/// Only those are hoisted to the compare, since they reuse the register of the
/// IV.
static bool isHoistableIncrement(Rewriter &R, Instruction &Math,
                                 ICmpInst &Compare) {
  auto *IV = dyn_cast<PHINode>(Math.getOperand(0));
  if (!IV || !Math.hasOneUse() || Math.user_back() != IV)
    return false;
  FunctionAnalyses &FA = R.SC.getAnalyses();
  const Loop *L = FA.getLoopInfo().getLoopFor(Compare.getParent());
  return L && L->getHeader() == IV->getParent() &&
         FA.getDomTree().dominates(Compare.getParent(), Math.getParent());
}

/// Finds an add or subtract that produces \p C, and can be fused with \p
/// Compare.
static Instruction *findMath(Rewriter &R, const Carry &C, ICmpInst &Compare) {
  Value *Variable = isa<Constant>(C.LHS) ? C.RHS : C.LHS;
  if (isa<Constant>(Variable))
    return nullptr;
  unsigned Seen = 0;
  for (User *U : Variable->users()) {
    auto *Math = cast<Instruction>(U);
    if (C.isComputedBy(Math) && (Math->getParent() == Compare.getParent() ||
                                 isHoistableIncrement(R, *Math, Compare)))
      return Math;
    if (++Seen == MaxUsersExamined)
      break;
  }
  return nullptr;
}

static void fuse(Rewriter &R, const Carry &C, Instruction *Math,
                 ICmpInst &Compare) {
  bool MathIsFirst = Math && Math->getParent() == Compare.getParent() &&
                     Math->comesBefore(&Compare);
  auto B = R.Edit.emitBefore(MathIsFirst ? Math : &Compare);
  Value *Pair = B->CreateBinaryIntrinsic(
      C.IsAdd ? Intrinsic::uadd_with_overflow : Intrinsic::usub_with_overflow,
      C.LHS, C.RHS);
  Value *Flag = B->CreateExtractValue(Pair, 1, "carry");
  if (Math)
    R.replace(*Math, B->CreateExtractValue(Pair, 0, "result"));
  R.replace(Compare, Flag);
}

void formOverflowIntrinsic(Rewriter &R, ICmpInst &Compare) {
  Type *Ty = Compare.getOperand(0)->getType();
  if (!Ty->isIntegerTy() || Ty->isIntegerTy(1) || Compare.use_empty())
    return;
  for (const Carry &C : matchCarries(Compare)) {
    Instruction *Math = findMath(R, C, Compare);
    // `~a < b` is the carry of `a + b`, even if nothing computes that sum.
    if (!Math && !(C.IsAdd && any_of(Compare.operands(), [&](Value *V) {
                     return match(V, m_Not(m_Specific(C.LHS)));
                   })))
      continue;
    bool MathUsed =
        Math && any_of(Math->users(), [&](User *U) { return U != &Compare; });
    if (R.Target.shouldFormOverflowOp(C.IsAdd ? ISD::UADDO : ISD::USUBO,
                                      EVT::getEVT(Ty), MathUsed) &&
        R.tryEdit(Compare,
                  C.IsAdd ? "form uadd.with.overflow"
                          : "form usub.with.overflow",
                  [&] { fuse(R, C, Math, Compare); }))
      return;
  }
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
