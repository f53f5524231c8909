//===- Callbacks.cpp - The context's callbacks, as a listener -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ContextExtras.h"
#include "sandboxir/Instruction.h"

#include <map>
#include <variant>

namespace llvm::sandboxir {
inline namespace v1 {
namespace {

class CallbackListener final
    : public Listener,
      public std::enable_shared_from_this<CallbackListener> {
public:
  enum Kind { Erase, Create, Move, SetUse };
  using Callback =
      std::variant<Context::EraseInstrCallback, Context::CreateInstrCallback,
                   Context::MoveInstrCallback, Context::SetUseCallback>;

  explicit CallbackListener(Context &Ctx) : Listener(Ctx), Ctx(Ctx) {}

  void willChange(const Change &C) override {
    if (C.What == Change::SetOperand)
      return run<SetUse>(Use(C.Operand, Ctx), Ctx.wrap(C.To));
    auto *I = dyn_cast<llvm::Instruction>(C.Subject);
    if (I && C.What == Change::Erase)
      run<Erase>(Ctx.wrap(I));
    else if (I && C.What == Change::Move && C.From && C.To)
      run<Move>(Ctx.wrap(I), getPosition(C.To));
  }

  void didChange(const Change &C) override {
    if (auto *I = dyn_cast<llvm::Instruction>(C.Subject);
        I && C.What == Change::Create)
      run<Create>(Ctx.wrap(I));
  }

  /// run() shares ownership, since a callback may unregister itself.
  std::map<uint64_t, std::shared_ptr<Callback>> Callbacks;

private:
  BBIterator getPosition(llvm::Value *Place) const {
    auto *BB = dyn_cast<llvm::BasicBlock>(Place);
    return {BB ? BB->end() : cast<llvm::Instruction>(Place)->getIterator(),
            Ctx};
  }

  template <Kind K, typename... ArgTs> void run(const ArgTs &...Args) {
    std::shared_ptr<CallbackListener> Self = shared_from_this();
    for (auto It = Callbacks.begin(); It != Callbacks.end();) {
      auto [ID, Held] = *It;
      if (auto *Function = std::get_if<K>(Held.get()))
        (*Function)(Args...);
      It = Callbacks.upper_bound(ID);
    }
  }

  Context &Ctx;
};

} // namespace

template <CallbackListener::Kind K, typename FunctionT>
static uint64_t addCallback(Context &Ctx, detail::ContextExtras &Extras,
                            FunctionT Function) {
  if (!Function)
    reportMisuse("cannot register an empty callback");
  if (!Extras.Callbacks)
    Extras.Callbacks = std::make_shared<CallbackListener>(Ctx);
  static_cast<CallbackListener &>(*Extras.Callbacks)
      .Callbacks[++Extras.LastCallbackID] =
      std::make_shared<CallbackListener::Callback>(std::in_place_index<K>,
                                                   std::move(Function));
  return Extras.LastCallbackID;
}

static void removeCallback(detail::ContextExtras &Extras, uint64_t ID) {
  auto *All = static_cast<CallbackListener *>(Extras.Callbacks.get());
  if (!All || !All->Callbacks.erase(ID))
    reportMisuse("cannot unregister a callback that is not registered");
  if (All->Callbacks.empty())
    Extras.Callbacks.reset();
}

#define SANDBOXIR_CALLBACK(NAME, KIND)                                         \
  Context::CallbackID Context::register##NAME(NAME Callback) {                 \
    return CallbackID(addCallback<CallbackListener::KIND>(                     \
        *this, getExtras(), std::move(Callback)));                             \
  }                                                                            \
  void Context::unregister##NAME(CallbackID ID) {                              \
    removeCallback(getExtras(), ID.Val);                                       \
  }
SANDBOXIR_CALLBACK(EraseInstrCallback, Erase)
SANDBOXIR_CALLBACK(CreateInstrCallback, Create)
SANDBOXIR_CALLBACK(MoveInstrCallback, Move)
SANDBOXIR_CALLBACK(SetUseCallback, SetUse)
#undef SANDBOXIR_CALLBACK

} // namespace v1
} // namespace llvm::sandboxir
