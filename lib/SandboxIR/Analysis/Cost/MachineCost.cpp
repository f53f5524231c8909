//===- MachineCost.cpp - Prices that compile the function -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A query writes the function alone as bitcode (MachineCopy.cpp), and looks up
// a hash of that. If it is new, the bitcode is read into a fresh context and
// compiled by a Meter (MachineSize.cpp or MachineCycles.cpp), in a child
// process if that could harm or disturb the host (MachineIsolation.cpp).
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/Cost/MachineCost.h"
#include "Frequencies.h"
#include "Machine.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "sandboxir/Error.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"
#include <array>
#include <cmath>
#include <list>

namespace llvm::sandboxir {
inline namespace v1 {
using namespace machine;

/// Bounds on what a long-lived host keeps.
static constexpr size_t MaxRemembered = 1 << 16, MaxBackEnds = 8;

namespace {
enum Quantity { Bytes, Cycles, NumQuantities };

using Key = std::tuple<uint64_t, uint64_t, uint64_t>;

/// Hears all diagnostics, and asks for no remarks.
struct QuietHandler final : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    HasErrors |= Info.getSeverity() == DS_Error;
    return true;
  }
  bool isAnalysisRemarkEnabled(StringRef) const override { return false; }
  bool isMissedOptRemarkEnabled(StringRef) const override { return false; }
  bool isPassedOptRemarkEnabled(StringRef) const override { return false; }
  bool isAnyRemarkEnabled() const override { return false; }
};

struct BackEnd {
  BackEnd(const TargetDescription &Wanted, CodeGenOptLevel Level)
      : Description(Wanted), TM(Wanted.createMachine(Level)) {}

  TargetDescription Description;
  /// Null if there is no such machine.
  std::unique_ptr<TargetMachine> TM;
  std::array<std::unique_ptr<Meter>, NumQuantities> Meters;
};
} // namespace

static Key getKey(const PackedCode &Packed) {
  auto AsBytes = [](const auto &Items) {
    return ArrayRef(reinterpret_cast<const uint8_t *>(Items.data()),
                    Items.size_in_bytes());
  };
  XXH128_hash_t Code = xxh3_128bits(AsBytes(Packed.Bitcode));
  return {Code.low64, Code.high64, xxh3_64bits(AsBytes(Packed.UseOrder))};
}

/// Whether the passes for \p Target forget all of a module at its end. Some do
/// not: RISC-V's assembler keeps pointers into the last one.
static bool canRunAgain(const Triple &Target) {
  return Target.isX86() && Target.isOSBinFormatELF();
}

struct MachineCosts::State {
  explicit State(CodeGenOptLevel Level) : Level(Level) {}

  /// The result lasts until the next call.
  const Measurement *measure(ArrayRef<const llvm::Function *> Functions,
                             Quantity What);
  std::optional<Measurement> compile(const PackedCode &Packed, Quantity What);
  std::optional<Measurement> runBackEnd(llvm::Module &M, Quantity What);
  BackEnd &getBackEnd(const llvm::Function &F);

  CodeGenOptLevel Level;
  /// The most recently used comes first.
  std::list<BackEnd> BackEnds;
  std::array<DenseMap<Key, std::optional<Measurement>>, NumQuantities> Known;
  FatalErrorScreen Screen;
  uint64_t NumCompilations = 0;
};

BackEnd &MachineCosts::State::getBackEnd(const llvm::Function &F) {
  TargetDescription Wanted(*F.getParent());
  Wanted.CPU = F.getFnAttribute("target-cpu").getValueAsString();
  Wanted.Features = F.getFnAttribute("target-features").getValueAsString();
  auto Found = find_if(
      BackEnds, [&](const BackEnd &B) { return B.Description == Wanted; });
  if (Found != BackEnds.end()) {
    BackEnds.splice(BackEnds.begin(), BackEnds, Found);
    return BackEnds.front();
  }
  if (BackEnds.size() == MaxBackEnds)
    BackEnds.pop_back();
  return BackEnds.emplace_front(Wanted, Level);
}

