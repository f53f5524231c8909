//===- Driver.h - The steps of sandbox-opt ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_SANDBOX_OPT_DRIVER_H
#define SANDBOXIR_TOOLS_SANDBOX_OPT_DRIVER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
class TargetMachine;
} // namespace llvm

/// Each step owns the flags that concern it, and exits with status 1 if it
/// fails.
namespace driver {

/// Reads and verifies the input.
std::unique_ptr<llvm::Module> readModule(llvm::LLVMContext &Ctx);

/// Applies -mcpu and -mattr to \p M and returns its target, if it has one.
std::unique_ptr<llvm::TargetMachine> selectTarget(llvm::Module &M);

/// Loads each -load-pass-plugin as it is parsed, so that the plugin's own flags
/// may follow it.
void loadPluginsWhileParsing();

/// Runs -passes on \p M and verifies the result. Returns false if the pipeline
/// was only to be printed.
bool runPipeline(llvm::Module &M, llvm::TargetMachine *TM);

/// Adds the flags for use-list order that this LLVM does not bring itself.
void addUseListOrderFlags();

void writeModule(const llvm::Module &M);

void warn(const llvm::Twine &Message);
[[noreturn]] void fail(const llvm::Twine &Message);
[[noreturn]] void failWith(llvm::Error E);

inline constexpr const char *ToolName = "sandbox-opt";

} // namespace driver

#endif // SANDBOXIR_TOOLS_SANDBOX_OPT_DRIVER_H
