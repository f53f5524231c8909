//===- Parsing.cpp - IR from a string, for tests --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Testing/Parsing.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/SourceMgr.h"

namespace llvm::sandboxir {
inline namespace v1 {

[[noreturn]] static void reportBadTest(const Twine &Why) {
  report_fatal_error("SandboxIR test: " + Why, /*gen_crash_diag=*/false);
}

void detail::reportWrongClass(StringRef Name) {
  reportBadTest("the value at '" + Name + "' is not of the class asked for");
}

std::unique_ptr<llvm::Module> parseTestModule(StringRef IR, LLVMContext &C) {
  std::string Message;
  raw_string_ostream OS(Message);
  SMDiagnostic Error;
  // The parser reads one byte past the end, and wants a zero there.
  std::unique_ptr<llvm::Module> M = parseAssemblyString(IR.str(), Error, C);
  if (!M) {
    Error.print(nullptr, OS, /*ShowColors=*/false);
    reportBadTest("the IR does not parse: " + Message);
  }
  if (verifyModule(*M, &OS))
    reportBadTest("the IR does not verify: " + Message);
  return M;
}

static llvm::Value *findLocal(const llvm::Function *F, StringRef Name) {
  const ValueSymbolTable *Table = F ? F->getValueSymbolTable() : nullptr;
  return Table ? Table->lookup(Name) : nullptr;
}

llvm::Value *findNamedValue(const llvm::Module &M, StringRef Name) {
  if (Name.starts_with("@"))
    if (llvm::Value *V = M.getNamedValue(Name.drop_front()))
      return V;
  for (const llvm::Function &F : M)
    if (llvm::Value *V = findLocal(&F, Name))
      return V;
  auto [FunctionName, LocalName] = Name.split(':');
  if (llvm::Value *V = findLocal(M.getFunction(FunctionName), LocalName))
    return V;
  reportBadTest("no value is called '" + Name + "'");
}

} // namespace v1
} // namespace llvm::sandboxir
