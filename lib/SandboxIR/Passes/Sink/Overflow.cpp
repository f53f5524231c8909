//===- Overflow.cpp - Forming overflow intrinsics -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An add or subtract sets the carry flag, which makes a compare that asks the
// same question redundant.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/IRBuilderScope.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

using namespace llvm::PatternMatch;

namespace {
/// A compare read as the carry of `LHS + RHS`, or the borrow of `LHS - RHS`.
struct Carry {
  bool IsAdd;
  llvm::Value *LHS, *RHS;

  bool isComputedBy(llvm::Value *Math) const {
    if (IsAdd)
      return match(Math, m_c_Add(m_Specific(LHS), m_Specific(RHS)));
    const APInt *Subtracted = nullptr, *Added = nullptr;
    return match(Math, m_Sub(m_Specific(LHS), m_Specific(RHS))) ||
           (match(Math, m_Add(m_Specific(LHS), m_APInt(Added))) &&
            match(RHS, m_APInt(Subtracted)) && *Added == -*Subtracted);
  }
};
} // namespace

static SmallVector<Carry, 3> readAsCarries(llvm::ICmpInst &Compare) {
  llvm::Value *A = Compare.getOperand(0), *B = Compare.getOperand(1);
  llvm::Value *X = nullptr, *Y = nullptr;
  llvm::Value *One = llvm::ConstantInt::get(A->getType(), 1);
  switch (Compare.getPredicate()) {
  case llvm::ICmpInst::ICMP_UGT:
    std::swap(A, B);
    [[fallthrough]];
  case llvm::ICmpInst::ICMP_ULT:
    if (match(A, m_Add(m_Value(X), m_Value(Y))) && (B == X || B == Y))
      return {{true, X, Y}};
    if (match(A, m_OneUse(m_Not(m_Value(X)))))
      return {{true, X, B}, {false, A, B}};
    return {{false, A, B}};
  case llvm::ICmpInst::ICMP_EQ:
    if (match(B, m_AllOnes()))
      return {{true, A, One}};
    if (!match(B, m_Zero()))
      return {};
    if (match(A, m_Add(m_Value(X), m_One())))
      return {{false, A, One}, {true, X, One}};
    return {{false, A, One}};
  case llvm::ICmpInst::ICMP_NE:
    if (!match(B, m_Zero()))
      return {};
    return {{true, A, llvm::Constant::getAllOnesValue(A->getType())},
            {false, B, A}};
  default:
    return {};
  }
}

/// Whether \p Math may move up to \p Compare from another block. Only the step
/// of a loop does, since its result takes over the register of its operand.
static bool isStepBelow(Rewriter &R, llvm::Instruction &Math,
                        llvm::ICmpInst &Compare) {
  auto *IV = dyn_cast<llvm::PHINode>(Math.getOperand(0));
  if (!IV || !Math.hasOneUse() || Math.user_back() != IV)
    return false;
  FunctionAnalyses &FA = R.SC.getAnalyses();
  const Loop *L = FA.getLoopInfo().getLoopFor(Compare.getParent());
  return L && L->getHeader() == IV->getParent() &&
         FA.getDomTree().dominates(Compare.getParent(), Math.getParent());
}

static llvm::Instruction *findMath(Rewriter &R, const Carry &C,
                                   llvm::ICmpInst &Compare) {
  llvm::Value *Variable = isa<llvm::Constant>(C.LHS) ? C.RHS : C.LHS;
  if (isa<llvm::Constant>(Variable))
    return nullptr;
  unsigned Seen = 0;
  for (llvm::User *U : Variable->users()) {
    auto *Math = cast<llvm::Instruction>(U);
    if (C.isComputedBy(Math) && (Math->getParent() == Compare.getParent() ||
                                 isStepBelow(R, *Math, Compare)))
      return Math;
    if (++Seen == MaxUsersExamined)
      break;
  }
  return nullptr;
}

static void fuse(Rewriter &R, const Carry &C, llvm::Instruction *Math,
                 llvm::ICmpInst &Compare) {
  bool MathIsFirst = Math && Math->getParent() == Compare.getParent() &&
                     Math->comesBefore(&Compare);
  IRBuilderScope B(R.Ctx, R.Ctx.wrap(MathIsFirst ? Math : &Compare));
  llvm::Value *Pair = B->CreateBinaryIntrinsic(
      C.IsAdd ? Intrinsic::uadd_with_overflow : Intrinsic::usub_with_overflow,
      C.LHS, C.RHS);
  llvm::Value *Flag = B->CreateExtractValue(Pair, 1, "carry");
  if (Math)
    R.replace(*Math, B->CreateExtractValue(Pair, 0, "result"));
  R.replace(Compare, Flag);
}

void formOverflowIntrinsic(Rewriter &R, llvm::ICmpInst &Compare) {
  llvm::Type *Ty = Compare.getOperand(0)->getType();
  if (!Ty->isIntegerTy() || Ty->isIntegerTy(1) || Compare.use_empty())
    return;
  for (const Carry &C : readAsCarries(Compare)) {
    llvm::Instruction *Math = findMath(R, C, Compare);
    // `~a < b` asks for the carry of a sum that need not exist.
    if (!Math && !(C.IsAdd && any_of(Compare.operands(), [&](llvm::Value *V) {
                     return match(V, m_Not(m_Specific(C.LHS)));
                   })))
      continue;
    bool MathUsed = Math && any_of(Math->users(), [&](llvm::User *U) {
                      return U != &Compare;
                    });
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
