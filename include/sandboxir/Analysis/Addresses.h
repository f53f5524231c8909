//===- Addresses.h - Pointers as a base plus a constant ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_ADDRESSES_H
#define SANDBOXIR_ANALYSIS_ADDRESSES_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <memory>
#include <optional>

namespace llvm {
class DataLayout;
class PHINode;
class Value;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class Context;

/// The part of an address that is not known at compile time: a root pointer
/// plus a sum of scaled indices. Equal bases are the same object.
struct AddressBase {
  /// The ways of extending an integer.
  enum class Extension : uint8_t { None, Signed, Unsigned };

  /// One index, times a constant.
  struct Term {
    /// An integer, or a loop header, which stands for the number of back edges
    /// taken so far.
    llvm::Value *Index;
    /// How the index is extended to the width of the pointer.
    Extension Widening;
    /// In bytes.
    int64_t Scale;
  };

  /// The pointer to which the terms are added.
  llvm::Value *Root;
  /// In no particular order.
  SmallVector<Term, 2> Terms;

  /// Whether the two have the same root and terms.
  bool operator==(const AddressBase &Other) const;
};

/// Decomposes \p Pointer into a base and an offset, as Addresses does, but
/// has no cache. So it also works inside Tracker::inspectAt().
std::pair<AddressBase, int64_t> decomposeAddress(const llvm::Value *Pointer,
                                                 const DataLayout &DL);

/// A base plus a constant offset. Within one execution of a block, the distance
/// between two addresses with the same base is the difference of their offsets.
struct Address {
  const AddressBase *Base = nullptr; ///< Equal bases are the same pointer.
  int64_t Offset = 0;                ///< In bytes.

  /// The address \p Bytes further on.
  Address operator+(int64_t Bytes) const { return {Base, Offset + Bytes}; }
  /// Whether the two are known to be equal.
  bool operator==(const Address &Other) const {
    return Base == Other.Base && Offset == Other.Offset;
  }
};

/// Decomposes pointers, looking through GEPs, integer arithmetic and induction
/// variables. Answers are cached, and stay valid across any edit or revert.
/// Unlike `ScalarEvolution`, it needs no other analysis, and keeps its cache
/// through edits that do not touch an address.
class Addresses {
public:
  /// Follows the edits made through \p Ctx.
  Addresses(Context &Ctx, const DataLayout &DL);
  Addresses(const Addresses &) = delete;
  Addresses &operator=(const Addresses &) = delete;
  ~Addresses();

  /// The address in \p Pointer. Its base lives as long as this object.
  Address get(llvm::Value *Pointer);

  /// \p To minus \p From in bytes, if that is a known constant.
  std::optional<int64_t> getDistance(llvm::Value *From, llvm::Value *To);

  /// The same without the cache, so that it holds in Tracker::inspectAt() too.
  static std::optional<int64_t>
  computeDistance(const DataLayout &DL, llvm::Value *From, llvm::Value *To);

private:
  class Impl;
  std::unique_ptr<Impl> P;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_ADDRESSES_H
