//===- Selection.cpp - A sketch of instruction selection ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Selection.h"
#include "Linear.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

using namespace PatternMatch;

static constexpr unsigned MaxFoldDepth = 4;
static constexpr int64_t Unit = CostModel::Unit;

static bool fitsRegister(const Type *Ty) {
  return Ty->isPointerTy() ||
         (Ty->isIntegerTy() && Ty->getIntegerBitWidth() > 1 &&
          Ty->getIntegerBitWidth() <= 64);
}

bool Selector::isFreeCast(const Value *V) const {
  // In unreachable code, freezes may form a cycle.
  if (const auto *Freeze = dyn_cast<FreezeInst>(V))
    return fitsRegister(V->getType()) &&
           !isa<FreezeInst>(Freeze->getOperand(0));
  const auto *Cast = dyn_cast<CastInst>(V);
  if (!Cast || !fitsRegister(Cast->getSrcTy()) || !fitsRegister(V->getType()))
    return false;
  return isa<PtrToIntInst>(V) ||
         (isa<TruncInst>(V) &&
          View.Machine.isTruncateFree(Cast->getSrcTy()->getIntegerBitWidth(),
                                      V->getType()->getIntegerBitWidth()));
}

const Value *Selector::getRegister(const Value *V) const {
  while (isFreeCast(V))
    V = cast<Instruction>(V)->getOperand(0);
  const auto *Slot = dyn_cast<AllocaInst>(V);
  if (!fitsRegister(V->getType()) ||
      isa<ConstantData, Function, InlineAsm>(V) ||
      (Slot && Slot->isStaticAlloca()))
    return nullptr;
  return V;
}

bool Selector::isIncrement(const Instruction &I) const {
  const auto *PHI = dyn_cast<PHINode>(I.getOperand(0));
  return PHI && is_contained(PHI->incoming_values(), &I);
}

bool Selector::isPostIncrement(const Instruction &I) const {
  const auto *GEP = dyn_cast<GetElementPtrInst>(&I);
  if (!GEP || !isIncrement(I))
    return false;
  APInt Step(View.DL.getIndexTypeSizeInBits(I.getType()), 0);
  const Value *Pointer = GEP->getPointerOperand();
  return GEP->accumulateConstantOffset(View.DL, Step) &&
         Step.isSignedIntN(32) && any_of(Pointer->users(), [&](const User *U) {
           const auto *Other = cast<Instruction>(U);
           return getLoadStorePointerOperand(Other) == Pointer &&
                  Other->getParent() == I.getParent() &&
                  View.Machine.canPostIncrement(Access::of(*getAddress(*Other)),
                                                Step.getSExtValue());
         });
}

bool Selector::escapes(const Instruction &I) const {
  return any_of(I.users(), [&](const User *U) {
    return isa<PHINode>(U) ||
           !Region.contains(cast<Instruction>(U)->getParent());
  });
}

/// Takes \p I apart if it is a sum of constant multiples.
bool Selector::getTerms(const Instruction &I, SmallVectorImpl<Term> &Terms,
                        int64_t &Offset) const {
  if (!fitsRegister(I.getType()))
    return false;
  auto Add = [&](const Value *V, int64_t Scale) {
    const auto *Number = dyn_cast<ConstantInt>(V);
    if (Number && Number->getBitWidth() <= 64)
      Offset = wrappingAdd(Offset, wrappingMul(Number->getSExtValue(), Scale));
    else
      Terms.push_back({V, Scale});
    return true;
  };
  const APInt *N;
  if (match(&I, m_AddLike(m_Value(), m_Value())))
    return Add(I.getOperand(0), 1) && Add(I.getOperand(1), 1);
  if (match(&I, m_Shl(m_Value(), m_APInt(N))) && N->ult(63))
    return Add(I.getOperand(0), int64_t(1) << N->getZExtValue());
  if (match(&I, m_Mul(m_Value(), m_APInt(N))))
    return Add(I.getOperand(0), N->getSExtValue());
  if (!isa<GetElementPtrInst>(I))
    return false;
  Add(I.getOperand(0), 1);
  for (auto It = gep_type_begin(I); It != gep_type_end(I); ++It) {
    if (StructType *Record = It.getStructTypeOrNull()) {
      uint64_t Field = cast<ConstantInt>(It.getOperand())->getZExtValue();
      TypeSize At = View.DL.getStructLayout(Record)->getElementOffset(Field);
      Offset = wrappingAdd(Offset, At.getKnownMinValue());
    } else {
      Add(It.getOperand(),
          It.getSequentialElementStride(View.DL).getKnownMinValue());
    }
  }
  return true;
}

