//===- Constants.cpp - Constants that an attempt makes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Constants.h"
#include "Flips.h"
#include "Reaper.h"
#include "sandboxir/detail/Journal.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Operator.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

SmallVector<llvm::Constant *> findConstantUsers(ArrayRef<llvm::Value *> Roots) {
  SmallVector<llvm::Constant *> Order;
  SmallPtrSet<llvm::Value *, 16> Seen;
  SmallVector<std::pair<llvm::Value *, llvm::Value::use_iterator>> Path;
  for (llvm::Value *Root : Roots) {
    Path.emplace_back(Root, Root->use_begin());
    while (!Path.empty()) {
      auto &[V, Next] = Path.back();
      if (Next == V->use_end()) {
        if (Path.size() > 1)
          Order.push_back(cast<llvm::Constant>(V));
        Path.pop_back();
      } else if (llvm::Use &U = *Next++;
                 isInsideConstant(U) && Seen.insert(U.getUser()).second) {
        Path.emplace_back(U.getUser(), U.getUser()->use_begin());
      }
    }
  }
  return Order;
}

SmallVector<llvm::Constant *>
findNewConstants(ArrayRef<std::pair<llvm::Value *, llvm::Use *>> Heads) {
  SmallVector<llvm::Value *> Direct;
  for (auto [V, Head] : Heads)
    for (llvm::Use &U : V->uses()) {
      if (&U == Head)
        break;
      if (isInsideConstant(U))
        Direct.push_back(U.getUser());
    }
  SetVector<llvm::Constant *> UsersFirst;
  for (llvm::Constant *C : findConstantUsers(Direct))
    UsersFirst.insert(C);
  for (llvm::Value *C : Direct)
    UsersFirst.insert(cast<llvm::Constant>(C));
  return {UsersFirst.rbegin(), UsersFirst.rend()};
}

ConstantRecipe::ConstantRecipe(llvm::Constant *C)
    : Operands(C->operand_values()), Ty(C->getType()), Kind(C->getValueID()),
      Flags(C->getRawSubclassOptionalData()) {
  auto *Expr = dyn_cast<llvm::ConstantExpr>(C);
  if (!Expr)
    return;
  Opcode = Expr->getOpcode();
  if (auto *GEP = dyn_cast<GEPOperator>(Expr)) {
    SourceElementTy = GEP->getSourceElementType();
    InRange = GEP->getInRange();
  } else if (Opcode == llvm::Instruction::ShuffleVector) {
    append_range(Mask, Expr->getShuffleMask());
  }
}

llvm::Constant *
ConstantRecipe::buildExpression(ArrayRef<llvm::Constant *> Ops) const {
  using Expr = llvm::ConstantExpr;
  switch (Opcode) {
  case llvm::Instruction::GetElementPtr:
    return Expr::getGetElementPtr(SourceElementTy, Ops[0], Ops.drop_front(),
                                  GEPNoWrapFlags::fromRaw(Flags), InRange);
  case llvm::Instruction::ExtractElement:
    return Expr::getExtractElement(Ops[0], Ops[1]);
  case llvm::Instruction::InsertElement:
    return Expr::getInsertElement(Ops[0], Ops[1], Ops[2]);
  case llvm::Instruction::ShuffleVector:
    return Expr::getShuffleVector(Ops[0], Ops[1], Mask);
  default:
    return llvm::Instruction::isCast(Opcode)
               ? Expr::getCast(Opcode, Ops[0], Ty)
               : Expr::get(Opcode, Ops[0], Ops[1], Flags);
  }
}

llvm::Constant *ConstantRecipe::build() const {
  if (Kind == llvm::Value::BlockAddressVal)
    return llvm::BlockAddress::get(cast<llvm::BasicBlock>(Operands.back()));
  auto Ops = map_to_vector(
      Operands, [](llvm::Value *V) { return cast<llvm::Constant>(V); });
  auto *Global = dyn_cast<llvm::GlobalValue>(Ops[0]->stripPointerCasts());
  switch (Kind) {
  case llvm::Value::ConstantArrayVal:
    return llvm::ConstantArray::get(cast<llvm::ArrayType>(Ty), Ops);
  case llvm::Value::ConstantStructVal:
    return llvm::ConstantStruct::get(cast<llvm::StructType>(Ty), Ops);
  case llvm::Value::ConstantVectorVal:
    return llvm::ConstantVector::get(Ops);
  case llvm::Value::DSOLocalEquivalentVal:
    return Global ? llvm::DSOLocalEquivalent::get(Global) : Ops[0];
  case llvm::Value::NoCFIValueVal:
    return Global ? llvm::NoCFIValue::get(Global) : Ops[0];
  case llvm::Value::ConstantPtrAuthVal:
    return llvm::ConstantPtrAuth::get(Ops[0], cast<llvm::ConstantInt>(Ops[1]),
                                      cast<llvm::ConstantInt>(Ops[2]), Ops[3]
#if SANDBOXIR_HAS_DEACTIVATION_SYMBOLS
                                      ,
                                      Ops[4]
#endif
    );
  default:
    return buildExpression(Ops);
  }
}

