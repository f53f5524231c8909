//===- Emission.cpp - Taking over what LLVM makes -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An IRBuilder shows us an instruction before it is finished, and never shows
// us a declaration. So a creation begins in emit() but ends only at the next
// edit, when the operands are logged and the module's lists are compared with a
// mark.
//
//===----------------------------------------------------------------------===//

#include "Flips.h"
#include "sandboxir/detail/Globals.h"
#include "sandboxir/detail/Journal.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

Journal::ModuleMark::ModuleMark(llvm::Module *M) : M(M) {
  if (!M)
    return;
  LastFunction = M->empty() ? nullptr : &*M->rbegin();
  LastVariable = M->global_empty() ? nullptr : &*std::prev(M->global_end());
  LastAlias = M->alias_empty() ? nullptr : &*std::prev(M->alias_end());
  NameSuffix = field<LastUnique>(M->getValueSymbolTable());
}

/// Swaps the module that a global ends, or null, with \p Bits.
static void flipMembership(void *Object, unsigned, uint64_t &Bits) {
  auto *Global = static_cast<llvm::GlobalValue *>(Object);
  placeGlobal(*Global, exchangeBits(Bits, Global->getParent()), nullptr);
}

void Journal::beginAdoption(const ModuleMark &Mark,
                            SmallVectorImpl<llvm::User *> &Made) {
  llvm::Module &M = *Mark.M;
  logNameSuffix(&M.getValueSymbolTable(), Mark.NameSuffix);
  auto Adopt = [&](auto Globals, auto *Last) {
    auto First = Last ? std::next(Last->getIterator()) : Globals.begin();
    for (llvm::GlobalValue &Global : make_range(First, Globals.end())) {
      logBracket(Record::Begin, Change::Create, &Global);
      Record &R = append(Record::Field);
      R.Owner = Record::OtherObject;
      R.Fld = {&Global, flipMembership, 0};
      Made.push_back(&Global);
    }
  };
  Adopt(M.functions(), Mark.LastFunction);
  Adopt(M.globals(), Mark.LastVariable);
  Adopt(M.aliases(), Mark.LastAlias);
}

void Journal::endAdoption(ArrayRef<llvm::User *> Made, size_t NumAnnounced) {
  for (llvm::User *U : Made)
    logNewOperands(U);
  for (llvm::User *U : Made)
    logBracket(Record::End, Change::Create, U);
  Emission = ModuleMark(Emission.M);
  for (llvm::User *U : Made.drop_front(NumAnnounced))
    notify(&Listener::willChange, Change{Change::Create, U});
  for (llvm::User *U : Made)
    notify(&Listener::didChange, Change{Change::Create, U});
}

void Journal::declare(llvm::Module &M, function_ref<void()> Declare) {
  Edit Whole(*this);
  ModuleMark Mark(&M);
  Declare();
  SmallVector<llvm::User *, 2> Made;
  beginAdoption(Mark, Made);
  endAdoption(Made, 0);
}

void Journal::adoptEmitted() {
  SmallVector<llvm::User *, 8> Made(Emitted.begin(), Emitted.end());
  size_t NumInstructions = Made.size();
  Emitted.clear();
  beginAdoption(Emission, Made);
  endAdoption(Made, NumInstructions);
}

llvm::Module *Journal::openEmission(llvm::Module &M) {
  Edit Whole(*this);
  llvm::Module *Outer = std::exchange(Emission, ModuleMark(&M)).M;
  updateDirect();
  return Outer;
}

void Journal::emit(llvm::Instruction *I, InstIterator Where,
                   const Twine &Name) {
  requireEditable();
  SaveAndRestore Depth(EditDepth, EditDepth + 1);
  // Moving debug records is an edit, but must not take over what the client may
  // still be finishing.
  SaveAndRestore<llvm::Module *> NoAdoption(Emission.M, nullptr);
  // The client may yet name the instructions through LLVM, and use up a suffix.
  if (Emitted.empty() && Where.isValid())
    if (ValueSymbolTable *Table =
            Where.getNodeParent()->getValueSymbolTable()) {
      Record &R = append(Record::Field);
      R.Owner = Record::OtherObject;
      R.Fld = {Table, flipNameSuffix, toBits(field<LastUnique>(*Table))};
    }
  beginGroup(Change::Create, I);
  if (Where.isValid())
    placeNew(I, Where, Name);
  else if (!I->getType()->isVoidTy())
    I->setName(Name);
  --GroupDepth;
  Emitted.push_back(I);
  didAppend();
  // Whatever updated this meanwhile saw no emission open.
  Direct = false;
}

void Journal::closeEmission(llvm::Module *Outer) {
  Edit Whole(*this);
  Emission = ModuleMark(Outer);
  updateDirect();
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