bool Selector::isLegal(const Mode &M, const Goal &For) const {
  const auto &Machine = View.Machine;
  if (For.Memory)
    return Machine.isLegalAddress(*For.Memory, M.Index.Scale, M.Offset);
  return (!M.Index.V || Machine.canAddScaled(M.Index.Scale)) &&
         Machine.canAddImmediate(M.Offset);
}

bool Selector::foldParts(Mode &M, const Instruction &I, int64_t Scale,
                         const Goal &For, unsigned Depth) const {
  SmallVector<Term, 4> Terms;
  int64_t Offset = 0;
  if (!getTerms(I, Terms, Offset) || Terms.size() > 2)
    return false;
  // The first term may take both registers, so try each order.
  for (size_t Order = 0; Order < Terms.size(); ++Order) {
    Mode Trial = M;
    Trial.Offset = wrappingAdd(Trial.Offset, wrappingMul(Offset, Scale));
    if (all_of(Terms, [&](Term T) {
          return fold(Trial, {T.V, wrappingMul(T.Scale, Scale)}, For, Depth);
        })) {
      M = Trial;
      return true;
    }
    std::swap(Terms.front(), Terms.back());
  }
  return false;
}

bool Selector::fold(Mode &M, Term T, const Goal &For, unsigned Depth) const {
  const auto *I = dyn_cast<Instruction>(T.V);
  if (I && Depth < MaxFoldDepth && isa<BinaryOperator, GetElementPtrInst>(I) &&
      !isIncrement(*I)) {
    bool IsNear = I->getParent() == For.Root.getParent();
    bool MayFold = For.Memory
                       ? IsNear || View.LI.getLoopFor(I->getParent()) ==
                                       View.LI.getLoopFor(For.Root.getParent())
                       : IsNear && (I->hasOneUse() || I->isShift());
    if (MayFold && foldParts(M, *I, T.Scale, For, Depth + 1))
      return true;
  }
  Mode Trial = M;
  if (T.Scale == 1 && !M.Base)
    Trial.Base = T.V;
  else if (!M.Index.V)
    Trial.Index = T;
  else
    return false;
  if (!isLegal(Trial, For))
    return false;
  M = Trial;
  return true;
}

void Selector::read(Operation &Op, const Value *V) const {
  if (const Value *Register = V ? getRegister(V) : nullptr)
    Op.Reads.push_back(Register);
}

Operation Selector::selectSum(const Instruction &I, ArrayRef<Term> Terms,
                              int64_t Offset) const {
  Operation Op{&I};
  if (Mode M; foldParts(M, I, 1, {I, std::nullopt}, 0)) {
    read(Op, M.Base);
    read(Op, M.Index.V);
    Op.Price = ((M.Index.V != nullptr) + (M.Offset != 0)) * Unit;
    if (isPostIncrement(I))
      Op.Price = 0;
    return Op;
  }
  unsigned Count = Terms.empty() ? 0 : Terms.size() - 1;
  if (Offset != 0)
    Count += View.Machine.canAddImmediate(Offset) ? 1 : 2;
  for (Term T : Terms) {
    read(Op, T.V);
    Count += View.Machine.getMultiplyCost(T.Scale);
  }
  Op.Price = Count * Unit;
  return Op;
}

