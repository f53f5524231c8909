//===- MachineCycles.cpp - The cycles of a compiled function --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The AsmPrinter writes to a streamer that only keeps the instructions. The
// blocks are then cut into traces, the hottest first: runs of blocks of one
// loop, each the likeliest successor of the last. MCA simulates each trace, so
// that its blocks overlap as they do behind a predicted branch. A trace that
// goes round its loop is repeated until it has settled, which shows
// loop-carried dependences. A block is charged for how much later it finishes
// than all that came before it.
//
//===----------------------------------------------------------------------===//

#include "Machine.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/ValueMap.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MCA/Context.h"
#include "llvm/MCA/InstrBuilder.h"
#include <map>

namespace llvm::sandboxir {
inline namespace v1 {
namespace machine {

static std::unique_ptr<MCInstrAnalysis>
createInstrAnalysis(const TargetMachine &TM) {
  if (auto *Own = TM.getTarget().createMCInstrAnalysis(TM.getMCInstrInfo()))
    return std::unique_ptr<MCInstrAnalysis>(Own);
  return std::make_unique<MCInstrAnalysis>(TM.getMCInstrInfo());
}

namespace {
/// Keeps the instructions that the AsmPrinter emits, by block.
class InstructionRecorder final : public MCStreamer {
public:
  explicit InstructionRecorder(MCContext &Ctx) : MCStreamer(Ctx) {}

  void start(MachineFunction &MF) {
    Labels.clear();
    Blocks.assign(MF.getNumBlockIDs(), {});
    Current = MF.front().getNumber();
    for (MachineBasicBlock &MBB : MF) {
      MBB.setLabelMustBeEmitted();
      Labels[MBB.getSymbol()] = MBB.getNumber();
    }
  }
  ArrayRef<MCInst> getInstructions(const MachineBasicBlock &MBB) const {
    return Blocks[MBB.getNumber()];
  }

  void emitLabel(MCSymbol *Symbol, SMLoc Loc) override {
    MCStreamer::emitLabel(Symbol, Loc);
    if (auto It = Labels.find(Symbol); It != Labels.end())
      Current = It->second;
  }
  void emitInstruction(const MCInst &Inst, const MCSubtargetInfo &) override {
    if (Current < Blocks.size())
      Blocks[Current].push_back(Inst);
  }

  bool hasRawTextSupport() const override { return true; }
  void emitRawTextImpl(StringRef) override {}
  bool emitSymbolAttribute(MCSymbol *, MCSymbolAttr) override { return true; }
  void emitCommonSymbol(MCSymbol *, uint64_t, Align) override {}
  void emitZerofill(MCSection *, MCSymbol *, uint64_t, Align, SMLoc) override {}
  void beginCOFFSymbolDef(const MCSymbol *) override {}
  void emitCOFFSymbolStorageClass(int) override {}
  void emitCOFFSymbolType(int) override {}
  void endCOFFSymbolDef() override {}

private:
  DenseMap<const MCSymbol *, unsigned> Labels;
  std::vector<std::vector<MCInst>> Blocks;
  unsigned Current = 0;
};

/// Notes the cycle in which each simulated instruction has its result.
struct FinishTimes final : mca::HWEventListener {
  explicit FinishTimes(size_t Count) : Cycles(Count) {}
  using HWEventListener::onEvent;
  void onEvent(const mca::HWInstructionEvent &Event) override {
    if (Event.Type == mca::HWInstructionEvent::Executed)
      Cycles[Event.IR.getSourceIndex()] = Now;
  }
  void onCycleEnd() override { ++Now; }

  std::vector<unsigned> Cycles;
  unsigned Now = 0;
};

/// Times sequences of instructions for one CPU.
class Simulator {
public:
  Simulator(const TargetMachine &TM, const MCSubtargetInfo &CPU)
      : CPU(CPU), Opcodes(*TM.getMCInstrInfo()),
        Registers(*TM.getMCRegisterInfo()), Idioms(createInstrAnalysis(TM)),
        Instruments(CPU, Opcodes),
        Builder(CPU, Opcodes, Registers, Idioms.get(), Instruments,
                /*CallLatency=*/1) {}

  bool hasModel() const { return CPU.getSchedModel().hasInstrSchedModel(); }
  /// The cycles of each block of \p Trace.
  SmallVector<double> time(ArrayRef<ArrayRef<MCInst>> Trace, bool IsLoop);

private:
  using Instruction = std::unique_ptr<mca::Instruction>;
  Instruction lower(const MCInst &Inst);
  std::vector<unsigned> simulate(ArrayRef<Instruction> Code, unsigned Rounds);

  const MCSubtargetInfo &CPU;
  const MCInstrInfo &Opcodes;
  const MCRegisterInfo &Registers;
  std::unique_ptr<MCInstrAnalysis> Idioms;
  mca::InstrumentManager Instruments;
  mca::InstrBuilder Builder;
};

/// Passes a function to a callback. One runs on each side of the AsmPrinter.
class CycleProbe final : public MachineFunctionPass {
public:
  using Callback = std::function<void(MachineFunction &, const Pass &)>;
  explicit CycleProbe(Callback Visit)
      : MachineFunctionPass(ID), Visit(std::move(Visit)) {}

  StringRef getPassName() const override { return "Measure cycles"; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    Usage.addRequired<MachineLoopInfoWrapperPass>();
    Usage.addRequired<MachineBlockFrequencyInfoWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    Visit(MF, *this);
    return false;
  }

private:
  static char ID;
  Callback Visit;
};

struct StayWithBlock : ValueMapConfig<const llvm::BasicBlock *> {
  enum { FollowRAUW = false };
};

/// What is proved of how often a loop's header runs for each entry.
struct TripCount {
  unsigned Max;
  bool IsExact;
};

class CycleMeter final : public Meter {
public:
  bool addPasses(TargetMachine &TM);
  std::optional<Measurement> run(llvm::Module &M) override;

private:
  void measure(const MachineFunction &MF, const MachineLoopInfo &Loops,
               const MachineBlockFrequencyInfo &Frequencies);
  void findTripCounts(llvm::Function &F);
  std::vector<double> weigh(const MachineFunction &MF,
                            const MachineLoopInfo &Loops,
                            const MachineBlockFrequencyInfo &Frequencies);
  unsigned getSource(const MachineBasicBlock &MBB) const;

  InstructionRecorder *Recorder = nullptr;
  const llvm::Function *Subject = nullptr;
  /// The index of each block before the back end changed the function.
  ValueMap<const llvm::BasicBlock *, unsigned, StayWithBlock> Sources;
  /// By the index of the header.
  std::map<unsigned, TripCount> TripCounts;
  std::optional<Measurement> Result;
};
} // namespace

char CycleProbe::ID = 0;

/// Returns null for what is not simulated. MCA would warn of calls and returns.
Simulator::Instruction Simulator::lower(const MCInst &Inst) {
  const MCInstrDesc &Opcode = Opcodes.get(Inst.getOpcode());
  if (!hasModel() || Opcode.isCall() || Opcode.isReturn() ||
      Idioms->isCall(Inst) || Idioms->isReturn(Inst))
    return nullptr;
  return expectedToOptional(Builder.createInstruction(Inst, {}))
      .value_or(nullptr);
}

/// The cycle in which each instruction of each round finishes, or nothing.
std::vector<unsigned> Simulator::simulate(ArrayRef<Instruction> Code,
                                          unsigned Rounds) {
  mca::CircularSourceMgr Source(Code, Rounds);
  mca::CustomBehaviour Behaviour(CPU, Source, Opcodes);
  mca::Context Hardware(Registers, CPU);
  // Each 0 asks for the model's own size.
  mca::PipelineOptions Options(0, 0, 0, 0, 0, 0, /*NoAlias=*/true);
  std::unique_ptr<mca::Pipeline> Pipeline =
      Hardware.createDefaultPipeline(Options, Source, Behaviour);
  FinishTimes Times(Code.size() * Rounds);
  Pipeline->addEventListener(&Times);
  if (!expectedToOptional(Pipeline->run()))
    return {};
  return std::move(Times.Cycles);
}

SmallVector<double> Simulator::time(ArrayRef<ArrayRef<MCInst>> Trace,
                                    bool IsLoop) {
  SmallVector<double> Cycles(Trace.size());
  std::vector<Instruction> Code;
  std::vector<size_t> BlockOf;
  for (auto [Index, Block] : enumerate(Trace))
    for (const MCInst &Inst : Block) {
      if (Instruction Lowered = lower(Inst)) {
        Code.push_back(std::move(Lowered));
        BlockOf.push_back(Index);
      } else {
        Cycles[Index] += 1;
      }
    }
  if (Code.empty())
    return Cycles;

  // A short loop needs many rounds to show a fraction of a cycle.
  unsigned Counted = IsLoop ? std::clamp<size_t>(480 / Code.size(), 2, 48) : 1;
  unsigned WarmUp = IsLoop ? Counted / 2 : 0;
  std::vector<unsigned> Finish = simulate(Code, WarmUp + Counted);
  if (Finish.empty())
    for (size_t Index : BlockOf)
      Cycles[Index] += 1;
  // An out-of-order model spends its first cycle on dispatch.
  unsigned Latest = CPU.getSchedModel().isOutOfOrder() ? 1 : 0;
  for (auto [N, Cycle] : enumerate(Finish)) {
    if (Cycle <= Latest)
      continue;
    if (N >= WarmUp * Code.size())
      Cycles[BlockOf[N % Code.size()]] += double(Cycle - Latest) / Counted;
    Latest = Cycle;
  }
  return Cycles;
}

using Trace = SmallVector<const MachineBasicBlock *, 4>;

/// Cuts \p MF into traces that hold each block once.
static std::vector<Trace>
findTraces(const MachineFunction &MF, const MachineLoopInfo &Loops,
           const MachineBlockFrequencyInfo &Frequencies) {
  // Among equals the first in the flow of control starts the trace.
  ReversePostOrderTraversal<const MachineFunction *> InOrder(&MF);
  std::multimap<BlockFrequency, const MachineBasicBlock *, std::greater<>>
      Starts;
  for (const MachineBasicBlock *MBB : InOrder)
    Starts.emplace(Frequencies.getBlockFreq(MBB), MBB);

  std::vector<Trace> Traces;
  SmallPtrSet<const MachineBasicBlock *, 16> Taken;
  for (const MachineBasicBlock *Next : make_second_range(Starts)) {
    const MachineLoop *Loop = Loops.getLoopFor(Next);
    Trace Blocks;
    while (Next && Loops.getLoopFor(Next) == Loop &&
           Taken.insert(Next).second) {
      Blocks.push_back(Next);
      const MachineBasicBlock *From = std::exchange(Next, nullptr);
      auto Chance = [&](const MachineBasicBlock *To) {
        return Frequencies.getMBPI()->getEdgeProbability(From, To);
      };
      for (const MachineBasicBlock *To : From->successors())
        if ((!Loop || Loop->contains(To)) &&
            (!Next || Chance(To) > Chance(Next)))
          Next = To;
    }
    if (!Blocks.empty())
      Traces.push_back(std::move(Blocks));
  }
  return Traces;
}

/// RISC-V's default CPU has no model, so that of a plain in-order core stands
/// in. Returns null for any other CPU.
static std::unique_ptr<MCSubtargetInfo>
createStandIn(const MachineFunction &MF) {
  const Triple &Target = MF.getTarget().getTargetTriple();
  if (!Target.isRISCV() ||
      MF.getSubtarget().getSchedModel().hasInstrSchedModel())
    return nullptr;
  return std::unique_ptr<MCSubtargetInfo>(
      MF.getTarget().getTarget().createMCSubtargetInfo(
          detail::forTargetRegistry(Target),
          Target.isArch64Bit() ? "rocket-rv64" : "rocket-rv32", ""));
}

unsigned CycleMeter::getSource(const MachineBasicBlock &MBB) const {
  auto It = Sources.find(MBB.getBasicBlock());
  return It == Sources.end() ? Measurement::NoSource : It->second;
}

void CycleMeter::findTripCounts(llvm::Function &F) {
  TripCounts.clear();
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  if (Loops.empty())
    return;
  TargetLibraryInfoImpl Library(Triple(F.getParent()->getTargetTriple()));
  TargetLibraryInfo TLI(Library, &F);
  AssumptionCache Assumptions(F);
  ScalarEvolution SE(F, TLI, Assumptions, Dominators, Loops);
  for (const Loop *L : Loops.getLoopsInPreorder()) {
    unsigned Header = Sources.lookup(L->getHeader());
    if (unsigned Count = SE.getSmallConstantTripCount(L))
      TripCounts[Header] = {Count, /*IsExact=*/true};
    else if (unsigned Max = SE.getSmallConstantMaxTripCount(L))
      TripCounts[Header] = {Max, /*IsExact=*/false};
  }
}

/// How often each block runs in a call. Without a profile LLVM guesses the same
/// count for every loop, even for one whose count is known.
std::vector<double>
CycleMeter::weigh(const MachineFunction &MF, const MachineLoopInfo &Loops,
                  const MachineBlockFrequencyInfo &Frequencies) {
  std::vector<double> Runs(MF.getNumBlockIDs());
  for (const MachineBasicBlock &MBB : MF)
    Runs[MBB.getNumber()] = Frequencies.getBlockFreqRelativeToEntryBlock(&MBB);
  for (const MachineLoop *Loop : Loops.getLoopsInPreorder()) {
    const MachineBasicBlock *Header = Loop->getHeader();
    // Only once: the back end may have expanded an instruction of the header
    // into an inner loop.
    auto Known = TripCounts.extract(getSource(*Header));
    if (!Known)
      continue;
    double Entries = 0;
    for (const MachineBasicBlock *From : Header->predecessors())
      if (!Loop->contains(From))
        Entries += Runs[From->getNumber()] *
                   Frequencies.getMBPI()
                       ->getEdgeProbability(From, Header)
                       .getNumerator() /
                   BranchProbability::getDenominator();
    double Guessed = Runs[Header->getNumber()];
    double Proved = Entries * Known.mapped().Max;
    if (Guessed > 0 && (Known.mapped().IsExact || Proved < Guessed))
      for (const MachineBasicBlock *MBB : Loop->blocks())
        Runs[MBB->getNumber()] *= Proved / Guessed;
  }
  return Runs;
}

void CycleMeter::measure(const MachineFunction &MF,
                         const MachineLoopInfo &Loops,
                         const MachineBlockFrequencyInfo &Frequencies) {
  std::unique_ptr<MCSubtargetInfo> StandIn = createStandIn(MF);
  const MCSubtargetInfo &Own = MF.getSubtarget();
  Simulator CPU(MF.getTarget(), StandIn ? *StandIn : Own);
  std::vector<double> Cycles(MF.getNumBlockIDs());
  for (const Trace &Blocks : findTraces(MF, Loops, Frequencies)) {
    SmallVector<ArrayRef<MCInst>> Code;
    for (const MachineBasicBlock *MBB : Blocks)
      Code.push_back(Recorder->getInstructions(*MBB));
    bool IsLoop = Blocks.back()->isSuccessor(Blocks.front());
    for (auto [MBB, Time] : zip_equal(Blocks, CPU.time(Code, IsLoop)))
      Cycles[MBB->getNumber()] = Time;
  }

  std::vector<double> Runs = weigh(MF, Loops, Frequencies);
  auto Frequency = [&](const MachineBasicBlock *MBB) {
    return Runs[MBB->getNumber()];
  };
  Result.emplace();
  Result->HasSchedulingModel = CPU.hasModel();
  for (const MachineBasicBlock &MBB : MF)
    Result->Blocks.push_back(
        {getSource(MBB), Frequency(&MBB), Cycles[MBB.getNumber()]});
  for (const MachineLoop *Loop : Loops.getLoopsInPreorder()) {
    double Sum = 0, Iterations = Frequency(Loop->getHeader());
    for (const MachineBasicBlock *MBB : Loop->blocks())
      Sum += Frequency(MBB) * Cycles[MBB->getNumber()];
    Result->Loops.push_back({getSource(*Loop->getHeader()), Iterations,
                             Iterations > 0 ? Sum / Iterations : 0});
  }
}

bool CycleMeter::addPasses(TargetMachine &TM) {
  auto MakeStreamer = [&](MCContext &Ctx) {
    auto New = std::make_unique<InstructionRecorder>(Ctx);
    TM.getTarget().createNullTargetStreamer(*New);
    Recorder = New.get();
    Passes.add(new CycleProbe(
        [this](MachineFunction &MF, const Pass &) { Recorder->start(MF); }));
    return New;
  };
  if (!addBackEnd(TM, MakeStreamer))
    return false;
  Passes.add(new CycleProbe([this](MachineFunction &MF, const Pass &P) {
    // The back end may add thunks.
    if (&MF.getFunction() == Subject)
      measure(MF, P.getAnalysis<MachineLoopInfoWrapperPass>().getLI(),
              P.getAnalysis<MachineBlockFrequencyInfoWrapperPass>().getMBFI());
  }));
  Passes.add(createFreeMachineFunctionPass());
  return true;
}

std::optional<Measurement> CycleMeter::run(llvm::Module &M) {
  llvm::Function &F = *M.begin();
  // Outlined instructions would not be seen.
  F.addFnAttr("nooutline");
  Subject = &F;
  for (auto [Index, BB] : enumerate(F))
    Sources[&BB] = Index;
  findTripCounts(F);
  Passes.run(M);
  Sources.clear();
  return std::exchange(Result, std::nullopt);
}

std::unique_ptr<Meter> createCycleMeter(TargetMachine &TM) {
  auto New = std::make_unique<CycleMeter>();
  return New->addPasses(TM) ? std::move(New) : nullptr;
}

} // namespace machine
} // namespace v1
} // namespace llvm::sandboxir
