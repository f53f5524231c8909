//===- Local.cpp - Tracked removal of dead code ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// deleteDeadPHIs() also erases cycles, here %i and %i.next:
//
//   loop: %i = phi [0, %ph], [%i.next, %loop]
//         %i.next = add i32 %i, 1             =>  loop: br i1 %c, %loop, %exit
//         br i1 %c, %loop, %exit
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/Local.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/ScalarConstants.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Transforms/Utils/Local.h"

namespace llvm::sandboxir {
inline namespace v1 {

using InstructionSet = SmallSetVector<llvm::Instruction *, 16>;

/// Erases those of \p Candidates that are dead, and the operands that become
/// dead.
static bool eraseDead(Context &Ctx, InstructionSet &Candidates,
                      const TargetLibraryInfo *TLI) {
  bool Erased = false;
  while (!Candidates.empty()) {
    llvm::Instruction *I = Candidates.pop_back_val();
    if (!isInstructionTriviallyDead(I, TLI))
      continue;
    for (llvm::Value *Operand : I->operand_values())
      if (auto *Def = dyn_cast<llvm::Instruction>(Operand))
        Candidates.insert(Def);
    Instruction *Dead = Ctx.wrap(I);
    salvageDebugInfo(*Dead);
    Dead->eraseFromParent();
    Erased = true;
  }
  return Erased;
}

bool recursivelyDeleteTriviallyDeadInstructions(Value *V,
                                                const TargetLibraryInfo *TLI) {
  return recursivelyDeleteTriviallyDeadInstructions(ArrayRef<Value *>(V), TLI);
}

bool recursivelyDeleteTriviallyDeadInstructions(ArrayRef<Value *> Values,
                                                const TargetLibraryInfo *TLI) {
  InstructionSet Candidates;
  Context *Ctx = nullptr;
  for (Value *V : Values) {
    auto *I = dyn_cast_or_null<Instruction>(V);
    if (!I || I->isErased() || !I->use_empty())
      continue;
    Ctx = Ctx ? Ctx : &I->getContext();
    Candidates.insert(detail::unwrap(*Ctx, I));
  }
  return Ctx && eraseDead(*Ctx, Candidates, TLI);
}

namespace {
/// Finds groups of instructions that have no side effects and only use each
/// other.
class DeadGroupFinder {
public:
  explicit DeadGroupFinder(const TargetLibraryInfo *TLI) : TLI(TLI) {}

  /// Marks \p Root and its transitive users as dead, unless one of them has a
  /// side effect.
  void visit(llvm::Instruction *Root) {
    size_t NumKnownDead = Dead.size();
    SmallVector<std::pair<llvm::Instruction *, llvm::Value::user_iterator>>
        Path;
    auto Enter = [&](llvm::Instruction *I) {
      if (Live.contains(I) || !wouldInstructionBeTriviallyDead(I, TLI))
        return false;
      if (Dead.insert(I))
        Path.emplace_back(I, I->user_begin());
      return true;
    };
    bool IsDead = Enter(Root);
    while (IsDead && !Path.empty()) {
      auto &[I, NextUser] = Path.back();
      if (NextUser == I->user_end())
        Path.pop_back();
      else
        IsDead = Enter(cast<llvm::Instruction>(*NextUser++));
    }
    if (IsDead)
      return;
    // The path leads to a side effect, so later visits can stop at it.
    for (const auto &Step : Path)
      Live.insert(Step.first);
    while (Dead.size() != NumKnownDead)
      Dead.pop_back();
  }

  bool erase(Context &Ctx) {
    // Every cycle in reachable code passes through a PHI.
    for (llvm::Instruction *I : Dead)
      if (isa<llvm::PHINode>(I) && !I->use_empty())
        Ctx.wrap(I)->replaceAllUsesWith(
            PoisonValue::get(Ctx.getType(I->getType())));
    return eraseDead(Ctx, Dead, TLI);
  }

private:
  const TargetLibraryInfo *TLI;
  InstructionSet Dead;
  SmallPtrSet<llvm::Instruction *, 16> Live;
};
} // namespace

bool recursivelyDeleteDeadPHINode(PHINode *PHI, const TargetLibraryInfo *TLI) {
  Context &Ctx = detail::getContextOf(PHI);
  DeadGroupFinder Finder(TLI);
  Finder.visit(PHI->getLLVM());
  return Finder.erase(Ctx);
}

bool deleteDeadPHIs(BasicBlock *BB, const TargetLibraryInfo *TLI) {
  Context &Ctx = detail::getContextOf(BB);
  DeadGroupFinder Finder(TLI);
  for (llvm::PHINode &PHI : BB->getLLVM()->phis())
    Finder.visit(&PHI);
  return Finder.erase(Ctx);
}

} // namespace v1
} // namespace llvm::sandboxir
