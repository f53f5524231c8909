//===- SearchFixture.h - A small search with known prices -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UNITTESTS_SEARCH_SEARCHFIXTURE_H
#define SANDBOXIR_UNITTESTS_SEARCH_SEARCHFIXTURE_H

#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Search/Report.h"
#include "sandboxir/Search/Search.h"
#include "sandboxir/Testing/SandboxTest.h"
#include <optional>

namespace llvm::sandboxir {

struct UnitCosts : CostModel {
  using CostModel::CostModel;
  InstructionCost getInstructionCost(const llvm::Instruction &) const override {
    return 1;
  }
};

/// Each instruction costs 1, and %a to %d are dead.
struct SearchFixture : SandboxTest {
  void SetUp() override {
    load(R"(
define i32 @f(i32 %x) !dbg !3 {
entry:
  %a = add i32 %x, 1, !dbg !DILocation(line: 11, column: 2, scope: !3)
  %b = add i32 %x, 2, !dbg !DILocation(line: 12, column: 2, scope: !3)
  %c = add i32 %x, 3
  %d = add i32 %x, 4
  ret i32 %x
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, scopeLine: 10, unit: !0,
                            spFlags: DISPFlagDefinition)
)");
  }

  void load(StringRef IR) {
    Costs.reset();
    FA.reset();
    FA.emplace(Ctx, *parse(IR).begin());
    Costs.emplace(*FA);
  }

  SearchContext makeContext(SearchOptions Options = {}) {
    return SearchContext("test-pass", *FA, *Costs, Work, std::move(Options));
  }

  /// An edit that erases the instructions named by the letters of \p Names.
  auto erasing(StringRef Names) {
    return [this, Names] {
      for (const char &Name : Names)
        get(StringRef(&Name, 1))->eraseFromParent();
      return true;
    };
  }

  /// Adds an instruction called "n".
  Instruction *grow() {
    IRBuilderScope B(Ctx, terminator("entry"));
    return cast<Instruction>(
        Ctx.wrap(B->CreateNeg(value("x")->getLLVM(), "n")));
  }

  /// The names of the instructions, run together.
  std::string names() {
    std::string Names;
    for (Instruction &I : *block("entry"))
      Names += I.getName();
    return Names;
  }

  std::optional<FunctionAnalyses> FA;
  std::optional<UnitCosts> Costs;
  Budget Work;
};

} // namespace llvm::sandboxir

#endif // SANDBOXIR_UNITTESTS_SEARCH_SEARCHFIXTURE_H
