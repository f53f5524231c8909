//===- Stress.cpp - A pass that tests rollback ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The edits come in rounds, each reverted as a whole. Most edits leave the IR
// invalid, which the journal must not mind. The utilities need valid IR, so in
// the rounds that use them they come first.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Testing/Stress.h"
#include "Walk.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/xxhash.h"

#include <optional>

namespace llvm::sandboxir {
inline namespace v1 {
using namespace stress;

namespace {

constexpr unsigned EditsPerRound = 60;
constexpr unsigned UtilitiesPerRound = 12;

/// Requires that changes are announced, and that what is announced happens.
class Eavesdropper final : public Listener {
public:
  using Listener::Listener;
  bool isSatisfied() const { return !Surprised && Pending.empty(); }

private:
  void willChange(const Change &C) override {
    Pending.emplace_back(C.What, C.Subject);
  }
  void didChange(const Change &C) override {
    auto *It = find(Pending, std::pair(C.What, C.Subject));
    if (It == Pending.end())
      Surprised = true;
    else
      Pending.erase(It);
  }

  SmallVector<std::pair<Change::Kind, llvm::Value *>> Pending;
  bool Surprised = false;
};

/// One function's rounds. It describes itself if the program crashes.
class Run final : public PrettyStackTraceEntry {
public:
  Run(llvm::Function &F, const StressOptions &Options)
      : F(F), Name(F.getName()), Options(Options), Ctx(F.getContext()),
        Dice(Options.Seed ^ xxh3_64bits(Name)),
        Walker(Ctx, F, Dice.next(),
               F.getInstructionCount() <= Options.CheckLimit) {}

  /// Returns the number of edits made.
  uint64_t runRounds();
  void print(raw_ostream &OS) const override;

private:
  Error runRound(unsigned NumEdits);

  llvm::Function &F;
  std::string Name;
  const StressOptions &Options;
  Context Ctx;
  Random Dice;
  Walk Walker;
  EditList<SandboxSide> Edits = getSandboxEdits();
  EditList<SandboxSide> Utilities = getUtilityEdits();
  unsigned Round = 0;
};

} // namespace

static bool hasAtMost(const llvm::Module &M, uint64_t NumValues) {
  uint64_t Count = M.getValueSymbolTable().size();
  return Count <= NumValues && all_of(M, [&](const llvm::Function &F) {
           return (Count += F.getInstructionCount()) <= NumValues;
         });
}

Error Run::runRound(unsigned NumEdits) {
  // Without a listener, the journal takes other paths.
  std::optional<Eavesdropper> Ear;
  if (Dice.coin())
    Ear.emplace(Ctx);
  std::optional<FunctionAnalyses> Analyses;
  if (Round % 3 == 2)
    Analyses.emplace(Ctx, F);
  Walker.getSide().Analyses = Analyses ? &*Analyses : nullptr;
  // Some utilities edit other functions.
  Walker.watchModule(
      Analyses && hasAtMost(*F.getParent(), uint64_t(4) * Options.CheckLimit));

  uint64_t Goal = Walker.getNumEdits() + NumEdits;
  Walker.open();
  if (Analyses) {
    if (Error E = Walker.edit(Utilities, std::min(NumEdits, UtilitiesPerRound)))
      return E;
    std::string Complaint;
    raw_string_ostream OS(Complaint);
    if (F.getInstructionCount() <= Options.CheckLimit && verifyFunction(F, &OS))
      return createStringError("the utilities left invalid IR: " + Complaint);
  }
  if (Error E = Walker.edit(Edits, Goal - Walker.getNumEdits()))
    return E;
  if (Error E = Walker.revert())
    return E;
  if (Ear && !Ear->isSatisfied())
    return createStringError("willChange() and didChange() did not pair off");
  return Error::success();
}

uint64_t Run::runRounds() {
  for (; Walker.getNumEdits() < Options.NumEdits; ++Round) {
    unsigned Left = Options.NumEdits - Walker.getNumEdits();
    if (Error E = runRound(std::min(Left, EditsPerRound))) {
      std::string Report = toString(std::move(E)) + "\n";
      raw_string_ostream OS(Report);
      print(OS);
      reportMisuse(Report);
    }
  }
  return Walker.getNumEdits();
}

void Run::print(raw_ostream &OS) const {
  OS << "sandbox-stress<seed=" << Options.Seed << "> on '";
  printEscapedString(Name, OS);
  OS << "', round " << Round << ":\n";
  Walker.printTrace(OS);
}

PreservedAnalyses StressPass::run(llvm::Function &F,
                                  FunctionAnalysisManager &) {
  uint64_t NumEdits = Run(F, Options).runRounds();
  OptimizationRemarkEmitter(&F, nullptr).emit([&] {
    return OptimizationRemarkAnalysis("sandbox-stress", "Edits", &F)
           << ore::NV("NumEdits", NumEdits) << " edits";
  });
  return PreservedAnalyses::all();
}

void StressPass::printPipeline(
    raw_ostream &OS, function_ref<StringRef(StringRef)> MapClassName) {
  OS << MapClassName(name()) << "<seed=" << Options.Seed
     << ";edits=" << Options.NumEdits << ";check-limit=" << Options.CheckLimit
     << ">";
}

} // namespace v1
} // namespace llvm::sandboxir
