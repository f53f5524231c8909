//===- Merger.cpp - Making LLVM's result out of the body ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Merger.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

/// Marks a longest rising sequence of the \p Keys that are not negative. What
/// is marked can stay where it is, and the rest moves round it.
static BitVector findStaying(ArrayRef<int> Keys) {
  // Ends[N] is the best end of a sequence of N + 1 keys.
  SmallVector<int, 32> Ends, Previous(Keys.size());
  for (auto [N, Key] : enumerate(Keys)) {
    if (Key < 0)
      continue;
    int *End =
        Ends.empty() || Keys[Ends.back()] < Key
            ? &Ends.emplace_back()
            : partition_point(
                  Ends, [&, Key = Key](int Last) { return Keys[Last] < Key; });
    Previous[N] = End == Ends.begin() ? -1 : End[-1];
    *End = N;
  }
  BitVector Stays(Keys.size());
  for (int N = Ends.empty() ? -1 : Ends.back(); N >= 0; N = Previous[N])
    Stays.set(N);
  return Stays;
}

/// Calls \p Place on each item that does not stay, in order, with the next item
/// that does or else -1.
static void forEachMoving(ArrayRef<int> Keys,
                          function_ref<void(int Item, int Next)> Place) {
  BitVector Stays = findStaying(Keys);
  int Next = Stays.find_first();
  for (int N = 0, E = Keys.size(); N != E; ++N)
    if (N == Next)
      Next = Stays.find_next(N);
    else
      Place(N, Next);
}

WorkingCopy::Merger::Merger(Journal &J, Body &Parked)
    : J(J), Parked(Parked), F(Parked.F) {
  checkResult();
  for (auto [N, Pair] : enumerate(Parked.Blocks)) {
    bool Stands = Pair.Copy && Pair.getCopy()->getParent() == &F;
#if SANDBOXIR_HAS_BLOCK_NUMBERS
    // Analyses find a block by its number, so with another it is another block.
    Stands =
        Stands && Pair.getCopy()->getNumber() == Pair.Original->getNumber();
#endif
    if (Stands)
      KeptBlocks[Pair.getCopy()] = N;
    else
      Pair.Copy = nullptr;
  }
  for (auto [N, Pair] : enumerate(Parked.Instructions))
    if (Pair.Copy && findFunction(*Pair.Copy) == &F &&
        canBecome(*Pair.Original, *Pair.getCopy()))
      field<InstOrder>(*Pair.getCopy()) = N;
    else
      Pair.Copy = nullptr;
  // Now, while the addresses of the copies are among these uses.
  for (llvm::BasicBlock &BB : F)
    noteLocalUses(BB);
}

void WorkingCopy::Merger::checkResult() const {
  auto Check = [&](llvm::Value *V) {
    if (V && isLocal(*V) && Parked.isOriginal(*V))
      reportMisuse("the code in runLLVM() made the copy use a value of the "
                   "original; pass such values through FunctionCopy::get()");
    if (!V || (isLocal(*V) && findFunction(*V) != &F))
      reportMisuse("the code in runLLVM() left '" + F.getName() +
                   "' with an operand that is missing, or is not in the body");
  };
  if (F.empty())
    refuse("deleted the body of '" + F.getName() + "'");
  for (llvm::BasicBlock &BB : F) {
    if (BB.empty() || !BB.back().isTerminator())
      reportMisuse("the code in runLLVM() left a block of '" + F.getName() +
                   "' without a terminator");
    for (llvm::Instruction &I : BB) {
      for_each(I.operand_values(), Check);
      if (auto *Phi = dyn_cast<llvm::PHINode>(&I))
        for_each(Phi->blocks(), Check);
    }
  }
}

int WorkingCopy::Merger::findIndex(const llvm::Instruction &Copy) const {
  unsigned N = field<InstOrder>(Copy);
  return N < Parked.Instructions.size() && Parked.Instructions[N].Copy == &Copy
             ? int(N)
             : -1;
}

