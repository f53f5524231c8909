//===- Scheduler.cpp - Bringing instructions together ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Scheduling the bundle {%a, %b} sinks %a to %b, and its user %u below both:
//
//   %a = load i32, ptr %p           %v = mul i32 %n, 3
//   %u = add i32 %a, 1       =>     %a = load i32, ptr %p
//   %v = mul i32 %n, 3              %b = load i32, ptr %q
//   %b = load i32, ptr %q           %u = add i32 %a, 1
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/Scheduler.h"
#include "sandboxir/Analysis/Dependences.h"
#include "sandboxir/Instruction.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Each instruction in the range is checked against all that sink, so limit how
/// many do.
static constexpr unsigned MaxDependents = 64;

struct Scheduler::Plan {
  SmallVector<llvm::Instruction *, 16> Members, Dependents;
  /// The last instruction of the range that is reordered.
  llvm::Instruction *Last = nullptr;
};

/// Whether \p I may have dependences other than its operands and users.
static bool mayHaveNonDefUseDependence(const llvm::Instruction &I) {
  return isa<llvm::CallBase, llvm::AllocaInst>(I) || I.mayReadOrWriteMemory();
}

bool Scheduler::plan(ArrayRef<Instruction *> Bundle, const Instruction *After,
                     Plan &P) {
  if (Bundle.empty())
    return false;
  llvm::Instruction *First = P.Last = Bundle.front()->getLLVM();
  SmallPtrSet<llvm::Instruction *, 32> IsMember;
  for (Instruction *Member : Bundle) {
    llvm::Instruction *I = Member->getLLVM();
    if (!I->getParent() || I->getParent() != First->getParent() ||
        isa<llvm::PHINode>(I) || I->isTerminator() || I->isEHPad() ||
        !IsMember.insert(I).second)
      return false;
    if (I->comesBefore(First))
      First = I;
    if (P.Last->comesBefore(I))
      P.Last = I;
  }
  llvm::Instruction *Anchor = After ? After->getLLVM() : nullptr;
  if (Anchor &&
      (IsMember.contains(Anchor) ||
       (Anchor->getParent() == First->getParent() && Anchor->isTerminator())))
    return false;
  if (Anchor && Anchor->getParent() == First->getParent() &&
      P.Last->comesBefore(Anchor))
    P.Last = Anchor;

  // Sinking stores are the common case: their addresses are looked up once.
  SmallVector<Access, 16> Stores;
  SmallVector<llvm::Instruction *, 16> Others;
  auto DependsOnSinking = [&](llvm::Instruction &I) {
    Work += Others.size();
    if (any_of(Others,
               [&](auto *Other) { return Deps.mustPrecede(*Other, I); }))
      return true;
    if (!mayHaveNonDefUseDependence(I))
      return false;
    Work += Stores.size() / 2;
    std::optional<Access> A = Deps.getAccess(I);
    return any_of(Stores, [&](const Access &Store) {
      return A ? Deps.mayOverlap(Store, *A) : Deps.mustPrecede(*Store.Inst, I);
    });
  };

  unsigned Span = 0;
  for (llvm::Instruction *I = First; Span < MaxSpan;
       I = I->getNextNode(), ++Span, ++Work) {
    bool Depends = DependsOnSinking(*I), Sinks = IsMember.contains(I);
    if (Depends &&
        (Sinks || I == Anchor || P.Dependents.size() == MaxDependents))
      return false;
    if (Sinks || Depends) {
      (Sinks ? P.Members : P.Dependents).push_back(I);
      std::optional<Access> A = Deps.getAccess(*I);
      if (A && A->Writes)
        Stores.push_back(*A);
      else
        Others.push_back(I);
    }
    if (I == P.Last)
      return true;
  }
  return false;
}

bool Scheduler::canSchedule(ArrayRef<Instruction *> Bundle,
                            const Instruction *After) {
  Plan P;
  return plan(Bundle, After, P);
}

Instruction *Scheduler::trySchedule(ArrayRef<Instruction *> Bundle,
                                    const Instruction *After) {
  Plan P;
  if (!plan(Bundle, After, P))
    return nullptr;
  assert(P.Members.size() == Bundle.size() && "a member is outside the range");
  Context &Ctx = Bundle.front()->getContext();
  Instruction *End = Ctx.wrap(P.Last->getNextNode());
  for (auto *Sinking : {&P.Dependents, &P.Members})
    for (llvm::Instruction *I : reverse(*Sinking)) {
      Instruction *Next = std::exchange(End, Ctx.wrap(I));
      if (End->getNextNode() != Next)
        End->moveBefore(Next);
    }
  return Ctx.wrap(P.Members.back());
}

} // namespace v1
} // namespace llvm::sandboxir
