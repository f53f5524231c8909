//===- Uses.cpp - The uses of affine values -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Uses.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// How many earlier uses of a group are searched for one that dominates.
static constexpr size_t MaxUsesSearched = 16;

namespace {

class UseCollector {
public:
  UseCollector(const LoopView &View, const Inductions &Values)
      : View(View), Values(Values) {}

  /// \returns false if \p Op has no legal insertion point.
  bool add(Use &Op);

  std::vector<UseGroup> Groups;

private:
  IVUse locate(Use &Op) const;
  bool isIncrement(const Value *V) const;
  bool canJoin(const UseGroup &G, const Affine &Rec, const IVUse &U) const;
  void join(UseGroup &G, IVUse U) const;

  const LoopView &View;
  const Inductions &Values;
};

} // namespace

bool UseCollector::isIncrement(const Value *V) const {
  return any_of(View.L.getHeader()->phis(), [&](PHINode &PHI) {
    return PHI.getIncomingValueForBlock(View.Latch) == V &&
           Values.contains(&PHI);
  });
}

IVUse UseCollector::locate(Use &Op) const {
  auto *User = cast<Instruction>(Op.getUser());
  IVUse U{User, Op.getOperandNo(), User};
  BasicBlock *UserBB = User->getParent();
  bool IsOutside = !View.L.contains(UserBB);
  if (auto *PHI = dyn_cast<PHINode>(User)) {
    bool HasOwnEdge = IsOutside && UserBB->getSinglePredecessor() &&
                      UserBB->getFirstInsertionPt() != UserBB->end();
    U.InsertPt = HasOwnEdge ? &*UserBB->getFirstInsertionPt()
                            : PHI->getIncomingBlock(Op)->getTerminator();
    U.IsPostInc =
        IsOutside || (UserBB == View.L.getHeader() && isIncrement(Op));
  }

  // The value does not change in an inner loop, so compute it before that.
  BasicBlock *BB = U.InsertPt->getParent();
  while (View.L.contains(BB) && !View.containsDirectly(BB)) {
    BasicBlock *Header = View.LI.getLoopFor(BB)->getHeader();
    BB = View.DT.getNode(Header)->getIDom()->getBlock();
    U.InsertPt = BB->getTerminator();
    U.IsPostInc = IsOutside = false;
  }
  // The code generator sinks what only an exit needs onto that edge.
  U.Weight = View.Weight.get(IsOutside ? UserBB : BB);
  return U;
}

bool UseCollector::canJoin(const UseGroup &G, const Affine &Rec,
                           const IVUse &U) const {
  if (G.Rec.Pointer != Rec.Pointer || G.Rec.Step != Rec.Step)
    return false;
  Linear Gap = Rec.Start - G.Rec.Start;
  if (!Gap.isConstant())
    return false;
  // With a variable step, a pre-increment and a post-increment use do not
  // differ by a constant.
  auto FollowsLatch = [&](const IVUse &Which) {
    Instruction *End = View.Latch->getTerminator();
    return Which.InsertPt == End ? Which.IsPostInc
                                 : View.DT.dominates(End, Which.InsertPt);
  };
  if (!Rec.Step.isConstant() && FollowsLatch(U) != FollowsLatch(G.Uses[0]))
    return false;
  return G.Kind == UseGroup::Address
             ? View.Machine.isLegalAddress(U.Memory, 0, Gap.getConstant())
             : View.Machine.canAddImmediate(Gap.getConstant());
}

void UseCollector::join(UseGroup &G, IVUse U) const {
  bool IsFirst = true;
  for (const IVUse &Earlier : ArrayRef(G.Uses).take_back(MaxUsesSearched)) {
    if (Earlier.InsertPt != U.InsertPt &&
        !View.DT.dominates(Earlier.InsertPt, U.InsertPt))
      continue;
    IsFirst = false;
    if (G.Kind == UseGroup::Basic && Earlier.Offset == U.Offset)
      U.Weight = 0;
  }
  if (IsFirst)
    G.SharedWeight += U.Weight;
  G.Uses.push_back(U);
}

bool UseCollector::add(Use &Op) {
  // A PHI's entries for one block must agree, so they are one use.
  if (auto *PHI = dyn_cast<PHINode>(Op.getUser()))
    if (PHI->getBasicBlockIndex(PHI->getIncomingBlock(Op)) !=
        static_cast<int>(Op.getOperandNo()))
      return true;
  IVUse U = locate(Op);
  if (U.InsertPt->isEHPad())
    return false;

  UseGroup::KindType Kind = UseGroup::Basic;
  if (getAddress(*U.User) == &Op &&
      View.containsDirectly(U.User->getParent())) {
    Kind = UseGroup::Address;
    U.Memory = Access::of(Op);
  }
  Affine Rec = *Values.get(Op);
  auto Group = find_if(Groups, [&](const UseGroup &G) {
    return G.Kind == Kind && canJoin(G, Rec, U);
  });
  UseGroup &G =
      Group != Groups.end() ? *Group : Groups.emplace_back(UseGroup{Kind, Rec});
  U.Offset = (Rec.Start - G.Rec.Start).getConstant();
  join(G, U);
  return true;
}

std::optional<std::vector<UseGroup>> collectUses(const LoopView &View,
                                                 const Inductions &Values,
                                                 unsigned MaxGroups) {
  UseCollector Collector(View, Values);
  auto Add = [&](Use &Op) {
    return Collector.add(Op) && Collector.Groups.size() <= MaxGroups;
  };
  for (BasicBlock *BB : View.Blocks) {
    for (Instruction &I : *BB) {
      if (Values.contains(&I))
        continue;
      if (auto *Cmp = dyn_cast<ICmpInst>(&I); Cmp && View.containsDirectly(BB))
        if (std::optional<UseGroup> G = analyzeCompare(View, Values, *Cmp)) {
          Collector.Groups.push_back(std::move(*G));
          if (Collector.Groups.size() > MaxGroups)
            return std::nullopt;
          continue;
        }
      for (Use &Op : I.operands())
        if (Values.contains(Op) && View.DT.isReachableFromEntry(Op) && !Add(Op))
          return std::nullopt;
    }
  }
  for (Instruction *I : make_first_range(Values.all()))
    for (Use &Op : I->uses())
      if (!View.L.contains(cast<Instruction>(Op.getUser())) &&
          View.DT.isReachableFromEntry(Op) && !Add(Op))
        return std::nullopt;
  return std::move(Collector.Groups);
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
