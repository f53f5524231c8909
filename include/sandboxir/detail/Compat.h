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
#define SANDBOXIR_HAS_VECTORIZER_END_EP (LLVM_VERSION_MAJOR >= 20)
#define SANDBOXIR_HAS_BLOCK_NUMBERS (LLVM_VERSION_MAJOR >= 20)
#define SANDBOXIR_HAS_DEACTIVATION_SYMBOL (LLVM_VERSION_MAJOR >= 22)
#define SANDBOXIR_HAS_PTRTOADDR (LLVM_VERSION_MAJOR >= 22)
/// `icmp samesign`, and CmpPredicate to carry it.
#define SANDBOXIR_HAS_SAMESIGN (LLVM_VERSION_MAJOR >= 20)
#define SANDBOXIR_HAS_FP_MATH_TYPE_QUERY (LLVM_VERSION_MAJOR >= 20)
#define SANDBOXIR_HAS_DEACTIVATION_SYMBOLS (LLVM_VERSION_MAJOR >= 22)
/// A PHI's last entry takes a removed one's place; before, all moved down.
#define SANDBOXIR_PHI_REMOVAL_MOVES_LAST (LLVM_VERSION_MAJOR >= 22)

#endif // SANDBOXIR_DETAIL_COMPAT_H
