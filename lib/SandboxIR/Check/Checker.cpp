//===- Checker.cpp - Checks that each revert is exact ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Checker.h"
#include "sandboxir/Context.h"
#include "sandboxir/Snapshot.h"
#include "sandboxir/detail/EditGuard.h"
#include "sandboxir/detail/Globals.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"

#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {

class Checker::Impl {
public:
  Impl(Context &Ctx, CheckerOptions Options)
      : Ctx(Ctx), Options(std::move(Options)), InCharge(Ctx),
        Only(const_cast<llvm::Function *>(this->Options.Only)) {}

  void open();
  void close(bool Compare);
  void meet(llvm::Value *V, bool IsUntouched);

  size_t NumComparisons = 0;

private:
  struct Frame {
    size_t NumChanges;
    /// Null for a module that was already edited when it was first met.
    SmallMapVector<const llvm::Module *, std::shared_ptr<Snapshot>, 1> Before;
  };

  std::shared_ptr<Snapshot> takeSnapshot(const llvm::Module *M,
                                         bool IsBefore) const;
  bool isAlive(const llvm::Module *M) const;
  void report(const Twine &Fault) const;

  Context &Ctx;
  CheckerOptions Options;
  std::vector<Frame> Frames;
  detail::SnapshotsInCharge InCharge;
  WeakVH Only;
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
    InCharge.forEachKnownGlobal([&](llvm::GlobalValue &G) {
      if (const llvm::Module *M = G.getParent(); M && !New.Before.count(M))
        New.Before[M] = takeSnapshot(M, /*IsBefore=*/true);
    });
  }
  Frames.push_back(std::move(New));
}

/// Wrappers are lazy, so a module may first be met inside a transaction.
void Checker::Impl::meet(llvm::Value *V, bool IsUntouched) {
  llvm::GlobalValue *G = Options.Only ? nullptr : detail::findGlobal(*V);
  const llvm::Module *M = G ? G->getParent() : nullptr;
  if (!M || Frames.empty() || Frames.back().Before.count(M))
    return;
  std::shared_ptr<Snapshot> Now =
      IsUntouched ? takeSnapshot(M, /*IsBefore=*/true) : nullptr;
  for (Frame &Open : Frames)
    Open.Before.try_emplace(M, Now);
}

/// A module may be destroyed under a checkpoint that holds no edit.
bool Checker::Impl::isAlive(const llvm::Module *M) const {
  if (Options.Only)
    return Only != nullptr;
  bool Found = false;
  InCharge.forEachKnownGlobal(
      [&](llvm::GlobalValue &G) { Found |= G.getParent() == M; });
  return Found;
}

void Checker::Impl::close(bool Compare) {
  // Checkpoints that are older than the checker have no frame.
  if (Frames.empty())
    return;
  Frame Closed = std::move(Frames.back());
  Frames.pop_back();
  for (const auto &[M, Before] : Closed.Before) {
    if (!Compare || !Before || !isAlive(M))
      continue;
    ++NumComparisons;
    if (auto Difference =
            Before->findDifference(*takeSnapshot(M, /*IsBefore=*/false)))
      report("the revert was not exact: " + *Difference +
             "; was the IR edited behind the sandbox's back? Run LLVM's own "
             "code with runLLVM()");
  }
}

void Checker::Impl::report(const Twine &Fault) const {
  if (!Options.OnFault)
    reportMisuse(Fault);
  Options.OnFault(Fault.str());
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

void Checker::didWrap(llvm::Value *V) { P->meet(V, /*IsUntouched=*/true); }

void Context::enableChecker(bool Enable) {
  if (Enable != isCheckerEnabled())
    Checker = Enable ? std::make_unique<sandboxir::Checker>(*this) : nullptr;
}

} // namespace v1
} // namespace llvm::sandboxir
