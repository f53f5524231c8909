//===- AddressMode.cpp - Matching of addressing modes ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An address is a constant plus a sum of scaled values. Starting from the
// pointer alone, one value after another is replaced by its definition, for as
// long as the target calls the sum a legal addressing mode.
//
//===----------------------------------------------------------------------===//

#include "AddressMode.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/Support/MathExtras.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// The most instructions that one addressing mode absorbs.
static constexpr unsigned MaxFolded = 6;
/// At most this many uses of an address are checked. The rest are assumed to
/// fold if those do.
static constexpr unsigned MaxUsesVisited = 16;
/// The longest memcpy or memset that is expected to become loads and stores.
static constexpr unsigned MaxInlineBytes = 64;

Type *getAccessType(const Use &U, const TargetLowering &Target) {
  auto *I = cast<Instruction>(U.getUser());
  if (isa<LoadInst>(I))
    return I->getType();
  if (isa<StoreInst>(I))
    return U.getOperandNo() == 1 ? I->getOperand(0)->getType() : nullptr;
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return U.getOperandNo() == 0 ? I->getOperand(1)->getType() : nullptr;
  auto *Call = dyn_cast<IntrinsicInst>(I);
  if (!Call || !U->getType()->isPointerTy())
    return nullptr;
  if (auto *Transfer = dyn_cast<MemIntrinsic>(Call)) {
    auto *Length = dyn_cast<ConstantInt>(Transfer->getLength());
    return Length && Length->getValue().ule(MaxInlineBytes) ? U->getType()
                                                            : nullptr;
  }
  SmallVector<Value *, 2> Addresses;
  Type *Ty = nullptr;
  Target.getAddrModeArguments(Call, Addresses, Ty);
  return is_contained(Addresses, U.get()) ? Ty : nullptr;
}

bool isAddressArithmetic(const Instruction &I) {
  if (!I.getType()->isIntOrPtrTy())
    return false;
  switch (I.getOpcode()) {
  case Instruction::GetElementPtr:
  case Instruction::Add:
    return true;
  case Instruction::Or:
    return cast<PossiblyDisjointInst>(I).isDisjoint();
  case Instruction::Mul:
  case Instruction::Shl:
    return isa<ConstantInt>(I.getOperand(1));
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
  case Instruction::BitCast:
    return cast<CastInst>(I).isNoopCast(I.getDataLayout());
  default:
    return false;
  }
}

namespace {
struct Term {
  Value *V;
  int64_t Scale;
};

/// Each operation returns false if the result cannot be expressed.
struct Sum {
  SmallVector<Term, 4> Terms;
  int64_t Offset = 0;

  bool add(Value *V, int64_t Scale, int64_t Factor = 1) {
    if (MulOverflow(Scale, Factor, Scale))
      return false;
    if (auto *C = dyn_cast<ConstantInt>(V)) {
      std::optional<int64_t> Value = C->getValue().trySExtValue();
      return Value && addOffset(*Value, Scale);
    }
    for (Term &T : Terms)
      if (T.V == V)
        return !AddOverflow(T.Scale, Scale, T.Scale);
    Terms.push_back({V, Scale});
    return true;
  }

  bool addOffset(int64_t Value, int64_t Scale) {
    return !MulOverflow(Value, Scale, Value) &&
           !AddOverflow(Offset, Value, Offset);
  }

  bool addGEP(const Instruction &GEP, int64_t Scale) {
    const DataLayout &DL = GEP.getDataLayout();
    if (!add(GEP.getOperand(0), Scale))
      return false;
    for (auto It = gep_type_begin(GEP), End = gep_type_end(GEP); It != End;
         ++It) {
      if (It.getIndexedType()->isScalableTy())
        return false;
      if (StructType *Struct = It.getStructTypeOrNull()) {
        unsigned Field = cast<ConstantInt>(It.getOperand())->getZExtValue();
        uint64_t Bytes = DL.getStructLayout(Struct)->getElementOffset(Field);
        if (!addOffset(static_cast<int64_t>(Bytes), Scale))
          return false;
        continue;
      }
      uint64_t Stride = It.getSequentialElementStride(DL);
      if (!add(It.getOperand(), Scale, static_cast<int64_t>(Stride)))
        return false;
    }
    return true;
  }

