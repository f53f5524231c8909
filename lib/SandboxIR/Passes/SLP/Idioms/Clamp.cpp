//===- Clamp.cpp - Saturation written as one test -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One range test is the fast scalar form of a clamp. On vectors a minimum and a
// maximum are faster, and fold with the truncation into one instruction.
//
//   %out = icmp ugt <8 x i32> %x, splat (i32 255)
//   %pos = icmp sgt <8 x i32> %x, splat (i32 -1)
//   %end = sext <8 x i1> %pos to <8 x i8>
//   %low = trunc <8 x i32> %x to <8 x i8>
//   %r = select <8 x i1> %out, <8 x i8> %end, <8 x i8> %low
//   =>
//   %0 = call <8 x i32> @llvm.smax(%x, zeroinitializer)
//   %1 = call <8 x i32> @llvm.umin(%0, splat (i32 255))
//   %r = trunc <8 x i32> %1 to <8 x i8>
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

using namespace PatternMatch;

static bool isCompare(Value *V, CmpInst::Predicate Predicate, Value *Left,
                      const APInt &Right) {
  auto *Cmp = dyn_cast<ICmpInst>(V);
  return Cmp && Cmp->getPredicate() == Predicate &&
         Cmp->getOperand(0) == Left &&
         match(Cmp->getOperand(1), m_SpecificInt(Right));
}

Value *rewriteClamp(Packing &P, Instruction &I) {
  Value *Test = nullptr, *Wide = nullptr, *Sign = nullptr;
  bool TestsOutside = match(&I, m_Select(m_Value(Test), m_SExt(m_Value(Sign)),
                                         m_Trunc(m_Value(Wide))));
  if (!TestsOutside &&
      !match(&I, m_Select(m_Value(Test), m_Trunc(m_Value(Wide)),
                          m_SExt(m_Value(Sign)))))
    return nullptr;
  unsigned Bits = Wide->getType()->getScalarSizeInBits();
  APInt Max = APInt::getLowBitsSet(Bits, I.getType()->getScalarSizeInBits());
  bool TestsRange = TestsOutside
                        ? isCompare(Test, CmpInst::ICMP_UGT, Wide, Max)
                        : isCompare(Test, CmpInst::ICMP_ULT, Wide, Max + 1);
  if (!TestsRange ||
      (!isCompare(Sign, CmpInst::ICMP_SGT, Wide, APInt::getAllOnes(Bits)) &&
       !isCompare(Sign, CmpInst::ICMP_SGT, Wide, APInt::getZero(Bits))))
    return nullptr;

  Emitter E = P.emitAt(&I);
  Type *Ty = Wide->getType();
  Value *Floored = E->CreateBinaryIntrinsic(Intrinsic::smax, Wide,
                                            Constant::getNullValue(Ty));
  Value *Clamped = E->CreateBinaryIntrinsic(Intrinsic::umin, Floored,
                                            ConstantInt::get(Ty, Max));
  return E->CreateTrunc(Clamped, I.getType());
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
