//===- DebugRecords.h - Tracked edits of debug records --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Debug records are not values, so they have no wrappers: read them through
// LLVM, with I->getLLVM()->getDbgRecordRange(), and edit them with these.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DEBUGRECORDS_H
#define SANDBOXIR_DEBUGRECORDS_H

#include "sandboxir/Instruction.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugProgramInstruction.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// The debug records that use \p V. Those of a constant cannot be found.
SmallSetVector<DbgVariableRecord *, 4> findDebugRecords(const Value *V);

/// Inserts and takes ownership of \p New, a record with no marker, such as a
/// clone. It goes first among the records at \p Where if that has its head bit,
/// else last.
void insertDebugRecord(DbgRecord *New, InsertPosition Where);
/// The record is freed at the outermost accept.
void eraseDebugRecord(Context &Ctx, DbgRecord &R);
/// Moves all the records at \p From to \p To: first if that has its head bit,
/// else last. A block's end() stands for its trailing records.
void moveDebugRecords(InsertPosition From, InsertPosition To);

/// \p Location is a ValueAsMetadata, a DIArgList or an empty node.
void setDebugLocation(Context &Ctx, DbgVariableRecord &R, Metadata *Location);
/// Replaces \p Old among the record's location operands.
void replaceDebugLocationOp(DbgVariableRecord &R, Value *Old, Value *New);
void setDebugExpression(Context &Ctx, DbgVariableRecord &R, DIExpression *Expr);

/// For the records of assignment tracking.
/// @{
void setDebugAddress(DbgVariableRecord &R, Value *Address);
void setDebugAddressExpression(Context &Ctx, DbgVariableRecord &R,
                               DIExpression *Expr);
/// @}

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_DEBUGRECORDS_H
