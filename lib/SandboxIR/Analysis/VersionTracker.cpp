//===- VersionTracker.cpp - Names for the states of a function ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VersionTracker.h"
#include "sandboxir/Context.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Counting the edges of a larger switch at each new case would be quadratic.
static constexpr unsigned MaxCountedOperands = 64;

VersionTracker::VersionTracker(Context &Ctx, const llvm::Function &F)
    : Listener(Ctx), Changes(Ctx.getTracker()), F(F),
      Saved(Changes.getDepth()) {
  startAfresh();
}

static const llvm::BasicBlock *getEntry(const llvm::Function &F) {
  return F.empty() ? nullptr : &F.getEntryBlock();
}

void VersionTracker::startAfresh() {
  Token = Changes.getStateToken();
  Entry = getEntry(F);
  EdgeBalance.clear();
  CFGChanged = AssumptionsChanged = false;
}

const Versions &VersionTracker::getCurrent() {
  if (Changes.getStateToken() == Token)
    return Current;
  for (const llvm::Instruction *I : Unfinished) {
    CFGChanged |= I->isTerminator();
    AssumptionsChanged |= isa<AssumeInst>(I);
  }
  Current.Code = ++LastVersion;
  if (CFGChanged || !EdgeBalance.empty() || Entry != getEntry(F))
    Current.CFG = Current.Aliasing = LastVersion;
  if (AssumptionsChanged)
    Current.Assumptions = Current.Aliasing = LastVersion;
  startAfresh();
  return Current;
}

void VersionTracker::countEdge(Edge E, int Sign) {
  auto It = EdgeBalance.try_emplace(E, 0).first;
  It->second += Sign;
  if (It->second == 0)
    EdgeBalance.erase(It);
}

void VersionTracker::countSuccessors(const llvm::Instruction &Terminator,
                                     int Sign) {
  CFGChanged |= Terminator.getNumOperands() > MaxCountedOperands;
  if (CFGChanged)
    return;
  for (const llvm::Use &U : Terminator.operands())
    if (isa_and_nonnull<llvm::BasicBlock>(U.get()))
      countEdge({Terminator.getParent(), U.getOperandNo(), U.get()}, Sign);
}

void VersionTracker::countBlock(const Change &C, const llvm::BasicBlock &BB,
                                int Sign) {
  if (BB.getParent() != &F ||
      (C.What != Change::Create && C.What != Change::Erase))
    return;
  // A later block may reuse an erased one's address, and must not cancel it.
  Edge Itself{&BB, 0, nullptr};
  CFGChanged |= Sign < 0 && !EdgeBalance.count(Itself);
  countEdge(Itself, Sign);
  for (const llvm::Instruction &I : BB) {
    AssumptionsChanged |= isa<AssumeInst>(I);
    if (I.isTerminator())
      countSuccessors(I, Sign);
  }
}

/// Takes the subject of \p C off the books before it changes, and puts it back
/// after.
void VersionTracker::count(const Change &C, int Sign) {
  if (Reverting || C.What == (Sign < 0 ? Change::Create : Change::Erase))
    return;
  const auto *I = dyn_cast<llvm::Instruction>(C.Subject);
  if (!I) {
    if (const auto *BB = dyn_cast<llvm::BasicBlock>(C.Subject))
      countBlock(C, *BB, Sign);
    return;
  }

  bool IsAssume = isa<AssumeInst>(I);
  if (!(IsAssume || I->isTerminator()) || !I->getParent() ||
      I->getParent()->getParent() != &F)
    return;
  if (IsAssume)
    AssumptionsChanged = true;
  else if (C.What != Change::SetOperand)
    countSuccessors(*I, Sign);
  else if (isa_and_nonnull<llvm::BasicBlock>(C.Operand->get()))
    countEdge({I->getParent(), C.Operand->getOperandNo(), C.Operand->get()},
              Sign);
}

void VersionTracker::willChange(const Change &C) {
  if (C.What == Change::Create)
    if (const auto *I = dyn_cast<llvm::Instruction>(C.Subject))
      Unfinished.push_back(I);
  count(C, -1);
}

void VersionTracker::didChange(const Change &C) {
  // All pending creations end together.
  if (C.What == Change::Create)
    Unfinished.clear();
  count(C, +1);
}

void VersionTracker::didSave() { Saved.push_back(getCurrent()); }

void VersionTracker::willRevert() { Reverting = true; }

void VersionTracker::didRevert() {
  Reverting = false;
  Current = Saved.pop_back_val();
  startAfresh();
}

void VersionTracker::didAccept() { Saved.pop_back(); }

} // namespace v1
} // namespace llvm::sandboxir
