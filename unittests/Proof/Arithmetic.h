//===- Arithmetic.h - A small module for tests of the journal -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UNITTESTS_PROOF_ARITHMETIC_H
#define SANDBOXIR_UNITTESTS_PROOF_ARITHMETIC_H

#include "sandboxir/Constants.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/Module.h"
#include "sandboxir/Testing/SandboxTest.h"

namespace llvm::sandboxir {

inline constexpr char ArithmeticIR[] = R"(
@g = global [4 x i32] zeroinitializer
@h = global [4 x i32] zeroinitializer
define i32 @f(i32 %a, i32 %b, i64 %long, i1 %c) {
entry:
  %x = add i32 %a, %b
  %y = mul i32 %a, %x
  %idle = xor i32 %a, %x
  %load = load i32, ptr getelementptr (i8, ptr @g, i64 4)
  br i1 %c, label %side, label %exit
side:
  br label %exit
exit:
  %phi = phi i32 [ %y, %entry ], [ %b, %side ]
  ret i32 %phi
})";

class ArithmeticTest : public SandboxTest {
protected:
  ArithmeticTest() { parse(ArithmeticIR); }

  /// Makes `%Name = add %a, %b` in front of `%y`.
  Instruction *add(StringRef Name = "sum") {
    return cast<Instruction>(BinaryOperator::create(
        Instruction::Opcode::Add, value("a"), value("b"), get("y"), Ctx, Name));
  }
};

/// Runs a function whenever it hears of a change.
class Meddler : public Listener {
public:
  Meddler(Context &Ctx, std::function<void()> Act)
      : Listener(Ctx), Act(std::move(Act)) {}
  void willChange(const Change &) override { Act(); }

private:
  std::function<void()> Act;
};

} // namespace llvm::sandboxir

#endif // SANDBOXIR_UNITTESTS_PROOF_ARITHMETIC_H
