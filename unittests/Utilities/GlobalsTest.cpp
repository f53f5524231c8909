//===- GlobalsTest.cpp - Transactions over a module -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Globals.h"
#include "../Misuse.h"
#include "sandboxir/Analysis/ModuleAnalyses.h"
#include "sandboxir/Module.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "sandboxir/Utilities/Editor.h"
#include "sandboxir/Utilities/Inlining.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using sandboxir::Editor, sandboxir::PlainModule, sandboxir::Transaction;
using testing::HasSubstr, testing::Not;

namespace {

struct GlobalsTest : sandboxir::SandboxTest {
  void SetUp() override {
    parse(R"(
$pair = comdat any
@text = private constant [2 x i8] c"ab"
@guard = linkonce_odr global ptr @pair, comdat($pair)
@lone = global ptr getelementptr (i8, ptr @text, i32 1)
@alias = internal alias i8, ptr @lone
declare i32 @personality(...)
declare void @use(ptr)
define linkonce_odr void @pair() comdat {
  call void @use(ptr @guard)
  ret void
}
define internal i32 @callee(i32 %a, i32 %unused, ptr nonnull %p)
    personality ptr @personality !dbg !3 {
entry:
    #dbg_value(i32 %a, !5, !DIExpression(), !6)
    #dbg_value(i32 %unused, !5, !DIExpression(), !6)
  invoke void @use(ptr %p) to label %loop unwind label %pad, !dbg !6
loop:
  %i = phi i32 [ %a, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1, !dbg !6
  %done = icmp eq i32 %next, 9
  br i1 %done, label %exit, label %loop, !llvm.loop !9
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
exit:
  ret i32 %i
}
define void @caller(i32 %x) !dbg !4 {
entry:
    #dbg_value(ptr @pair, !7, !DIExpression(), !8)
  %r = call i32 @callee(i32 %x, i32 2, ptr nonnull @alias), !dbg !8
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "callee", file: !1, unit: !0,
                            spFlags: DISPFlagDefinition)
!4 = distinct !DISubprogram(name: "caller", file: !1, unit: !0,
                            spFlags: DISPFlagDefinition)
!5 = !DILocalVariable(name: "a", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
!7 = !DILocalVariable(name: "f", scope: !4)
!8 = !DILocation(line: 2, scope: !4)
!9 = distinct !{!9, !6}
)");
  }

  Function *fn(StringRef Name) { return M->getFunction(Name); }
  GlobalVariable *var(StringRef Name) { return M->getNamedGlobal(Name); }

  /// Checks the revert and the redo of \p Change, and then keeps it.
  void check(function_ref<void()> Change) {
    EXPECT_TRUE(revertsExactly(Change));
    EXPECT_TRUE(redoesExactly(Change));
    Transaction T(Ctx);
    Change();
    EXPECT_TRUE(verifies());
    T.accept();
    EXPECT_TRUE(verifies());
  }

  Editor Edit{Ctx};
};

TEST_F(GlobalsTest, CreatesEachKindWithLLVMsNames) {
  auto Create = [&] {
    Function *F = Edit.createFunction(fn("use")->getFunctionType(),
                                      GlobalValue::ExternalLinkage, "use", *M);
    GlobalVariable *V = Edit.createVariable(
        F->getType(), true, GlobalValue::InternalLinkage, F, "use", *M);
    Edit.createAlias(GlobalValue::ExternalLinkage, "use", V);
    Edit.setComdat(V, Edit.getOrInsertComdat(*M, "group"));
  };
  EXPECT_TRUE(redoesExactly(Create));
  EXPECT_EQ(M->getComdatSymbolTable().size(), 1U);
  EXPECT_TRUE(acceptsAs(Create, [](PlainModule &P) {
    Function *Use = P.get<Function>("@use");
    Module &Plain = *Use->getParent();
    Function *F = Function::Create(Use->getFunctionType(),
                                   GlobalValue::ExternalLinkage, "use", Plain);
    auto *V = new GlobalVariable(Plain, F->getType(), true,
                                 GlobalValue::InternalLinkage, F, "use");
    GlobalAlias::create(GlobalValue::ExternalLinkage, "use", V);
    V->setComdat(Plain.getOrInsertComdat("group"));
  }));
  EXPECT_THAT(print(), HasSubstr("@use.3 = alias ptr, ptr @use.2"));
}

TEST_F(GlobalsTest, ErasesAsLLVMDoes) {
  auto Erase = [&] {
    for (StringRef Name : {"caller", "callee", "alias", "lone", "text"})
      Edit.eraseFromParent(M->getNamedValue(Name));
  };
  EXPECT_TRUE(redoesExactly(Erase));
  EXPECT_TRUE(acceptsAs(Erase, [](PlainModule &P) {
    for (StringRef Name : {"@caller", "@callee", "@alias", "@lone", "@text"})
      P.get<GlobalValue>(Name)->eraseFromParent();
  }));
}

TEST_F(GlobalsTest, AnErasedNameIsFree) {
  check([&] {
    Edit.eraseFromParent(fn("caller"));
    Edit.setName(fn("callee"), "caller");
    Edit.moveBefore(fn("caller"), fn("personality"));
  });
  EXPECT_EQ(M->begin()->getName(), "caller");
}

TEST_F(GlobalsTest, ErasesWhatItHasJustMade) {
  check([&] {
    Function *Copy = Edit.cloneFunction(fn("callee"), "callee");
    Edit.cloneGlobal(var("lone"), "lone");
    Edit.eraseFromParent(Copy);
  });
  EXPECT_EQ(fn("callee.1"), nullptr);
  EXPECT_EQ(var("lone.2")->getInitializer(), var("lone")->getInitializer());
}

TEST_F(GlobalsTest, DeletesABodyAsLLVMDoes) {
  auto Delete = [&] { Edit.deleteBody(fn("callee")); };
  EXPECT_TRUE(redoesExactly(Delete));
  EXPECT_TRUE(acceptsAs(
      Delete, [](PlainModule &P) { P.get<Function>("@callee")->deleteBody(); },
      sandboxir::Likeness::Content));
}

TEST_F(GlobalsTest, SetsTheOperandsOfAFunction) {
  auto Set = [&] {
    function("caller")->setPersonalityFn(function("personality"));
    function("caller")->setPrologueData(function("use"));
    function("caller")->setPrefixData(function("pair"));
    function("caller")->setPrologueData(nullptr);
  };
  EXPECT_TRUE(redoesExactly(Set));
  Set();
  EXPECT_EQ(fn("caller")->getPersonalityFn(), fn("personality"));
  EXPECT_EQ(fn("caller")->getPrefixData(), fn("pair"));
  EXPECT_FALSE(fn("caller")->hasPrologueData());
}

TEST_F(GlobalsTest, AComdatDiesWholeOrNotAtAll) {
  {
    Transaction T(Ctx);
    Edit.setLinkage(var("guard"), GlobalValue::WeakODRLinkage);
    EXPECT_FALSE(Edit.eraseDeadGlobals({fn("pair"), fn("callee"), fn("use")}));
  }
  check([&] { EXPECT_TRUE(Edit.eraseDeadGlobals(fn("pair"))); });
  EXPECT_EQ(var("guard"), nullptr);
  EXPECT_THAT(print(), Not(HasSubstr("@pair")));
}

TEST_F(GlobalsTest, ErasesWhatAnEditLeftDead) {
  check([&] {
    Transaction T(Ctx);
    Edit.eraseFromParent(getLLVM("caller:r"));
    EXPECT_TRUE(Edit.eraseDeadGlobals(T.getCheckpoint()));
    T.accept();
  });
  EXPECT_EQ(fn("callee"), nullptr);
  EXPECT_TRUE(M->alias_empty());
  EXPECT_NE(fn("pair"), nullptr);
}

TEST_F(GlobalsTest, ClonesAFunctionAsLLVMDoes) {
  Constant *Two = ConstantInt::get(Type::getInt32Ty(LLVMCtx), 2);
  auto Clone = [&] { Edit.cloneFunction(fn("callee"), "callee", Two); };
  EXPECT_TRUE(redoesExactly(Clone));
  EXPECT_TRUE(acceptsAs(Clone, [](PlainModule &P) {
    Function *F = P.get<Function>("@callee");
    ValueToValueMapTy Map;
    Map[F->getArg(0)] = ConstantInt::get(F->getArg(0)->getType(), 2);
    CloneFunction(F, Map);
  }));
  EXPECT_TRUE(verifies());
}

TEST_F(GlobalsTest, ReplacesASignature) {
  Instruction *Next = getLLVM("callee:next");
  Type *Int8 = Type::getInt8Ty(LLVMCtx);
  auto *Ty = FunctionType::get(
      Type::getVoidTy(LLVMCtx),
      {PointerType::getUnqual(LLVMCtx), Int8, Next->getType()}, false);
  check([&] {
    EXPECT_TRUE(
        Edit.replaceFunction(fn("callee"), Ty, {2, Editor::NewParameter, 0},
                             [&](CallBase &Call, unsigned) {
                               return Edit.emitBefore(&Call)->CreateTrunc(
                                   Call.getArgOperand(0), Int8, "low");
                             }));
  });
  EXPECT_EQ(Next->getFunction(), fn("callee"));
  EXPECT_EQ(&*std::next(fn("callee")->getIterator()), fn("caller"));
  EXPECT_THAT(print(), HasSubstr("void @callee(ptr nonnull %p, i8 %0, i32 %a) "
                                 "personality ptr @personality !dbg"));
  EXPECT_THAT(print(),
              HasSubstr("void @callee(ptr nonnull @alias, i8 %low, i32 %x)"));
  EXPECT_THAT(print(), HasSubstr("#dbg_value(i32 poison"));
}

TEST_F(GlobalsTest, KeepsASignatureThatOthersSee) {
  EXPECT_EQ(Edit.replaceFunction(fn("pair"), fn("pair")->getFunctionType(), {}),
            nullptr);
  Edit.setInitializer(var("lone"), fn("callee"));
  EXPECT_EQ(Edit.replaceFunction(fn("callee"), fn("callee")->getFunctionType(),
                                 {0, 1, 2}),
            nullptr);
}

TEST_F(GlobalsTest, ClonesBlocksIntoAnotherFunction) {
  check([&] {
    Function *From = fn("callee"), *Into = fn("caller");
    function("caller")->setPersonalityFn(function("personality"));
    sandboxir::CloneMap Map;
    Edit.setClone(Map, From->getArg(0), Into->getArg(0));
    Edit.setClone(Map, From->getArg(2), var("lone"));
    SmallVector<BasicBlock *> Copies =
        Edit.cloneBlocksInto(Into, to_vector(make_pointer_range(*From)), Map);
    Edit.eraseFromParent(Copies.back()->getTerminator());
    Edit.emitAtEnd(Copies.back())->CreateRetVoid();
  });
  EXPECT_THAT(print(), HasSubstr("phi i32 [ %x, %entry1 ]"));
}

TEST_F(GlobalsTest, InlinesAndErasesTheCallee) {
  sandboxir::ModuleAnalyses MA(Ctx, *M);
  check([&] {
    auto &Call = *getLLVM<CallBase>("caller:r");
    ASSERT_TRUE(canInline(MA, Call).isSuccess());
    sandboxir::FunctionAnalyses FA(MA, *fn("caller"));
    EXPECT_TRUE(inlineCall(FA, Call));
    EXPECT_TRUE(Edit.eraseDeadGlobals(fn("callee")));
  });
  EXPECT_THAT(print(), HasSubstr("invoke void @use(ptr @alias)"));
  EXPECT_THAT(print(), HasSubstr("inlinedAt:"));
}

TEST_F(GlobalsTest, SaysWhyACallCannotBeInlined) {
  sandboxir::ModuleAnalyses MA(Ctx, *M);
  auto Why = [&](function_ref<void(sandboxir::Function &)> Spoil) {
    Transaction T(Ctx);
    Spoil(*function("callee"));
    InlineResult Result = canInline(MA, *getLLVM<CallBase>("caller:r"));
    return std::string(Result.isSuccess() ? "" : Result.getFailureReason());
  };
  EXPECT_THAT(Why([](auto &F) { F.addFnAttr(Attribute::NoInline); }),
              HasSubstr("noinline"));
  EXPECT_THAT(Why([](auto &F) { F.setLinkage(GlobalValue::WeakAnyLinkage); }),
              HasSubstr("interposable"));
  EXPECT_THAT(Why([](auto &F) { F.addFnAttr(Attribute::Naked); }),
              HasSubstr("naked"));
  EXPECT_THAT(Why([](auto &F) { F.setSection(".ram"); }), HasSubstr("section"));
  EXPECT_THAT(Why([&](auto &F) {
                F.setComdat(var("guard")->getComdat());
                Edit.setLinkage(var("guard"), GlobalValue::InternalLinkage);
              }),
              HasSubstr("comdat"));
}

TEST_F(GlobalsTest, ReportsMisuse) {
  EXPECT_MISUSE(Edit.eraseFromParent(fn("callee")), "still has users");
  EXPECT_MISUSE(Edit.eraseFromParent(var("text")), "still has users");
  EXPECT_MISUSE(Edit.moveBefore(fn("use"), var("text")), "of its class");
  EXPECT_MISUSE(
      Edit.replaceFunction(fn("callee"), fn("pair")->getFunctionType(), {}),
      "each parameter that goes to be unused");
  sandboxir::CloneMap Empty;
  EXPECT_MISUSE(
      Edit.cloneBlocksInto(fn("caller"), &fn("callee")->back(), Empty),
      "no entry in the map for 'i'");
  Transaction T(Ctx);
  Function *Caller = fn("caller");
  Edit.eraseFromParent(Caller);
  EXPECT_MISUSE(Edit.setLinkage(Caller, GlobalValue::InternalLinkage),
                "use of an erased value");
}

} // namespace
