//===- MachineSize.cpp - The bytes of a compiled function -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Only the assembler knows how long a branch is, so the copy is compiled to an
// object file in memory, whose sections are then added up by kind.
//
//===----------------------------------------------------------------------===//

#include "Machine.h"
#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/Constants.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/DataExtractor.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace machine {

namespace {
/// Runs after the AsmPrinter on each function, but before it at the end of the
/// module.
class SizeProbe final : public MachineFunctionPass {
public:
  explicit SizeProbe(MCStreamer &Out) : MachineFunctionPass(ID), Out(Out) {}

  StringRef getPassName() const override { return "Measure size"; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
  bool doFinalization(llvm::Module &M) override;

  /// Constant pools and jump tables may share a section.
  uint64_t PoolBytes = 0;
  bool HasJumpTables = false;
  /// Whether the last entry of `.eh_frame` is addLastFrame()'s.
  bool HasExtraFrame = false;

private:
  void addLastFrame();

  static char ID;
  MCStreamer &Out;
};

class SizeMeter final : public Meter {
public:
  bool addPasses(TargetMachine &TM);
  std::optional<Measurement> run(llvm::Module &M) override;

private:
  bool addSection(const object::SectionRef &Section, MachineSize &Size) const;

  SmallString<0> Object;
  raw_svector_ostream ObjectStream{Object};
  SizeProbe *Probe = nullptr;
};
} // namespace

char SizeProbe::ID = 0;

bool SizeProbe::runOnMachineFunction(MachineFunction &MF) {
  for (const MachineConstantPoolEntry &Entry :
       MF.getConstantPool()->getConstants())
    PoolBytes += Entry.getSizeInBytes(MF.getDataLayout());
  if (const MachineJumpTableInfo *Tables = MF.getJumpTableInfo())
    for (const MachineJumpTableEntry &Table : Tables->getJumpTables())
      HasJumpTables |= !Table.MBBs.empty();
  return false;
}

/// The last entry of `.eh_frame` is padded more than the others, so this adds
/// an empty one. Entries are sorted by their CIE, so it must share the last.
void SizeProbe::addLastFrame() {
  ArrayRef<MCDwarfFrameInfo> Frames = Out.getDwarfFrameInfos();
  const auto *Last = find_if(
      Frames, [](const MCDwarfFrameInfo &Frame) { return Frame.Personality; });
  MCDwarfFrameInfo Real = Last == Frames.end() ? Frames.front() : *Last;
  Out.switchSection(Out.getContext().getObjectFileInfo()->getTextSection());
  Out.emitCFIStartProc(Real.IsSimple);
  if (Real.Personality)
    Out.emitCFIPersonality(Real.Personality, Real.PersonalityEncoding);
  if (Real.Lsda)
    Out.emitCFILsda(Real.Lsda, Real.LsdaEncoding);
  if (Real.IsBKeyFrame)
    Out.emitCFIBKeyFrame();
  if (Real.IsMTETaggedFrame)
    Out.emitCFIMTETaggedFrame();
  Out.emitCFIEndProc();
}

bool SizeProbe::doFinalization(llvm::Module &M) {
  // Variables go where they take no room in the file, and are not counted.
  for (llvm::GlobalVariable &Variable : M.globals())
    if (Variable.hasInitializer() && !Variable.hasAppendingLinkage()) {
      Variable.setInitializer(
          llvm::Constant::getNullValue(Variable.getValueType()));
      Variable.setConstant(false);
      Variable.setSection("");
    }
  HasExtraFrame = Out.getContext().getObjectFileType() == MCContext::IsELF &&
                  !Out.getDwarfFrameInfos().empty();
  if (HasExtraFrame)
    addLastFrame();
  return true;
}

bool SizeMeter::addPasses(TargetMachine &TM) {
  MCStreamer *Out = nullptr;
  auto MakeStreamer = [&](MCContext &Ctx) -> std::unique_ptr<MCStreamer> {
    auto Made =
        expectedToOptional(static_cast<CodeGenMachine &>(TM).createMCStreamer(
            ObjectStream, nullptr, CodeGenFileType::ObjectFile, Ctx));
    if (!Made)
      return nullptr;
    Out = Made->get();
    return std::move(*Made);
  };
  if (!TM.getTarget().hasMCAsmBackend() || !addBackEnd(TM, MakeStreamer))
    return false;
  Probe = new SizeProbe(*Out);
  Passes.add(Probe);
  Passes.add(createFreeMachineFunctionPass());
  return true;
}

/// The bytes of the FDEs in an `.eh_frame` section. Its CIEs are shared.
static uint64_t sumFrames(const DataExtractor &Section, bool SkipLast) {
  uint64_t Sum = 0, Last = 0;
  for (uint64_t Start = 0; Section.isValidOffsetForDataOfSize(Start, 8);) {
    uint64_t Offset = Start;
    uint64_t Length = uint64_t(Section.getU32(&Offset)) + 4;
    bool IsFDE = Section.getU32(&Offset) != 0;
    if (IsFDE)
      Sum += Last = Length;
    Start += Length;
  }
  return SkipLast ? Sum - Last : Sum;
}

bool SizeMeter::addSection(const object::SectionRef &Section,
                           MachineSize &Size) const {
  std::optional<StringRef> Name = expectedToOptional(Section.getName());
  if (!Name)
    return false;
  auto IsAnyOf = [&](std::initializer_list<StringRef> Prefixes) {
    return any_of(Prefixes, [&](StringRef P) { return Name->starts_with(P); });
  };

  if (Section.isText()) {
    Size.Code += Section.getSize();
    Size.Alignment = std::max(Size.Alignment, Section.getAlignment());
  } else if (IsAnyOf({".eh_frame", "__eh_frame"})) {
    std::optional<StringRef> Data = expectedToOptional(Section.getContents());
    if (!Data)
      return false;
    const object::ObjectFile &File = *Section.getObject();
    Size.UnwindTables += sumFrames(
        DataExtractor(*Data, File.isLittleEndian(), File.getBytesInAddress()),
        Probe->HasExtraFrame);
  } else if (IsAnyOf({".ARM.exidx", "__compact_unwind", ".pdata", ".xdata"})) {
    Size.UnwindTables += Section.getSize();
  } else if (IsAnyOf({".gcc_except_tab", "__gcc_except_tab", ".ARM.extab"})) {
    Size.ExceptionTables += Section.getSize();
  } else if (IsAnyOf({".rodata", ".srodata", ".lrodata", ".data.rel.ro",
                      ".rdata", "__const", "__literal"})) {
    Size.ConstantPools += Section.getSize();
  }
  return true;
}

std::optional<Measurement> SizeMeter::run(llvm::Module &M) {
  Object.clear();
  Probe->PoolBytes = 0;
  Probe->HasJumpTables = false;
  Passes.run(M);

  auto File = expectedToOptional(
      object::ObjectFile::createObjectFile(MemoryBufferRef(Object, "")));
  if (!File)
    return std::nullopt;
  Measurement Result;
  MachineSize &Size = Result.Size;
  for (const object::SectionRef &Section : (*File)->sections())
    if (!addSection(Section, Size))
      return std::nullopt;
  if (Probe->HasJumpTables && Size.ConstantPools > Probe->PoolBytes) {
    Size.JumpTables = Size.ConstantPools - Probe->PoolBytes;
    Size.ConstantPools = Probe->PoolBytes;
  }
  return Result;
}

std::unique_ptr<Meter> createSizeMeter(TargetMachine &TM) {
  auto New = std::make_unique<SizeMeter>();
  return New->addPasses(TM) ? std::move(New) : nullptr;
}

} // namespace machine
} // namespace v1
} // namespace llvm::sandboxir
