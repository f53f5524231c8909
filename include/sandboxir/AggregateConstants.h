//===- AggregateConstants.h - Constant arrays, structs and vectors --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// As in LLVM, a factory gives the canonical form of its elements, which may be
// of another class: all zeros make a ConstantAggregateZero.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_AGGREGATECONSTANTS_H
#define SANDBOXIR_AGGREGATECONSTANTS_H

#include "sandboxir/Constant.h"
#include "llvm/IR/Constants.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// An aggregate or vector whose elements are its operands.
class ConstantAggregate : public Constant {
public:
  SANDBOXIR_GET_LLVM(ConstantAggregate)
  static bool classof(const Value *V) {
    return is_contained({ClassID::ConstantArray, ClassID::ConstantStruct,
                         ClassID::ConstantVector},
                        V->getSubclassID());
  }
};

/// An array of any constants.
class ConstantArray : public ConstantAggregate {
public:
  SANDBOXIR_VIEW_WITH_ID(ConstantArray, ConstantArray)
  static Constant *get(ArrayType *Ty, ArrayRef<Constant *> Elements);
  SANDBOXIR_TYPE_QUERY(ArrayType, getType)
};

/// A structure of any constants.
class ConstantStruct : public ConstantAggregate {
public:
  SANDBOXIR_VIEW_WITH_ID(ConstantStruct, ConstantStruct)
  static Constant *get(StructType *Ty, ArrayRef<Constant *> Elements);
  template <typename... Ts>
  static std::enable_if_t<(std::is_base_of_v<Constant, Ts> && ...), Constant *>
  get(StructType *Ty, Ts *...Elements) {
    return get(Ty, SmallVector<Constant *>{Elements...});
  }

  /// \name Literal structures
  /// The forms without a context need at least one element.
  /// @{
  static StructType *getTypeForElements(Context &Ctx,
                                        ArrayRef<Constant *> Elements,
                                        bool Packed = false);
  static StructType *getTypeForElements(ArrayRef<Constant *> Elements,
                                        bool Packed = false);
  static Constant *getAnon(Context &Ctx, ArrayRef<Constant *> Elements,
                           bool Packed = false) {
    return get(getTypeForElements(Ctx, Elements, Packed), Elements);
  }
  static Constant *getAnon(ArrayRef<Constant *> Elements, bool Packed = false) {
    return get(getTypeForElements(Elements, Packed), Elements);
  }
  /// @}

  SANDBOXIR_TYPE_QUERY(StructType, getType)
};

/// A fixed vector of any constants.
class ConstantVector : public ConstantAggregate {
public:
  SANDBOXIR_VIEW_WITH_ID(ConstantVector, ConstantVector)
  static Constant *get(ArrayRef<Constant *> Elements);
  static Constant *getSplat(ElementCount Count, Constant *Element);
  SANDBOXIR_TYPE_QUERY(FixedVectorType, getType)
};

/// `zeroinitializer`.
class ConstantAggregateZero : public Constant {
public:
  SANDBOXIR_VIEW_WITH_ID(ConstantAggregateZero, ConstantAggregateZero)
  static ConstantAggregateZero *get(Type *Ty);
  Constant *getSequentialElement() const;
  Constant *getStructElement(unsigned Index) const;
  Constant *getElementValue(Constant *Index) const;
  Constant *getElementValue(unsigned Index) const;
  SANDBOXIR_QUERY(ElementCount, getElementCount)
};

/// An array or vector of plain numbers, stored as bytes. It has no operands.
class ConstantDataSequential : public Constant {
public:
  SANDBOXIR_VIEW(ConstantDataSequential)
  static bool isElementTypeCompatible(Type *Ty);

  SANDBOXIR_TYPE_QUERY(Type, getElementType)
  SANDBOXIR_QUERY(unsigned, getNumElements)
  SANDBOXIR_QUERY(uint64_t, getElementByteSize)
  SANDBOXIR_QUERY(StringRef, getRawDataValues)

  /// \name Elements
  /// It is an error to read one as another type than its own.
  /// @{
  uint64_t getElementAsInteger(unsigned Index) const;
  APInt getElementAsAPInt(unsigned Index) const;
  APFloat getElementAsAPFloat(unsigned Index) const;
  float getElementAsFloat(unsigned Index) const;
  double getElementAsDouble(unsigned Index) const;
  SANDBOXIR_VALUE_AT(Constant, getElementAsConstant, getNumElements)
  /// @}

  bool isString(unsigned CharSize = 8) const {
    return getLLVM()->isString(CharSize);
  }
  SANDBOXIR_QUERY(bool, isCString)
  StringRef getAsString() const;
  /// Leaves out the terminator.
  StringRef getAsCString() const;
};

// The factories that ConstantDataArray and ConstantDataVector share.
#define SANDBOXIR_DATA_FACTORIES(Class)                                        \
  SANDBOXIR_VIEW_WITH_ID(Class, Class)                                         \
  static Constant *getRaw(StringRef Data, uint64_t NumElements,                \
                          Type *ElementType);                                  \
  static Constant *getFP(Type *ElementType, ArrayRef<uint16_t> Bits);          \
  static Constant *getFP(Type *ElementType, ArrayRef<uint32_t> Bits);          \
  static Constant *getFP(Type *ElementType, ArrayRef<uint64_t> Bits);

/// An array of plain numbers, or a string.
class ConstantDataArray : public ConstantDataSequential {
public:
  SANDBOXIR_DATA_FACTORIES(ConstantDataArray)
  template <typename ElementT>
  static Constant *get(Context &Ctx, ArrayRef<ElementT> Elements) {
    return Ctx.wrap(
        llvm::ConstantDataArray::get(Ctx.getLLVMContext(), Elements));
  }
  template <typename ContainerT>
  static Constant *get(Context &Ctx, ContainerT &Elements) {
    return get(Ctx, ArrayRef(Elements));
  }
  static Constant *getString(Context &Ctx, StringRef Text, bool AddNull = true);
  SANDBOXIR_TYPE_QUERY(ArrayType, getType)
};

/// A vector of plain numbers.
class ConstantDataVector : public ConstantDataSequential {
public:
  SANDBOXIR_DATA_FACTORIES(ConstantDataVector)
  static Constant *get(Context &Ctx, ArrayRef<uint8_t> Elements);
  static Constant *get(Context &Ctx, ArrayRef<uint16_t> Elements);
  static Constant *get(Context &Ctx, ArrayRef<uint32_t> Elements);
  static Constant *get(Context &Ctx, ArrayRef<uint64_t> Elements);
  static Constant *get(Context &Ctx, ArrayRef<float> Elements);
  static Constant *get(Context &Ctx, ArrayRef<double> Elements);
  static Constant *getSplat(unsigned NumElements, Constant *Element) {
    return ConstantVector::getSplat(ElementCount::getFixed(NumElements),
                                    Element);
  }
  SANDBOXIR_QUERY(bool, isSplat)
  SANDBOXIR_VALUE_QUERY(Constant, getSplatValue)
  SANDBOXIR_TYPE_QUERY(FixedVectorType, getType)
};

#undef SANDBOXIR_DATA_FACTORIES

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_AGGREGATECONSTANTS_H
