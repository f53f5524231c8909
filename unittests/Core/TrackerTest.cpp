//===- TrackerTest.cpp - Checkpoints, redo and listeners ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Samples.h"
#include "sandboxir/ArithmeticInsts.h"

#include "llvm/Support/ScopedPrinter.h"

namespace llvm::sandboxir {
namespace {

using testing::ElementsAre;

struct TrackerTest : CoreTest {
  Tracker &Changes = Ctx.getTracker();

  Value *addAfterUnused(StringRef Name) {
    return Builder(Ctx, get("real")).createAdd(value("n"), value("n"), Name);
  }
};

TEST_F(TrackerTest, AnOuterRevertUndoesAnInnerAccept) {
  Snapshot Before(*M);
  uint64_t Start = Changes.getStateToken();
  {
    Transaction Outer(Ctx);
    addAfterUnused("a");
    uint64_t Middle = Changes.getStateToken();
    EXPECT_NE(Middle, Start);
    {
      Transaction Dropped(Ctx);
      addAfterUnused("b");
      EXPECT_EQ(Changes.getDepth(), 2u);
    }
    EXPECT_EQ(Changes.getStateToken(), Middle);
    Transaction Kept(Ctx);
    get("unused")->eraseFromParent();
    Kept.accept();
    EXPECT_EQ(names(*block("start")), "twice a real");
    EXPECT_EQ(Changes.getState(), Tracker::TrackerState::Record);
  }
  EXPECT_TRUE(areAlike(Before, Snapshot(*M)));
  EXPECT_EQ(Changes.getStateToken(), Start);
  EXPECT_TRUE(Changes.empty() && !Changes.isTracking());
}

TEST_F(TrackerTest, ErasedWrappersGoAtTheOutermostAccept) {
  Instruction *Unused = get("unused");
  Ctx.save();
  Ctx.save();
  Unused->eraseFromParent();
  size_t Count = Ctx.getNumValues();
  Ctx.accept();
  EXPECT_TRUE(Unused->isErased());
  EXPECT_EQ(Unused->getParent(), nullptr);
  EXPECT_EQ(Ctx.getNumValues(), Count);
  Ctx.accept();
  EXPECT_EQ(Ctx.getNumValues(), Count - 1);
}

TEST_F(TrackerTest, TheBestOfSeveralAttemptsIsRedone) {
  Snapshot Before(*M);
  Ctx.save();
  Value *Wanted = addAfterUnused("wanted");
  Attempt First = Changes.setAside();
  Ctx.save();
  addAfterUnused("other");
  Attempt Second = Changes.setAside();
  EXPECT_TRUE(areAlike(Before, Snapshot(*M)));
  EXPECT_TRUE(Wanted->isErased());
  EXPECT_TRUE(Changes.canRedo(First) && Changes.canRedo(Second));

  Changes.redo(std::move(First));
  EXPECT_EQ(value("wanted"), Wanted);
  EXPECT_FALSE(Changes.canRedo(Second));
  EXPECT_DEATH(Changes.redo(std::move(Second)), "on another state");
}

TEST_F(TrackerTest, AnAttemptRebuildsItsConstants) {
  Value *Folded = nullptr;
  auto Fold = [&] {
    Builder B(Ctx, get("first"));
    return B.createPtrAdd(value("@spare"), B.getInt64(8));
  };
  Ctx.save();
  get("first")->setOperand(0, Folded = Fold());
  Attempt A = Changes.setAside();
  EXPECT_TRUE(value("@spare")->use_empty());
  Changes.redo(std::move(A));
  EXPECT_EQ(get("first")->getOperand(0), Folded);
  EXPECT_EQ(Fold(), Folded);

  // One that was there before, though dead, is not the attempt's to free.
  get("first")->setOperand(0, value("p"));
  EXPECT_TRUE(revertsExactly([&] { get("first")->setOperand(0, Fold()); }));
  EXPECT_TRUE(value("@spare")->hasOneUse());
}

TEST_F(TrackerTest, ManyAttemptsReuseTheirWrappersAfterAWait) {
  SmallPtrSet<Value *, 32> Seen;
  for (unsigned N = 0; N != 5000; ++N) {
    Transaction T(Ctx);
    bool IsNew = Seen.insert(addAfterUnused("a")).second;
    ASSERT_TRUE(IsNew || N > 1024);
  }
  EXPECT_LT(Seen.size(), 1100U);
}

TEST_F(TrackerTest, AReusedInstructionKeepsNothingOfItsPast) {
  parse("define void @f(i8 %a, i32 %b) {\nentry:\n ret void\n}");
  auto Make = [&](StringRef Operand) {
    return cast<Instruction>(
        BinaryOperator::create(Instruction::Opcode::Add, value(Operand),
                               value(Operand), terminator("entry"), Ctx));
  };
  // Past the transactions that the guard watches with value handles.
  for (unsigned N = 0; N != 20; ++N) {
    Transaction T(Ctx);
    Make("a")->getLLVM()->setHasNoSignedWrap();
  }
  Make("b");
  EXPECT_THAT(print(), testing::HasSubstr("= add i32 %b, %b\n"));
  EXPECT_TRUE(value("a")->use_empty());
  EXPECT_TRUE(verifies());
}

TEST_F(TrackerTest, InspectionRewindsAndComesBack) {
  Snapshot Before(*M);
  Transaction T(Ctx);
  value("twice")->replaceAllUsesWith(addAfterUnused("n"));
  get("unused")->eraseFromParent();
  Snapshot After(*M);
  Changes.inspectAt(T.getCheckpoint(), [&] {
    EXPECT_TRUE(areAlike(Before, Snapshot(*M)));
    EXPECT_FALSE(get("unused")->isErased());
  });
  EXPECT_TRUE(areAlike(After, Snapshot(*M)));
}

TEST_F(TrackerTest, ChangesAreListed) {
  Transaction T(Ctx);
  get("unused")->setOperand(1, value("n"));
  get("real")->moveBefore(get("twice"));
  EXPECT_EQ(to_string(Changes), "0. UseSet mul %unused\n"
                                "1. Position fmul %real\n");
  std::vector<std::string> Seen;
  Changes.forEachChange(T.getCheckpoint(), [&](const Change &C) {
    Seen.push_back(names(ArrayRef<llvm::Value *>{C.Subject, C.From, C.To}) +
                   ".");
  });
  EXPECT_THAT(Seen, ElementsAre("unused twice n.", "real  twice."));
}

struct Recorder : Listener {
  using Listener::Listener;
  void note(const char *When, const Change &C) {
    Text += When + std::string(1, "CEMSU"[C.What]) + " ";
    if (C.What == (*When == '<' ? Change::Erase : Change::Create)) {
      EXPECT_FALSE(
          is_contained(cast<llvm::User>(C.Subject)->operand_values(), nullptr));
    }
  }
  void willChange(const Change &C) override { note("<", C); }
  void didChange(const Change &C) override { note(">", C); }
  void didSave() override { Text += "save "; }
  void didRevert() override { Text += "reverted"; }
  std::string Text;
};

TEST_F(TrackerTest, AListenerHearsARevertAsTheOppositeEdits) {
  Recorder Heard(Ctx);
  Ctx.save();
  addAfterUnused("a");
  get("next")->setHasNoSignedWrap();
  get("unused")->setOperand(0, value("twice"));
  get("unused")->moveAfter(get("real"));
  get("unused")->eraseFromParent();
  EXPECT_EQ(std::exchange(Heard.Text, ""),
            "save <C >C <U >U <S >S <M >M <E >E ");
  Ctx.revert();
  EXPECT_EQ(Heard.Text, "<C >C <M >M <S >S <U >U <E >E reverted");
}

TEST_F(TrackerTest, ACallbackMayEditAndUnregisterItself) {
  Context::CallbackID ID = Ctx.registerEraseInstrCallback([&](Instruction *I) {
    Ctx.unregisterEraseInstrCallback(ID);
    addAfterUnused("was." + I->getName().str());
  });
  get("unused")->eraseFromParent();
  get("real")->eraseFromParent();
  EXPECT_EQ(names(*block("start")), "twice was.unused");
}

struct Counted : IRChangeBase {
  Counted(int &Counter, bool Redoable) : Counter(Counter), Redoable(Redoable) {
    ++Counter;
  }
  void revert(Tracker &T) override {
    EXPECT_EQ(T.getState(), Tracker::TrackerState::Reverting);
    --Counter;
  }
  void accept() override { Counter += 100; }
  bool canRedo() const override { return Redoable; }
  void redo(Tracker &) override { ++Counter; }
  int &Counter;
  bool Redoable;
};

TEST_F(TrackerTest, ClientsChangesShareTheLog) {
  int Counter = 0;
  EXPECT_FALSE(Changes.emplaceIfTracking<Counted>(Counter, true));
  Ctx.save();
  EXPECT_TRUE(Changes.emplaceIfTracking<Counted>(Counter, true));
  Attempt A = Changes.setAside();
  EXPECT_EQ(Counter, 0);
  Changes.redo(std::move(A));
  EXPECT_EQ(Counter, 101);

  Transaction T(Ctx);
  Changes.track(std::make_unique<Counted>(Counter, false));
  EXPECT_DEATH(T.setAside(), "can only be undone");
}

/// Notes, as it is reverted, the state of what was made after it.
struct LookingAhead : IRChangeBase {
  LookingAhead(const SmallVectorImpl<Value *> &Made, std::string &Seen)
      : Made(Made), Seen(Seen) {}
  void revert(Tracker &T) override {
    for (Value *V : Made) {
      bool Exists = false;
      T.getContext().forEachWrapped([&](llvm::Value *Wrapped) {
        Exists |= Wrapped == V->getLLVMEvenIfErased();
      });
      Seen += !Exists ? "freed " : V->isErased() ? "erased " : "live ";
    }
    Seen += to_string(Made.front()->getNumUses());
  }
  void accept() override {}
  const SmallVectorImpl<Value *> &Made;
  std::string &Seen;
};

TEST_F(TrackerTest, AClientsChangeFindsLaterInstructionsErased) {
  auto Watch = [&] {
    SmallVector<Value *> Made{value("unused")};
    std::string Seen;
    Ctx.save();
    Changes.emplaceIfTracking<LookingAhead>(Made, Seen);
    for (const char *Name : {"", "named", ""})
      Made.push_back(BinaryOperator::create(Instruction::Opcode::Add,
                                            Made.back(), value("n"),
                                            get("real"), Ctx, Name));
    Ctx.revert();
    return Seen;
  };
  EXPECT_EQ(Watch(), "live erased erased erased 0");
  Listener Idle(Ctx);
  EXPECT_EQ(Watch(), "live erased erased erased 0");
}

TEST_F(TrackerTest, UseSetIsExactAloneOrBesideTheJournal) {
  Use U = get("twice")->getOperandUse(0);
  EXPECT_TRUE(redoesExactly([&] {
    Changes.emplaceIfTracking<UseSet>(U);
    U.set(value("item"));
  }));
  EXPECT_TRUE(redoesExactly([&] {
    Changes.emplaceIfTracking<UseSet>(U);
    U.getLLVM()->set(getLLVM("item"));
  }));
}

TEST_F(TrackerTest, AnAttemptMayOutliveItsContext) {
  Snapshot Before(*M);
  Attempt A;
  {
    Context Other(LLVMCtx);
    Other.save();
    Other.wrap(getLLVM("twice"))
        ->clone()
        ->insertAfter(Other.wrap(getLLVM("twice")));
    A = Other.getTracker().setAside();
  }
  EXPECT_FALSE(Changes.canRedo(A));
  EXPECT_TRUE(areAlike(Before, Snapshot(*M)));
}

} // namespace
} // namespace llvm::sandboxir