/// Whether the flags of an addition answer the compare \p I.
static bool isFlagTest(const Instruction &I) {
  const auto *Cmp = dyn_cast<ICmpInst>(&I);
  if (!Cmp || !Cmp->isEquality() || !match(Cmp->getOperand(1), m_Zero()))
    return false;
  const auto *Sum = dyn_cast<BinaryOperator>(Cmp->getOperand(0));
  return Sum && Sum->getParent() == I.getParent() &&
         (Sum->getOpcode() == Instruction::Add ||
          Sum->getOpcode() == Instruction::Sub);
}

static bool isBranchTest(const Instruction &I) {
  return isa<ICmpInst>(I) && I.hasOneUse() && isa<BranchInst>(I.user_back());
}

int64_t Selector::priceOther(const Instruction &I) const {
  if (View.Machine.branchesCompare() ? isBranchTest(I) : isFlagTest(I))
    return 0;
  if (isa<ICmpInst>(I) && fitsRegister(I.getOperand(0)->getType()))
    return Unit;
  int64_t Least = 0;
  if (I.getOpcode() == Instruction::Mul)
    Least = Target::MultiplyCost * Unit;
  else if (I.isCast() && !isa<LoadInst>(I.getOperand(0)))
    Least = Unit; // An IV stays live, so its extension needs a copy.
  InstructionCost Price = View.Costs.getInstructionCost(I);
  if (!Price.isValid() || Price < Least)
    return Least;
  return *std::optional<int64_t>(Price.getValue());
}

Operation Selector::selectOther(const Instruction &I) const {
  Operation Op{&I};
  const Use *Address = getAddress(I);
  if (Address) {
    Mode M;
    fold(M, {*Address, 1}, {I, Access::of(*Address)}, 0);
    read(Op, M.Base);
    read(Op, M.Index.V);
  }
  for (const Use &U : I.operands()) {
    const auto *Number = dyn_cast<ConstantInt>(U);
    if (Number && isa<ICmpInst>(I) && fitsRegister(U->getType()) &&
        !View.Machine.canCompareImmediate(Number->getSExtValue()))
      Op.Reads.push_back(Number);
    else if (&U != Address)
      read(Op, U);
  }
  Op.Price = priceOther(I);
  if (!View.Machine.isTwoAddress() || !I.isBinaryOp() || Op.Reads.empty())
    return Op;
  // A constant first operand has to be put in a register.
  if (isa<Constant>(I.getOperand(0)) && !match(&I, m_Neg(m_Value())))
    Op.Price += Unit;
  else
    Op.Overwrites = true;
  return Op;
}

SmallVector<Operation, 0> Selector::select(const BasicBlock &BB) {
  SmallVector<Operation, 0> Operations;
  for (const Instruction &I : reverse(BB)) {
    if (isa<PHINode>(I))
      break;
    if (I.isDebugOrPseudoInst())
      continue;
    SmallVector<Term, 4> Terms;
    int64_t Offset = 0;
    bool IsCast = isFreeCast(&I), IsSum = getTerms(I, Terms, Offset);
    if ((IsCast || IsSum) && !Needed.contains(&I) && !escapes(I))
      continue;
    bool Sinks =
        (IsCast || IsSum || I.isBinaryOp()) && View.L.contains(&BB) &&
        all_of(I.users(), [&](const User *U) {
          return Sunk.contains(U) || !View.L.contains(cast<Instruction>(U));
        });
    if (Sinks)
      Sunk.insert(&I);
    if (IsCast) {
      Needed.insert(getRegister(&I));
      continue;
    }
    Operations.push_back(IsSum ? selectSum(I, Terms, Offset) : selectOther(I));
    Operations.back().Sinks = Sinks;
    Needed.insert(Operations.back().Reads.begin(),
                  Operations.back().Reads.end());
  }
  return Operations;
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