llvm::Instruction *WorkingCopy::Merger::toFinal(llvm::Instruction *I) const {
  int N = findIndex(*I);
  return N < 0 ? I : Parked.Instructions[N].Original;
}

llvm::BasicBlock *WorkingCopy::Merger::toFinal(llvm::BasicBlock *BB) const {
  auto It = KeptBlocks.find(BB);
  return It == KeptBlocks.end() ? BB : Parked.Blocks[It->second].Original;
}

llvm::Value *WorkingCopy::Merger::toFinal(llvm::Value *V) const {
  if (auto *I = dyn_cast<llvm::Instruction>(V))
    return toFinal(I);
  if (auto *BB = dyn_cast<llvm::BasicBlock>(V))
    return toFinal(BB);
  if (auto *Arg = dyn_cast<llvm::Argument>(V))
    return Parked.getOriginal(*Arg);
  auto *Wrapper = dyn_cast<MetadataAsValue>(V);
  if (!Wrapper)
    return V;
  return MetadataAsValue::get(
      F.getContext(), mapLocals(Wrapper->getMetadata(),
                                [&](llvm::Value *L) { return toFinal(L); }));
}

llvm::Value *WorkingCopy::Merger::findInBody(llvm::Value &V) const {
  return isLocal(V) && findFunction(V) != &F ? nullptr : toFinal(&V);
}

void WorkingCopy::Merger::noteLocalUses(llvm::Value &V) {
  if (V.use_empty() || V.hasOneUse())
    return;
  llvm::Use *After = nullptr;
  for (llvm::Use &U : V.uses())
    if (isUsedIn(U, F)) {
      Uses.push_back(
          {toFinal(cast<llvm::Instruction>(U.getUser())), U.getOperandNo()});
    } else if (isa<llvm::BlockAddress>(U.getUser())) {
      Runs.push_back({After, Uses.size()});
      After = &useInAddress(*toFinal(cast<llvm::BasicBlock>(&V)));
    }
  Runs.push_back({After, Uses.size()});
}

void WorkingCopy::Merger::noteSharedUses(llvm::Use &First) {
  llvm::Use *After = previousUse(First);
  if (After && isUsedIn(*After, F))
    return;
  for (llvm::Use *U = &First; U && isUsedIn(*U, F); U = U->getNext())
    Uses.push_back(
        {toFinal(cast<llvm::Instruction>(U->getUser())), U->getOperandNo()});
  Runs.push_back({After, Uses.size()});
}

void WorkingCopy::Merger::liftResult(
    const SmallPtrSetImpl<llvm::Value *> &Unordered) {
  for (auto &[N, New] : Parked.Replacements) {
    const auto &Pair = Parked.Instructions[N];
    llvm::Value *Final = New && !Pair.Copy ? findInBody(*New) : nullptr;
    if (Final && Final->getType() == Pair.Original->getType())
      Replaced.push_back({Pair.Original, Final});
  }
  for (llvm::Argument &Arg : F.args()) {
    noteLocalUses(Arg);
    ArgumentNames.emplace_back(Arg.getName());
  }
  Result.reserve(Parked.Instructions.size());
  for (llvm::BasicBlock &BB : F) {
    for (llvm::Instruction &I : BB) {
      Result.push_back(&I);
      noteLocalUses(I);
      for (llvm::Use &U : I.operands())
        if (!isLocal(*U) && keepsUseList(*U) && !isa<MetadataAsValue>(U) &&
            !Unordered.contains(U))
          noteSharedUses(U);
    }
    Blocks.push_back({&BB, toFinal(&BB), 0, Result.size()});
#if SANDBOXIR_HAS_BLOCK_NUMBERS
    Blocks.back().Number = BB.getNumber();
    NextNumber = field<NextBlockNumber>(F);
#endif
  }
  if (ValueSymbolTable *Table = F.getValueSymbolTable())
    NameSuffix = field<LastUnique>(*Table);

  for (ResultBlock &Block : Blocks) {
    Block.Copy->removeFromParent();
    bareList(*Block.Copy).clear();
  }
  for (llvm::Instruction *I : Result) {
    I->setParent(nullptr);
    for_each(I->operands(), hideUse);
    if (!I->hasMetadataOtherThanDebugLoc())
      continue;
    if (MDNode *ID = I->getMetadata(LLVMContext::MD_DIAssignID)) {
      AssignIDs[I] = ID;
      I->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
    }
  }
  Parked.comeBack();
}

