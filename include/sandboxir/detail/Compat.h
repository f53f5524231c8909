//===- Compat.h - Differences between LLVM versions -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_COMPAT_H
#define SANDBOXIR_DETAIL_COMPAT_H

#include "llvm/Config/llvm-config.h"

/// Integers, null, undef and the like keep no list of their uses.
#define SANDBOXIR_CONSTANT_DATA_HAS_NO_USES (LLVM_VERSION_MAJOR >= 21)
/// A switch keeps its case values beside its operands, not among them.
#define SANDBOXIR_CASE_VALUES_ARE_NOT_OPERANDS (LLVM_VERSION_MAJOR >= 22)
/// PassPlugin.h is in llvm/Plugins, not llvm/Passes.
#define SANDBOXIR_HAS_PLUGINS_FOLDER (LLVM_VERSION_MAJOR >= 22)
#define SANDBOXIR_HAS_VECTORIZER_END_EP (LLVM_VERSION_MAJOR >= 21)
#define SANDBOXIR_HAS_BLOCK_NUMBERS (LLVM_VERSION_MAJOR >= 20)
#define SANDBOXIR_HAS_PTRTOADDR (LLVM_VERSION_MAJOR >= 22)
#define SANDBOXIR_BLOCK_ADDRESS_USES_FUNCTION (LLVM_VERSION_MAJOR < 21)
/// `icmp samesign`, and CmpPredicate to carry it.
#define SANDBOXIR_HAS_SAMESIGN (LLVM_VERSION_MAJOR >= 20)
#define SANDBOXIR_HAS_FP_MATH_TYPE_QUERY (LLVM_VERSION_MAJOR >= 20)
#define SANDBOXIR_HAS_DEACTIVATION_SYMBOLS (LLVM_VERSION_MAJOR >= 22)
#define SANDBOXIR_HAS_SPECIAL_DISCRIMINATORS (LLVM_VERSION_MAJOR >= 20)
#define SANDBOXIR_HAS_GET_OR_INSERT_DECLARATION (LLVM_VERSION_MAJOR >= 20)
/// Accessors that LLVM 19 lacks, and that the library itself does not need.
#define SANDBOXIR_HAS_RECENT_METHODS (LLVM_VERSION_MAJOR >= 22)
/// What stands in debug records for a deleted value or a lost address.
#if LLVM_VERSION_MAJOR >= 21
#define SANDBOXIR_DEAD_DEBUG_VALUE PoisonValue
#else
#define SANDBOXIR_DEAD_DEBUG_VALUE UndefValue
#endif
/// copyMetadata() from an instruction with no location leaves one's own.
#define SANDBOXIR_COPY_METADATA_KEEPS_LOCATION (LLVM_VERSION_MAJOR >= 21)
/// A PHI's last entry takes a removed one's place; before, all moved down.
#define SANDBOXIR_PHI_REMOVAL_MOVES_LAST (LLVM_VERSION_MAJOR >= 22)

// These are templates so that this header needs none of LLVM's.
namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

template <typename ICmpT> bool hasSameSign([[maybe_unused]] const ICmpT &I) {
#if SANDBOXIR_HAS_SAMESIGN
  return I.hasSameSign();
#else
  return false;
#endif
}

template <typename LoweringT, typename EVTT>
bool hasMultipleConditionRegisters(const LoweringT &Target,
                                   [[maybe_unused]] EVTT VT) {
#if LLVM_VERSION_MAJOR >= 22
  return Target.hasMultipleConditionRegisters(VT);
#else
  return Target.hasMultipleConditionRegisters();
#endif
}

/// \p T in the form that TargetRegistry takes.
template <typename TripleT> const auto &forTargetRegistry(const TripleT &T) {
#if LLVM_VERSION_MAJOR >= 21
  return T;
#else
  return T.str();
#endif
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_DETAIL_COMPAT_H
