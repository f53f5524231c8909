//===- Walk.h - Random edits among nested checkpoints ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_TESTING_STRESS_WALK_H
#define SANDBOXIR_LIB_TESTING_STRESS_WALK_H

#include "SandboxSide.h"
#include "sandboxir/Snapshot.h"
#include "sandboxir/detail/EditGuard.h"
#include "llvm/Support/Error.h"

#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {
namespace stress {

/// All that it takes to make an edit again, on this function or on a copy.
struct Step {
  unsigned Edit;
  uint64_t Seed;
  Focus Where;
};

/// Edits a function at random, while it saves, accepts, reverts, sets aside and
/// redoes at random, and holds each of those to a snapshot.
class Walk {
public:
  /// With \p CheckInner, inner checkpoints get snapshots as well.
  Walk(Context &Ctx, llvm::Function &F, uint64_t Seed, bool CheckInner);

  /// Opens a checkpoint, which those of edit() nest in.
  void open();
  /// Makes \p NumEdits edits drawn from \p Edits, or fewer if it finds none to
  /// make. The checkpoints that it opens are closed on return.
  Error edit(const EditList<SandboxSide> &Edits, unsigned NumEdits);
  Error revert();
  /// Accepts the innermost checkpoint.
  void accept();

  SandboxSide &getSide() { return Side; }
  LooseList &getLoose() { return Loose; }
  /// Makes snapshots cover the module. No checkpoint may be open.
  void watchModule(bool Whole) { WatchesModule = Whole; }
  uint64_t getNumEdits() const { return NumEdits; }
  /// The edits that have not been undone, in order.
  ArrayRef<Step> getStanding() const { return Standing; }
  /// Lists what was done since the outermost checkpoint was opened.
  void printTrace(raw_ostream &OS) const;

private:
  /// The walk's own state at one point, and the IR's if that is checked.
  struct Moment {
    LooseList Loose;
    std::vector<Step> Standing;
    std::unique_ptr<Snapshot> IR;
    SnapshotOptions Contents;
    bool IsOfModule;
  };
  struct Frame {
    Checkpoint Start;
    Moment Before;
  };
  struct Aside {
    Attempt Undone;
    Moment After;
    /// Utilities may not be used on what other edits made.
    const EditList<SandboxSide> *DrawnFrom;
  };
  struct TraceLine {
    unsigned Depth;
    const char *Action;
    std::string Subject;
  };

  Moment capture(bool WithIR, bool WithHandles, bool ForRedo = false);
  Snapshot takeSnapshot(const Moment &Like) const;
  Error compare(const Moment &Expected, Likeness Level, const char *When);
  Error returnTo(Moment Expected, Likeness Level, const char *When);
  void refocus();
  bool editOnce(const EditList<SandboxSide> &Edits, ArrayRef<unsigned> Urn);
  Error moveCheckpoints(size_t MinDepth);
  Error closeAnyWay();
  Error setAside();
  Error redo();
  Error inspect();
  void trace(const char *Action, StringRef Subject = "");

  /// So that a fault is reported with the edits that led to it.
  detail::SnapshotsInCharge InCharge;
  Tracker &Changes;
  llvm::Function &F;
  bool CheckInner;
  bool WatchesModule = false;
  Random Dice;
  SandboxSide Side;
  LooseList Loose;
  Picker P;
  Focus Where;
  const EditList<SandboxSide> *Drawing = nullptr;
  std::vector<Step> Standing;
  std::vector<Frame> Frames;
  std::deque<Aside> Asides;
  std::vector<TraceLine> Trace;
  uint64_t NumEdits = 0;
};

} // namespace stress
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_TESTING_STRESS_WALK_H
