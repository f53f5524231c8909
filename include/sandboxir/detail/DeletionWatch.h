//===- DeletionWatch.h - Notices when LLVM frees a value ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_DELETIONWATCH_H
#define SANDBOXIR_DETAIL_DELETIONWATCH_H

#include "sandboxir/detail/Namespace.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/ValueHandle.h"

#include <deque>
#include <functional>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Holds a value handle on each of some values, so that their owner learns of a
/// deletion before it follows a dangling pointer.
class DeletionWatch {
public:
  /// \p OnDeletion is given a value that is half destroyed.
  explicit DeletionWatch(std::function<void(llvm::Value &)> OnDeletion)
      : OnDeletion(std::move(OnDeletion)) {}

  void add(llvm::Value *V) {
    if (Watched.insert(V).second)
      Handles.emplace_back(V, *this);
  }
  size_t size() const { return Handles.size(); }
  /// Stops watching all but the first \p Size values.
  void truncate(size_t Size) {
    for (; Handles.size() > Size; Handles.pop_back())
      Watched.erase(Handles.back());
  }
  /// In the order of adding. A deleted value is null.
  const auto &values() const { return Handles; }

private:
  class Handle final : public CallbackVH {
  public:
    Handle(llvm::Value *V, DeletionWatch &Owner)
        : CallbackVH(V), Owner(Owner) {}
    void deleted() override {
      llvm::Value *V = getValPtr();
      setValPtr(nullptr);
      Owner.Watched.erase(V);
      Owner.OnDeletion(*V);
    }

  private:
    DeletionWatch &Owner;
  };

  std::function<void(llvm::Value &)> OnDeletion;
  SmallDenseSet<llvm::Value *, 64> Watched;
  std::deque<Handle> Handles;
};

struct AsideRecords;
/// Visits the values that \p Attempt needs but does not own.
void forEachNeededForRedo(const AsideRecords &Attempt,
                          function_ref<void(llvm::Value *)> Visit);

/// A few words for a value of which only the llvm::Value part is left.
std::string describeDeleted(const llvm::Value &V);

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_DETAIL_DELETIONWATCH_H
