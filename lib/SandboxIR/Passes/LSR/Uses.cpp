//===- Uses.cpp - Where a loop needs its induction values -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Uses.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace sandboxir::lsr;

/// How many earlier sites of a group are searched for one that dominates.
static constexpr size_t MaxSitesSearched = 16;

namespace {

class UseCollector {
public:
  UseCollector(const LoopView &View, const Inductions &Values)
      : View(View), Values(Values) {}

  /// \returns false if no code may stand where \p U needs its value.
  bool add(Use &U);

  std::vector<UseGroup> Groups;

private:
  Site locate(Use &U) const;
  bool isIncrement(const Value *V) const;
  bool canJoin(const UseGroup &G, const Affine &Wanted, const Site &S) const;
  void join(UseGroup &G, Site S) const;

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

Site UseCollector::locate(Use &U) const {
  auto *User = cast<Instruction>(U.getUser());
  Site S{User, U.getOperandNo(), User};
  BasicBlock *Home = User->getParent();
  bool IsOutside = !View.L.contains(Home);
  if (auto *PHI = dyn_cast<PHINode>(User)) {
    bool HasOwnEdge = IsOutside && Home->getSinglePredecessor() &&
                      Home->getFirstInsertionPt() != Home->end();
    S.Position = HasOwnEdge ? &*Home->getFirstInsertionPt()
                            : PHI->getIncomingBlock(U)->getTerminator();
    S.IsLate = IsOutside || (Home == View.L.getHeader() && isIncrement(U));
  }

  // The value does not change in an inner loop, so compute it before that.
  BasicBlock *BB = S.Position->getParent();
  while (View.L.contains(BB) && !View.isInOwnBody(BB)) {
    BasicBlock *Header = View.LI.getLoopFor(BB)->getHeader();
    BB = View.DT.getNode(Header)->getIDom()->getBlock();
    S.Position = BB->getTerminator();
    S.IsLate = IsOutside = false;
  }
  // The code generator sinks what only an exit needs onto that edge.
  S.Weight = View.Weight.get(IsOutside ? Home : BB);
  return S;
}

bool UseCollector::canJoin(const UseGroup &G, const Affine &Wanted,
                           const Site &S) const {
  if (G.Wanted.Pointer != Wanted.Pointer || G.Wanted.Step != Wanted.Step)
    return false;
  Linear Gap = Wanted.Start - G.Wanted.Start;
  if (!Gap.isConstant())
    return false;
  // No constant makes up for a variable step that one site has already seen.
  auto FollowsLatch = [&](const Site &Which) {
    Instruction *End = View.Latch->getTerminator();
    return Which.Position == End ? Which.IsLate
                                 : View.DT.dominates(End, Which.Position);
  };
  if (!Wanted.Step.isConstant() && FollowsLatch(S) != FollowsLatch(G.Sites[0]))
    return false;
  return G.What == UseGroup::Address
             ? View.Machine.isLegalAddress(S.Memory, 0, Gap.getConstant())
             : View.Machine.canAddImmediate(Gap.getConstant());
}

void UseCollector::join(UseGroup &G, Site S) const {
  bool IsFirst = true;
  for (const Site &Earlier : ArrayRef(G.Sites).take_back(MaxSitesSearched)) {
    if (Earlier.Position != S.Position &&
        !View.DT.dominates(Earlier.Position, S.Position))
      continue;
    IsFirst = false;
    if (G.What == UseGroup::Plain && Earlier.Offset == S.Offset)
      S.Weight = 0;
  }
  if (IsFirst)
    G.SharedWeight += S.Weight;
  G.Sites.push_back(S);
}

bool UseCollector::add(Use &U) {
  // A PHI's entries for one block must agree, so they are one site.
  if (auto *PHI = dyn_cast<PHINode>(U.getUser()))
    if (PHI->getBasicBlockIndex(PHI->getIncomingBlock(U)) !=
        static_cast<int>(U.getOperandNo()))
      return true;
  Site S = locate(U);
  if (S.Position->isEHPad())
    return false;

  UseGroup::Kind What = UseGroup::Plain;
  if (getAddress(*S.User) == &U && View.isInOwnBody(S.User->getParent())) {
    What = UseGroup::Address;
    S.Memory = Access::of(U);
  }
  Affine Wanted = *Values.get(U);
  auto Group = find_if(Groups, [&](const UseGroup &G) {
    return G.What == What && canJoin(G, Wanted, S);
  });
  UseGroup &G = Group != Groups.end()
                    ? *Group
                    : Groups.emplace_back(UseGroup{What, Wanted});
  S.Offset = (Wanted.Start - G.Wanted.Start).getConstant();
  join(G, S);
  return true;
}

std::optional<std::vector<UseGroup>>
sandboxir::lsr::collectUses(const LoopView &View, const Inductions &Values,
                            unsigned MaxGroups) {
  UseCollector Collector(View, Values);
  auto Add = [&](Use &U) {
    return Collector.add(U) && Collector.Groups.size() <= MaxGroups;
  };
  for (BasicBlock *BB : View.Blocks) {
    for (Instruction &I : *BB) {
      if (Values.contains(&I))
        continue;
      if (auto *Cmp = dyn_cast<ICmpInst>(&I); Cmp && View.isInOwnBody(BB))
        if (std::optional<UseGroup> G = describeCompare(View, Values, *Cmp)) {
          Collector.Groups.push_back(std::move(*G));
          if (Collector.Groups.size() > MaxGroups)
            return std::nullopt;
          continue;
        }
      for (Use &U : I.operands())
        if (Values.contains(U) && View.DT.isReachableFromEntry(U) && !Add(U))
          return std::nullopt;
    }
  }
  for (Instruction *I : make_first_range(Values.all()))
    for (Use &U : I->uses())
      if (!View.L.contains(cast<Instruction>(U.getUser())) &&
          View.DT.isReachableFromEntry(U) && !Add(U))
        return std::nullopt;
  return std::move(Collector.Groups);
}
