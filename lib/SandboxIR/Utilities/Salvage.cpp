//===- Salvage.cpp - Salvaging the debug uses of a dead instruction -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM works out the DWARF operations that recompute an instruction; this file
// applies them to the records, through the journal.
//
//   %y = add i32 %x, 1
//   #dbg_value(i32 %y, !v, !DIExpression())
// =>
//   %y = add i32 %x, 1
//   #dbg_value(i32 %x, !v, !DIExpression(DW_OP_plus_uconst, 1,
//                                        DW_OP_stack_value))
//
//===----------------------------------------------------------------------===//

#include "sandboxir/DebugRecords.h"
#include "sandboxir/ScalarConstants.h"
#include "sandboxir/Utilities/Local.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Transforms/Utils/Local.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Larger locations are dropped, at the sizes where LLVM drops them.
static constexpr unsigned MaxLocationOperands = 16;
static constexpr unsigned MaxExpressionElements = 128;

static void killLocation(Context &Ctx, DbgVariableRecord &R) {
  for (llvm::Value *Operand : to_vector<4>(R.location_ops()))
    if (is_contained(R.location_ops(), Operand))
      replaceDebugLocationOp(R, Ctx.getValue(Operand),
                             PoisonValue::get(Ctx.getType(Operand->getType())));
}

static void salvageAddress(Instruction &I, DbgVariableRecord &R) {
  Context &Ctx = I.getContext();
  SmallVector<uint64_t, 16> Operations;
  SmallVector<llvm::Value *, 4> Extra;
  llvm::Value *Base = salvageDebugInfoImpl(*I.getLLVM(), 0, Operations, Extra);
  if (!Base)
    return;
  // An address cannot be a DIArgList, so kill it.
  if (!Extra.empty())
    return setDebugAddress(
        R, Ctx.getValue(
               llvm::SANDBOXIR_DEAD_DEBUG_VALUE::get(I.getLLVM()->getType())));
  DIExpression *Expr = DIExpression::appendOpsToArg(R.getAddressExpression(),
                                                    Operations, 0, false);
  setDebugAddress(R, Ctx.getValue(Base));
  setDebugAddressExpression(Ctx, R, Expr->foldConstantMath());
}

static void appendLocationOperands(Context &Ctx, DbgVariableRecord &R,
                                   ArrayRef<llvm::Value *> Extra) {
  SmallVector<ValueAsMetadata *, 4> Operands;
  for (llvm::Value *V : R.location_ops())
    Operands.push_back(ValueAsMetadata::get(V));
  for (llvm::Value *V : Extra)
    Operands.push_back(ValueAsMetadata::get(V));
  setDebugLocation(Ctx, R, DIArgList::get(Ctx.getLLVMContext(), Operands));
}

static void salvageLocation(Instruction &I, DbgVariableRecord &R) {
  Context &Ctx = I.getContext();
  bool IsValue = !R.isAddressOfVariable();
  DIExpression *Expr = R.getExpression();
  SmallVector<llvm::Value *, 4> Extra;
  llvm::Value *Base = nullptr;
  for (unsigned Index = 0; Index != R.getNumVariableLocationOps(); ++Index) {
    if (R.getVariableLocationOp(Index) != I.getLLVM())
      continue;
    SmallVector<uint64_t, 16> Operations;
    Base = salvageDebugInfoImpl(*I.getLLVM(), Expr->getNumLocationOperands(),
                                Operations, Extra);
    if (!Base)
      return killLocation(Ctx, R);
    Expr = DIExpression::appendOpsToArg(Expr, Operations, Index, IsValue);
  }
  if (!Base)
    return;

  Expr = Expr->foldConstantMath();
  replaceDebugLocationOp(R, &I, Ctx.getValue(Base));
  size_t NumOperands = R.getNumVariableLocationOps() + Extra.size();
  if (Expr->getNumElements() > MaxExpressionElements ||
      (!Extra.empty() && (!IsValue || NumOperands > MaxLocationOperands)))
    return killLocation(Ctx, R);
  if (!Extra.empty())
    appendLocationOperands(Ctx, R, Extra);
  setDebugExpression(Ctx, R, Expr);
}

void salvageDebugInfo(Instruction &I) {
  if (!I.getLLVM()->isUsedByMetadata())
    return;
  for (DbgVariableRecord *R : findDebugRecords(&I)) {
    if (R->isDbgAssign() && R->getAddress() == I.getLLVM())
      salvageAddress(I, *R);
    salvageLocation(I, *R);
  }
}

} // namespace v1
} // namespace llvm::sandboxir