/// Lets \p V have \p Name. Its holder is to be erased or renamed anyway.
void WorkingCopy::Merger::freeName(llvm::Value &V, StringRef Name) {
  ValueSymbolTable *Table = F.getValueSymbolTable();
  if (llvm::Value *Holder =
          Table && !Name.empty() ? Table->lookup(Name) : nullptr;
      Holder && Holder != &V)
    J.setName(Holder, "");
}

void WorkingCopy::Merger::rename(llvm::Value &V, StringRef Name) {
  if (V.getName() == Name)
    return;
  freeName(V, Name);
  J.setName(&V, Name);
}

void WorkingCopy::Merger::mergeBlocks() {
  eraseChangedRecords();
  SmallVector<int, 32> Keys;
  for (const ResultBlock &Block : Blocks)
    Keys.push_back(Block.Final == Block.Copy ? -1
                                             : int(KeptBlocks[Block.Copy]));
  forEachMoving(Keys, [&](int N, int Next) {
    llvm::Value *Place = Next < 0 ? &F : cast<llvm::Value>(Blocks[Next].Final);
    llvm::BasicBlock *BB = Blocks[N].Final;
    if (Keys[N] >= 0)
      return J.moveBlock(BB, Place);
    freeName(*BB, BB->getName());
    Record R{Record::BlockPosition};
    R.BlockNumber = Blocks[N].Number;
    R.BlockPos = {BB, Place};
    J.beginGroup(Change::Create, BB);
    J.perform(R);
    J.endGroup(Change::Create, BB);
  });
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  if (NextNumber != field<NextBlockNumber>(F))
    J.setNextBlockNumber(F, NextNumber);
#endif
}

void WorkingCopy::Merger::create(llvm::Instruction &I, InstNode *Before) {
  SmallVector<llvm::Value *, 8> Operands;
  for (llvm::Use &U : I.operands()) {
    llvm::Value *V = toFinal(U.get());
    if (auto *Def = dyn_cast<llvm::Instruction>(V); Def && !Def->getParent()) {
      ForwardUses.emplace_back(&U, V);
      V = llvm::PoisonValue::get(V->getType());
    }
    Operands.push_back(V);
    field<UseVal>(U) = nullptr;
  }
  if (auto *Phi = dyn_cast<llvm::PHINode>(&I))
    for (auto [N, BB] : enumerate(Phi->blocks()))
      Phi->setIncomingBlock(N, toFinal(BB));
  // LLVM's clone() leaves this unset.
  if (auto *Branch = dyn_cast<llvm::IndirectBrInst>(&I))
    field<IndirectBrCapacity>(*Branch) = Branch->getNumOperands();

  freeName(I, I.getName());
  J.beginGroup(Change::Create, &I);
  for (auto [U, V] : zip_equal(I.operands(), Operands))
    J.stepOperand(U, V);
  J.stepPosition(&I, Before);
  if (MDNode *ID = AssignIDs.lookup(&I))
    J.setMetadata(&I, LLVMContext::MD_DIAssignID, ID);
  J.endGroup(Change::Create, &I);
}

