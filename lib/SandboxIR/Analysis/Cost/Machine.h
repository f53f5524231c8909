//===- Machine.h - The steps of a machine price -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_MACHINE_H
#define SANDBOXIR_LIB_ANALYSIS_COST_MACHINE_H

#include "../TargetDescription.h"
#include "sandboxir/Analysis/Cost/MachineCost.h"
#include "llvm/IR/LegacyPassManager.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace machine {

/// Functions apart from their module and context. Equal code gives equal
/// copies, whatever its debug info and local names.
struct PackedCode {
  /// A module that starts with the functions, and holds no more than the back
  /// end needs to compile them.
  SmallVector<char, 0> Bitcode;
  /// The uses of each local value, last first, as pairs of the index of an
  /// instruction and that of its operand.
  SmallVector<unsigned, 0> UseOrder;
};
/// Takes distinct definitions of one module. Returns nothing if one is half
/// built.
std::optional<PackedCode> pack(ArrayRef<const llvm::Function *> Functions);
/// Returns null if the module is not valid IR.
std::unique_ptr<llvm::Module> unpack(const PackedCode &Packed,
                                     LLVMContext &Ctx);

/// What one compilation found. Its records hold no pointers, so they can be
/// cached, and passed between processes.
struct Measurement {
  static constexpr unsigned NoSource = ~0U;
  /// The figures of a block or loop, and the index of its block in the IR.
  struct Timing {
    unsigned Source;
    double Frequency, Cycles;
  };

  MachineSize Size;
  bool HasSchedulingModel = true;
  std::vector<Timing> Blocks, Loops;
};

/// The back end's passes, followed by some that measure their result.
class Meter {
public:
  virtual ~Meter() = default;
  /// Compiles \p M, which unpack() gave. Errors go to its context.
  virtual std::optional<Measurement> run(llvm::Module &M) = 0;

protected:
  /// Adds the passes that end in the streamer that \p MakeStreamer gives.
  /// Returns whether the target has them all.
  bool addBackEnd(
      TargetMachine &TM,
      function_ref<std::unique_ptr<MCStreamer>(MCContext &)> MakeStreamer);

  legacy::PassManager Passes;
};

/// These return null if the target cannot emit code.
/// @{
std::unique_ptr<Meter> createSizeMeter(TargetMachine &TM);
std::unique_ptr<Meter> createCycleMeter(TargetMachine &TM);
/// @}

/// The class that has the code generator's methods.
#if LLVM_VERSION_MAJOR >= 20
using CodeGenMachine = TargetMachine;
#else
using CodeGenMachine = LLVMTargetMachine;
#endif

/// Tells ordinary code from what a back end might answer with a fatal error.
class FatalErrorScreen {
public:
  bool mayBeFatal(const llvm::Module &M);

private:
  bool hasOrdinaryCPU(const llvm::Function &F, const Triple &Target);

  StringMap<bool> OrdinaryCPUs;
};
/// Whether the host's flags would have the back end print, count or trace.
bool isBackEndWatched();
/// Runs \p Measure in a child process that has no output. Returns nothing if
/// it does, or dies, or if there can be no such process.
std::optional<Measurement>
runIsolated(function_ref<std::optional<Measurement>()> Measure);

} // namespace machine
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_MACHINE_H
