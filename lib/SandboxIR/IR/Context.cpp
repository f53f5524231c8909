//===- Context.cpp - Making and dropping wrappers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Context.h"
#include "ContextExtras.h"
#include "sandboxir/Module.h"
#include "sandboxir/Value.h"

#include "llvm/IR/Constants.h"

#include <array>

namespace llvm::sandboxir {
inline namespace v1 {

using detail::Cell;

static_assert(sizeof(Value) == sizeof(Cell) && sizeof(Cell) <= 24);

/// The class of wrapper for each of LLVM's value IDs.
static constexpr auto Classes = [] {
  std::array<Value::ClassID, 256> Table{};
  for (unsigned ID = 0; ID != Table.size(); ++ID)
    Table[ID] = ID >= llvm::Value::InstructionVal ? Value::ClassID::Opaque
                : ID <= llvm::Value::ConstantLastVal
                    ? Value::ClassID::Constant
                    : Value::ClassID::OpaqueValue;
  Table[llvm::Value::ArgumentVal] = Value::ClassID::Argument;
  Table[llvm::Value::BasicBlockVal] = Value::ClassID::Block;
#define SANDBOXIR_CONSTANT(ID, VALUE_ID)                                       \
  Table[llvm::Value::VALUE_ID] = Value::ClassID::ID;
#define SANDBOXIR_OPCODE(OP, ID)                                               \
  Table[unsigned(llvm::Value::InstructionVal) + llvm::Instruction::OP] =       \
      Value::ClassID::ID;
#include "sandboxir/Values.def"
  return Table;
}();

Listener::Listener(Context &Ctx) { detail::getJournal(Ctx).addListener(*this); }

Context::~Context() {
  // What the callbacks captured may be gone already.
  if (Extras)
    Extras->Callbacks.reset();
  getJournal().reset();
}

void Context::ExtrasDeleter::operator()(detail::ContextExtras *Extras) const {
  delete Extras;
}

detail::ContextExtras &Context::getExtras() const {
  if (!Extras)
    Extras.reset(new detail::ContextExtras);
  return *Extras;
}

/// The guard learns from the wrappers which IR the client works on.
inline void Context::showToGuard(llvm::Value *V) {
  llvm::Function *Inside = detail::findFunction(*V);
  detail::Auditor *Guard = getJournal().getAuditor();
  if (Inside && (!Guard || Inside != Guard->Focus))
    detail::getAuditor(getJournal()).meet(*Inside, /*IsInside=*/true);
  else if (auto *G = dyn_cast<llvm::GlobalValue>(V); G && G->getParent())
    detail::getAuditor(getJournal()).meet(*G, /*IsInside=*/false);
}

Cell *Context::makeWrapper(Cell **Slot, const llvm::Value *V) const {
  if (LLVM_UNLIKELY(&V->getType()->getContext() != &LLVMCtx))
    reportMisuse("the value belongs to another LLVMContext than this context");
  auto *Self = const_cast<Context *>(this);
  auto *Val = const_cast<llvm::Value *>(V);
  if (LLVM_UNLIKELY(*Slot != nullptr)) {
    // LLVM has deleted a wrapped value, and given its address to this one.
    Self->release(Val);
    Slot = Wrappers.findSlot(V);
  }
  Cell *C = Wrappers.insert(Slot, Val);
  C->Ctx = Self;
  C->UID = ++LastUID;
  C->Class = static_cast<uint8_t>(Classes[V->getValueID()]);
  C->ValueID = V->getValueID();
  C->Erased = false;
  Self->showToGuard(Val);
  if (LLVM_UNLIKELY(Self->getJournal().hasListeners()))
    Self->getJournal().notify(&Listener::didWrap, C->Val);
  return C;
}

Type *Context::getType(llvm::Type *Ty) {
  if (!Ty)
    return nullptr;
  detail::ContextExtras &All = getExtras();
  Type *&Wrapper = All.Types[Ty];
  if (LLVM_LIKELY(Wrapper != nullptr))
    return Wrapper;
  if (&Ty->getContext() != &LLVMCtx)
    reportMisuse("the type belongs to another LLVMContext than this context");
  return Wrapper = new (All.Arena.Allocate<Type>()) Type(Ty, *this);
}

Module *Context::getModule(llvm::Module *M) const {
  if (!M)
    return nullptr;
  if (&M->getContext() != &LLVMCtx)
    reportMisuse("the module belongs to another LLVMContext than this context");
  detail::ContextExtras &All = getExtras();
  Module *&Wrapper = All.Modules[M];
  if (!Wrapper)
    Wrapper = new (All.Arena.Allocate<Module>())
        Module(*M, *const_cast<Context *>(this));
  return Wrapper;
}

void Context::forEachWrapped(function_ref<void(llvm::Value *)> Visit) const {
  Wrappers.forEach([&](Cell &C) { Visit(C.Val); });
}

void Context::setErased(llvm::Value *V, bool Erased) {
  wrapAs<Cell>(V)->Erased = Erased;
}

Cell *Context::unlist(llvm::Value *V) {
  Cell **Slot = Wrappers.findSlot(V);
  if (!*Slot)
    return nullptr;
  if (LLVM_UNLIKELY(getJournal().hasListeners())) {
    getJournal().notify(&Listener::willUnwrap, V);
    Slot = Wrappers.findSlot(V);
  }
  Cell *C = Wrappers.unlist(Slot);
  C->Erased = true;
  return C;
}

void *Context::detach(llvm::Value *V) {
  Cell *C = unlist(V);
  // An erased wrapper can still be asked for its type, name and class.
  if (C)
    C->Val = llvm::PoisonValue::get(V->getType());
  return C;
}

void Context::attach(void *Wrapper, llvm::Value *V) {
  auto *C = static_cast<Cell *>(Wrapper);
  if (!V)
    return Wrappers.recycle(C);
  C->Val = V;
  C->ValueID = V->getValueID();
  C->Erased = false;
  // If the value got another wrapper meanwhile, this one lives on as an alias.
  if (Cell **Slot = Wrappers.findSlot(V); !*Slot) {
    Wrappers.list(Slot, C);
    getJournal().notify(&Listener::didWrap, V);
  }
}

void Context::release(llvm::Value *V) {
  if (Cell *C = unlist(V))
    Wrappers.recycle(C);
}

static void resetForUntrackedEdits(detail::Journal &J, llvm::Value *Forgotten) {
  J.reset();
  if (detail::Auditor *Guard = J.getAuditor())
    Guard->suspend(Forgotten);
}

void Context::forget(llvm::Value *V) {
  if (Changes.getDepth())
    reportMisuse("forget() while a checkpoint is open: its records may point "
                 "to the value");
  // Attempts may point to it too.
  resetForUntrackedEdits(getJournal(), V);
  auto ForgetBlock = [&](llvm::BasicBlock &BB) {
    for (llvm::Instruction &I : BB)
      release(&I);
    release(&BB);
  };
  if (auto *BB = dyn_cast_or_null<llvm::BasicBlock>(V))
    return ForgetBlock(*BB);
  if (auto *F = dyn_cast_or_null<llvm::Function>(V)) {
    for (llvm::Argument &Arg : F->args())
      release(&Arg);
    for (llvm::BasicBlock &BB : *F)
      ForgetBlock(BB);
  }
  release(V);
}

void Context::clear() {
  resetForUntrackedEdits(getJournal(), nullptr);
  if (getJournal().hasListeners())
    forEachWrapped(
        [&](llvm::Value *V) { getJournal().notify(&Listener::willUnwrap, V); });
  Wrappers.clear();
}

} // namespace v1
} // namespace llvm::sandboxir
