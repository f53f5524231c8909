//===- Checker.cpp - Checks that each revert is exact ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Checker.h"
#include "sandboxir/Context.h"
#include "sandboxir/Snapshot.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"

#include <unordered_map>
#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {

static const llvm::Module *findModule(const llvm::Value *V) {
  if (const auto *I = dyn_cast<llvm::Instruction>(V))
    V = I->getParent();
  if (const auto *BB = dyn_cast_or_null<llvm::BasicBlock>(V))
    V = BB->getParent();
  else if (const auto *A = dyn_cast_or_null<llvm::Argument>(V))
    V = A->getParent();
  const auto *G = dyn_cast_or_null<llvm::GlobalValue>(V);
  return G ? G->getParent() : nullptr;
}

class Checker::Impl {
public:
  Impl(Context &Ctx, CheckerOptions Options)
      : Ctx(Ctx), Options(std::move(Options)) {
    Ctx.forEachWrapped([this](llvm::Value *V) { watch(V); });
  }

  void watch(llvm::Value *V) { Watches.try_emplace(V, V, *this); }
  void unwatch(llvm::Value *V) { Watches.erase(V); }
  void open();
  void close(bool Compare);
  void meet(const llvm::Value *V, bool IsUntouched);

  size_t NumComparisons = 0;

private:
  class Watch final : public CallbackVH {
  public:
    Watch(llvm::Value *V, Impl &Owner) : CallbackVH(V), Owner(Owner) {}
    void deleted() override { Owner.reportDeleted(*getValPtr()); }

  private:
    Impl &Owner;
  };

  struct Frame {
    size_t NumChanges;
    /// Null for a module that was already edited when it was first met.
    SmallMapVector<const llvm::Module *, std::shared_ptr<Snapshot>, 1> Before;
  };

  std::shared_ptr<Snapshot> takeSnapshot(const llvm::Module *M,
                                         bool IsBefore) const;
  void report(const Twine &Fault) const;
  void reportDeleted(llvm::Value &V);

  Context &Ctx;
  CheckerOptions Options;
  std::vector<Frame> Frames;
  std::unordered_map<llvm::Value *, Watch> Watches;
};

std::shared_ptr<Snapshot> Checker::Impl::takeSnapshot(const llvm::Module *M,
                                                      bool IsBefore) const {
  SnapshotOptions Contents;
  Contents.Text = false;
  Contents.Handles = IsBefore;
  Contents.DeadConstants = false;
  return Options.Only ? std::make_shared<Snapshot>(*Options.Only, Contents)
                      : std::make_shared<Snapshot>(*M, Contents);
}

void Checker::Impl::open() {
  Frame New{Ctx.getTracker().getNumChanges(), {}};
  // Checkpoints with no edit between them share their snapshots.
  if (!Frames.empty() && Frames.back().NumChanges == New.NumChanges) {
    New = Frames.back();
  } else if (Options.Only) {
    New.Before[nullptr] = takeSnapshot(nullptr, /*IsBefore=*/true);
  } else {
    // Asked anew each time, since a module may go once it has no wrappers.
    for (const auto &Entry : Watches)
      if (const llvm::Module *M = findModule(Entry.first);
          M && !New.Before.count(M))
        New.Before[M] = takeSnapshot(M, /*IsBefore=*/true);
  }
  Frames.push_back(std::move(New));
}

/// Wrappers are lazy, so a module may first be met inside a transaction.
void Checker::Impl::meet(const llvm::Value *V, bool IsUntouched) {
  if (Options.Only || Frames.empty())
    return;
  const llvm::Module *M = findModule(V);
  if (!M || Frames.back().Before.count(M))
    return;
  std::shared_ptr<Snapshot> Now =
      IsUntouched ? takeSnapshot(M, /*IsBefore=*/true) : nullptr;
  for (Frame &Open : Frames)
    Open.Before.try_emplace(M, Now);
}

void Checker::Impl::close(bool Compare) {
  // Checkpoints that are older than the checker have no frame.
  if (Frames.empty())
    return;
  Frame Closed = std::move(Frames.back());
  Frames.pop_back();
  for (const auto &[M, Before] : Closed.Before) {
    if (!Compare || !Before)
      continue;
    ++NumComparisons;
    if (auto Difference =
            Before->findDifference(*takeSnapshot(M, /*IsBefore=*/false)))
      report("the revert was not exact: " + *Difference +
             "; was the IR edited behind the sandbox's back?");
  }
}

void Checker::Impl::report(const Twine &Fault) const {
  if (!Options.OnFault)
    reportMisuse(Fault);
  Options.OnFault(Fault.str());
}

void Checker::Impl::reportDeleted(llvm::Value &V) {
  // Only the part that is an llvm::Value is left, so it cannot be printed.
  std::string What = "a constant or other value";
  if (V.hasName())
    What = ("'" + V.getName() + "'").str();
  else if (unsigned ID = V.getValueID(); ID >= llvm::Value::InstructionVal)
    What = std::string("an unnamed ") +
           llvm::Instruction::getOpcodeName(ID - llvm::Value::InstructionVal);
  else if (ID == llvm::Value::BasicBlockVal)
    What = "an unnamed block";
  unwatch(&V);
  report("LLVM deleted " + What +
         " while it had a wrapper; erase it through the sandbox, or call "
         "Context::forget() first");
}

Checker::Checker(Context &Ctx, CheckerOptions Options)
    : Listener(Ctx), P(std::make_unique<Impl>(Ctx, std::move(Options))) {}

Checker::~Checker() = default;

size_t Checker::getNumComparisons() const { return P->NumComparisons; }

void Checker::didChange(const Change &C) {
  P->meet(C.Subject, /*IsUntouched=*/false);
}
void Checker::didSave() { P->open(); }
void Checker::didRevert() { P->close(/*Compare=*/true); }
void Checker::didAccept() { P->close(/*Compare=*/false); }
void Checker::willUnwrap(llvm::Value *V) { P->unwatch(V); }

void Checker::didWrap(llvm::Value *V) {
  P->watch(V);
  P->meet(V, /*IsUntouched=*/true);
}

void Context::enableChecker(bool Enable) {
  if (Enable != isCheckerEnabled())
    Checker = Enable ? std::make_unique<sandboxir::Checker>(*this) : nullptr;
}

} // namespace v1
} // namespace llvm::sandboxir