  bool addDefinition(const Instruction &I, int64_t Scale) {
    assert(isAddressArithmetic(I) && "no addressing mode absorbs this");
    if (isa<GetElementPtrInst>(I))
      return addGEP(I, Scale);
    Value *LHS = I.getOperand(0);
    if (I.isCast())
      return add(LHS, Scale);
    if (I.getOpcode() == Instruction::Add || I.getOpcode() == Instruction::Or)
      return add(LHS, Scale) && add(I.getOperand(1), Scale);
    std::optional<int64_t> RHS =
        cast<ConstantInt>(I.getOperand(1))->getValue().trySExtValue();
    if (!RHS)
      return false;
    if (I.getOpcode() == Instruction::Mul)
      return add(LHS, Scale, *RHS);
    return *RHS >= 0 && *RHS < 63 && add(LHS, Scale, int64_t(1) << *RHS);
  }
};

class Matcher {
public:
  Matcher(const Use &Address, Type *AccessType, const TargetLowering &Target)
      : Access(cast<Instruction>(Address.getUser())), Pointer(Address.get()),
        AccessType(AccessType), Target(Target), DL(Access->getDataLayout()) {}

  /// Whether the addressing mode can be grown until it includes \p Wanted.
  bool absorbs(const Instruction &Wanted) const {
    Sum Mode;
    Mode.add(Pointer, 1);
    for (unsigned Folded = 0; Folded != MaxFolded; ++Folded) {
      const Instruction *I = absorbOne(Mode, Wanted);
      if (!I || I == &Wanted)
        return I != nullptr;
    }
    return false;
  }

private:
  /// Replaces one term of \p Mode by its definition, if the result is legal.
  /// \returns that definition, or null.
  const Instruction *absorbOne(Sum &Mode, const Instruction &Wanted) const {
    for (unsigned Index = 0; Index != Mode.Terms.size(); ++Index) {
      auto *I = dyn_cast<Instruction>(Mode.Terms[Index].V);
      if (!I || (I != &Wanted && I->getParent() != Access->getParent()) ||
          !isAddressArithmetic(*I) || !wrapsLikeTheAddress(*I))
        continue;
      Sum Larger = Mode;
      Larger.Terms.erase(Larger.Terms.begin() + Index);
      if (Larger.addDefinition(*I, Mode.Terms[Index].Scale) &&
          (isLegal(Larger, true) || isLegal(Larger, false))) {
        Mode = std::move(Larger);
        return I;
      }
    }
    return nullptr;
  }

  bool wrapsLikeTheAddress(const Instruction &I) const {
    return I.getType() == Pointer->getType() ||
           I.getType()->isIntegerTy(
               DL.getIndexTypeSizeInBits(Pointer->getType()));
  }

  /// \p AsSymbol puts a global in the displacement instead of a register.
  bool isLegal(const Sum &Address, bool AsSymbol) const {
    TargetLowering::AddrMode Mode;
    Mode.BaseOffs = Address.Offset;
    for (const Term &T : Address.Terms) {
      auto *Global = dyn_cast<GlobalValue>(T.V);
      if (AsSymbol && Global && !Global->isThreadLocal() && T.Scale == 1 &&
          !Mode.BaseGV)
        Mode.BaseGV = Global;
      else if (T.Scale == 1 && !Mode.HasBaseReg)
        Mode.HasBaseReg = true;
      else if (Mode.Scale == 0)
        Mode.Scale = T.Scale;
      else
        return false;
    }
    return Target.isLegalAddressingMode(
        DL, Mode, AccessType, Pointer->getType()->getPointerAddressSpace(),
        Access);
  }

  Instruction *Access;
  Value *Pointer;
  Type *AccessType;
  const TargetLowering &Target;
  const DataLayout &DL;
};
} // namespace

bool foldsIntoAddresses(const Use &U, const TargetLowering &Target) {
  const auto &Part = *cast<Instruction>(U.get());
  const BasicBlock *BB = cast<Instruction>(U.getUser())->getParent();
  SmallVector<const Use *, MaxUsesVisited> Uses{&U};
  bool ReachedAccess = false;
  for (unsigned Next = 0; Next != Uses.size(); ++Next) {
    const auto *User = cast<Instruction>(Uses[Next]->getUser());
    if (User->getParent() != BB)
      return false;
    if (Type *Ty = getAccessType(*Uses[Next], Target)) {
      if (!Matcher(*Uses[Next], Ty, Target).absorbs(Part))
        return false;
      ReachedAccess = true;
      continue;
    }
    if (!isAddressArithmetic(*User))
      return false;
    for (const Use &Further : User->uses()) {
      if (Uses.size() == MaxUsesVisited)
        break;
      Uses.push_back(&Further);
    }
  }
  return ReachedAccess;
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
