//===- Reaper.h - Freeing values, as the last phase -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_JOURNAL_REAPER_H
#define SANDBOXIR_LIB_JOURNAL_REAPER_H

#include "sandboxir/detail/Journal.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Frees values and their wrappers. Constants, and the blocks and globals that
/// they may use, wait until it goes out of scope.
class Reaper {
public:
  /// Offers instructions to \p Spares, if given, before it frees them.
  explicit Reaper(WrapperOwner &Owner, SpareInstructions *Spares = nullptr)
      : Owner(Owner), Spares(Spares) {}
  Reaper(const Reaper &) = delete;
  ~Reaper() {
    if (!Constants.empty() || !Holders.empty())
      finish();
  }

  /// An instruction, block or global that is out of the IR and has no operands.
  void free(llvm::Value *V);
  /// Frees \p C and the constants built from it, as far as they are dead.
  void freeConstant(llvm::Constant *C) { Constants.push_back(C); }
  /// Spares constants that metadata names.
  void keepMetadata() { KeepMetadata = true; }
  /// For a constant with no uses.
  void destroyNow(llvm::Constant *C);
  /// LLVM may free the `metadata` operands that hold \p V, if it is replaced.
  void releaseMetadataOperands(llvm::Value *V);
  WrapperOwner &getOwner() const { return Owner; }

private:
  void release(llvm::Value *V);
  void finish();

  WrapperOwner &Owner;
  SpareInstructions *Spares;
  bool KeepMetadata = false;
  SmallVector<llvm::Value *, 0> Constants, Holders;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_JOURNAL_REAPER_H
