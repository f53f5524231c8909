//===- Region.cpp - The instructions that an attempt made -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Listeners see a revert as the opposite edits, so a restored instruction would
// look new. A region ignores those edits, and keeps an undo log of its own.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/Region.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Metadata.h"
#include "llvm/Support/Debug.h"
#include <map>

namespace llvm::sandboxir {
inline namespace v1 {

static constexpr StringLiteral MemberKind = "sandboxvec";
static constexpr StringLiteral AuxKind = "sandboxaux";

InstructionCost ScoreBoard::getCost(const llvm::Instruction &I) const {
  // An instruction in no block never runs, and would crash the target's cost
  // model.
  if (!I.getParent())
    return 0;
  return TTI.getInstructionCost(&I, TargetTransformInfo::TCK_RecipThroughput);
}

void ScoreBoard::remove(Instruction *I) {
  InstructionCost Cost = getCost(*I->getLLVM());
  if (Owner.contains(I))
    After -= Cost;
  else
    Before += Cost;
}

void ScoreBoard::dump(raw_ostream &OS) const {
  OS << "BeforeCost: " << Before << "\nAfterCost:  " << After << '\n';
}

void ScoreBoard::dump() const { dump(dbgs()); }

Region::Region(Context &Ctx, TargetTransformInfo &TTI)
    : Listener(Ctx), Ctx(Ctx), Score(*this, TTI),
      Marks(Ctx.getTracker().getDepth()) {}

void Region::setMember(llvm::Value *V, std::optional<Member> New) {
  std::optional<Member> Old;
  if (auto It = Members.find(V); It != Members.end())
    Old = It->second;
  if (!Marks.empty() && !Reverting)
    Undo.emplace_back(V, Old);
  if (New)
    Members[V] = *New;
  else
    Members.erase(V);
  IsSorted = false;
}

/// Brings the score up to date as \p I enters a block, or is about to leave.
void Region::price(llvm::Instruction &I, bool InBlock) {
  auto It = Members.find(&I);
  if (It != Members.end() && It->second.Cost) {
    InstructionCost Cost = InBlock ? Score.getCost(I) : 0;
    Score.After += Cost - *It->second.Cost;
    setMember(&I, Member{It->second.Order, Cost});
  } else if (Active) {
    Score.Before += Score.getCost(I) * (InBlock ? -1 : 1);
  }
}

void Region::join(llvm::Instruction &I, bool IsNew) {
  if (Members.contains(&I))
    return;
  Member New{++LastOrder, std::nullopt};
  if (IsNew) {
    New.Cost = Score.getCost(I);
    Score.After += *New.Cost;
  }
  setMember(&I, New);
}

void Region::leave(llvm::Instruction &I) {
  price(I, /*InBlock=*/false);
  willUnwrap(&I);
}

void Region::add(Instruction *I) {
  join(*detail::unwrap(Ctx, I), /*IsNew=*/true);
}

void Region::remove(Instruction *I) { leave(*detail::unwrap(Ctx, I)); }

void Region::setAux(ArrayRef<Instruction *> Instructions) {
  for (Instruction *I : Instructions)
    join(*detail::unwrap(Ctx, I), /*IsNew=*/false);
  Aux = SmallVector<Instruction *>(Instructions);
}

void Region::willChange(const Change &C) {
  if (Reverting)
    return;
  auto *I = dyn_cast<llvm::Instruction>(C.Subject);
  if (I && C.What == Change::Erase)
    leave(*I);
  else if (I && C.What == Change::Move && !C.To)
    price(*I, /*InBlock=*/false);
}

void Region::didChange(const Change &C) {
  auto *I = Reverting ? nullptr : dyn_cast<llvm::Instruction>(C.Subject);
  if (I && C.What == Change::Create && Active)
    join(*I, /*IsNew=*/true);
  else if (I && C.What == Change::Move && !C.From)
    price(*I, /*InBlock=*/true);
}

void Region::willUnwrap(llvm::Value *V) {
  if (!Members.contains(V))
    return;
  setMember(V, std::nullopt);
  erase_if(Aux, [V](Instruction *I) { return I->getLLVMEvenIfErased() == V; });
}

void Region::didSave() {
  Marks.push_back({Undo.size(), Score.Before, Score.After, Aux});
}

void Region::willRevert() {
  Reverting = true;
  Mark Then = Marks.pop_back_val();
  assert(Then.UndoSize <= Undo.size() && "the undo log was cleared too early");
  while (Undo.size() > Then.UndoSize) {
    auto [V, Old] = Undo.pop_back_val();
    setMember(V, Old);
  }
  Score.Before = Then.Before;
  Score.After = Then.After;
  Aux = std::move(Then.Aux);
}

void Region::didAccept() {
  Marks.pop_back();
  if (Marks.empty())
    Undo.clear();
}

ArrayRef<Instruction *> Region::getMembers() const {
  if (std::exchange(IsSorted, true))
    return Sorted;
  SmallVector<std::pair<uint64_t, llvm::Value *>> Ordered;
  for (const auto &[V, M] : Members)
    Ordered.emplace_back(M.Order, V);
  sort(Ordered, less_first());
  Sorted.clear();
  for (llvm::Value *V : make_second_range(Ordered))
    Sorted.push_back(Ctx.wrapAs<Instruction>(V));
  return Sorted;
}

bool Region::operator==(const Region &Other) const {
  return size() == Other.size() &&
         all_of(*this, [&](Instruction *I) { return Other.contains(I); });
}

void Region::writeMetadata() {
  LLVMContext &LLVMCtx = Ctx.getLLVMContext();
  MDNode *Tag =
      MDNode::getDistinct(LLVMCtx, {MDString::get(LLVMCtx, "sandboxregion")});
  for (Instruction *I : insts()) {
    I->setMetadata(MemberKind, Tag);
    I->setMetadata(AuxKind, nullptr);
  }
  for (auto [Place, I] : enumerate(Aux))
    I->setMetadata(
        AuxKind,
        MDNode::get(LLVMCtx, ConstantAsMetadata::get(llvm::ConstantInt::get(
                                 LLVMCtx, APInt(32, Place)))));
}

static std::optional<uint64_t> getAuxPlace(const Instruction &I) {
  MDNode *Node = I.getMetadata(AuxKind);
  if (!Node)
    return std::nullopt;
  if (Node->getNumOperands() == 1)
    if (auto *Place = mdconst::dyn_extract_or_null<llvm::ConstantInt>(
            Node->getOperand(0)))
      return Place->getLimitedValue();
  reportMisuse("!sandboxaux must hold one integer");
}

SmallVector<std::unique_ptr<Region>>
Region::createRegionsFromMD(Function &F, TargetTransformInfo &TTI) {
  Context &Ctx = F.getContext();
  MapVector<MDNode *, SmallVector<Instruction *>> Groups;
  for (llvm::Instruction &I : instructions(F.getLLVM()))
    if (MDNode *Tag = I.getMetadata(MemberKind))
      Groups[Tag].push_back(Ctx.wrap(&I));

  SmallVector<std::unique_ptr<Region>> Regions;
  for (ArrayRef<Instruction *> Group : make_second_range(Groups)) {
    Region &R = *Regions.emplace_back(std::make_unique<Region>(Ctx, TTI));
    std::multimap<uint64_t, Instruction *> Placed;
    for (Instruction *I : Group) {
      std::optional<uint64_t> Place = getAuxPlace(*I);
      R.join(*I->getLLVM(), /*IsNew=*/!Place);
      if (Place)
        Placed.emplace(*Place, I);
    }
    append_range(R.Aux, make_second_range(Placed));
  }
  return Regions;
}

void Region::dump(raw_ostream &OS) const {
  for (Instruction *I : insts())
    OS << *I << '\n';
  if (!Aux.empty())
    OS << "\nAux:\n";
  for (Instruction *I : Aux)
    OS << *I << '\n';
}

void Region::dump() const { dump(dbgs()); }

} // namespace v1
} // namespace llvm::sandboxir
