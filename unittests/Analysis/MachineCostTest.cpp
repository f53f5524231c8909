//===- MachineCostTest.cpp - Prices that compile the function -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/Cost/MachineCost.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Snapshot.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "sandboxir/detail/Compat.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/Timer.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm::sandboxir {
namespace {

struct Machine {
  const char *TargetTriple, *Attributes;
};
constexpr Machine X86 = {"x86_64-unknown-linux-gnu",
                         R"("target-cpu"="skylake")"};
constexpr Machine Machines[] = {
    X86,
    {"aarch64-unknown-linux-gnu", R"("target-cpu"="generic")"},
    {"riscv64-unknown-linux-gnu", R"("target-features"="+m,+c")"},
    {"thumbv7m-unknown-none-eabi", R"("target-cpu"="cortex-m3")"}};

/// One function for each thing that a copy must get right.
constexpr StringLiteral Assorted = R"(
@text = private unnamed_addr constant [8 x i8] c"machine\00"
@large = internal constant [4000 x ptr] zeroinitializer
@counter = dso_local global i32 0
@labels = internal constant [2 x ptr] [ptr blockaddress(@goto, %a),
                                       ptr blockaddress(@goto, %b)]
@other = alias i32, ptr @counter
@type = external constant ptr
declare void @use(i32)
declare i32 @__gxx_personality_v0(...)

define void @memory(ptr %p, i32 %n) #0 {
  call void @llvm.memcpy.p0.p0.i32(ptr %p, ptr @text, i32 8, i1 false)
  %q = getelementptr i8, ptr %p, i32 16
  call void @llvm.memset.p0.i32(ptr %q, i8 0, i32 %n, i1 false)
  store ptr getelementptr (i8, ptr @large, i32 64), ptr %q
  store i32 %n, ptr @other
  ret void
}
define internal i32 @loop(ptr %p, i32 %n) #0 {
entry:
  br label %body
body:
  %i = phi i32 [0, %entry], [%next, %body]
  %sum = phi i32 [0, %entry], [%more, %body]
  %at = getelementptr i32, ptr %p, i32 %i
  %x = load i32, ptr %at
  %more = add i32 %sum, %x
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %body, !llvm.loop !0
exit:
  %again = call i32 @loop(ptr %at, i32 %more)
  %result = xor i32 %again, %n
  ret i32 %result
}
define double @pool(double %x) #0 {
  %y = fmul double %x, 3.14159
  ret double %y
}
define void @table(i32 %x) #0 {
  switch i32 %x, label %end [i32 0, label %a  i32 1, label %b  i32 2, label %c
                             i32 3, label %d  i32 4, label %a  i32 5, label %c]
a:
  call void @use(i32 7)
  br label %b
b:
  store volatile i32 1, ptr @counter
  br label %c
c:
  call void @use(i32 %x)
  br label %d
d:
  store volatile i32 2, ptr @counter
  br label %end
end:
  ret void
}
define i32 @goto(i32 %x) #0 {
  %at = getelementptr ptr, ptr @labels, i32 %x
  %to = load ptr, ptr %at
  indirectbr ptr %to, [label %a, label %b]
a:
  ret i32 3
b:
  ret i32 %x
}
define i32 @catcher() #0 personality ptr @__gxx_personality_v0 {
  invoke void @use(i32 1) to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %caught = landingpad {ptr, i32} catch ptr @type
  ret i32 1
}
define void @assembly() #0 {
  call void asm sideeffect "nop; nop", ""()
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.align", i32 32}
)";

constexpr StringLiteral PIC = R"(
!llvm.module.flags = !{!100}
!100 = !{i32 8, !"PIC Level", i32 2}
)";

/// The sizes in the object file that `llc` would write for a module.
struct Emitted {
  StringMap<uint64_t> Symbols, Sections;
};

