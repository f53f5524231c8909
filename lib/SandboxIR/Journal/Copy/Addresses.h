//===- Addresses.h - Block addresses while a copy runs --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A `blockaddress` can sit in a global's table or in another function, and LLVM
// must see those name the copy's blocks: it folds loads from the table, and
// merges a block whose address nobody uses. So each constant that holds an
// address gets a twin, which takes over its uses for the length of the run.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_JOURNAL_COPY_ADDRESSES_H
#define SANDBOXIR_LIB_JOURNAL_COPY_ADDRESSES_H

#include "Body.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

class WorkingCopy::Addresses {
public:
  explicit Addresses(Body &Parked);

  /// The constants that held an address of the body before the run.
  ArrayRef<llvm::Constant *> getOriginals() const { return Originals; }
  /// Returns the uses outside the function to the originals. With \p Matches,
  /// it first rebuilds the twins on the blocks that stay in the body.
  void giveBack(const Merger *Matches);
  /// What giveBack() built, or found built.
  const SmallPtrSetImpl<llvm::Value *> &getRebuilt() const { return Rebuilt; }
  /// Makes the changes that LLVM made to the uses outside the function.
  void logChanges(Journal &J);

private:
  void rebuild(const Merger &Matches);

  Body &Parked;
  /// Each comes before those that it is built from.
  SmallVector<llvm::Constant *> Originals;
  SmallVector<Record::OperandState, 0> OutsideUses;
  SmallVector<std::pair<llvm::Use *, llvm::Value *>, 0> Changes;
  SmallPtrSet<llvm::Value *, 4> Rebuilt;
  /// The addresses of blocks that stay, which LLVM found unused and freed.
  SmallVector<llvm::Constant *, 0> Retired;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_JOURNAL_COPY_ADDRESSES_H
