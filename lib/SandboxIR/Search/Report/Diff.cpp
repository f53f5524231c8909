//===- Diff.cpp - Show what a transaction changed -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM numbers unnamed values in order, so one new instruction would change
// every line after it. The new text is therefore renumbered: a value keeps its
// old number, and new values follow the highest.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Search/Diff.h"
#include "DiffMaker.h"
#include "LineDiff.h"
#include "sandboxir/Analysis/ModuleAnalyses.h"
#include "sandboxir/Context.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"

namespace llvm::sandboxir {
inline namespace v1 {

namespace {
/// Prints the blocks of one function in two states, with the same numbers for
/// the same values and metadata.
class StablePrinter {
public:
  explicit StablePrinter(const llvm::Function &F) : F(F) {}

  /// Call it in each state before printing, with a tracker that knows the
  /// state.
  void readFunction(ModuleSlotTracker &Tracker);
  std::string getName(const llvm::BasicBlock &BB);
  std::string getBody(const llvm::BasicBlock &BB);

private:
  void number(const llvm::Value &V);
  std::string renumber(StringRef Text) const;

  const llvm::Function &F;
  ModuleSlotTracker *Slots = nullptr;
  DenseMap<const llvm::Value *, unsigned> Numbers;
  SmallVector<unsigned> NumberOfSlot;
};

struct BlockTexts {
  std::string Name, Before, After;
};
} // namespace

void StablePrinter::number(const llvm::Value &V) {
  if (!V.hasName() && !V.getType()->isVoidTy())
    NumberOfSlot.push_back(
        Numbers.try_emplace(&V, Numbers.size()).first->second);
}

void StablePrinter::readFunction(ModuleSlotTracker &Tracker) {
  Slots = &Tracker;
  NumberOfSlot.clear();
  for (const llvm::Argument &Arg : F.args())
    number(Arg);
  for (const llvm::BasicBlock &BB : F) {
    number(BB);
    for (const llvm::Instruction &I : BB)
      number(I);
  }
}

std::string StablePrinter::renumber(StringRef Text) const {
  std::string Result;
  bool InQuotes = false;
  while (!Text.empty()) {
    char C = Text.front();
    Text = Text.drop_front();
    Result += C;
    InQuotes ^= C == '"';
    if (C != '%' || InQuotes)
      continue;
    StringRef Digits = Text.take_while(isDigit);
    size_t Slot;
    if (to_integer(Digits, Slot, 10) && Slot < NumberOfSlot.size()) {
      Result += utostr(NumberOfSlot[Slot]);
      Text = Text.drop_front(Digits.size());
    }
  }
  return Result;
}

std::string StablePrinter::getName(const llvm::BasicBlock &BB) {
  std::string Text;
  raw_string_ostream OS(Text);
  BB.printAsOperand(OS, /*PrintType=*/false, *Slots);
  return renumber(Text);
}

std::string StablePrinter::getBody(const llvm::BasicBlock &BB) {
  std::string Text;
  raw_string_ostream OS(Text);
  static_cast<const llvm::Value &>(BB).print(OS, *Slots);
  // Drop the label's line: a change of predecessors shows in their own diffs.
  StringRef Body = StringRef(Text).ltrim('\n');
  if (!Body.starts_with(" "))
    Body = Body.split('\n').second;
  return renumber(Body);
}

static const llvm::BasicBlock *getBlockOf(const llvm::Value *V) {
  if (const auto *I = dyn_cast<llvm::Instruction>(V))
    return I->getParent();
  return dyn_cast<llvm::BasicBlock>(V);
}

ModuleSlotTracker &detail::DiffMaker::numberAfresh(const llvm::Function &F) {
  if (!Empty)
    Empty.reset(llvm::Function::Create(
        llvm::FunctionType::get(llvm::Type::getVoidTy(F.getContext()),
                                /*isVarArg=*/false),
        llvm::Function::ExternalLinkage));
  if (!Slots || Slots->getModule() != F.getParent())
    Slots.emplace(F.getParent(), /*ShouldInitializeAllMetadata=*/false);
  Slots->incorporateFunction(*Empty);
  Slots->incorporateFunction(F);
  return *Slots;
}

std::string detail::DiffMaker::printHead(const llvm::GlobalValue &G) {
  std::string Text;
  raw_string_ostream OS(Text);
  const auto *F = dyn_cast<llvm::Function>(&G);
  if (!G.getParent())
    return Text;
  if (!Slots || Slots->getModule() != G.getParent())
    Slots.emplace(G.getParent(), /*ShouldInitializeAllMetadata=*/false);
  static_cast<const llvm::Value &>(G).print(OS, F ? numberAfresh(*F) : *Slots);
  if (!F)
    return StringRef(Text).trim().str() + "\n";

  // The number of an attribute group says nothing, so each attribute gets a
  // line.
  StringRef Rest = Text, Line;
  while (!Rest.empty() && !Line.starts_with("de"))
    std::tie(Line, Rest) = Rest.split('\n');
  Line.consume_back(" {");
  size_t Group = F->getAttributes().hasFnAttrs() ? Line.rfind(" #") : Line.npos;
  std::string Head = Line.take_front(Group).str();
  if (Group != Line.npos)
    Head += Line.drop_front(Group + 2).ltrim("-0123456789");
  Head += "\n";
  for (Attribute Attr : F->getAttributes().getFnAttrs())
    Head += "  " + Attr.getAsString() + "\n";
  return Head;
}

std::string detail::DiffMaker::getDiff(Context &Ctx, Checkpoint Since) {
  Tracker &Changes = Ctx.getTracker();
  SetVector<const llvm::Value *> Subjects;
  Changes.forEachChange(Since,
                        [&](const Change &C) { Subjects.insert(C.Subject); });

  SmallPtrSet<const llvm::BasicBlock *, 8> Touched;
  auto FindBlocks = [&] {
    for (const llvm::Value *V : Subjects)
      if (const llvm::BasicBlock *BB = getBlockOf(V))
        Touched.insert(BB);
  };
  FindBlocks();
  Changes.inspectAt(Since, FindBlocks);

  // A call shows the intrinsic that it declared.
  SmallVector<llvm::GlobalValue *> Globals = findTouchedGlobals(Ctx, Since);
  erase_if(Globals, [](llvm::GlobalValue *G) {
    return isa<llvm::Function>(G) && cast<llvm::Function>(G)->isIntrinsic();
  });
  std::string Diff;
  for (const llvm::GlobalValue *G : Globals) {
    std::string Name = ("@" + G->getName()).str();
    if (ShowGlobals && Subjects.contains(G)) {
      std::string Before, After = printHead(*G);
      Changes.inspectAt(Since, [&] { Before = printHead(*G); });
      if (Before != After)
        Diff += "@@ " + Name + "\n" + diffLines(Before, After);
    }
    const auto *F = dyn_cast<llvm::Function>(G);
    if (!F)
      continue;
    std::string Heading =
        ShowGlobals && Globals.size() > 1 ? "@@ " + Name + " " : "@@ ";
    StablePrinter Printer(*F);
    MapVector<const llvm::BasicBlock *, BlockTexts> Texts;
    auto PrintInto = [&](std::string BlockTexts::*Side) {
      if (F->empty())
        return;
      Printer.readFunction(numberAfresh(*F));
      for (const llvm::BasicBlock &BB : *F) {
        if (!Touched.contains(&BB))
          continue;
        BlockTexts &Block = Texts[&BB];
        Block.Name = Printer.getName(BB);
        Block.*Side = Block.Name.substr(1) + ":\n" + Printer.getBody(BB);
      }
    };
    Changes.inspectAt(Since, [&] { PrintInto(&BlockTexts::Before); });
    PrintInto(&BlockTexts::After);

    for (const BlockTexts &Block : make_second_range(Texts))
      if (Block.Before != Block.After)
        Diff +=
            Heading + Block.Name + "\n" + diffLines(Block.Before, Block.After);
  }
  return Diff;
}

std::string getDiff(Context &Ctx, Checkpoint Since) {
  return detail::DiffMaker(/*ShowGlobals=*/true).getDiff(Ctx, Since);
}

void printDiff(raw_ostream &OS, Context &Ctx, Checkpoint Since) {
  printColoredDiff(OS, getDiff(Ctx, Since));
}

} // namespace v1
} // namespace llvm::sandboxir