class MachineCostTest : public SandboxTest {
public:
  static void SetUpTestSuite() {
    InitializeAllTargetInfos();
    InitializeAllTargets();
    InitializeAllTargetMCs();
    InitializeAllAsmPrinters();
    InitializeAllAsmParsers();
  }
  static const Target *findTarget(const Machine &For) {
    std::string Error;
    Triple Wanted(For.TargetTriple);
    return TargetRegistry::lookupTarget("", Wanted, Error);
  }
  void SetUp() override {
    if (!findTarget(X86))
      GTEST_SKIP() << "this LLVM has no x86 target";
  }

  /// Parses \p IR, in which #0 stands for the attributes of \p For.
  void load(const Twine &IR, const Machine &For = X86) {
    parse((Twine("target triple = \"") + For.TargetTriple + "\"\n" + IR +
           "\nattributes #0 = {" + For.Attributes + "}")
              .str());
  }
  llvm::Function &fn(StringRef Name = "f") { return *M->getFunction(Name); }
  MachineSize size(StringRef Name = "f") {
    return Costs.getSize(fn(Name)).value();
  }
  MachineCycles cycles(StringRef Name = "f") {
    return Costs.getCycles(fn(Name)).value();
  }

  std::unique_ptr<TargetMachine> createMachine(const Machine &For) {
    bool IsPIC = M->getPICLevel() != PICLevel::NotPIC;
    StringRef Features =
        fn("loop").getFnAttribute("target-features").getValueAsString();
    std::unique_ptr<TargetMachine> TM(findTarget(For)->createTargetMachine(
        detail::forTargetRegistry(Triple(For.TargetTriple)), "", Features, {},
        IsPIC ? Reloc::PIC_ : Reloc::Static));
    M->setDataLayout(TM->createDataLayout());
    return TM;
  }

  /// Compiles the whole module, which that changes.
  Emitted emit(TargetMachine &TM) {
    SmallString<0> Bytes;
    raw_svector_ostream OS(Bytes);
    legacy::PassManager Passes;
    TM.addPassesToEmitFile(Passes, OS, nullptr, CodeGenFileType::ObjectFile);
    Passes.run(*M);
    auto File = cantFail(
        object::ObjectFile::createObjectFile(MemoryBufferRef(Bytes, "")));
    Emitted Sizes;
    for (object::ELFSymbolRef Symbol : File->symbols())
      Sizes.Symbols[cantFail(Symbol.getName())] = Symbol.getSize();
    for (object::SectionRef Section : File->sections())
      Sizes.Sections[cantFail(Section.getName())] += Section.getSize();
    return Sizes;
  }

  MachineCosts Costs;
};

TEST_F(MachineCostTest, CountsKnownEncodings) {
  // lea and ret; add and ret; c.addw and c.jr; add and bx.
  constexpr uint64_t Expected[] = {4, 8, 4, 4};
  for (auto [For, Bytes] : zip_equal(Machines, Expected)) {
    if (!findTarget(For))
      continue;
    load(R"(define i32 @f(i32 %a, i32 %b) nounwind #0 {
              %sum = add i32 %a, %b
              ret i32 %sum
            })",
         For);
    EXPECT_EQ(size().Code, Bytes) << For.TargetTriple;
  }
}

TEST_F(MachineCostTest, AgreesWithTheObjectFile) {
  for (const Machine &For : Machines)
    for (StringRef Flags : {StringRef(), StringRef(PIC)}) {
      if (!findTarget(For))
        continue;
      SCOPED_TRACE(For.TargetTriple + Flags.str());
      load(Assorted + Flags, For);
      std::unique_ptr<TargetMachine> TM = createMachine(For);
      TM->Options.FunctionSections = true;
      StringMap<uint64_t> Ours;
      for (llvm::Function &F : *M)
        if (!F.empty())
          Ours[F.getName()] = size(F.getName()).Code;
      Emitted Real = emit(*TM);
      for (const auto &Entry : Ours)
        EXPECT_EQ(Entry.second, Real.Symbols.lookup(Entry.first()))
            << Entry.first().str();
    }
}

