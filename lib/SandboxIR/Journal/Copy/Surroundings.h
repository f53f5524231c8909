//===- Surroundings.h - What a run does outside the body ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM declares functions, gives attributes to declarations, raises alignments
// and builds constants. It tells nobody, and comparing the whole module would
// cost too much. So the globals that the body leads to are watched, and what is
// new is found at the ends of the module's lists and at the heads of use lists.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_JOURNAL_COPY_SURROUNDINGS_H
#define SANDBOXIR_LIB_JOURNAL_COPY_SURROUNDINGS_H

#include "Body.h"
#include "GlobalFields.h"

#include "llvm/ADT/SetVector.h"

#include <deque>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

class WorkingCopy::Surroundings {
public:
  /// Call it before the body is parked.
  Surroundings(Journal &J, llvm::Function &F,
               ArrayRef<llvm::GlobalValue *> Watched, bool MayInline);

  void watch(llvm::GlobalValue &G);
  void watchNewOperands();
  void nestIn(Surroundings &Other) { Outer = &Other; }
  /// Notes that \p V must outlive the run.
  void hold(llvm::Value *V);
  void hold(const Record::OperandState &Place);
  void setPinned(bool Pinned);

  /// Removes all that was set up for the run, and refuses what cannot be
  /// undone.
  void endRun();
  /// Takes over the new globals and constants. \p OldAddresses are the
  /// constants that already held the address of a block.
  void logAdditions(ArrayRef<llvm::Constant *> OldAddresses);
  void logChanges();

private:
  /// Ends the program if LLVM deletes or replaces its value.
  struct Guard final : CallbackVH {
    using CallbackVH::CallbackVH;
    void deleted() override;
    void allUsesReplacedWith(llvm::Value *) override;
  };
  struct Global {
    llvm::GlobalValue *G;
    hash_code Name;
    GlobalFields Fields;
    SmallVector<Record::OperandState, 1> Operands;
  };
  /// A list such as `llvm.used`, which LLVM extends by replacing it.
  struct List {
    llvm::GlobalVariable *Original;
    llvm::ValueName *Name;
    WeakVH StandIn;
  };

  void reach(llvm::Value *V);
  void reachOperands(llvm::Function &Fn);
  void reachAddressTables();
  void noteHead(llvm::Constant &C);
  bool noteFields(llvm::GlobalValue &G);
  void noteGlobal(llvm::GlobalValue &G);
  void noteProfile(llvm::Function &Callee);
  void follow(size_t Budget);
  void holdRecorded();

  // In ModuleChanges.cpp.
  void noteModule();
  void standInForLists();
  SmallVector<llvm::GlobalValue *> findAdded() const;
  void logListErasures();
  void logOperands(const Global &Before);

  Journal &J;
  llvm::Function &F;
  llvm::Module &M;
  bool MayInline;
  /// Those of the run that this one is part of, if any.
  Surroundings *Outer = nullptr;
  /// The copy is in place, so a constant that is met may be LLVM's to free.
  bool IsRunning = false;
  /// Whether some global that the body leads to is not watched.
  bool IsPartial = false;

  SmallPtrSet<llvm::Value *, 32> Reached, Noted;
  SmallVector<Global, 8> Globals;
  /// Globals whose initializers or bodies are yet to be read.
  SmallVector<llvm::GlobalValue *> Frontier;
  /// For each constant, the first use that the run cannot take away.
  SmallVector<std::pair<llvm::Value *, llvm::Use *>, 16> Heads;
  MapVector<llvm::Instruction *, MDNode *> Profiles;
  std::deque<Guard> Guards;
  SmallSetVector<llvm::Constant *, 8> Held;
  SmallVector<std::unique_ptr<llvm::GlobalVariable>, 0> Pins;

  SmallVector<List, 0> Lists;
  Journal::ModuleMark Mark;
  size_t NumSymbols;
  hash_code Rest;
  SmallVector<MDNode *> Flags;
  uint64_t NextAtomGroup;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_JOURNAL_COPY_SURROUNDINGS_H