namespace {

/// Finds the constants that LLVM builds from some values. It has no hook for
/// that, but a new use always goes to the head of its list.
class ConstantWatch {
public:
  explicit ConstantWatch(ArrayRef<llvm::Value *> Inputs) {
    for (llvm::Value *V : Inputs)
      watch(V, 0);
  }

  /// Each comes after those that it is built from.
  SmallVector<llvm::Constant *> findNew() const {
    return findNewConstants(ArrayRef(Heads.begin(), Heads.end()));
  }

private:
  /// Folding may strip an input down to its operands, but looks no deeper.
  static constexpr unsigned MaxFoldDepth = 4;

  void watch(llvm::Value *V, unsigned Depth) {
    if (!V || !isa<llvm::Constant, llvm::BasicBlock>(V) ||
        isa<llvm::ConstantData>(V) ||
        !Heads.insert({V, V->use_empty() ? nullptr : &*V->use_begin()}).second)
      return;
    if (Depth != MaxFoldDepth && !isa<llvm::GlobalValue, llvm::BasicBlock>(V))
      for (llvm::Value *Op : cast<llvm::Constant>(V)->operand_values())
        watch(Op, Depth + 1);
  }

  SmallMapVector<llvm::Value *, llvm::Use *, 4> Heads;
};

} // namespace

/// A constant that did not exist before. It is freed when its attempt is
/// reverted, and is only a recipe while that is set aside.
class MadeConstant final : public BoxedChange {
public:
  explicit MadeConstant(llvm::Constant *C) : C(C) {}

  void flip(bool) override {}
  void discard(Reaper &Dead) override {
    if (Wrapper)
      Dead.getOwner().attach(Wrapper, nullptr);
    if (Owned)
      Dead.freeConstant(C);
  }
  void park(Reaper &Dead) override {
    Recipe.emplace(C);
    // With a user that the journal never saw, it has to stay, and is not ours.
    if (std::exchange(Owned, false) && C->use_empty()) {
      Wrapper = Dead.getOwner().detach(C);
      Dead.destroyNow(C);
    }
  }
  void unpark(Journal &J, RebuiltConstants &Rebuilt) override {
    for (llvm::Value *&Op : Recipe->Operands)
      Op = remap(Rebuilt, Op);
    ConstantWatch Watch(Recipe->Operands);
    llvm::Constant *Again = Recipe->build();
    Owned = is_contained(Watch.findNew(), Again);
    Rebuilt[std::exchange(C, Again)] = Again;
    if (Wrapper)
      J.Owner.attach(std::exchange(Wrapper, nullptr), C);
  }
  void print(raw_ostream &OS) const override { OS << "Constant"; }
  llvm::Constant *get() const { return C; }

private:
  llvm::Constant *C;
  bool Owned = true;
  void *Wrapper = nullptr;
  std::optional<ConstantRecipe> Recipe;
};

llvm::Constant *getMadeConstant(const Record &R) {
  return R.Tag == Record::Boxed && R.IsMadeConstant
             ? static_cast<MadeConstant *>(R.Box.Change)->get()
             : nullptr;
}

void Journal::logMadeConstant(llvm::Constant *C) {
  logBoxed(std::make_unique<MadeConstant>(C));
  Log.back().IsMadeConstant = true;
}

llvm::Value *Journal::makeConstant(ArrayRef<llvm::Value *> Inputs,
                                   function_ref<llvm::Value *()> Make) {
  if (!isTracking())
    return Make();
  ConstantWatch Watch(Inputs);
  llvm::Value *Result = Make();
  if (Result)
    for (llvm::Constant *C : Watch.findNew())
      logMadeConstant(C);
  return Result;
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