TEST_F(MachineCostTest, JointSizeIsThatOfTheWholeFile) {
  for (const Machine &For : Machines)
    for (bool MinSize : {false, true}) {
      if (!findTarget(For))
        continue;
      SCOPED_TRACE(For.TargetTriple);
      load(Assorted, For);
      std::unique_ptr<TargetMachine> TM = createMachine(For);
      SmallVector<const llvm::Function *> All(make_pointer_range(*M));
      if (MinSize)
        for (llvm::Function &F : *M)
          F.addFnAttr(Attribute::MinSize);
      MachineSize Joint = Costs.getJointSize(All).value();
      Emitted Real = emit(*TM);
      EXPECT_EQ(Joint.Code, Real.Sections[".text"]);
      EXPECT_EQ(Joint.ExceptionTables, Real.Sections[".gcc_except_table"] +
                                           Real.Sections[".ARM.extab"]);
    }
}

TEST_F(MachineCostTest, CountsEachTableApart) {
  load(Assorted + PIC);
  // mulsd and ret. An FDE has 17 bytes before its rules, and is padded to 4.
  MachineSize Pool = size("pool");
  EXPECT_EQ(Pool.Code, 9U);
  EXPECT_EQ(Pool.ConstantPools, 8U);
  EXPECT_EQ(Pool.UnwindTables, 20U);
  EXPECT_EQ(Pool.getTotal(), 37U);
  EXPECT_EQ(Pool.Alignment, Align(16));
  EXPECT_EQ(size("table").JumpTables, 6 * 4U);
  EXPECT_EQ(size("table").ConstantPools, 0U);
  EXPECT_GT(size("catcher").ExceptionTables, 0U);
  // Variables belong to no function.
  EXPECT_EQ(size("memory").getTotal(),
            size("memory").Code + size("memory").UnwindTables);
  EXPECT_EQ(size("use").getTotal(), 0U);
  EXPECT_EQ(Costs.getBytes({&fn("pool"), &fn("use"), &fn("table")}),
            Costs.getBytes(fn("table")) + 37);

  load(Assorted);
  EXPECT_EQ(size("table").JumpTables, 6 * 8U);
}

TEST_F(MachineCostTest, FollowsAttributesAndFlags) {
  constexpr StringLiteral Count = R"(define i32 @f(i32 %x) #0 {
    %n = call i32 @llvm.ctpop.i32(i32 %x)
    ret i32 %n
  })";
  load(Count);
  EXPECT_EQ(size().Code, 5U); // popcnt and ret.
  load(Count, {X86.TargetTriple, R"("target-cpu"="x86-64")"});
  EXPECT_GT(size().Code, 30U);

  constexpr StringLiteral Address = R"(@g = dso_local global i32 0
    define ptr @f() #0 { ret ptr @g })";
  load(Address);
  EXPECT_EQ(size().Code, 6U); // mov
  load(Address + PIC);
  EXPECT_EQ(size().Code, 8U); // lea
  load(Address);
  M->setCodeModel(CodeModel::Large);
  EXPECT_EQ(size().Code, 11U); // movabs
}

TEST_F(MachineCostTest, ReadsOtherObjectFormats) {
  for (const char *Name : {"x86_64-apple-macosx", "x86_64-pc-windows-gnu"}) {
    SCOPED_TRACE(Name);
    load(Assorted, {Name, X86.Attributes});
    EXPECT_EQ(size("pool").Code, 9U);
    EXPECT_EQ(size("pool").ConstantPools, 8U);
    EXPECT_GT(size("catcher").UnwindTables, 0U);
    EXPECT_GT(cycles("catcher").Total, 0);
  }
}

