//===- Client.cpp - The least that a client does --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Function.h"
#include "sandboxir/Instruction.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

int main() {
  llvm::LLVMContext LLVMCtx;
  llvm::SMDiagnostic Diagnostic;
  std::unique_ptr<llvm::Module> M = llvm::parseAssemblyString(
      "define i8 @f(i8 %a, i8 %b) { ret i8 %a }", Diagnostic, LLVMCtx);

  sandboxir::Context Ctx(LLVMCtx);
  sandboxir::Function *F = Ctx.wrap(M->getFunction("f"));
  sandboxir::Instruction &Return = F->getEntryBlock().back();
  Ctx.save();
  Return.setOperand(0, F->getArg(1));
  llvm::outs() << Return << '\n'; // CHECK: ret i8 %b
  Ctx.revert();
  llvm::outs() << Return << '\n'; // CHECK-NEXT: ret i8 %a
}
