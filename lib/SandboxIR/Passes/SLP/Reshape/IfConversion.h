//===- IfConversion.h - Loops whose branches can be selects -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_IFCONVERSION_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_IFCONVERSION_H

#include "Copier.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// An innermost loop of a few blocks that can be if-converted without masked
/// accesses. Every path must access each address that some path reads, and must
/// write each address that some path writes.
class IfConvertibleLoop {
public:
  /// Empty unless \p Latch is the only latch and exiting block of such a loop.
  static std::optional<IfConvertibleLoop> analyze(Vectorizer &V,
                                                  BasicBlock &Latch);

  /// The header first, the latch last, and each block before its successors.
  ArrayRef<BasicBlock *> blocks() const { return Blocks; }

  /// Merges all blocks into the header, and returns that.
  BasicBlock &ifConvert(Vectorizer &V) const;

private:
  bool findBlocks(BasicBlock &Header, BasicBlock &Latch);
  bool checkAccesses(Vectorizer &V);
  bool isConditional(const Value *X) const;
  bool areEqual(Value *A, Value *B, unsigned Depth) const;
  unsigned getLocation(Instruction &Access);

  SmallVector<BasicBlock *, 8> Blocks;
  /// The addresses that are accessed, as a pointer, an offset and a type.
  SmallVector<std::tuple<Value *, int64_t, Type *>, 16> Locations;
  /// The least alignment of any access, which is safe for a speculated load.
  Align LeastAlignment = Align(Value::MaximumAlignment);
  /// The conditional stores, with their locations.
  SmallVector<std::pair<StoreInst *, unsigned>, 8> Stores;
};

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_IFCONVERSION_H