TEST_F(MachineCostTest, CompilesEqualCodeOnce) {
  load(R"(
define internal void @f(ptr %p) #0 {
entry:
  br label %loop
loop:
  %x = load volatile i1, ptr %p
  br i1 %x, label %loop, label %exit
exit:
  ret void
})");
  InstructionCost Plain = Costs.getBytes(fn());
  double Time = cycles().Total;
  EXPECT_EQ(Costs.getNumCompilations(), 2U);

  load(R"(
@unrelated = global i32 0
define internal void @g(ptr %q) #0 !dbg !3 {
  br label %again, !dbg !4
again:
  %y = load volatile i1, ptr %q, !dbg !4
    #dbg_value(i1 %y, !5, !DIExpression(), !4)
  br i1 %y, label %again, label %out, !llvm.loop !6
out:
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1,
                             emissionKind: FullDebug)
!1 = !DIFile(filename: "g.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "g", file: !1, unit: !0,
                            spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 1, scope: !3)
!5 = !DILocalVariable(name: "y", scope: !3)
!6 = distinct !{!6, !4})");
  EXPECT_EQ(Costs.getBytes(fn("g")), Plain);
  EXPECT_EQ(cycles("g").Total, Time);
  EXPECT_EQ(cycles("g").Loops.at(0).Header, getLLVM<llvm::BasicBlock>("again"));
  EXPECT_EQ(Costs.getNumCompilations(), 2U);
}

TEST_F(MachineCostTest, SeesAChangeToAConstantThatIsCopied) {
  load(Assorted);
  uint64_t Before = size("memory").Code;
  llvm::GlobalVariable *Text = M->getNamedGlobal("text");
  Text->setInitializer(llvm::Constant::getNullValue(Text->getValueType()));
  EXPECT_LT(size("memory").Code, Before);
}

struct CountingHandler : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &) override { return ++Heard; }
  bool isAnalysisRemarkEnabled(StringRef) const override { return true; }
  bool isAnyRemarkEnabled() const override { return true; }
  unsigned Heard = 0;
};

TEST_F(MachineCostTest, LeavesNoTrace) {
  auto Handler = std::make_unique<CountingHandler>();
  const unsigned &Heard = Handler->Heard;
  LLVMCtx.setDiagnosticHandler(std::move(Handler));
  for (const Machine &For : Machines) {
    if (!findTarget(For))
      continue;
    SCOPED_TRACE(For.TargetTriple);
    load(Assorted + PIC, For);
    Snapshot Before(*M);
    testing::internal::CaptureStderr();
    for (llvm::Function &F : *M) {
      EXPECT_TRUE(Costs.getSize(F));
      EXPECT_EQ(Costs.getCycles(F).has_value(), !F.empty());
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_EQ(Before.findDifference(Snapshot(*M)), std::nullopt);
  }
  EXPECT_EQ(Heard, 0U);
}

TEST_F(MachineCostTest, IsDeafToTheHostsFlags) {
  load(Assorted);
  InstructionCost Expected = Costs.getBytes(fn("loop"));
  // LLVM's flags cannot all be reset, so each is set in a process of its own.
  auto MeasureWith = [&](const char *Flag) {
    const char *Arguments[] = {"test", Flag};
    cl::ParseCommandLineOptions(2, Arguments);
    bool IsSame = MachineCosts().getBytes(fn("loop")) == Expected;
    TimerGroup::printAll(errs());
    _Exit(IsSame ? 0 : 1);
  };
  for (const char *Flag :
       {"-print-after-all", "-print-before=machine-scheduler", "-print-changed",
        "-print-after-isel", "-time-passes", "-debug-pass=Structure",
        "-opt-bisect-limit=0", "-pass-remarks-analysis=.*"})
    EXPECT_EXIT(MeasureWith(Flag), testing::ExitedWithCode(0), "^$") << Flag;
}

TEST_F(MachineCostTest, WhatCannotBeCompiledHasNoPrice) {
  auto ExpectNoPrice = [&] {
    testing::internal::CaptureStderr();
    EXPECT_FALSE(Costs.getBytes(fn()).isValid()) << print();
    EXPECT_FALSE(Costs.getCycles(fn())) << print();
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  };
  for (const char *Body : {
           R"(call void asm sideeffect "no such instruction", ""())",
           R"(call void asm sideeffect "", "{no-such-register}"(ptr %p))",
           "call void @llvm.aarch64.isb(i32 15)",
           "call void @llvm.x86.tilerelease() call void @llvm.x86.serialize()",
           "store <vscale x 4 x i32> zeroinitializer, ptr %p",
           "call void @forbidden()",
       }) {
    load(Twine(R"(declare void @forbidden() "dontcall-error"
                  define void @f(ptr %p) #0 {)") +
         Body + "\n ret void }");
    ExpectNoPrice();
  }

  constexpr StringLiteral Fine = R"(define i32 @f(i32 %x) #0 {
    %y = add i32 %x, 1
    %z = mul i32 %y, %x
    ret i32 %z
  })";
  load(Fine, {"", "nounwind"});
  ExpectNoPrice();
  load(Fine, {X86.TargetTriple, R"("target-cpu"="i386")"});
  ExpectNoPrice();
  load(Fine, {X86.TargetTriple, R"("target-cpu"="no-such-cpu")"});
  ExpectNoPrice();
  load(Fine);
  M->setCodeModel(CodeModel::Tiny);
  ExpectNoPrice();

  load(Fine);
  Transaction Edits(Ctx);
  get("y")->moveAfter(get("z"));
  ExpectNoPrice();
  get("y")->removeFromParent();
  ExpectNoPrice();
  after("z")->eraseFromParent();
  ExpectNoPrice();
  Edits.revert();
  EXPECT_TRUE(Costs.getBytes(fn()).isValid());

  std::unique_ptr<llvm::Function> Detached(&fn());
  Detached->removeFromParent();
  EXPECT_DEATH(Costs.getSize(*Detached), "in no module");
}

