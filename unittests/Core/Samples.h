//===- Samples.h - IR that the core's tests share -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UNITTESTS_CORE_SAMPLES_H
#define SANDBOXIR_UNITTESTS_CORE_SAMPLES_H

#include "sandboxir/Builder.h"
#include "sandboxir/Module.h"
#include "sandboxir/Testing/SandboxTest.h"

namespace llvm::sandboxir {

inline constexpr char LoopIR[] = R"(
@table = global [4 x i32] zeroinitializer
@spare = global [4 x i32] zeroinitializer
@entry = global ptr getelementptr (i8, ptr @table, i64 4)

define i32 @sum(ptr %p, i32 %n, float %scale) {
start:
  %twice = add i32 %n, %n
  %unused = mul nsw i32 %n, %twice
  %real = fmul nnan float %scale, %scale
  br label %loop
loop:
  %i = phi i32 [ 0, %start ], [ %next, %loop ]
  %total = phi i32 [ %n, %start ], [ %more, %loop ]
  %item = load i32, ptr getelementptr (i8, ptr @table, i64 4), !range !0
  %more = add i32 %total, %item
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %twice
  br i1 %again, label %loop, label %done
done:
  %first = load i32, ptr @table, !range !1, !noundef !{}
  ret i32 %more
}
!0 = !{i32 0, i32 4}
!1 = !{i32 2, i32 9}
)";

inline constexpr char DebugIR[] = R"(
define i32 @f(i32 %a, i32 %b) !dbg !3 {
start:
    #dbg_value(i32 %a, !4, !DIExpression(), !6)
  %x = add i32 %a, 1, !dbg !6
    #dbg_value(i32 %x, !4, !DIExpression(), !6)
    #dbg_value(!DIArgList(i32 %x, i32 %b), !5, !DIExpression(DW_OP_LLVM_arg, 0,
               DW_OP_LLVM_arg, 1, DW_OP_minus, DW_OP_stack_value), !6)
  %idle = shl i32 %b, 2, !dbg !7
    #dbg_value(i32 %idle, !5, !DIExpression(), !7)
    #dbg_value(i32 %x, !5, !DIExpression(), !7)
  br label %end, !dbg !7
end:
    #dbg_value(i32 %b, !4, !DIExpression(), !7)
  ret i32 %x, !dbg !7
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "sample.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0,
                            spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "p", scope: !3)
!5 = !DILocalVariable(name: "q", scope: !3)
!6 = !DILocation(line: 3, column: 1, scope: !3)
!7 = !DILocation(line: 3, column: 9, scope: !3)
)";

struct CoreTest : SandboxTest {
  CoreTest() { parse(LoopIR); }

  /// \p Edit reverts and redoes exactly, and accepted it equals \p PlainEdit.
  void expectExact(function_ref<void()> Edit,
                   function_ref<void(PlainModule &)> PlainEdit,
                   Likeness Level = Likeness::Order) {
    EXPECT_TRUE(revertsExactly(Edit));
    EXPECT_TRUE(redoesExactly(Edit));
    EXPECT_TRUE(acceptsAs(Edit, PlainEdit, Level));
  }
  /// For an edit that reads the same on wrappers and on LLVM's classes.
  template <typename EditT> void expectExact(EditT Edit) {
    expectExact([&] { Edit(*this); }, Edit);
  }

  template <typename RangeT> static std::string names(RangeT &&Values) {
    std::string Text;
    for (auto &&V : Values) {
      if constexpr (std::is_pointer_v<std::decay_t<decltype(V)>>)
        Text += V->getName().str() + " ";
      else
        Text += V.getName().str() + " ";
    }
    return StringRef(Text).rtrim().str();
  }
};

} // namespace llvm::sandboxir

#endif // SANDBOXIR_UNITTESTS_CORE_SAMPLES_H
