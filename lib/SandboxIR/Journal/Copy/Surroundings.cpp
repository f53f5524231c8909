//===- Surroundings.cpp - Watching the module round a run -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Surroundings.h"
#include "../Constants.h"
#include "sandboxir/detail/DeletionWatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Initializers and callees are read up to so many operands, and some more for
/// each instruction of the function.
static constexpr size_t BaseBudget = 1024, BudgetPerInstruction = 4;

void refuse(const Twine &Deed) {
  reportMisuse("the code in runLLVM() " + Deed + ", which cannot be undone");
}

static void refuseLoss(const llvm::Value &V, const char *Verb) {
  refuse(Twine(Verb) + " " + describeDeleted(V) + " outside the function");
}

void WorkingCopy::Surroundings::Guard::deleted() {
  refuseLoss(*getValPtr(), "deleted");
}

void WorkingCopy::Surroundings::Guard::allUsesReplacedWith(llvm::Value *) {
  refuseLoss(*getValPtr(), "replaced");
}

WorkingCopy::Surroundings::Surroundings(Journal &J, llvm::Function &F,
                                        ArrayRef<llvm::GlobalValue *> Watched,
                                        bool MayInline)
    : J(J), F(F), M(*F.getParent()), MayInline(MayInline), Mark(&M),
      NumSymbols(M.getValueSymbolTable().size()) {
  noteModule();
  reach(&F);
  Frontier.clear();
  reachOperands(F);
  follow(BaseBudget + BudgetPerInstruction * F.getInstructionCount());

  reachAddressTables();
  for (llvm::GlobalValue *G : Watched)
    reach(G);
  reach(Mark.LastFunction);
  reach(Mark.LastVariable);
  Frontier.clear();

  holdRecorded();
  standInForLists();
  IsRunning = true;
}

void WorkingCopy::Surroundings::reach(llvm::Value *Root) {
  SmallVector<llvm::Value *, 8> Pending = {Root};
  while (!Pending.empty()) {
    auto *C = dyn_cast_or_null<llvm::Constant>(Pending.pop_back_val());
    if (!C || isa<llvm::ConstantData, llvm::BlockAddress>(C) ||
        !Reached.insert(C).second)
      continue;
    if (auto *G = dyn_cast<llvm::GlobalValue>(C)) {
      noteGlobal(*G);
      continue;
    }
    if (!IsRunning) {
      hold(C);
      noteHead(*C);
    }
    append_range(Pending, C->operand_values());
  }
}

void WorkingCopy::Surroundings::reachOperands(llvm::Function &Fn) {
  for (llvm::BasicBlock &BB : Fn)
    for (llvm::Instruction &I : BB)
      for (llvm::Value *V : I.operand_values())
        if (isa_and_nonnull<llvm::Constant>(V) && !isa<llvm::ConstantData>(V))
          reach(V);
}

/// Their twins use the same globals, and stand in their place during the run.
void WorkingCopy::Surroundings::reachAddressTables() {
  SmallVector<llvm::Value *> Blocks;
  for (llvm::BasicBlock &BB : F)
    if (BB.hasAddressTaken())
      Blocks.push_back(&BB);
  for (llvm::Constant *C : findConstantUsers(Blocks)) {
    reach(C);
    for (llvm::User *U : C->users())
      if (isa<llvm::GlobalValue>(U))
        reach(U);
  }
}

void WorkingCopy::Surroundings::noteHead(llvm::Constant &C) {
  auto First = find_if(C.uses(), [&](llvm::Use &U) {
    auto *Pin = dyn_cast<llvm::GlobalVariable>(U.getUser());
    return !isUsedIn(U, F) && !(Pin && !Pin->getParent());
  });
  llvm::Use *Head = First == C.use_end() ? nullptr : &*First;
  Heads.emplace_back(&C, Head);
  if (Head)
    hold(Head->getUser());
}

/// Returns false for what the run itself has added, which needs no way back.
bool WorkingCopy::Surroundings::noteFields(llvm::GlobalValue &G) {
  if (IsRunning && is_contained(findAdded(), &G))
    return false;
  if (!Noted.insert(&G).second)
    return true;
  Guards.emplace_back(&G);
  Globals.push_back({&G, hash_value(G.getName()), GlobalFields(G), {}});
  for (llvm::Use &U : G.operands())
    Globals.back().Operands.push_back(
        {&U, U.get(), IsRunning ? nullptr : previousUse(U)});
  return true;
}

void WorkingCopy::Surroundings::noteGlobal(llvm::GlobalValue &G) {
  if (!noteFields(G))
    return;
  noteHead(G);
  Frontier.push_back(&G);
}

/// The inliner takes the count of a call from its callee, and scales the
/// weights there.
void WorkingCopy::Surroundings::noteProfile(llvm::Function &Callee) {
  if (!Callee.hasMetadata(LLVMContext::MD_prof))
    return;
  for (llvm::BasicBlock &BB : Callee)
    for (llvm::Instruction &I : BB)
      if (MDNode *Weights = I.getMetadata(LLVMContext::MD_prof))
        Profiles.insert({&I, Weights});
}

/// Whether \p Fn has at most \p Budget operands, which are then taken from it.
static bool spendOn(const llvm::Function &Fn, size_t &Budget) {
  for (const llvm::BasicBlock &BB : Fn)
    for (const llvm::Instruction &I : BB) {
      Budget -= std::min<size_t>(Budget, I.getNumOperands());
      if (!Budget)
        return false;
    }
  return true;
}