void WorkingCopy::Merger::mergeInstructions() {
  SmallVector<int, 32> Keys;
  size_t Begin = 0;
  for (const ResultBlock &Block : Blocks) {
    auto Contents = ArrayRef(Result).slice(Begin, Block.End - Begin);
    Begin = Block.End;
    Keys.clear();
    for (llvm::Instruction *I : Contents)
      Keys.push_back(toFinal(I)->getParent() == Block.Final ? findIndex(*I)
                                                            : -1);
    forEachMoving(Keys, [&](int N, int Next) {
      InstNode *Before = (Next < 0 ? Block.Final->end()
                                   : toFinal(Contents[Next])->getIterator())
                             .getNodePtr();
      llvm::Instruction *I = toFinal(Contents[N]);
      if (I == Contents[N])
        create(*I, Before);
      else
        J.stepPosition(I, Before);
    });
  }
  for (auto [U, V] : ForwardUses)
    J.setOperand(*U, V);
  for (const auto &Pair : Parked.Instructions)
    if (Pair.Copy) {
      mergeOperands(*Pair.Original, *Pair.getCopy());
      mergeFields(*Pair.Original, *Pair.getCopy());
      mergeMetadata(*Pair.Original, *Pair.getCopy());
    }
}

void WorkingCopy::Merger::eraseDead() {
  for (Record::PairState Pair : Replaced) {
    Record &R = J.append(Record::Replaced);
    R.TookNode = R.IsRetired = false;
    R.Pair = Pair;
  }
  auto CheckUsers = [&](llvm::Value &V) {
    for (llvm::Use &U : V.uses())
      if (!isUsedIn(U, F) && !isInsideConstant(U))
        reportMisuse("the code in runLLVM() erased a value that an instruction "
                     "outside any block uses; insert or erase that one first");
  };
  // Most users come later, and so go first.
  for (const auto &Pair : reverse(Parked.Instructions)) {
    if (Pair.Copy)
      continue;
    llvm::Instruction *I = Pair.Original;
    CheckUsers(*I);
    if (!I->use_empty())
      J.replaceDirectUses(I, llvm::PoisonValue::get(I->getType()));
    J.erase(I);
  }
  for (const auto &Pair : Parked.Blocks)
    if (!Pair.Copy) {
      CheckUsers(*Pair.Original);
      J.eraseBlock(Pair.Original);
    }
}

void WorkingCopy::Merger::orderUses() {
  size_t N = 0;
  for (auto [After, End] : Runs)
    for (; N != End; ++N) {
      llvm::Use &U = Uses[N].User->getOperandUse(Uses[N].OperandNo);
      if (previousUse(U) != After) {
        Record R{Record::Operand};
        R.Op = {&U, U.get(), After};
        J.perform(R);
      }
      After = &U;
    }
}

void WorkingCopy::Merger::finish() {
  for (auto [Arg, Name] : zip_equal(F.args(), ArgumentNames))
    rename(Arg, Name);
  for (const ResultBlock &Block : Blocks)
    rename(*Block.Final, Block.Copy->getName());
  for (const auto &Pair : Parked.Instructions)
    if (Pair.Copy && (Pair.Original->hasName() || Pair.Copy->hasName()))
      rename(*Pair.Original, Pair.Copy->getName());
  if (ValueSymbolTable *Table = F.getValueSymbolTable())
    J.logNameSuffix(Table,
                    std::exchange(field<LastUnique>(*Table), NameSuffix));
  insertChangedRecords();
  orderUses();
  freeCopies();
}

void WorkingCopy::Merger::freeCopies() {
  // LLVM may have left an instruction outside any block, with its operands.
  auto Free = [](llvm::Value *V) {
    while (!V->use_empty())
      V->use_begin()->set(nullptr);
    V->deleteValue();
  };
  // Records go first, or each would be told of the death of its value.
  for (const auto &Pair : Parked.Instructions)
    if (Pair.Copy && Pair.getCopy()->DebugMarker)
      Pair.getCopy()->DebugMarker->eraseFromParent();
  for (auto &Pair : Parked.Instructions)
    if (Pair.Copy) {
      llvm::Instruction *Copy = Pair.getCopy();
      Pair.Copy = nullptr;
      for (llvm::Use &U : Copy->operands())
        field<UseVal>(U) = nullptr;
      Free(Copy);
    }
  for (const ResultBlock &Block : Blocks)
    if (Block.Copy != Block.Final)
      Free(Block.Copy);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
