//===- DropInTest.cpp - A client of LLVM's own SandboxIR ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Apart from the fixture, it includes only what such a client would.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Testing/SandboxTest.h"
#include "llvm/SandboxIR/Argument.h"
#include "llvm/SandboxIR/BasicBlock.h"
#include "llvm/SandboxIR/Constant.h"
#include "llvm/SandboxIR/Context.h"
#include "llvm/SandboxIR/Function.h"
#include "llvm/SandboxIR/Instruction.h"
#include "llvm/SandboxIR/IntrinsicInst.h"
#include "llvm/SandboxIR/Module.h"
#include "llvm/SandboxIR/Operator.h"
#include "llvm/SandboxIR/Pass.h"
#include "llvm/SandboxIR/PassManager.h"
#include "llvm/SandboxIR/Region.h"
#include "llvm/SandboxIR/Tracker.h"
#include "llvm/SandboxIR/Type.h"
#include "llvm/SandboxIR/Use.h"
#include "llvm/SandboxIR/User.h"
#include "llvm/SandboxIR/Utils.h"
#include "llvm/SandboxIR/Value.h"
#include <set>

// Such a client may reopen the namespace.
namespace llvm::sandboxir {
namespace {

static_assert(std::is_same_v<Context, v1::Context>, "LLVM's headers won");

using DropInTest = SandboxTest;
using DropInDeathTest = SandboxTest;

TEST_F(DropInTest, TheTableHasEveryClassAndOpcode) {
  std::set<Value::ClassID> Classes, AllClasses;
  std::set<Instruction::Opcode> Opcodes,
      AllOpcodes{Instruction::Opcode::Opaque};
#define DEF_VALUE(ID, CLASS)                                                   \
  static_assert(std::is_base_of_v<Value, CLASS>);                              \
  Classes.insert(Value::ClassID::ID);
#define DEF_USER(ID, CLASS) Classes.insert(Value::ClassID::ID);
#define DEF_CONST(ID, CLASS)                                                   \
  static_assert(std::is_base_of_v<Constant, CLASS>);                           \
  Classes.insert(Value::ClassID::ID);
#define OP(NAME) Opcodes.insert(Instruction::Opcode::NAME);
#define OPCODES(...) __VA_ARGS__
#define DEF_INSTR(ID, OPS, CLASS)                                              \
  static_assert(std::is_base_of_v<Instruction, CLASS>);                        \
  Classes.insert(Value::ClassID::ID);                                          \
  OPS
#include "llvm/SandboxIR/Values.def"

#define SANDBOXIR_CLASS(ID) AllClasses.insert(Value::ClassID::ID);
#define SANDBOXIR_OPCODE(NAME, ID) AllOpcodes.insert(Instruction::Opcode::NAME);
#include "sandboxir/Values.def"
  EXPECT_TRUE(Classes == AllClasses);
  EXPECT_TRUE(Opcodes == AllOpcodes);
}

struct Scores {
  int getTotal() const { return Total; }
  void setTotal(int New) { Total = New; }
  int getPart(unsigned Index) const { return Parts[Index]; }
  void setPart(unsigned Index, int New) { Parts[Index] = New; }
  int Total = 3, Parts[2] = {1, 2};
};

TEST_F(DropInTest, GenericSettersRestoreTheClientsFields) {
  Scores S;
  Ctx.save();
  Tracker &T = Ctx.getTracker();
  T.emplaceIfTracking<GenericSetter<&Scores::getTotal, &Scores::setTotal>>(&S);
  T.emplaceIfTracking<GenericSetterWithIdx<&Scores::getPart, &Scores::setPart>>(
      &S, 1U);
  S = {0, {0, 0}};
  Ctx.revert();
  EXPECT_EQ(S.Total, 3);
  EXPECT_THAT(S.Parts, ::testing::ElementsAre(0, 2));
}

TEST_F(DropInDeathTest, TheSnapshotCheckerSeesAnEdit) {
  parse("define i8 @f(i8 %a) {\n %x = add i8 %a, 1\n ret i8 %x\n}");
  function("f");
  IRSnapshotChecker Checker(Ctx);
  Checker.save();
  Ctx.save();
  get("x")->setOperand(1, value("a"));
  EXPECT_DEATH(Checker.expectNoDiff(), "differs from its snapshot");
  Ctx.revert();
  Checker.expectNoDiff();
}

} // namespace
} // namespace llvm::sandboxir
