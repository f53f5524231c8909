//===- Printing.cpp - Printing wrappers -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Validation.h"
#include "sandboxir/Instruction.h"
#include "sandboxir/Module.h"

#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/Debug.h"

namespace llvm::sandboxir {
inline namespace v1 {

const char *Value::getSubclassIDStr(ClassID ID) {
  static constexpr const char *Names[] = {
#define SANDBOXIR_CLASS(ID) #ID,
#include "sandboxir/Values.def"
  };
  return Names[static_cast<unsigned>(ID)];
}

const char *Instruction::getOpcodeName(Opcode Op) {
  switch (Op) {
#define SANDBOXIR_OPCODE(OP, ID)                                               \
  case Opcode::OP:                                                             \
    return #OP;
#include "sandboxir/Values.def"
  default:
    return "Opaque";
  }
}

std::string Value::getUid() const { return "SB" + std::to_string(UID) + "."; }

void Value::dumpCommonHeader(raw_ostream &OS) const {
  OS << getUid() << ' ' << getSubclassIDStr(getSubclassID()) << ' ';
}

void Value::dumpCommonFooter(raw_ostream &OS) const {
  OS << "  Val: ";
  dumpCommonPrefix(OS);
  OS << '\n';
}

void Value::dumpCommonPrefix(raw_ostream &OS) const {
  // An erased value has null operands, on which LLVM's printer can crash.
  if (Erased)
    OS << "<erased: " << detail::describe(*getLLVMEvenIfErased()) << '>';
  else
    OS << *Val;
}

void Value::dumpCommonSuffix(raw_ostream &OS) const {
  OS << " ; " << getUid() << " (" << getSubclassIDStr(getSubclassID()) << ')';
}

void Value::printAsOperandCommon(raw_ostream &OS) const {
  getLLVMEvenIfErased()->printAsOperand(OS);
}

static void printBlock(raw_ostream &OS, const BasicBlock &BB,
                       ModuleSlotTracker &Slots) {
  Slots.incorporateFunction(*BB.getLLVM()->getParent());
  if (BB.hasName())
    OS << BB.getName();
  else
    OS << Slots.getLocalSlot(BB.getLLVM());
  OS << ":\n";
  for (Instruction &I : BB) {
    I.getLLVM()->print(OS, Slots);
    I.dumpCommonSuffix(OS);
    OS << '\n';
  }
}

void Function::dumpNameAndArgs(raw_ostream &OS) const {
  OS << *getLLVM()->getReturnType() << " @" << getName() << '(';
  interleaveComma(getLLVM()->args(), OS,
                  [&](llvm::Argument &Arg) { Arg.printAsOperand(OS); });
  OS << ')';
}

void Value::dumpOS(raw_ostream &OS) const {
  if (Erased || !isa<BasicBlock, Function>(this)) {
    dumpCommonPrefix(OS);
    return dumpCommonSuffix(OS);
  }
  if (auto *BB = dyn_cast<BasicBlock>(this)) {
    ModuleSlotTracker Slots(BB->getLLVM()->getModule());
    return printBlock(OS, *BB, Slots);
  }
  auto *F = cast<Function>(this);
  ModuleSlotTracker Slots(F->getLLVM()->getParent());
  F->dumpNameAndArgs(OS);
  OS << " {\n";
  interleave(*F, OS, [&](BasicBlock &BB) { printBlock(OS, BB, Slots); }, "\n");
  OS << "}\n";
}

void Value::dump() const { dbgs() << *this << '\n'; }

void Use::dumpOS(raw_ostream &OS) const {
  auto Print = [&](const char *Label, const Value *V) {
    OS << Label;
    if (!V) {
      OS << "null\n";
      return;
    }
    if (isa<BasicBlock, Function>(V))
      V->printAsOperandCommon(OS);
    else
      V->dumpCommonPrefix(OS);
    V->dumpCommonSuffix(OS);
    OS << '\n';
  };
  Print("Def:  ", Operand ? get() : nullptr);
  Print("User: ", Operand ? getUser() : nullptr);
  OS << "OperandNo: " << (Operand ? std::to_string(getOperandNo()) : "N/A")
     << '\n';
}

void Use::dump() const { dumpOS(dbgs()); }

void Module::dumpOS(raw_ostream &OS) const { OS << M; }

void Module::dump() const { dumpOS(dbgs()); }

} // namespace v1
} // namespace llvm::sandboxir
