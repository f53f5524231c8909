//===- Forwarding.cpp - Loads that wait for stores ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Forwarding.h"
#include "sandboxir/Analysis/Addresses.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// A store has left the buffer once so many others have followed it.
static constexpr unsigned BufferedStores = 32;
static constexpr int64_t MaxDistance = 16;

namespace {
struct Access {
  unsigned Position;
  AddressBase Base;
  int64_t Start, End;
};
} // namespace

static Access describe(const Trace &Code, unsigned Position) {
  const Instruction &I = *Code.steps()[Position].I;
  const DataLayout &DL = I.getDataLayout();
  auto [Base, Start] = decomposeAddress(getLoadStorePointerOperand(&I), DL);
  Type *Ty = isa<LoadInst>(I) ? I.getType() : I.getOperand(0)->getType();
  return {Position, std::move(Base), Start,
          Start + int64_t(DL.getTypeStoreSize(Ty).getKnownMinValue())};
}

/// By how much an iteration moves \p Base, if by a constant.
static std::optional<int64_t> getStride(const Trace &Code,
                                        const AddressBase &Base) {
  if (!Code.isLoop() || Code.find(Base.Root))
    return std::nullopt;
  int64_t Stride = 0;
  for (const AddressBase::Term &T : Base.Terms)
    if (T.Index == Code.blocks().front().BB && isInt<32>(T.Scale))
      Stride = T.Scale;
    else if (T.Index == Code.blocks().front().BB || Code.find(T.Index))
      return std::nullopt;
  return Stride;
}

/// Looks back from \p Load, which follows \p NumEarlier of \p Stores.
static std::optional<Forwarding> findSource(const Trace &Code,
                                            const Access &Load,
                                            ArrayRef<Access> Stores,
                                            size_t NumEarlier) {
  std::optional<int64_t> Stride = getStride(Code, Load.Base);
  int64_t Distance = 0;
  for (size_t Next = NumEarlier, Age = 0; Age != BufferedStores; ++Age) {
    if (!Next) {
      if (!Stride || ++Distance > MaxDistance)
        break;
      Next = Stores.size();
    }
    const Access &Store = Stores[--Next];
    int64_t Back = Distance * Stride.value_or(0);
    int64_t Start = Store.Start - Back, End = Store.End - Back;
    if (Start < Load.End && Load.Start < End && Store.Base == Load.Base)
      return Forwarding{Store.Position, Load.Position, unsigned(Distance),
                        Start > Load.Start || End < Load.End};
  }
  return std::nullopt;
}

SmallVector<Forwarding, 4> findForwardings(const Trace &Code) {
  constexpr unsigned CallReach = 48;
  SmallVector<Access, 8> Stores;
  for (auto [Position, S] : enumerate(Code.steps()))
    if (isa<StoreInst>(S.I))
      Stores.push_back(describe(Code, Position));

  SmallVector<Forwarding, 4> Found;
  size_t NumEarlier = 0;
  std::optional<unsigned> LastCall;
  for (auto [Position, S] : enumerate(Code.steps())) {
    NumEarlier += isa<StoreInst>(S.I);
    if (isa<CallInst>(S.I) && !isa<IntrinsicInst>(S.I) &&
        S.I->mayWriteToMemory())
      LastCall = Position;
    bool FollowsCall = LastCall && Position - *LastCall <= CallReach &&
                       S.I->getType()->isVectorTy();
    if (!isa<LoadInst>(S.I) || (Stores.empty() && !FollowsCall))
      continue;
    Access Load = describe(Code, Position);
    std::optional<Forwarding> Source;
    if (!Stores.empty())
      Source = findSource(Code, Load, Stores, NumEarlier);
    // A callee fills a temporary in pieces that cannot be seen from here.
    if (FollowsCall && isa<AllocaInst>(Load.Base.Root) &&
        (!Source || Source->Distance || Source->Store < *LastCall))
      Source = {*LastCall, Load.Position, 0, /*Fails=*/true};
    if (Source)
      Found.push_back(*Source);
  }
  return Found;
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
