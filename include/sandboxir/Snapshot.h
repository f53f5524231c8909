//===- Snapshot.h - All that a revert must restore ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_SNAPSHOT_H
#define SANDBOXIR_SNAPSHOT_H

#include "sandboxir/detail/Namespace.h"

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace llvm {
class Function;
class Module;

namespace sandboxir {
inline namespace v1 {
namespace detail {
struct SnapshotState;
} // namespace detail

/// How alike two snapshots must be. Each level includes those before it.
enum class Likeness : std::uint8_t {
  /// The same instructions, operands, names, flags and debug records.
  Content,
  /// Also the same order of use lists, block numbers and next name suffix.
  /// This is as alike as a copy of the IR can be.
  Order,
  /// Also the very same objects, with their value handles still on them.
  Identity,
};

/// The optional parts of a snapshot.
struct SnapshotOptions {
  /// Keep the printed IR, so that a difference reads as a diff. Without it a
  /// snapshot is far cheaper, but types, attributes and metadata are known only
  /// by address, and so are compared only at Likeness::Identity.
  bool Text = true;
  /// Put a tracking handle on each value, to see whether handles get moved.
  bool Handles = true;
  /// Include dead constants in a global's use list. LLVM's analyses leave such
  /// constants behind when they fold.
  bool DeadConstants = true;
};

/// The state of a module or function at one moment, read through LLVM alone.
///
/// Taking one does not change the IR, and works on IR that is half edited.
/// Comparing never looks at the IR, which may be long gone.
class Snapshot {
public:
  explicit Snapshot(const llvm::Module &M, SnapshotOptions Options = {});
  /// Covers the body of \p F, the globals that it uses and its places in their
  /// use lists, and new declarations, in time proportional to \p F.
  explicit Snapshot(const llvm::Function &F, SnapshotOptions Options = {});
  Snapshot(Snapshot &&) noexcept;
  Snapshot &operator=(Snapshot &&) noexcept;
  ~Snapshot();

  /// Describes the first way in which \p Actual differs from this snapshot, or
  /// gives nothing if they are as alike as \p Level demands.
  std::optional<std::string>
  findDifference(const Snapshot &Actual,
                 Likeness Level = Likeness::Identity) const;

  /// The printed IR. It is empty if it was not asked for, or if constants are
  /// nested too deeply for LLVM's printer.
  StringRef getText() const;

private:
  std::unique_ptr<detail::SnapshotState> State;
};

} // namespace v1
} // namespace sandboxir
} // namespace llvm

#endif // SANDBOXIR_SNAPSHOT_H