std::optional<Measurement>
MachineCosts::State::compile(const PackedCode &Packed, Quantity What) {
  // The default gate is that of -opt-bisect-limit.
  OptPassGate RunEveryPass;
  LLVMContext Ctx;
  Ctx.setOptPassGate(RunEveryPass);
  Ctx.setDiagnosticHandler(std::make_unique<QuietHandler>());
  Ctx.setDiscardValueNames(true);
  std::unique_ptr<llvm::Module> M = unpack(Packed, Ctx);
  if (!M)
    return std::nullopt;
  ++NumCompilations;
  if (Screen.mayBeFatal(*M) || isBackEndWatched())
    return runIsolated([&] { return runBackEnd(*M, What); });
  return runBackEnd(*M, What);
}

std::optional<Measurement> MachineCosts::State::runBackEnd(llvm::Module &M,
                                                           Quantity What) {
  BackEnd &Target = getBackEnd(*M.begin());
  if (!Target.TM)
    return std::nullopt;
  M.setDataLayout(Target.TM->createDataLayout());
  std::unique_ptr<Meter> &Tool = Target.Meters[What];
  if (!Tool)
    Tool = What == Bytes ? createSizeMeter(*Target.TM)
                         : createCycleMeter(*Target.TM);
  if (!Tool)
    return std::nullopt;

  // The flag is written only if it is set, since other threads read it.
  std::optional<SaveAndRestore<bool>> NoTimers;
  if (TimePassesIsEnabled)
    NoTimers.emplace(TimePassesIsEnabled, false);
  std::optional<Measurement> Result = Tool->run(M);
  if (M.getContext().getDiagHandlerPtr()->HasErrors)
    Result.reset();
  if (!Result || !canRunAgain(Target.Description.TargetTriple))
    Tool.reset();
  return Result;
}

const Measurement *
MachineCosts::State::measure(ArrayRef<const llvm::Function *> Functions,
                             Quantity What) {
  for (const llvm::Function *F : Functions) {
    if (!F->getParent())
      reportMisuse("MachineCosts: the function is in no module");
    if (F->getParent() != Functions.front()->getParent())
      reportMisuse("MachineCosts: the functions are in different modules");
    if (F->empty())
      return nullptr;
  }
  std::optional<PackedCode> Packed = pack(Functions);
  if (!Packed)
    return nullptr;
  if (Known[What].size() == MaxRemembered)
    Known[What].clear();
  auto [Entry, IsNew] = Known[What].try_emplace(getKey(*Packed));
  if (IsNew)
    Entry->second = compile(*Packed, What);
  return Entry->second ? &*Entry->second : nullptr;
}

MachineCosts::MachineCosts(CodeGenOptLevel Level)
    : Impl(std::make_unique<State>(Level)) {}
MachineCosts::MachineCosts(MachineCosts &&) noexcept = default;
MachineCosts &MachineCosts::operator=(MachineCosts &&) noexcept = default;
MachineCosts::~MachineCosts() = default;

std::optional<MachineSize> MachineCosts::getSize(const llvm::Function &F) {
  return getJointSize(&F);
}

std::optional<MachineSize>
MachineCosts::getJointSize(ArrayRef<const llvm::Function *> Functions) {
  SmallSetVector<const llvm::Function *, 4> Emitted;
  for (const llvm::Function *F : Functions)
    if (!F->isDeclarationForLinker())
      Emitted.insert(F);
  if (Emitted.empty())
    return MachineSize();
  if (const Measurement *Found = Impl->measure(Emitted.getArrayRef(), Bytes))
    return Found->Size;
  return std::nullopt;
}

InstructionCost MachineCosts::getBytes(const llvm::Function &F) {
  if (std::optional<MachineSize> Size = getSize(F))
    return static_cast<int64_t>(Size->getTotal());
  return InstructionCost::getInvalid();
}

InstructionCost
MachineCosts::getBytes(ArrayRef<const llvm::Function *> Functions) {
  InstructionCost Sum = 0;
  for (const llvm::Function *F : Functions)
    Sum += getBytes(*F);
  return Sum;
}

