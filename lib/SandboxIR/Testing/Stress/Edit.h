//===- Edit.h - One kind of random edit -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Where the sandbox's API reads as LLVM's does, an edit is written once, for a
// "side". `S(V)` is V's wrapper on the sandbox's side. On the plain side, which
// the tests supply, it is V itself, and so LLVM shows what the edit should do.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_TESTING_STRESS_EDIT_H
#define SANDBOXIR_LIB_TESTING_STRESS_EDIT_H

#include "Picker.h"

#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {
namespace stress {

template <typename SideT> struct Edit {
  const char *Name;
  /// Returns false, having changed nothing, if it finds nothing to work on.
  bool (*Apply)(SideT &S, Picker &P);
  /// How often it is tried, relative to others.
  unsigned Weight = 1;
};

template <typename SideT> using EditList = std::vector<Edit<SideT>>;

/// An edit of one \p TYPE `*X` of the picker's \p POOL, `inst` or `value`, that
/// meets \p CONDITION. The rest is the statements that make it.
#define SANDBOXIR_EDIT_IN(POOL, NAME, WEIGHT, TYPE, CONDITION, ...)            \
  Edits.push_back({NAME,                                                       \
                   []([[maybe_unused]] SideT &S, Picker &P) {                  \
                     auto *X = P.POOL<llvm::TYPE>(                             \
                         [&]([[maybe_unused]] llvm::TYPE *X) -> bool {         \
                           return CONDITION;                                   \
                         });                                                   \
                     if (!X)                                                   \
                       return false;                                           \
                     __VA_ARGS__;                                              \
                     return true;                                              \
                   },                                                          \
                   WEIGHT})

/// The edit `X->CALL`, for an instruction of class \p TYPE.
#define SANDBOXIR_SETTER_IF(TYPE, CONDITION, ...)                              \
  SANDBOXIR_EDIT_IN(inst, #TYPE "::" #__VA_ARGS__, 1, TYPE, CONDITION,         \
                    S(X)->__VA_ARGS__)
#define SANDBOXIR_SETTER(TYPE, ...) SANDBOXIR_SETTER_IF(TYPE, true, __VA_ARGS__)

/// The same for a global.
#define SANDBOXIR_GLOBAL_SETTER_IF(TYPE, CONDITION, ...)                       \
  SANDBOXIR_EDIT_IN(value, #TYPE "::" #__VA_ARGS__, 1, TYPE, CONDITION,        \
                    S(X)->__VA_ARGS__)
#define SANDBOXIR_GLOBAL_SETTER(TYPE, ...)                                     \
  SANDBOXIR_GLOBAL_SETTER_IF(TYPE, true, __VA_ARGS__)

/// An edit that makes its own choices. The rest is the body of its function.
#define SANDBOXIR_EDIT(NAME, WEIGHT, ...)                                      \
  Edits.push_back(                                                             \
      {NAME, []([[maybe_unused]] SideT & S, Picker & P)->bool __VA_ARGS__,     \
       WEIGHT})

} // namespace stress
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_TESTING_STRESS_EDIT_H
