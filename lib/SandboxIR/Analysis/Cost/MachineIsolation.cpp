//===- MachineIsolation.cpp - Keeping a back end from its host ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A back end that cannot select an instruction ends the process. LLVM has one
// handler for that, which is the host's and cannot be put back once replaced.
// So code that a back end might refuse is compiled in a child process. That
// costs some milliseconds, which ordinary code does not pay.
//
// In a host with several threads, the child may inherit a lock that another
// thread held, and wait for it forever. A child that compiles uses the CPU and
// one that waits does not, so the parent can tell, and then starts another.
//
//===----------------------------------------------------------------------===//

#include "Machine.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PrintPasses.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TimeProfiler.h"

#ifdef LLVM_ON_UNIX
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include <csignal>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace llvm::sandboxir {
inline namespace v1 {
namespace machine {

static bool isOrdinary(const llvm::Type *Ty, const Triple &Target) {
  switch (Ty->getTypeID()) {
  case llvm::Type::VoidTyID:
  case llvm::Type::LabelTyID:
  case llvm::Type::MetadataTyID:
  case llvm::Type::HalfTyID:
  case llvm::Type::FloatTyID:
  case llvm::Type::DoubleTyID:
    return true;
  case llvm::Type::X86_FP80TyID:
    return Target.isX86();
  case llvm::Type::FP128TyID:
    return Target.isArch64Bit() && Target.isOSBinFormatELF();
  case llvm::Type::IntegerTyID:
    return Ty->getIntegerBitWidth() <= 128;
  case llvm::Type::PointerTyID:
    return Ty->getPointerAddressSpace() == 0;
  case llvm::Type::FixedVectorTyID:
  case llvm::Type::ArrayTyID:
  case llvm::Type::StructTyID:
    return all_of(Ty->subtypes(), [&](const llvm::Type *Element) {
      return isOrdinary(Element, Target);
    });
  default:
    return false;
  }
}

static bool isOrdinary(CallingConv::ID Convention, const Triple &Target) {
  if (Convention == CallingConv::ARM_AAPCS ||
      Convention == CallingConv::ARM_AAPCS_VFP)
    return Target.isARM() || Target.isThumb();
  return Convention == CallingConv::C || Convention == CallingConv::Fast;
}

/// Whether every back end can expand \p Call, if it has nothing better.
static bool isOrdinary(const llvm::IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::eh_typeid_for:
  case Intrinsic::expect:
  case Intrinsic::is_constant:
  case Intrinsic::load_relative:
  case Intrinsic::prefetch:
  case Intrinsic::ptrmask:
  case Intrinsic::stackrestore:
  case Intrinsic::stacksave:
  case Intrinsic::threadlocal_address:
  case Intrinsic::trap:
  case Intrinsic::vacopy:
  case Intrinsic::vaend:
  case Intrinsic::vastart:
    return true;
  default:
    return isTriviallyVectorizable(Call.getIntrinsicID()) ||
           Call.isAssumeLikeIntrinsic() ||
           isa<MemIntrinsic, WithOverflowInst>(Call) ||
           Call.getCalledFunction()->getName().starts_with(
               "llvm.vector.reduce.");
  }
}

static bool isOrdinary(const llvm::Instruction &I, const Triple &Target) {
  if (isa<llvm::VAArgInst>(I) || !isOrdinary(I.getType(), Target))
    return false;
  for (const llvm::Value *Operand : I.operand_values())
    if (!isOrdinary(Operand->getType(), Target))
      return false;
  if (const auto *Alloca = dyn_cast<llvm::AllocaInst>(&I))
    return !Alloca->getAllocatedType()->isScalableTy();
  if (const auto *Address = dyn_cast<llvm::GetElementPtrInst>(&I))
    return !Address->getSourceElementType()->isScalableTy();
  if (const auto *Call = dyn_cast<llvm::IntrinsicInst>(&I))
    return isOrdinary(*Call);
  const auto *Call = dyn_cast<llvm::CallBase>(&I);
  return !Call || (!Call->isInlineAsm() && !Call->isMustTailCall() &&
                   !Call->hasOperandBundles() &&
                   isOrdinary(Call->getCallingConv(), Target));
}

static bool isOrdinary(const llvm::Function &F, const Triple &Target) {
  if (F.hasGC() || !isOrdinary(F.getCallingConv(), Target) ||
      F.hasFnAttribute(Attribute::SafeStack) ||
      F.hasFnAttribute(Attribute::ShadowCallStack))
    return false;
  for (StringRef Name : {"interrupt", "split-stack", "patchable-function",
                         "instrument-function-entry-inlined",
                         "instrument-function-exit-inlined"})
    if (F.hasFnAttribute(Name))
      return false;
  return all_of(F.getFunctionType()->subtypes(),
                [&](const llvm::Type *Ty) { return isOrdinary(Ty, Target); }) &&
         all_of(instructions(F), [&](const llvm::Instruction &I) {
           return isOrdinary(I, Target);
         });
}

/// LLVM warns on standard error of a name that it does not know, and stops at a
/// CPU that is too narrow for the triple.
static bool isOrdinaryCPU(Triple Wanted, StringRef CPU, StringRef Tune,
                          StringRef Features) {
  std::string Error;
  const Target *Found = TargetRegistry::lookupTarget("", Wanted, Error);
  // Nothing will be compiled.
  if (!Found)
    return true;
  auto Describe = [&](StringRef Name, StringRef Extras) {
    return std::unique_ptr<MCSubtargetInfo>(Found->createMCSubtargetInfo(
        detail::forTargetRegistry(Wanted), Name, Extras));
  };
  std::unique_ptr<MCSubtargetInfo> Generic = Describe("", "");
  if (!Generic)
    return false;
  for (StringRef Name : {CPU, Tune})
    if (!Name.empty() && !Generic->isCPUStringValid(Name))
      return false;
  SubtargetFeatures Listed(Features);
  for (const std::string &Feature : Listed.getFeatures())
    if (none_of(Generic->getAllProcessorFeatures(),
                [&](const SubtargetFeatureKV &Known) {
                  return SubtargetFeatures::StripFlag(Feature) == Known.Key;
                }))
      return false;
  if (CPU.empty() || !(Wanted.isX86() || Wanted.isRISCV()))
    return true;
  bool IsWide = Describe(CPU, Features)->checkFeatures("+64bit");
  return IsWide == Wanted.isArch64Bit() || (IsWide && Wanted.isX86());
}

bool FatalErrorScreen::hasOrdinaryCPU(const llvm::Function &F,
                                      const Triple &Target) {
  StringRef CPU = F.getFnAttribute("target-cpu").getValueAsString();
  StringRef Tune = F.getFnAttribute("tune-cpu").getValueAsString();
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  auto [Entry, IsNew] = OrdinaryCPUs.try_emplace(
      join_items(' ', Target.str(), CPU, Tune, Features));
  if (IsNew)
    Entry->second = isOrdinaryCPU(Target, CPU, Tune, Features);
  return Entry->second;
}

bool FatalErrorScreen::mayBeFatal(const llvm::Module &M) {
  Triple Target(M.getTargetTriple());
  if (!Target.isX86() && !Target.isAArch64() && !Target.isARM() &&
      !Target.isThumb() && !Target.isRISCV())
    return true;
  CodeModel::Model Model = M.getCodeModel().value_or(CodeModel::Small);
  if (Model != CodeModel::Small &&
      !(Model == CodeModel::Medium && (Target.isX86() || Target.isRISCV())))
    return true;
  return any_of(M, [&](const llvm::Function &F) {
    return !F.empty() && !(hasOrdinaryCPU(F, Target) && isOrdinary(F, Target));
  });
}

bool isBackEndWatched() {
  if (shouldPrintBeforeSomePass() || shouldPrintAfterSomePass() ||
      AreStatisticsEnabled() || timeTraceProfilerEnabled())
    return true;
  auto &Flags = cl::getRegisteredOptions();
  for (StringRef Name : {"debug", "debug-only", "debug-pass", "print-changed",
                         "print-after-isel", "print-isel-input"})
    if (const cl::Option *Flag = Flags.lookup(Name))
      if (Flag->getNumOccurrences())
        return true;
  return false;
}

#ifdef LLVM_ON_UNIX
namespace {
/// What the child writes first. Its blocks and loops follow.
struct Summary {
  MachineSize Size;
  bool HasSchedulingModel;
  size_t NumBlocks, NumLoops;
};
} // namespace

/// The host's handlers would report the failure and delete its output files,
/// and its streams would be flushed twice.
static void leaveQuietlyOnFailure() {
  remove_fatal_error_handler();
  install_fatal_error_handler([](void *, const char *, bool) { _exit(1); });
  for (int Signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    std::signal(Signal, [](int) { _exit(1); });
  // A back end may also loop forever.
  constexpr unsigned MaxSeconds = 600;
  std::signal(SIGALRM, SIG_DFL);
  alarm(MaxSeconds);
  int Null = open("/dev/null", O_WRONLY);
  dup2(Null, STDOUT_FILENO);
  dup2(Null, STDERR_FILENO);
}

static void send(const Measurement &Result, int Pipe) {
  raw_fd_ostream OS(Pipe, /*shouldClose=*/true);
  auto Write = [&](const auto *Items, size_t Count) {
    OS.write(reinterpret_cast<const char *>(Items), Count * sizeof(*Items));
  };
  Summary Head = {Result.Size, Result.HasSchedulingModel, Result.Blocks.size(),
                  Result.Loops.size()};
  Write(&Head, 1);
  Write(Result.Blocks.data(), Head.NumBlocks);
  Write(Result.Loops.data(), Head.NumLoops);
}

static std::optional<Measurement> receive(int Pipe) {
  auto Read = [&](auto *Items, size_t Count) {
    MutableArrayRef<char> Rest(reinterpret_cast<char *>(Items),
                               Count * sizeof(*Items));
    while (!Rest.empty()) {
      std::optional<size_t> Got =
          expectedToOptional(sys::fs::readNativeFile(Pipe, Rest));
      if (Got.value_or(0) == 0)
        return false;
      Rest = Rest.drop_front(*Got);
    }
    return true;
  };
  Summary Head;
  if (!Read(&Head, 1))
    return std::nullopt;
  Measurement Result;
  Result.Size = Head.Size;
  Result.HasSchedulingModel = Head.HasSchedulingModel;
  Result.Blocks.resize(Head.NumBlocks);
  Result.Loops.resize(Head.NumLoops);
  if (!Read(Result.Blocks.data(), Head.NumBlocks) ||
      !Read(Result.Loops.data(), Head.NumLoops))
    return std::nullopt;
  return Result;
}

/// The CPU time that \p Child has used, where the system tells.
static std::optional<std::pair<time_t, long>> getCPUTime(pid_t Child) {
#if defined(_POSIX_CPUTIME) && _POSIX_CPUTIME >= 0
  clockid_t Clock;
  timespec Time;
  if (clock_getcpuclockid(Child, &Clock) == 0 &&
      clock_gettime(Clock, &Time) == 0)
    return std::pair(Time.tv_sec, Time.tv_nsec);
#endif
  return std::nullopt;
}

/// Waits for an answer in \p Pipe, or its end. Returns false if \p Child does
/// no work for \p Milliseconds.
static bool await(pid_t Child, int Pipe, int Milliseconds) {
  pollfd Answer = {Pipe, POLLIN, 0};
  for (;;) {
    auto Before = getCPUTime(Child);
    if (sys::RetryAfterSignal(-1, poll, &Answer, 1, Milliseconds) != 0)
      return true;
    if (Before && Before == getCPUTime(Child))
      return false;
  }
}

std::optional<Measurement>
runIsolated(function_ref<std::optional<Measurement>()> Measure) {
  // A busy machine can look like a lock, so each child gets longer.
  constexpr int FirstMilliseconds = 125, LastMilliseconds = 64000;
  for (int Wait = FirstMilliseconds; Wait <= LastMilliseconds; Wait *= 2) {
    int Ends[2];
    if (pipe(Ends) != 0)
      break;
    auto [ReadEnd, WriteEnd] = Ends;
    pid_t Child = fork();
    if (Child == 0) {
      close(ReadEnd);
      leaveQuietlyOnFailure();
      if (std::optional<Measurement> Result = Measure())
        send(*Result, WriteEnd);
      _exit(0);
    }
    close(WriteEnd);
    bool IsStuck = Child > 0 && !await(Child, ReadEnd, Wait);
    std::optional<Measurement> Result;
    if (IsStuck)
      kill(Child, SIGKILL);
    else
      Result = receive(ReadEnd);
    close(ReadEnd);
    if (Child > 0)
      sys::RetryAfterSignal(-1, waitpid, Child, nullptr, 0);
    if (!IsStuck)
      return Result;
  }
  return std::nullopt;
}
#else
std::optional<Measurement>
runIsolated(function_ref<std::optional<Measurement>()>) {
  return std::nullopt;
}
#endif

} // namespace machine
} // namespace v1
} // namespace llvm::sandboxir