std::optional<MachineCycles> MachineCosts::getCycles(const llvm::Function &F) {
  const Measurement *Found = Impl->measure(&F, Cycles);
  if (!Found)
    return std::nullopt;
  SmallVector<const llvm::BasicBlock *> Blocks(make_pointer_range(F));
  auto SourceOf = [&](const Measurement::Timing &T) {
    return T.Source == Measurement::NoSource ? nullptr : Blocks[T.Source];
  };
  MachineCycles Result;
  Result.HasSchedulingModel = Found->HasSchedulingModel;
  for (const Measurement::Timing &T : Found->Blocks) {
    Result.Blocks.push_back({SourceOf(T), T.Frequency, T.Cycles});
    Result.Total += T.Frequency * T.Cycles;
  }
  for (const Measurement::Timing &T : Found->Loops)
    Result.Loops.push_back({SourceOf(T), T.Frequency, T.Cycles});
  return Result;
}

uint64_t MachineCosts::getNumCompilations() const {
  return Impl->NumCompilations;
}

static CostOptions getOptionsFor(TargetTransformInfo::TargetCostKind Kind) {
  CostOptions Options;
  Options.Kind = Kind;
  return Options;
}

MachineCostModel::MachineCostModel(FunctionAnalyses &FA,
                                   TargetTransformInfo::TargetCostKind Kind)
    : CostModel(FA, getOptionsFor(Kind)), Analyses(FA) {}

InstructionCost MachineCostModel::getFunctionCost() {
  return measure(Analyses.getLLVMFunction());
}

CostChange MachineCostModel::getChangeSince(Checkpoint Since) {
  Tracker &Changes = Analyses.getContext().getTracker();
  Changes.inspectAt(Since, [&] {
    if (BeforeToken == Changes.getStateToken())
      return;
    BeforeToken = Changes.getStateToken();
    Before = getFunctionCost();
  });
  return {Before, getFunctionCost()};
}

InstructionCost MachineSizeModel::measure(const llvm::Function &F) {
  return Machine.getBytes(F);
}

/// The cycles of \p F when its blocks run as often as CostModel expects. The
/// back end guesses as many iterations for a vector loop as for a scalar one.
static double weighByExpectedRuns(const llvm::Function &F,
                                  ArrayRef<MachineCycles::Block> Blocks) {
  cost::Inputs Given;
  cost::FactsMap Facts = cost::computeFrequencies(
      SmallVector<const llvm::BasicBlock *, 32>(make_pointer_range(F)), Given,
      [](auto &, auto &) { return 0.0; });
  // Of the machine blocks that come from one block, the hottest stands for it.
  DenseMap<const llvm::BasicBlock *, double> Guessed;
  for (const MachineCycles::Block &B : Blocks)
    Guessed[B.Source] = std::max(Guessed.lookup(B.Source), B.Frequency);

  double Total = 0, LastScale = 1, Added = 0;
  for (const MachineCycles::Block &B : Blocks) {
    if (!B.Source || B.Frequency == 0) {
      Added += B.Frequency * B.Cycles;
      continue;
    }
    double Scale = Facts.lookup(B.Source).Frequency / Guessed[B.Source];
    // What the back end added, such as a split edge, goes by its neighbours.
    Total += std::exchange(Added, 0) * std::min(LastScale, Scale) +
             B.Frequency * B.Cycles * Scale;
    LastScale = Scale;
  }
  return Total + Added * std::min(LastScale, 1.0);
}

InstructionCost MachineCycleModel::measure(const llvm::Function &F) {
  // Deep nests of loops must not overflow.
  constexpr double MaxPrice = 0x1p60;
  if (std::optional<MachineCycles> Time = Machine.getCycles(F))
    return std::llround(std::min(
        weighByExpectedRuns(F, Time->Blocks) * UnitsPerCycle, MaxPrice));
  return InstructionCost::getInvalid();
}

} // namespace v1
} // namespace llvm::sandboxir
