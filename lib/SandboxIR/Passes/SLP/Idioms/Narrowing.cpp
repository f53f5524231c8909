//===- Narrowing.cpp - Integer vectors in their least width ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// C promotes bytes to int, which quarters the lanes of a register. The
// connected operations around an extension are redone in a narrower type if
// each either needs only low bits (add, mul and so on) or has operands that are
// known to fit (right shifts, minima, compares). All flags are dropped.
//
//   %w = zext <8 x i8> %x to <8 x i32>
//   %m = mul nuw <8 x i32> %w, splat (i32 77)
//   %s = lshr <8 x i32> %m, splat (i32 8)
//   =>
//   %w = zext <8 x i8> %x to <8 x i16>
//   %m = mul <8 x i16> %w, splat (i16 77)
//   %s = lshr <8 x i16> %m, splat (i16 8)
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ConstantRange.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxNodes = 128, MaxRangeDepth = 48;

namespace {

class Narrower {
public:
  Narrower(Packing &P, Instruction &Seed)
      : P(P), WideTy(Seed.getType()), Block(Seed.getParent()) {
    collect(Seed);
  }

  /// The least width in which the operations give the same results.
  unsigned chooseBits();
  void rewrite(unsigned Bits);

private:
  enum class Fit { No, Unsigned, Signed };

  bool isNode(Value *V) const;
  void collect(Instruction &Seed);
  ConstantRange getRange(Value *V, unsigned Depth = 0);
  ConstantRange computeRange(Value *V, unsigned Depth);
  Fit getFit(ArrayRef<Value *> Values, unsigned Bits);
  bool canNarrow(Instruction &I, unsigned Bits);
  Value *getNarrow(Value *V);
  Value *narrow(Instruction &I, unsigned Bits);

  Packing &P;
  Type *WideTy, *NarrowTy = nullptr;
  BasicBlock *Block;
  /// Operations on the wide type, and the compares and truncations of them.
  SmallSetVector<Instruction *, 16> Nodes;
  DenseMap<Value *, ConstantRange> Ranges;
  DenseMap<Value *, Value *> Narrowed;
};

} // namespace

static SmallVector<Value *, 3> getWideOperands(Instruction &I, Type *WideTy) {
  SmallVector<Value *, 3> Operands;
  for (Value *Operand : I.operands())
    if (Operand->getType() == WideTy)
      Operands.push_back(Operand);
  return Operands;
}

bool Narrower::isNode(Value *V) const {
  if (!isDefinedIn(V, Block))
    return false;
  auto *I = cast<Instruction>(V);
  if (isa<ICmpInst, TruncInst>(I))
    return I->getOperand(0)->getType() == WideTy;
  if (auto *Call = dyn_cast<IntrinsicInst>(I))
    return I->getType() == WideTy && (isa<MinMaxIntrinsic>(I) ||
                                      Call->getIntrinsicID() == Intrinsic::abs);
  if (isa<ShuffleVectorInst>(I))
    return I->getType() == WideTy && I->getOperand(0)->getType() == WideTy;
  return I->getType() == WideTy && !I->isIntDivRem() &&
         isa<BinaryOperator, SelectInst, ZExtInst, SExtInst, PHINode>(I) &&
         (!isa<PHINode>(I) || getEntryOfSingleBlockLoop(Block));
}

void Narrower::collect(Instruction &Seed) {
  Nodes.insert(&Seed);
  for (unsigned Next = 0; Next < Nodes.size() && Nodes.size() <= MaxNodes;
       ++Next) {
    Instruction *I = Nodes[Next];
    for (Value *Operand : getWideOperands(*I, WideTy))
      if (isNode(Operand))
        Nodes.insert(cast<Instruction>(Operand));
    if (I->getType() == WideTy)
      for (User *U : I->users()) {
        P.getVectorizer().spendOnScan(2);
        if (isNode(U))
          Nodes.insert(cast<Instruction>(U));
      }
  }
}

ConstantRange Narrower::getRange(Value *V, unsigned Depth) {
  // The full range is the answer for a value that is reached again on a cycle.
  unsigned Bits = V->getType()->getScalarSizeInBits();
  auto [It, IsNew] = Ranges.try_emplace(V, ConstantRange::getFull(Bits));
  if (!IsNew || Depth > MaxRangeDepth)
    return It->second;
  P.getVectorizer().spendOnScan(8);
  ConstantRange Range = computeRange(V, Depth + 1);
  return Ranges.find(V)->second = Range;
}

