//===- AddressMode.cpp - What a memory access computes for free -----------===//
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
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/MathExtras.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// The most instructions that one addressing mode absorbs.
static constexpr unsigned MaxFolded = 6;
/// Past this many, the uses of an address are taken to be like those seen.
static constexpr unsigned MaxUsesVisited = 16;
/// The longest memcpy or memset that is expected to become loads and stores.
static constexpr unsigned MaxInlineBytes = 64;

llvm::Type *getAccessType(const llvm::Use &U, const TargetLowering &Target) {
  auto *I = cast<llvm::Instruction>(U.getUser());
  if (isa<llvm::LoadInst>(I))
    return I->getType();
  if (isa<llvm::StoreInst>(I))
    return U.getOperandNo() == 1 ? I->getOperand(0)->getType() : nullptr;
  if (isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(I))
    return U.getOperandNo() == 0 ? I->getOperand(1)->getType() : nullptr;
  auto *Call = dyn_cast<llvm::IntrinsicInst>(I);
  if (!Call || !U->getType()->isPointerTy())
    return nullptr;
  if (auto *Transfer = dyn_cast<llvm::MemIntrinsic>(Call)) {
    auto *Length = dyn_cast<llvm::ConstantInt>(Transfer->getLength());
    return Length && Length->getValue().ule(MaxInlineBytes) ? U->getType()
                                                            : nullptr;
  }
  SmallVector<llvm::Value *, 2> Addresses;
  llvm::Type *Ty = nullptr;
  Target.getAddrModeArguments(Call, Addresses, Ty);
  return is_contained(Addresses, U.get()) ? Ty : nullptr;
}

bool isAddressArithmetic(const llvm::Instruction &I) {
  if (!I.getType()->isIntOrPtrTy())
    return false;
  switch (I.getOpcode()) {
  case llvm::Instruction::GetElementPtr:
  case llvm::Instruction::Add:
    return true;
  case llvm::Instruction::Or:
    return cast<llvm::PossiblyDisjointInst>(I).isDisjoint();
  case llvm::Instruction::Mul:
  case llvm::Instruction::Shl:
    return isa<llvm::ConstantInt>(I.getOperand(1));
  case llvm::Instruction::PtrToInt:
  case llvm::Instruction::IntToPtr:
  case llvm::Instruction::BitCast:
    return cast<llvm::CastInst>(I).isNoopCast(I.getDataLayout());
  default:
    return false;
  }
}

namespace {
struct Term {
  llvm::Value *V;
  int64_t Scale;
};

/// Each operation returns false if the result cannot be expressed.
struct Sum {
  SmallVector<Term, 4> Terms;
  int64_t Offset = 0;

  bool add(llvm::Value *V, int64_t Scale, int64_t Factor = 1) {
    if (MulOverflow(Scale, Factor, Scale))
      return false;
    if (auto *C = dyn_cast<llvm::ConstantInt>(V)) {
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

  bool addGEP(const llvm::Instruction &GEP, int64_t Scale) {
    const DataLayout &DL = GEP.getDataLayout();
    if (!add(GEP.getOperand(0), Scale))
      return false;
    for (auto It = gep_type_begin(GEP), End = gep_type_end(GEP); It != End;
         ++It) {
      if (It.getIndexedType()->isScalableTy())
        return false;
      if (llvm::StructType *Struct = It.getStructTypeOrNull()) {
        unsigned Field =
            cast<llvm::ConstantInt>(It.getOperand())->getZExtValue();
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

  bool addDefinition(const llvm::Instruction &I, int64_t Scale) {
    if (isa<llvm::GetElementPtrInst>(I))
      return addGEP(I, Scale);
    llvm::Value *LHS = I.getOperand(0);
    if (I.isCast())
      return add(LHS, Scale);
    if (I.getOpcode() == llvm::Instruction::Add ||
        I.getOpcode() == llvm::Instruction::Or)
      return add(LHS, Scale) && add(I.getOperand(1), Scale);
    std::optional<int64_t> RHS =
        cast<llvm::ConstantInt>(I.getOperand(1))->getValue().trySExtValue();
    if (!RHS)
      return false;
    if (I.getOpcode() == llvm::Instruction::Mul)
      return add(LHS, Scale, *RHS);
    return *RHS >= 0 && *RHS < 63 && add(LHS, Scale, int64_t(1) << *RHS);
  }
};

class Matcher {
public:
  Matcher(const llvm::Use &Address, llvm::Type *AccessType,
          const TargetLowering &Target)
      : Access(cast<llvm::Instruction>(Address.getUser())),
        Pointer(Address.get()), AccessType(AccessType), Target(Target),
        DL(Access->getDataLayout()) {}

  bool absorbs(const llvm::Instruction &Wanted) const {
    Sum Mode;
    Mode.add(Pointer, 1);
    for (unsigned Folded = 0; Folded != MaxFolded; ++Folded) {
      const llvm::Instruction *I = absorbOne(Mode, Wanted);
      if (!I || I == &Wanted)
        return I != nullptr;
    }
    return false;
  }

private:
  const llvm::Instruction *absorbOne(Sum &Mode,
                                     const llvm::Instruction &Wanted) const {
    for (unsigned Index = 0; Index != Mode.Terms.size(); ++Index) {
      auto *I = dyn_cast<llvm::Instruction>(Mode.Terms[Index].V);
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

  bool wrapsLikeTheAddress(const llvm::Instruction &I) const {
    return I.getType() == Pointer->getType() ||
           I.getType()->isIntegerTy(
               DL.getIndexTypeSizeInBits(Pointer->getType()));
  }

  /// \p AsSymbol puts a global in the displacement instead of a register.
  bool isLegal(const Sum &Address, bool AsSymbol) const {
    TargetLowering::AddrMode Mode;
    Mode.BaseOffs = Address.Offset;
    for (const Term &T : Address.Terms) {
      auto *Global = dyn_cast<llvm::GlobalValue>(T.V);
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

  llvm::Instruction *Access;
  llvm::Value *Pointer;
  llvm::Type *AccessType;
  const TargetLowering &Target;
  const DataLayout &DL;
};
} // namespace

bool foldsIntoAddresses(const llvm::Use &U, const TargetLowering &Target) {
  const auto &Part = *cast<llvm::Instruction>(U.get());
  const llvm::BasicBlock *BB =
      cast<llvm::Instruction>(U.getUser())->getParent();
  SmallVector<const llvm::Use *, MaxUsesVisited> Uses{&U};
  bool ReachedAccess = false;
  for (unsigned Next = 0; Next != Uses.size(); ++Next) {
    const auto *User = cast<llvm::Instruction>(Uses[Next]->getUser());
    if (User->getParent() != BB)
      return false;
    if (llvm::Type *Ty = getAccessType(*Uses[Next], Target)) {
      if (!Matcher(*Uses[Next], Ty, Target).absorbs(Part))
        return false;
      ReachedAccess = true;
      continue;
    }
    if (!isAddressArithmetic(*User))
      return false;
    for (const llvm::Use &Further : User->uses()) {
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
