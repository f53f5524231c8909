//===- VersionTracker.h - Names for the states of a function ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An analysis depends on one aspect of a function: its edges, its assumptions,
// or all of it. Each aspect has a version number, which rises when the aspect
// changes and falls back on a revert. A result is cached under the version that
// it was computed for, so no result is ever repaired: it is right or unused.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_VERSIONTRACKER_H
#define SANDBOXIR_LIB_ANALYSIS_VERSIONTRACKER_H

#include "sandboxir/detail/Journal.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <memory>

namespace llvm::sandboxir {
inline namespace v1 {

/// All are 0 in the state that the pass manager knows.
struct Versions {
  uint64_t Code = 0;
  uint64_t CFG = 0;
  uint64_t Assumptions = 0;
  /// Rises with either of the two before it.
  uint64_t Aliasing = 0;
};

/// Works out the versions from the log, when they are asked for or the log is
/// about to go. An attempt that asks for no analysis costs it nothing.
class VersionTracker : public detail::LogReader {
public:
  /// If \p IsAhead, that is neither the present state nor a checkpoint's.
  VersionTracker(Context &Ctx, const llvm::Function &F, bool IsAhead);

  const Versions &getCurrent() {
    if (Log && Log->getState() != Token)
      readLog();
    return Current;
  }
  /// The versions at each open checkpoint, outermost first.
  ArrayRef<Versions> getSaved() const { return Saved; }

  void didSave() override { Saved.push_back(getCurrent()); }
  void willRevert() override { Reverting = true; }
  void didRevert() override;
  void didAccept() override { Saved.pop_back(); }
  void willCommit() override;
  void didCommit() override;

private:
  void readLog();
  void markAllRead();

  const llvm::Function &F;
  Versions Current;
  SmallVector<Versions, 4> Saved;
  uint64_t LastVersion = 0;
  bool Reverting = false;
  /// The state that Current describes, and how many records led to it.
  uint64_t Token = 0;
  size_t NumRead = 0;
};

/// Results for those versions of one aspect that can still become current.
template <typename ResultT, uint64_t Versions::*Aspect> class VersionedCache {
public:
  ResultT *find(const Versions &Now) const {
    if (Results.empty() || Results.back().first != Now.*Aspect)
      return nullptr;
    return Results.back().second.get();
  }

  template <typename... ArgTs>
  ResultT &emplace(const Versions &Now, ArgTs &&...Args) {
    Results.emplace_back(
        Now.*Aspect, std::make_unique<ResultT>(std::forward<ArgTs>(Args)...));
    return *Results.back().second;
  }

  /// Drops the newest results, down to one that is current or saved. \p Drop
  /// is given each, and whether it was an accept that outdated it.
  template <typename DropT>
  void dropUnreachable(const Versions &Now, ArrayRef<Versions> Saved,
                       DropT Drop) {
    for (; !Results.empty(); Results.pop_back()) {
      uint64_t Version = Results.back().first;
      const Versions *It = partition_point(
          Saved, [&](const Versions &V) { return V.*Aspect < Version; });
      if (Version == (It == Saved.end() ? Now : *It).*Aspect)
        return;
      Drop(std::move(Results.back().second), It == Saved.begin());
    }
  }

  template <typename DropT>
  void dropNewerThan(const Versions &Then, DropT Drop) {
    for (; !Results.empty() && Results.back().first > Then.*Aspect;
         Results.pop_back())
      Drop(std::move(Results.back().second), /*WasAccepted=*/false);
  }

  void dropNewest() { Results.pop_back(); }

private:
  /// Oldest first.
  SmallVector<std::pair<uint64_t, std::unique_ptr<ResultT>>, 2> Results;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_VERSIONTRACKER_H