/// A loop with three products. Each needs the last if \p Chained.
std::string makeProducts(bool Chained) {
  auto Pick = [&](const char *IfChained, const char *IfNot) {
    return std::string(Chained ? IfChained : IfNot);
  };
  return R"(
define i32 @f(i32 %k, i32 %l, i32 %m, i32 %n) #0 {
entry:
  br label %loop
loop:
  %i = phi i32 [%n, %entry], [%next, %loop]
  %a = phi i32 [%k, %entry], [%x, %loop]
  %b = phi i32 [%l, %entry], [%y, %loop]
  %c = phi i32 [%m, %entry], [%z, %loop]
)" +
         Pick("%x = mul i32 %c, %c  %y = mul i32 %x, %x  %z = mul i32 %y, %y",
              "%x = mul i32 %a, %a  %y = mul i32 %b, %b  %z = mul i32 %c, %c") +
         R"(
  %next = add i32 %i, -1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop, !prof !{!"branch_weights", i32 1, i32 99}
exit:
  %xy = xor i32 %x, %y
  %xyz = xor i32 %xy, %z
  ret i32 )" +
         Pick("%z", "%xyz") + "}";
}

TEST_F(MachineCostTest, CyclesSeeALoopCarriedChain) {
  // Skylake starts a product in each cycle, and finishes it in three.
  load(makeProducts(/*Chained=*/false));
  EXPECT_NEAR(cycles().Loops.at(0).Cycles, 3, 0.25);
  load(makeProducts(/*Chained=*/true));
  MachineCycles Chained = cycles();
  ASSERT_EQ(Chained.Loops.size(), 1U);
  EXPECT_EQ(Chained.Loops[0].Header, getLLVM<llvm::BasicBlock>("loop"));
  EXPECT_NEAR(Chained.Loops[0].Cycles, 9, 0.25);
  EXPECT_NEAR(Chained.Loops[0].Frequency, 100, 0.1);
  EXPECT_NEAR(Chained.Total, 900, 30);

  for (const Machine &For : {Machines[1], Machines[2]}) {
    if (!findTarget(For))
      continue;
    load(makeProducts(/*Chained=*/false), For);
    double Apart = cycles().Total;
    load(makeProducts(/*Chained=*/true), For);
    EXPECT_TRUE(cycles().HasSchedulingModel);
    EXPECT_GT(cycles().Total, 1.2 * Apart) << For.TargetTriple;
  }
}

