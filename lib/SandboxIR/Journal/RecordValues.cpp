//===- RecordValues.cpp - The values that a record points to --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Flips.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

void forEachEdited(const Record &R, ValueVisitor Visit) {
  switch (R.Tag) {
  case Record::Operand:
    return Visit(R.Op.U->getUser());
  case Record::UseSwap:
    Visit(R.Swap.A->getUser());
    return Visit(R.Swap.B->getUser());
  case Record::OperandList:
    return Visit(R.List.I);
  case Record::Position:
    return Visit(R.Pos.I);
  case Record::BlockPosition:
    return Visit(R.BlockPos.BB);
  case Record::Field:
    if (R.Owner == Record::AnnouncedValue || R.Owner == Record::SilentValue)
      Visit(static_cast<llvm::Value *>(R.Fld.Object));
    else if (R.Owner == Record::DebugRecord)
      if (llvm::Value *Site = findSite(*static_cast<DbgRecord *>(R.Fld.Object)))
        Visit(Site);
    return;
  case Record::Name:
    return Visit(R.Nm.V);
  case Record::Begin:
  case Record::End:
    return Visit(R.Bracket.Subject);
  case Record::DebugRun:
    Visit(R.Pair.From);
    return Visit(R.Pair.To);
  case Record::Boxed:
    if (R.Box.Subject)
      Visit(R.Box.Subject);
    return R.Box.Change->forEachEdited(Visit);
  case Record::Replaced:
  case Record::Client:
    return;
  }
}

void forEachNeeded(const Record &R, ValueVisitor Visit) {
  forEachEdited(R, Visit);
  auto VisitIfAny = [&](llvm::Value *V) {
    if (V)
      Visit(V);
  };
  if (R.Tag == Record::Operand) {
    VisitIfAny(R.Op.Other);
    VisitIfAny(R.Op.U->get());
    if (R.Op.After)
      Visit(R.Op.After->getUser());
  } else if (R.Tag == Record::Position) {
    VisitIfAny(placeAt(R.Pos.Before));
  } else if (R.Tag == Record::BlockPosition) {
    VisitIfAny(R.BlockPos.Place);
  } else if (R.Tag == Record::Replaced) {
    Visit(R.Pair.From);
    VisitIfAny(R.Pair.To);
  }
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
