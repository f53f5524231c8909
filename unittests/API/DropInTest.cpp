//===- DropInTest.cpp - A client of LLVM's own SandboxIR ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// It includes only the headers that such a client would.
//
//===----------------------------------------------------------------------===//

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
#include <gtest/gtest.h>
#include <set>

// Such a client may reopen the namespace.
namespace llvm::sandboxir {
namespace {

static_assert(std::is_same_v<Context, v1::Context>, "LLVM's headers won");

TEST(DropInTest, TheTableHasEveryClassAndOpcode) {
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

} // namespace
} // namespace llvm::sandboxir
