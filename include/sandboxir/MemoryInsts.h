//===- MemoryInsts.h - Allocas, loads, stores and addresses -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_MEMORYINSTS_H
#define SANDBOXIR_MEMORYINSTS_H

#include "sandboxir/ArithmeticInsts.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// `alloca`.
class AllocaInst : public UnaryInstruction {
public:
  SANDBOXIR_VIEW_WITH_ID(AllocaInst, Alloca)
  /// Allocates one element if \p ArraySize is null.
  static AllocaInst *create(Type *Ty, unsigned AddressSpace, InsertPosition Pos,
                            Context &Ctx, Value *ArraySize = nullptr,
                            const Twine &Name = "");

  SANDBOXIR_TYPE_QUERY(PointerType, getType)
  SANDBOXIR_QUERY(unsigned, getAddressSpace)
  SANDBOXIR_TYPE_QUERY(Type, getAllocatedType)
  void setAllocatedType(Type *Ty);
  SANDBOXIR_VALUE_QUERY(Value, getArraySize)
  SANDBOXIR_QUERY(bool, isArrayAllocation)
  SANDBOXIR_QUERY(bool, isStaticAlloca)
  SANDBOXIR_QUERY1(std::optional<TypeSize>, getAllocationSize,
                   const DataLayout &)
  SANDBOXIR_QUERY1(std::optional<TypeSize>, getAllocationSizeInBits,
                   const DataLayout &)
  SANDBOXIR_CHECKED_FIELD(Align, getAlign, setAlignment)
  SANDBOXIR_FIELD(bool, isUsedWithInAlloca, setUsedWithInAlloca)
  SANDBOXIR_FIELD(bool, isSwiftError, setSwiftError)
};

// The members that loads and stores share.
#define SANDBOXIR_LOAD_OR_STORE(Class)                                         \
  SANDBOXIR_MEMORY_ACCESS(Class)                                               \
  SANDBOXIR_CHECKED_FIELD(AtomicOrdering, getOrdering, setOrdering)            \
  SANDBOXIR_QUERY(bool, isSimple)                                              \
  SANDBOXIR_QUERY(bool, isUnordered)                                           \
  SANDBOXIR_TYPE_QUERY(Type, getPointerOperandType)                            \
  void setAtomic(AtomicOrdering Ordering,                                      \
                 SyncScope::ID Scope = SyncScope::System) {                    \
    setOrdering(Ordering);                                                     \
    setSyncScopeID(Scope);                                                     \
  }

/// `load`.
class LoadInst : public UnaryInstruction {
public:
  SANDBOXIR_VIEW_WITH_ID(LoadInst, Load)
  /// Without \p Alignment, the load has that of its type.
  static LoadInst *create(Type *Ty, Value *Pointer, MaybeAlign Alignment,
                          InsertPosition Pos, bool IsVolatile, Context &Ctx,
                          const Twine &Name = "");
  static LoadInst *create(Type *Ty, Value *Pointer, MaybeAlign Alignment,
                          InsertPosition Pos, Context &Ctx,
                          const Twine &Name = "") {
    return create(Ty, Pointer, Alignment, Pos, /*IsVolatile=*/false, Ctx, Name);
  }

  SANDBOXIR_LOAD_OR_STORE(LoadInst)
};

/// `store`.
class StoreInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(StoreInst, Store)
  SANDBOXIR_FIXED_OPERANDS
  /// Without \p Alignment, the store has that of its value's type.
  static StoreInst *create(Value *V, Value *Pointer, MaybeAlign Alignment,
                           InsertPosition Pos, bool IsVolatile, Context &Ctx);
  static StoreInst *create(Value *V, Value *Pointer, MaybeAlign Alignment,
                           InsertPosition Pos, Context &Ctx) {
    return create(V, Pointer, Alignment, Pos, /*IsVolatile=*/false, Ctx);
  }

  SANDBOXIR_LOAD_OR_STORE(StoreInst)
  SANDBOXIR_VALUE_QUERY(Value, getValueOperand)
};

#undef SANDBOXIR_LOAD_OR_STORE

/// `getelementptr`.
class GetElementPtrInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(GetElementPtrInst, GetElementPtr)
  static Value *create(Type *Ty, Value *Pointer, ArrayRef<Value *> Indices,
                       GEPNoWrapFlags Flags, InsertPosition Pos, Context &Ctx,
                       const Twine &Name = "");
  static Value *create(Type *Ty, Value *Pointer, ArrayRef<Value *> Indices,
                       InsertPosition Pos, Context &Ctx,
                       const Twine &Name = "") {
    return create(Ty, Pointer, Indices, GEPNoWrapFlags::none(), Pos, Ctx, Name);
  }

  SANDBOXIR_TYPE_QUERY(Type, getSourceElementType)
  SANDBOXIR_TYPE_QUERY(Type, getResultElementType)
  void setSourceElementType(Type *Ty);
  void setResultElementType(Type *Ty);
  /// The type that \p Indices lead to, or null if they do not fit \p Ty.
  static Type *getIndexedType(Type *Ty, ArrayRef<Value *> Indices);
  SANDBOXIR_VALUE_QUERY(Value, getPointerOperand)
  static unsigned getPointerOperandIndex() { return 0; }
  SANDBOXIR_TYPE_QUERY(Type, getPointerOperandType)
  SANDBOXIR_QUERY(unsigned, getPointerAddressSpace)
  SANDBOXIR_QUERY(unsigned, getAddressSpace)

  op_iterator idx_begin() const { return op_begin() + 1; }
  op_iterator idx_end() const { return op_end(); }
  op_range indices() const { return {idx_begin(), idx_end()}; }
  SANDBOXIR_QUERY(unsigned, getNumIndices)
  SANDBOXIR_QUERY(bool, hasIndices)
  SANDBOXIR_QUERY(bool, hasAllZeroIndices)
  SANDBOXIR_QUERY(bool, hasAllConstantIndices)
  /// \p Offset must be as wide as an index of the address space.
  bool accumulateConstantOffset(const DataLayout &DL, APInt &Offset) const;

  SANDBOXIR_QUERY(GEPNoWrapFlags, getNoWrapFlags)
  void setNoWrapFlags(GEPNoWrapFlags New) {
    getJournal().setFlags(getLLVM(), [&] { getLLVM()->setNoWrapFlags(New); });
  }
  SANDBOXIR_FLAG(isInBounds, setIsInBounds)
  SANDBOXIR_QUERY(bool, hasNoUnsignedSignedWrap)
  SANDBOXIR_QUERY(bool, hasNoUnsignedWrap)
};

/// `va_arg`.
class VAArgInst : public UnaryInstruction {
public:
  SANDBOXIR_VIEW_WITH_ID(VAArgInst, VAArg)
  static VAArgInst *create(Value *List, Type *Ty, InsertPosition Pos,
                           Context &Ctx, const Twine &Name = "");
  SANDBOXIR_VALUE_QUERY(Value, getPointerOperand)
  static unsigned getPointerOperandIndex() { return 0; }
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_MEMORYINSTS_H
