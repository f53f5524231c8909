//===- Tracker.h - Stands in for LLVM's header ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_TRACKER_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_TRACKER_H

#include "sandboxir/Snapshot.h"
#include "sandboxir/Tracker.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Module.h"
#include "llvm/SandboxIR/Value.h"
#include "llvm/Support/Debug.h"
#include <functional>
#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {

/// Remembers a field of a client's own object, which a revert sets back.
template <auto Getter, auto Setter> class GenericSetter : public IRChangeBase {
public:
  /// \p Index, if there is one, is the first argument of both accessors.
  template <typename ObjectT, typename... IndexTs>
  GenericSetter(ObjectT *Object, IndexTs... Index)
      : Restore([=, Old = (Object->*Getter)(Index...)] {
          (Object->*Setter)(Index..., Old);
        }) {}
  void revert(Tracker &) final { Restore(); }
  void accept() final {}
  using IRChangeBase::dump;
  void dump(raw_ostream &OS) const final { OS << "GenericSetter"; }

private:
  std::function<void()> Restore;
};

template <auto Getter, auto Setter>
using GenericSetterWithIdx = GenericSetter<Getter, Setter>;

/// Compares the functions that a context has wrapped with their earlier selves.
class IRSnapshotChecker {
public:
  IRSnapshotChecker(Context &Ctx) : Ctx(Ctx) {}

  /// Takes a snapshot, in place of any earlier one.
  void save() {
    Saved.clear();
    Ctx.forEachWrapped([&](llvm::Value *V) {
      if (auto *F = dyn_cast<llvm::Function>(V); F && !F->empty())
        Saved.emplace_back(F, take(*F));
    });
  }
  /// A fatal error, which shows the difference, if there is one.
  void expectNoDiff() const {
    for (const auto &[F, Then] : Saved)
      if (auto Difference = Then.findDifference(take(*F), Likeness::Content))
        reportMisuse("the IR differs from its snapshot: " + *Difference);
  }

private:
  static Snapshot take(const llvm::Function &F) {
    SnapshotOptions Options;
    Options.Handles = false;
    return Snapshot(F, Options);
  }

  Context &Ctx;
  std::vector<std::pair<llvm::Function *, Snapshot>> Saved;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_TRACKER_H