ConstantRange Narrower::computeRange(Value *V, unsigned Depth) {
  unsigned Bits = V->getType()->getScalarSizeInBits();
  ConstantRange Union = ConstantRange::getEmpty(Bits);
  auto Add = [&](Value *Part) {
    Union = Union.unionWith(getRange(Part, Depth));
  };
  if (isa<PoisonValue>(V))
    return Union;
  if (auto *C = dyn_cast<ConstantInt>(V))
    return C->getValue();
  if (auto *C = dyn_cast<Constant>(V);
      C && isa<FixedVectorType>(C->getType())) {
    for (unsigned Lane = 0; Lane != getNumLanes(C); ++Lane) {
      Constant *Element = C->getAggregateElement(Lane);
      if (!Element)
        return ConstantRange::getFull(Bits);
      Add(Element);
    }
    return Union;
  }
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return ConstantRange::getFull(Bits);

  auto Operand = [&](unsigned Index) {
    return getRange(I->getOperand(Index), Depth);
  };
  if (isa<ZExtInst, SExtInst, TruncInst>(I))
    return Operand(0).castOp(cast<CastInst>(I)->getOpcode(), Bits);
  if (auto *Binary = dyn_cast<BinaryOperator>(I))
    return Operand(0).binaryOp(Binary->getOpcode(), Operand(1));
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(I))
    return ConstantRange::intrinsic(MinMax->getIntrinsicID(),
                                    {Operand(0), Operand(1)});
  if (auto *Call = dyn_cast<IntrinsicInst>(I);
      Call && Call->getIntrinsicID() == Intrinsic::abs)
    return Operand(0).abs();
  if (!isa<SelectInst, ShuffleVectorInst, InsertElementInst, PHINode>(I) ||
      I->getNumOperands() > 4)
    return ConstantRange::getFull(Bits);
  for (Use &U : I->operands())
    if (isa<SelectInst>(I) ? U.getOperandNo() != 0
                           : isa<PHINode>(I) || U.getOperandNo() < 2)
      Add(U);
  return Union;
}

Narrower::Fit Narrower::getFit(ArrayRef<Value *> Values, unsigned Bits) {
  if (all_of(Values,
             [&](Value *V) { return getRange(V).getActiveBits() <= Bits; }))
    return Fit::Unsigned;
  if (all_of(Values,
             [&](Value *V) { return getRange(V).getMinSignedBits() <= Bits; }))
    return Fit::Signed;
  return Fit::No;
}

bool Narrower::canNarrow(Instruction &I, unsigned Bits) {
  SmallVector<Value *, 3> Operands = getWideOperands(I, WideTy);
  if (I.getType() == WideTy && getFit(&I, Bits) == Fit::No &&
      any_of(I.users(),
             [&](User *U) { return !Nodes.contains(cast<Instruction>(U)); }))
    return false;
  if (isa<TruncInst>(I))
    return I.getType()->getScalarSizeInBits() <= Bits;
  if (isa<ZExtInst, SExtInst>(I))
    return I.getOperand(0)->getType()->getScalarSizeInBits() <= Bits;
  if (I.isShift() && getRange(Operands[1]).getUnsignedMax().uge(Bits))
    return false;
  // Few targets multiply or shift bytes.
  if (Bits == 8 && (I.isShift() || I.getOpcode() == Instruction::Mul))
    return false;
  switch (I.getOpcode()) {
  case Instruction::LShr:
    return getFit(Operands[0], Bits) == Fit::Unsigned;
  case Instruction::AShr:
    return getFit(Operands[0], Bits) != Fit::No;
  case Instruction::ICmp:
  case Instruction::Call:
    return getFit(Operands, Bits) != Fit::No;
  default:
    return true;
  }
}

unsigned Narrower::chooseBits() {
  if (Nodes.size() > MaxNodes)
    return 0;
  // Each wide input needs a truncation, and each wide user an extension.
  int Gain = 0;
  SmallPtrSet<Value *, 8> Inputs;
  for (Instruction *I : Nodes) {
    ++Gain;
    for (Value *Operand : getWideOperands(*I, WideTy))
      if (isDefinedIn(Operand, Block) &&
          !Nodes.contains(cast<Instruction>(Operand)))
        Gain -= 4 * Inputs.insert(Operand).second;
    if (I->getType() == WideTy && any_of(I->users(), [&](User *U) {
          return !Nodes.contains(cast<Instruction>(U));
        }))
      Gain -= 2;
  }
  if (Gain <= 0)
    return 0;
  for (unsigned Bits = 8; Bits < WideTy->getScalarSizeInBits(); Bits *= 2)
    if (all_of(Nodes, [&](Instruction *I) { return canNarrow(*I, Bits); }))
      return Bits;
  return 0;
}

Value *Narrower::getNarrow(Value *V) {
  Value *&Narrow = Narrowed[V];
  if (!Narrow)
    Narrow = P.emitHoisted(
                  getImpl(P.getVectorizer()).getFirstInsertionPoint(*Block), V)
                 ->CreateTrunc(V, NarrowTy);
  return Narrow;
}