/// The same for the operands of \p Root, at any depth.
static bool spendOn(const llvm::Constant &Root, size_t &Budget) {
  SmallVector<const llvm::User *> Pending = {&Root};
  while (!Pending.empty()) {
    const llvm::User *C = Pending.pop_back_val();
    if (isa<llvm::GlobalValue, llvm::BlockAddress>(C))
      continue;
    if (C->getNumOperands() > Budget)
      return false;
    Budget -= C->getNumOperands();
    for (const llvm::Value *Op : C->operand_values())
      Pending.push_back(cast<llvm::User>(Op));
  }
  return true;
}

/// Folding a load or inlining a call brings more globals into the body.
void WorkingCopy::Surroundings::follow(size_t Budget) {
  size_t NumDirect = Frontier.size();
  for (size_t N = 0; N != Frontier.size(); ++N) {
    llvm::GlobalValue *G = Frontier[N];
    if (auto *Callee = dyn_cast<llvm::Function>(G)) {
      if (!MayInline || Callee->empty())
        continue;
      bool IsAffordable = spendOn(*Callee, Budget);
      if (IsAffordable || N < NumDirect)
        noteProfile(*Callee);
      if (IsAffordable)
        reachOperands(*Callee);
      IsPartial |= !IsAffordable;
      continue;
    }
    auto *Variable = dyn_cast<llvm::GlobalVariable>(G);
    if (Variable && !(Variable->isConstant() && Variable->hasInitializer()))
      continue;
    auto *Contents = cast<llvm::Constant>(G->getOperand(0));
    if (spendOn(*Contents, Budget))
      reach(Contents);
    else
      IsPartial = true;
  }
  Frontier.clear();
}

void WorkingCopy::Surroundings::watch(llvm::GlobalValue &G) {
  reach(&G);
  auto *Callee = dyn_cast<llvm::Function>(&G);
  if (Callee && Callee != &F) {
    noteProfile(*Callee);
    reachOperands(*Callee);
  } else if (!Callee && G.getNumOperands()) {
    reach(G.getOperand(0));
  }
  llvm::erase(Frontier, &G);
  follow(BaseBudget);
}

void WorkingCopy::Surroundings::watchNewOperands() {
  if (!IsPartial)
    return;
  reachOperands(F);
  follow(BaseBudget);
}

void WorkingCopy::Surroundings::hold(llvm::Value *V) {
  auto *C = dyn_cast_or_null<llvm::Constant>(V);
  if (C && !isa<llvm::ConstantData, llvm::GlobalValue>(C) && Held.insert(C))
    Guards.emplace_back(C);
}

void WorkingCopy::Surroundings::hold(const Record::OperandState &Place) {
  hold(Place.Other);
  if (Place.After)
    hold(Place.After->getUser());
}

namespace {
/// The constants that the log points to. It reads each record once, so that
/// many runs in one transaction do not take quadratic time.
class NeededConstants final : public LogReader {
public:
  using LogReader::LogReader;

  auto get() {
    for (ArrayRef<Record> Records = Log->getRecords();
         NumRead != Records.size(); ++NumRead)
      read(Records[NumRead]);
    return make_first_range(FirstRecords);
  }

private:
  /// What an operand holds now is in use, or is in a later record.
  void read(const Record &R) {
    add(getMadeConstant(R));
    if (R.Tag == Record::Operand) {
      add(R.Op.Other);
      add(R.Op.After ? R.Op.After->getUser() : nullptr);
    } else if (R.Tag == Record::Replaced) {
      add(R.Pair.From);
      add(R.Pair.To);
    }
  }
  void add(llvm::Value *V) {
    if (isa_and_nonnull<llvm::Constant>(V) &&
        !isa<llvm::ConstantData, llvm::GlobalValue>(V))
      FirstRecords.insert({V, NumRead});
  }
  void forgetFrom(size_t First) {
    NumRead = std::min(NumRead, First);
    while (!FirstRecords.empty() && FirstRecords.back().second >= First)
      FirstRecords.pop_back();
  }
  void didRevert() override { forgetFrom(Log->size()); }
  void didCommit() override { forgetFrom(0); }

  size_t NumRead = 0;
  MapVector<llvm::Value *, size_t> FirstRecords;
};
} // namespace

/// Whether the first use of \p V is in another function than \p F, so that a
/// run on \p F cannot free it.
static bool isKeptOutside(llvm::Value &V, const llvm::Function &F) {
  llvm::Function *User =
      V.use_empty() ? nullptr : findFunction(**V.user_begin());
  return User && User != &F;
}

void WorkingCopy::Surroundings::holdRecorded() {
  if (!J.RecordedConstants)
    J.RecordedConstants = std::make_unique<NeededConstants>(J);
  for (llvm::Value *V :
       static_cast<NeededConstants &>(*J.RecordedConstants).get())
    if (!isKeptOutside(*V, F))
      hold(V);
  for (const AsideRecords &Attempt : J.Attempts)
    if (Attempt.Needed) {
      for (llvm::Value *V : Attempt.Needed->values())
        hold(V);
    } else if (any_of(J.Checkpoints, [&](const auto &C) {
                 return C.State == Attempt.StateBefore;
               })) {
      // From any other state, its values may have been freed.
      forEachNeededForRedo(Attempt, [&](llvm::Value *V) { hold(V); });
    }
}

void WorkingCopy::Surroundings::setPinned(bool Pinned) {
  Pins.clear();
  if (!Pinned)
    return;
  // LLVM never takes the initializer of a variable for dead.
  for (llvm::Constant *C : Held)
    Pins.emplace_back(
        new llvm::GlobalVariable(C->getType(), /*isConstant=*/true,
                                 llvm::GlobalValue::PrivateLinkage, C));
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
