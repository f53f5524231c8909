//===- PassParameters.h - What stands in NAME<...> --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_PLUGIN_PASSPARAMETERS_H
#define SANDBOXIR_TOOLS_PLUGIN_PASSPARAMETERS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>

namespace llvm::sandboxir {
inline namespace v1 {

/// Binds the parameters of a pass, as in `NAME<always-revert;budget=100>`, to
/// the fields of its options.
class PassParameters {
public:
  /// `Name` sets \p Field and `no-Name` clears it.
  void addFlag(StringRef Name, bool &Field) {
    Parameters.push_back(
        {Name, std::nullopt, [&Field](uint64_t IsOn) { Field = IsOn; }});
  }

  /// `Name=N` sets \p Field to any whole number that it can hold.
  template <typename T> void addNumber(StringRef Name, T &Field) {
    static_assert(std::is_integral_v<T>);
    Parameters.push_back({Name, std::numeric_limits<T>::max(),
                          [&Field](uint64_t N) { Field = static_cast<T>(N); }});
  }

  template <typename T>
  void addNumber(StringRef Name, std::optional<T> &Field) {
    Parameters.push_back({Name, std::numeric_limits<T>::max(),
                          [&Field](uint64_t N) { Field = static_cast<T>(N); }});
  }

  /// Sets the fields named in \p Text, the part between the angle brackets.
  Error parse(StringRef Text) const;

private:
  struct Parameter {
    StringRef Name;
    /// Absent for a flag.
    std::optional<uint64_t> Maximum;
    std::function<void(uint64_t)> Set;
  };

  Error parseOne(StringRef Text) const;
  std::string listParameters() const;

  SmallVector<Parameter, 4> Parameters;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_PASSPARAMETERS_H
