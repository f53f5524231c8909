//===- PassParameters.cpp - What stands in NAME<...> ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PassParameters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using sandboxir::PassParameters;

Error PassParameters::parse(StringRef Text) const {
  for (StringRef Part : split(Text, ';'))
    if (!Part.empty())
      if (Error E = parseOne(Part))
        return E;
  return Error::success();
}

Error PassParameters::parseOne(StringRef Text) const {
  auto [Name, Value] = Text.split('=');
  for (const Parameter &P : Parameters) {
    if (P.Maximum && Name == P.Name) {
      uint64_t Number = 0;
      if (Value.getAsInteger(10, Number) || Number > *P.Maximum)
        return createStringError("'" + Name + "' needs a number from 0 to " +
                                 Twine(*P.Maximum) + ", not '" + Value + "'");
      P.Set(Number);
      return Error::success();
    }
    if (!P.Maximum && (Name == P.Name || Name == ("no-" + P.Name).str())) {
      if (Name != Text)
        return createStringError("'" + Name + "' takes no value");
      P.Set(Name == P.Name);
      return Error::success();
    }
  }
  return createStringError("unknown parameter '" + Name + "'; the pass takes " +
                           listParameters());
}

std::string PassParameters::listParameters() const {
  SmallVector<std::string, 4> Forms;
  for (const Parameter &P : Parameters)
    Forms.push_back((P.Name + (P.Maximum ? "=N" : "")).str());
  return Forms.empty() ? "none" : join(Forms, ", ");
}