TEST_F(MachineCostTest, CyclesSeeAChainInStraightCode) {
  auto TimeWith = [&](StringRef Operands) {
    load(R"(define double @f(double %a, double %b, double %c, double %d) #0 {
      %x = fmul double %a, %b
      %y = fmul double )" +
         Operands + "\n ret double %z }");
    return cycles().Total;
  };
  // A product takes four cycles, and the return counts as one.
  EXPECT_EQ(TimeWith("%x, %c  %z = fmul double %y, %d"), 3 * 4 + 1);
  EXPECT_EQ(TimeWith("%c, %d  %z = fmul double %x, %y"), 2 * 4 + 1);
}

TEST_F(MachineCostTest, CyclesUseWhatIsKnownOfTripCounts) {
  auto TimeWith = [&](StringRef Count) {
    load(R"(
define void @f(ptr %p, i32 %n) #0 {
entry:
  %low = and i32 %n, 3
  %few = add i32 %low, 1
  br label %outer
outer:
  %i = phi i32 [0, %entry], [%i.next, %latch]
  br label %inner
inner:
  %j = phi i32 [0, %outer], [%j.next, %inner]
  store volatile i32 %j, ptr %p
  %j.next = add nuw i32 %j, 1
  %j.done = icmp eq i32 %j.next, )" +
         Count + R"(
  br i1 %j.done, label %latch, label %inner
latch:
  store volatile i32 %i, ptr %p
  %i.next = add nuw i32 %i, 1
  %i.done = icmp eq i32 %i.next, 10
  br i1 %i.done, label %exit, label %outer
exit:
  ret void
})");
    return cycles();
  };
  MachineCycles Known = TimeWith("1000");
  ASSERT_EQ(Known.Loops.size(), 2U);
  EXPECT_NEAR(Known.Loops[0].Frequency, 10, 0.01);
  EXPECT_NEAR(Known.Loops[1].Frequency, 10000, 1);
  EXPECT_NEAR(Known.Loops[0].Cycles, 1000 * Known.Loops[1].Cycles, 10);
  EXPECT_NEAR(TimeWith("%few").Loops.at(1).Frequency, 40, 0.01);
}

TEST_F(MachineCostTest, ModelsPriceAnAttempt) {
  load(R"(define i32 @f(i32 %x, i32 %y) nounwind #0 {
    %a = mul i32 %x, %y
    %b = mul i32 %a, %y
    ret i32 %b
  })");
  FunctionAnalyses FA(Ctx, fn());
  MachineSizeModel Size(FA, Costs);
  MachineCycleModel Time(FA, Costs);
  CostModel &Bytes = Size;
  // mov, two of imul, and ret.
  EXPECT_EQ(Bytes.getFunctionCost(), 9);

  auto Remove = [&](StringRef Name) {
    get(Name)->replaceAllUsesWith(get(Name)->getOperand(0));
    get(Name)->eraseFromParent();
  };
  Transaction Outer(Ctx);
  Remove("b");
  EXPECT_EQ(Bytes.getChangeSince(Outer.getCheckpoint()).Before, 9);
  EXPECT_EQ(Bytes.getChangeSince(Outer.getCheckpoint()).After, 6);
  EXPECT_EQ(Time.getChangeSince(Outer.getCheckpoint()).getDelta(),
            -3 * MachineCycleModel::UnitsPerCycle);
  Transaction Inner(Ctx);
  Remove("a");
  EXPECT_EQ(Bytes.getChangeSince(Inner.getCheckpoint()).getDelta(), -3);
  EXPECT_EQ(Bytes.getChangeSince(Outer.getCheckpoint()).getDelta(), -6);
  Inner.revert();
  Outer.accept();

  Transaction Next(Ctx);
  Remove("a");
  EXPECT_EQ(Bytes.getChangeSince(Next.getCheckpoint()).Before, 6);
}

} // namespace
} // namespace llvm::sandboxir
