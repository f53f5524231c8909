//===- ByteWords.cpp - Words that are accessed byte by byte ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/ByteWords.h"
#include "sandboxir/Analysis/Addresses.h"
#include "sandboxir/detail/LLVMNames.h"
#include "llvm/IR/PatternMatch.h"
#include <array>

namespace llvm::sandboxir {
inline namespace v1 {
namespace bytes {

SANDBOXIR_USE_LLVM_NAMES;
using namespace PatternMatch;

static constexpr unsigned MaxBytes = MaxWordBytes, MaxMembers = 40,
                          MaxUses = 64;

namespace {

/// Where in memory one byte of a value is, if anywhere.
struct ByteLocation {
  const Instruction *Access = nullptr;
  unsigned Offset = 0;
};

/// The bytes of a value, least significant first.
using ByteLocations = std::array<ByteLocation, MaxBytes>;

} // namespace

/// The size of \p V if it is an integer of whole bytes that fits a word, or 0.
static unsigned getNumBytes(const Value *V) {
  unsigned Bits =
      V->getType()->isIntegerTy() ? V->getType()->getIntegerBitWidth() : 0;
  return Bits % 8 || Bits > 8 * MaxBytes ? 0 : Bits / 8;
}

/// Whether \p Bytes all lie side by side in memory, in either order.
static bool areConsecutive(ArrayRef<ByteLocation> Bytes) {
  if (any_of(Bytes, [](ByteLocation Byte) { return !Byte.Access; }))
    return false;
  auto GetPointer = [](ByteLocation Byte) {
    return const_cast<Value *>(getLoadStorePointerOperand(Byte.Access));
  };
  int64_t Direction = 0;
  for (auto [Index, Byte] : enumerate(Bytes.drop_front())) {
    std::optional<int64_t> Distance = Addresses::computeDistance(
        Byte.Access->getDataLayout(), GetPointer(Bytes[0]), GetPointer(Byte));
    if (!Distance)
      return false;
    int64_t Offset = *Distance + Byte.Offset - Bytes[0].Offset;
    Direction = Index ? Direction : Offset;
    if (std::abs(Direction) != 1 || Offset != Direction * int64_t(Index + 1))
      return false;
  }
  return true;
}

static bool mayCombineBytes(const Instruction &I) {
  return I.getOpcode() == Instruction::Or ||
         I.getOpcode() == Instruction::Add || I.getOpcode() == Instruction::Xor;
}

/// Whether each byte of \p I is either zero or loaded, by instructions that
/// serve nothing else. Those are added to \p Members.
static bool traceBytes(const Instruction &I, ByteLocations &Bytes,
                       ByteWord &Members) {
  unsigned Size = getNumBytes(&I);
  if (!Size || Members.size() == MaxMembers)
    return false;
  Members.push_back(&I);
  auto Trace = [&](unsigned Index, ByteLocations &Into) {
    const auto *Operand = dyn_cast<Instruction>(I.getOperand(Index));
    return Operand && Operand->getParent() == I.getParent() &&
           Operand->hasOneUse() && traceBytes(*Operand, Into, Members);
  };

  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    bool IsLittle = I.getDataLayout().isLittleEndian();
    for (unsigned Index = 0; Index != Size; ++Index)
      Bytes[Index] = {Load, IsLittle ? Index : Size - 1 - Index};
    return Load->isSimple();
  }
  if (isa<ZExtInst>(I))
    return Trace(0, Bytes);
  ByteLocations Other;
  if (match(&I, m_BSwap(m_Value())) && Trace(0, Other)) {
    std::reverse_copy(Other.begin(), Other.begin() + Size, Bytes.begin());
    return true;
  }
  if (uint64_t Bits = 0; match(&I, m_Shl(m_Value(), m_ConstantInt(Bits))) &&
                         Bits % 8 == 0 && Bits / 8 < Size && Trace(0, Other)) {
    std::copy_n(Other.begin(), Size - Bits / 8, Bytes.begin() + Bits / 8);
    return true;
  }
  // Chains are left-associated, so a mismatch shows sooner on the right.
  if (!mayCombineBytes(I) || !Trace(1, Other) || !Trace(0, Bytes))
    return false;
  for (auto [Byte, Joined] : zip(Bytes, Other)) {
    if (Byte.Access && Joined.Access)
      return false;
    Byte = Byte.Access ? Byte : Joined;
  }
  return true;
}

/// Whether \p V could bring loaded bytes to an instruction that combines them.
static bool mayBeSomeBytes(const Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  return I && I->hasOneUse() &&
         (isa<ZExtInst, CallInst>(I) || I->getOpcode() == Instruction::Shl ||
          mayCombineBytes(*I));
}

/// A quick test, which nearly all instructions fail.
static bool mayBeInLoadedWord(const Instruction *I) {
  for (unsigned Step = 0; Step != MaxMembers; ++Step, I = I->user_back()) {
    if (mayCombineBytes(*I))
      return mayBeSomeBytes(I->getOperand(1)) &&
             mayBeSomeBytes(I->getOperand(0));
    if (!mayBeSomeBytes(I) && !(isa<LoadInst>(I) && I->hasOneUse()))
      break;
  }
  return false;
}

/// Follows the single users of \p Member while their values consist of loaded
/// bytes, and returns the last one that is a whole word.
static ByteWord findLoadedWord(const Instruction &Member) {
  ByteWord Word;
  for (const Instruction *I = &Member;; I = I->user_back()) {
    ByteLocations Bytes;
    ByteWord Members;
    if (!traceBytes(*I, Bytes, Members))
      return Word;
    unsigned Size =
        count_if(Bytes, [](ByteLocation Byte) { return Byte.Access; });
    if (mayCombineBytes(*I) && isPowerOf2_32(Size) &&
        areConsecutive(ArrayRef(Bytes).take_front(Size)))
      Word = std::move(Members);
    if (!I->hasOneUse())
      return Word;
  }
}

/// If \p Shifted is X shifted right by N whole bytes, returns {X, N}. Otherwise
/// returns {Shifted, 0}.
static std::pair<const Value *, unsigned> stripShift(const Value *Shifted) {
  const Value *Whole = nullptr;
  uint64_t Bits = 0;
  if (match(Shifted, m_Shr(m_Value(Whole), m_ConstantInt(Bits))) &&
      Bits % 8 == 0 && Bits < 8 * MaxBytes)
    return {Whole, Bits / 8};
  return {Shifted, 0};
}

/// If \p I stores byte N of X, returns {X, N}. Otherwise returns {null, 0}.
static std::pair<const Value *, unsigned> getStoredByte(const User *I) {
  auto *Store = dyn_cast<StoreInst>(I);
  auto *Byte = Store && Store->isSimple()
                   ? dyn_cast<TruncInst>(Store->getValueOperand())
                   : nullptr;
  if (!Byte || getNumBytes(Byte) != 1)
    return {nullptr, 0};
  return stripShift(Byte->getOperand(0));
}

/// Adds the stores that \p V reaches through a shift and a truncation.
static void collectStores(const Value *V, unsigned &NumUses,
                          SmallVectorImpl<const StoreInst *> &Stores) {
  for (const User *U : V->users()) {
    if (++NumUses > MaxUses)
      return;
    if (auto *Store = dyn_cast<StoreInst>(U))
      Stores.push_back(Store);
    else if (isa<TruncInst>(U) || stripShift(U).first == V)
      collectStores(U, NumUses, Stores);
  }
}

static ByteWord findStoredWord(const StoreInst &Member) {
  auto [Whole, Own] = getStoredByte(&Member);
  if (!Whole || isa<Constant>(Whole))
    return {};
  SmallVector<const StoreInst *, MaxBytes> Stores;
  unsigned NumUses = 0;
  collectStores(Whole, NumUses, Stores);

  // The value may be stored to several places, and in both orders.
  ByteLocations Ascending, Descending;
  Ascending[Own] = Descending[Own] = {&Member, 0};
  for (const StoreInst *Store : Stores) {
    auto [Source, Index] = getStoredByte(Store);
    if (Source != Whole || Index == Own ||
        Store->getParent() != Member.getParent())
      continue;
    std::optional<int64_t> Distance = Addresses::computeDistance(
        Member.getDataLayout(), Member.getOperand(1), Store->getOperand(1));
    if (Distance == int64_t(Index) - Own)
      Ascending[Index] = {Store, 0};
    else if (Distance == int64_t(Own) - Index)
      Descending[Index] = {Store, 0};
  }

  for (unsigned Size = MaxBytes; Size >= 2; Size /= 2)
    for (ArrayRef<ByteLocation> Bytes :
         {ArrayRef(Ascending), ArrayRef(Descending)}) {
      Bytes = Bytes.slice(alignDown(Own, Size), Size);
      if (any_of(Bytes, [](ByteLocation Byte) { return !Byte.Access; }))
        continue;
      ByteWord Word;
      for (ByteLocation Byte : Bytes) {
        Word.push_back(Byte.Access);
        for (const Value *V = Byte.Access->getOperand(0);
             V != Whole && V->hasOneUse() && isa<Instruction>(V);
             V = Word.back()->getOperand(0))
          Word.push_back(cast<Instruction>(V));
      }
      return Word;
    }
  return {};
}

} // namespace bytes

ByteWord findByteWord(const llvm::Instruction &I) {
  using namespace bytes;
  if (!I.getType()->isIntegerTy() && !isa<llvm::StoreInst>(I))
    return {};
  const llvm::Instruction *Last = &I;
  if (stripShift(Last).first != Last && Last->hasOneUse())
    Last = Last->user_back();
  if (isa<llvm::TruncInst>(Last) && Last->hasOneUse())
    Last = Last->user_back();
  auto *Store = dyn_cast<llvm::StoreInst>(Last);
  if (!Store)
    return mayBeInLoadedWord(&I) ? findLoadedWord(I) : ByteWord();
  ByteWord Word = findStoredWord(*Store);
  return is_contained(Word, &I) ? Word : ByteWord();
}

std::array<const llvm::Instruction *, MaxWordBytes>
findByteLoads(const llvm::Instruction &I) {
  std::array<const llvm::Instruction *, MaxWordBytes> Loads = {};
  bytes::ByteLocations Bytes;
  if (ByteWord Members; bytes::traceBytes(I, Bytes, Members))
    for (auto [Load, Byte] : zip_equal(Loads, Bytes))
      if (Byte.Access && bytes::getNumBytes(Byte.Access) == 1)
        Load = Byte.Access;
  return Loads;
}

} // namespace v1
} // namespace llvm::sandboxir