Value *Narrower::narrow(Instruction &I, unsigned Bits) {
  SmallVector<Value *, 3> Wide = getWideOperands(I, WideTy), Operands;
  for (Value *Operand : Wide)
    Operands.push_back(getNarrow(Operand));
  Emitter E = P.emitAt(&I);
  if (isa<TruncInst>(I))
    return E->CreateTrunc(Operands[0], I.getType());
  if (isa<CastInst>(I)) {
    // The source may be a truncation that is being replaced.
    Value *Source = Narrowed.lookup(I.getOperand(0));
    return E->CreateIntCast(Source ? Source : I.getOperand(0), NarrowTy,
                            isa<SExtInst>(I));
  }
  if (isa<SelectInst>(I))
    return E->CreateSelect(I.getOperand(0), Operands[0], Operands[1]);
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return E->CreateShuffleVector(Operands[0], Operands[1],
                                  Shuffle->getShuffleMask());
  if (auto *Binary = dyn_cast<BinaryOperator>(&I)) {
    bool IsLogical = Binary->getOpcode() == Instruction::AShr &&
                     getFit(Wide[0], Bits) == Fit::Unsigned;
    return E->CreateBinOp(IsLogical ? Instruction::LShr : Binary->getOpcode(),
                          Operands[0], Operands[1]);
  }

  // Values that fit unsigned are not negative, whatever their new top bit says.
  bool IsUnsigned = getFit(Wide, Bits) == Fit::Unsigned;
  auto Adjust = [&](CmpInst::Predicate Predicate) {
    return IsUnsigned && CmpInst::isSigned(Predicate)
               ? ICmpInst::getUnsignedPredicate(Predicate)
               : Predicate;
  };
  if (auto *Cmp = dyn_cast<ICmpInst>(&I))
    return E->CreateICmp(Adjust(Cmp->getPredicate()), Operands[0], Operands[1]);
  Intrinsic::ID ID = cast<IntrinsicInst>(I).getIntrinsicID();
  if (ID == Intrinsic::abs)
    return IsUnsigned
               ? Operands[0]
               : E->CreateBinaryIntrinsic(ID, Operands[0], E->getFalse());
  if (IsUnsigned)
    ID = ID == Intrinsic::smin || ID == Intrinsic::umin ? Intrinsic::umin
                                                        : Intrinsic::umax;
  return E->CreateBinaryIntrinsic(ID, Operands[0], Operands[1]);
}

void Narrower::rewrite(unsigned Bits) {
  assert(Bits < WideTy->getScalarSizeInBits() &&
         "the new type must be narrower");
  Vectorizer &V = P.getVectorizer();
  NarrowTy = WideTy->getWithNewBitWidth(Bits);
  SmallVector<Instruction *, 16> Order(Nodes.getArrayRef());
  sort(Order, [](Instruction *A, Instruction *B) { return A->comesBefore(B); });
  for (Instruction *I : Order) {
    if (auto *Phi = dyn_cast<PHINode>(I)) {
      Emitter E = P.emitPHI(Phi);
      PHINode *Narrow = E->CreatePHI(NarrowTy, 2);
      for (BasicBlock *From : Phi->blocks())
        Narrow->addIncoming(PoisonValue::get(NarrowTy), From);
      Narrowed[I] = Narrow;
    } else {
      Value *Narrow = narrow(*I, Bits);
      Narrowed[I] = Narrow;
    }
  }

  for (Instruction *I : Order) {
    Value *Result = Narrowed[I];
    if (auto *Phi = dyn_cast<PHINode>(I))
      for (Use &U : cast<PHINode>(Result)->incoming_values()) {
        Value *In = Phi->getIncomingValue(U.getOperandNo());
        Instruction *End =
            Phi->getIncomingBlock(U.getOperandNo())->getTerminator();
        Value *Narrow = isDefinedIn(In, Block)
                            ? getNarrow(In)
                            : P.emitHoisted(End, In)->CreateTrunc(In, NarrowTy);
        V.setOperand(U, Narrow);
      }
  }
  // Ranges are read before any wide operation loses its operands.
  SmallVector<Fit, 16> Fits;
  for (Instruction *I : Order)
    Fits.push_back(I->getType() == WideTy ? getFit(I, Bits) : Fit::Unsigned);
  for (auto [I, How] : zip(Order, Fits)) {
    Value *Result = Narrowed[I];
    // Its high bits are gone, and only debug records would still read them.
    if (How == Fit::No)
      Result = PoisonValue::get(WideTy);
    else if (I->getType() == WideTy)
      Result = P.emitAt(I, Result)->CreateIntCast(Result, WideTy,
                                                  How == Fit::Signed);
    V.replaceAllUses(I, Result);
  }
  V.eraseIfDead(LaneList(Order.begin(), Order.end()));
}

Value *rewriteNarrower(Packing &P, Instruction &I) {
  if (!isa<ZExtInst, SExtInst>(I) || !I.getType()->isVectorTy() ||
      I.getType()->getScalarSizeInBits() < 16 ||
      I.getOperand(0)->getType()->isIntOrIntVectorTy(1))
    return nullptr;
  Narrower N(P, I);
  if (unsigned Bits = N.chooseBits())
    N.rewrite(Bits);
  return nullptr;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
