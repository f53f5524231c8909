//===- Addresses.cpp - Block addresses while a copy runs ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Addresses.h"
#include "../Constants.h"
#include "Merger.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Builds each of \p UsersFirst on the operands that \p Twins gives.
static void buildTwins(ArrayRef<llvm::Constant *> UsersFirst,
                       RebuiltConstants &Twins) {
  for (llvm::Constant *C : reverse(UsersFirst)) {
    ConstantRecipe Recipe(C);
    for (llvm::Value *&Op : Recipe.Operands)
      Op = remap(Twins, Op);
    Twins[C] = Recipe.build();
  }
}

WorkingCopy::Addresses::Addresses(Body &Parked) : Parked(Parked) {
  RebuiltConstants Twins;
  SmallVector<llvm::Value *> Blocks;
  for (const auto &Pair : Parked.Blocks)
    if (Pair.Original->hasAddressTaken()) {
      Blocks.push_back(Pair.Original);
      Twins[Pair.Original] = Pair.Copy;
    }
  Originals = findConstantUsers(Blocks);
  buildTwins(Originals, Twins);
  for (llvm::Value *BB : Blocks) {
    auto *Copy = cast<llvm::BasicBlock>(Twins[BB]);
    if (llvm::Use *After =
            previousUse(useInAddress(*cast<llvm::BasicBlock>(BB))))
      relinkUse(useInAddress(*Copy), Copy, Parked.findCopy(*After));
  }

  for (llvm::Constant *C : Originals) {
    SmallVector<llvm::Use *> Uses(make_pointer_range(C->uses()));
    // Last first, so that the twin's uses come in the same order.
    for (llvm::Use *U : reverse(Uses))
      if (isUsedIn(*U, Parked.F))
        relinkUse(*U, nullptr, nullptr);
    for (llvm::Use *U : reverse(Uses)) {
      if (isInsideConstant(*U))
        continue;
      if (U->get())
        OutsideUses.push_back({U, C, previousUse(*U)});
      relinkUse(*U, Twins[C], nullptr);
    }
  }
}

void WorkingCopy::Addresses::rebuild(const Merger &Matches) {
  RebuiltConstants Twins;
  SmallVector<llvm::Value *> Blocks;
  for (const auto &Pair : Parked.Blocks) {
    if (!Pair.Copy || Matches.findInBody(*Pair.Copy) != Pair.Original)
      continue;
    if (Pair.getCopy()->hasAddressTaken()) {
      Blocks.push_back(Pair.Copy);
      Twins[Pair.Copy] = Pair.Original;
    } else if (Pair.Original->hasAddressTaken()) {
      append_range(Retired, findConstantUsers(Pair.Original));
    }
  }
  SmallVector<llvm::Constant *> Temporary = findConstantUsers(Blocks);
  buildTwins(Temporary, Twins);
  for (llvm::Constant *C : Temporary) {
    Rebuilt.insert(Twins[C]);
    C->replaceAllUsesWith(Twins[C]);
    C->destroyConstant();
  }
}

void WorkingCopy::Addresses::giveBack(const Merger *Matches) {
  if (Matches)
    rebuild(*Matches);
  for (Record::OperandState &Place : OutsideUses) {
    if (Place.U->get() != Place.Other)
      Changes.emplace_back(Place.U, Place.U->get());
    relinkUse(*Place.U, nullptr, nullptr);
  }
  for (Record::OperandState &Place : reverse(OutsideUses))
    relinkUse(*Place.U, Place.Other, Place.After);
}

void WorkingCopy::Addresses::logChanges(Journal &J) {
  for (auto [U, New] : Changes)
    J.setOperand(*U, New);
  for (llvm::Constant *C : Retired) {
    Record &R = J.append(Record::Replaced);
    R.TookNode = false;
    R.IsRetired = true;
    R.Pair = {C, nullptr};
  }
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
