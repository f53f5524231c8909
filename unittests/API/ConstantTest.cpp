//===- ConstantTest.cpp - Types, constants and globals --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "APITest.h"
#include "sandboxir/Operator.h"

namespace llvm::api_test {
namespace {

using TypeTest = APITest;
using ConstantTest = APITest;

// A factory whose first argument is the type `Ty`, or the context.
#define OF_TYPE(Class, Name, ...)                                              \
  AGREE(sb::Class::Name(Ty, __VA_ARGS__),                                      \
        Class::Name(Ty->getLLVM(), __VA_ARGS__))
#define OF_TYPE_ALONE(Class, Name)                                             \
  AGREE(sb::Class::Name(Ty), Class::Name(Ty->getLLVM()))
#define OF_CONTEXT(Class, Name, ...)                                           \
  AGREE(sb::Class::Name(Ctx, __VA_ARGS__), Class::Name(LLVMCtx, __VA_ARGS__))
#define OF_CONTEXT_ALONE(Class, Name)                                          \
  AGREE(sb::Class::Name(Ctx), Class::Name(LLVMCtx))

template <typename T> std::string toText(const T *Ty) {
  std::string Text;
  raw_string_ostream OS(Text);
  Ty->print(OS);
  return Text;
}

TEST_F(TypeTest, Queries) {
  std::vector<Type *> Types = {
      Type::getHalfTy(LLVMCtx),
      Type::getBFloatTy(LLVMCtx),
      Type::getX86_FP80Ty(LLVMCtx),
      Type::getFP128Ty(LLVMCtx),
      Type::getPPC_FP128Ty(LLVMCtx),
      Type::getX86_AMXTy(LLVMCtx),
      Type::getMetadataTy(LLVMCtx),
      TargetExtType::get(LLVMCtx, "aarch64.svcount"),
      StructType::get(LLVMCtx, /*isPacked=*/true),
      StructType::create(LLVMCtx, "opaque"),
      ScalableVectorType::get(Type::getInt8Ty(LLVMCtx), 2)};
  for (Value *V : getAllValues())
    Types.push_back(isa<Function>(V) ? cast<Function>(V)->getFunctionType()
                                     : V->getType());
  for (Type *L : Types) {
    sb::Type *W = Ctx.getType(L);
    EXPECT_EQ(&W->getContext(), &Ctx);
    SAME(getTypeID());
    SAME(isVoidTy());
    SAME(isHalfTy());
    SAME(isBFloatTy());
    SAME(is16bitFPTy());
    SAME(isFloatTy());
    SAME(isDoubleTy());
    SAME(isX86_FP80Ty());
    SAME(isFP128Ty());
    SAME(isPPC_FP128Ty());
    SAME(isIEEELikeFPTy());
    SAME(isFloatingPointTy());
    SAME(isMultiUnitFPType());
    SAME(isFPOrFPVectorTy());
    SAME(isX86_AMXTy());
    SAME(isTargetExtTy());
    SAME(isScalableTargetExtTy());
    SAME(isScalableTy());
    SAME(isLabelTy());
    SAME(isMetadataTy());
    SAME(isTokenTy());
    SAME(isIntegerTy());
    SAME(isIntegerTy(32));
    SAME(isIntOrIntVectorTy());
    SAME(isIntOrIntVectorTy(32));
    SAME(isIntOrPtrTy());
    SAME(isFunctionTy());
    SAME(isStructTy());
    SAME(isArrayTy());
    SAME(isPointerTy());
    SAME(isPtrOrPtrVectorTy());
    SAME(isVectorTy());
    SAME(isEmptyTy());
    SAME(isFirstClassType());
    SAME(isSingleValueType());
    SAME(isAggregateType());
    SAME(isSized());
    SAME(getPrimitiveSizeInBits());
    SAME(getScalarSizeInBits());
    SAME(getScalarType());
    SmallPtrSet<sb::Type *, 1> Visited;
    AGREE(W->isSized(&Visited), L->isSized());
    AGREE(W->canLosslesslyBitCastTo(wrapped().type("v")),
          L->canLosslesslyBitCastTo(plain().type("v")));
    AGREE(W->getWithNewType(wrapped().type("u")),
          L->getWithNewType(plain().type("u")));
    EXPECT_EQ(toText(W), toText(L));
    if (L->isFloatingPointTy()) {
      SAME(getFPMantissaWidth());
      EXPECT_TRUE(&W->getFltSemantics() == &L->getFltSemantics());
    }
    if (L->isIntegerTy())
      SAME(getIntegerBitWidth());
    if (L->isPtrOrPtrVectorTy())
      SAME(getPointerAddressSpace());
    AGREE(sb::VectorType::isValidElementType(W),
          VectorType::isValidElementType(L));
    AGREE(sb::ConstantDataSequential::isElementTypeCompatible(W),
          ConstantDataSequential::isElementTypeCompatible(L));
#if SANDBOXIR_HAS_FP_MATH_TYPE_QUERY
    AGREE(sb::FPMathOperator::isSupportedFloatingPointType(W),
          FPMathOperator::isSupportedFloatingPointType(L));
#endif

#define IF_TYPE(Class, ...)                                                    \
  AGREE(isa<sb::Class>(W), isa<Class>(L));                                     \
  if (isa<Class>(L))                                                           \
  [](sb::Class * W, Class * L) __VA_ARGS__(cast<sb::Class>(W), cast<Class>(L))
    IF_TYPE(IntegerType, { SAME(getBitWidth()); });
    IF_TYPE(PointerType, { SAME(getAddressSpace()); });
    IF_TYPE(ArrayType, {
      SAME(getElementType());
      SAME(getNumElements());
    });
    IF_TYPE(VectorType, {
      SAME(getElementType());
      SAME(getElementCount());
    });
    IF_TYPE(FixedVectorType, { SAME(getNumElements()); });
    IF_TYPE(ScalableVectorType, { SAME(getMinNumElements()); });
    IF_TYPE(StructType, {
      SAME(isPacked());
      SAME(isLiteral());
      SAME(isOpaque());
      for (unsigned N = 0; N != W->getNumElements(); ++N)
        SAME(getElementType(N));
    });
    IF_TYPE(FunctionType, {
      SAME(getReturnType());
      SAME(getNumParams());
      SAME(isVarArg());
      for (unsigned N = 0; N != L->getNumParams(); ++N)
        SAME(getParamType(N));
    });
#undef IF_TYPE
  }
}

TEST_F(TypeTest, Factories) {
  OF_CONTEXT_ALONE(Type, getVoidTy);
  OF_CONTEXT_ALONE(Type, getLabelTy);
  OF_CONTEXT_ALONE(Type, getTokenTy);
  OF_CONTEXT_ALONE(Type, getHalfTy);
  OF_CONTEXT_ALONE(Type, getBFloatTy);
  OF_CONTEXT_ALONE(Type, getFloatTy);
  OF_CONTEXT_ALONE(Type, getDoubleTy);
  OF_CONTEXT_ALONE(Type, getFP128Ty);
  OF_CONTEXT_ALONE(Type, getInt1Ty);
  OF_CONTEXT_ALONE(Type, getInt8Ty);
  OF_CONTEXT_ALONE(Type, getInt16Ty);
  OF_CONTEXT_ALONE(Type, getInt32Ty);
  OF_CONTEXT_ALONE(Type, getInt64Ty);
  OF_CONTEXT_ALONE(PointerType, getUnqual);
  OF_CONTEXT(Type, getIntNTy, 7);
  OF_CONTEXT(IntegerType, get, 200);
  OF_CONTEXT(PointerType, get, 5);

  sb::Type *Ty = sb::Type::getInt32Ty(Ctx), *Float = sb::Type::getFloatTy(Ctx);
  Type *Parts[] = {Ty->getLLVM(), Float->getLLVM()};
  OF_TYPE(ArrayType, get, 3);
  OF_TYPE(VectorType, get, ElementCount::getScalable(2));
  OF_TYPE(VectorType, get, 2, false);
  OF_TYPE(FixedVectorType, get, 8);
  OF_TYPE(ScalableVectorType, get, 8);
  OF_TYPE(FunctionType, get, true);
  AGREE(sb::StructType::get(Ctx, {Ty, Float}),
        StructType::get(LLVMCtx, ArrayRef(Parts)));
  AGREE(sb::StructType::get(Ctx, {Ty, Float}, true),
        StructType::get(LLVMCtx, Parts, true));
  AGREE(sb::FunctionType::get(Float, {Ty, Float}, false),
        FunctionType::get(Parts[1], Parts, false));
}

template <typename WrapperT> void checkShapes(WrapperT *W) {
  auto *L = W->getLLVM();
#define SHAPE(Name) AGREE(W->Name(W), L->Name(L))
  SHAPE(getInteger);
  SHAPE(getTruncatedElementVectorType);
  SHAPE(getHalfElementsVectorType);
  SHAPE(getDoubleElementsVectorType);
  if (L->isIntOrIntVectorTy())
    SHAPE(getExtendedElementVectorType);
#undef SHAPE
  AGREE(W->getSubdividedVectorType(W, 2), L->getSubdividedVectorType(L, 2));
  sb::Type *Byte = sb::Type::getInt8Ty(W->getContext());
  AGREE(W->get(Byte, W), L->get(Byte->getLLVM(), L));
}

TEST_F(TypeTest, RelatedVectors) {
  for (sb::Type *Element : {wrapped().type("a"), wrapped().type("double")}) {
    checkShapes(sb::VectorType::get(Element, 4, /*Scalable=*/true));
    checkShapes(sb::FixedVectorType::get(Element, 6));
    checkShapes(sb::ScalableVectorType::get(Element, 2));
  }
}

TEST_F(ConstantTest, ScalarQueries) {
  FOR_EACH(Constant, {
    SAME(isNullValue());
    SAME(isOneValue());
    SAME(isAllOnesValue());
  });
  FOR_EACH(ConstantInt, {
    SAME(getValue());
    SAME(getBitWidth());
    SAME(getZExtValue());
    SAME(getSExtValue());
    SAME(getLimitedValue());
    SAME(getLimitedValue(2));
    SAME(getIntegerType());
    SAME(isNegative());
    SAME(isZero());
    SAME(isOne());
    SAME(isMinusOne());
    SAME(equalsInt(2));
    SAME(uge(2));
    for (bool Signed : {false, true}) {
      SAME(isMaxValue(Signed));
      SAME(isMinValue(Signed));
    }
    if (L->getValue().isPowerOf2()) {
      SAME(getMaybeAlignValue());
      SAME(getAlignValue());
    }
  });
  FOR_EACH(ConstantFP, {
    SAME(getValueAPF());
    SAME(getValue());
    SAME(isZero());
    SAME(isNegative());
    SAME(isInfinity());
    SAME(isNaN());
    SAME(isExactlyValue(1.0));
    SAME(isExactlyValue(APFloat(2.0F)));
  });
  FOR_EACH(ConstantPointerNull, {
    SAME(getType());
    AGREE(W->get(W->getType()), L);
  });
  FOR_EACH(ConstantTokenNone, { AGREE(W->get(Ctx), L); });
}

TEST_F(ConstantTest, IntegerFactories) {
  OF_CONTEXT_ALONE(ConstantInt, getTrue);
  OF_CONTEXT_ALONE(ConstantInt, getFalse);
  OF_CONTEXT(ConstantInt, getBool, true);
  OF_CONTEXT(ConstantInt, get, APInt(70, 5));
  sb::Type *Bit = sb::Type::getInt1Ty(Ctx);
  for (sb::Type *Ty : {Bit, wrapped().type("v")->getWithNewType(Bit)}) {
    OF_TYPE_ALONE(ConstantInt, getTrue);
    OF_TYPE_ALONE(ConstantInt, getFalse);
    OF_TYPE(ConstantInt, getBool, false);
  }
  for (sb::Type *Ty : {wrapped().type("a"), wrapped().type("v")}) {
    OF_TYPE(ConstantInt, get, 7);
    OF_TYPE(ConstantInt, get, -7, true);
    OF_TYPE(ConstantInt, getSigned, -7);
    OF_TYPE(ConstantInt, get, APInt(32, 9));
  }
  for (sb::IntegerType *Ty :
       {sb::Type::getInt8Ty(Ctx), sb::IntegerType::get(Ctx, 128)}) {
    OF_TYPE(ConstantInt, get, 255);
    OF_TYPE(ConstantInt, get, -1, true);
    OF_TYPE(ConstantInt, getSigned, -7);
    OF_TYPE(ConstantInt, get, "-12", 10);
    OF_TYPE(ConstantInt, get, "7f", 16);
    OF_TYPE(ConstantInt, isValueValidForType, uint64_t(200));
    OF_TYPE(ConstantInt, isValueValidForType, int64_t(200));
  }
  EXPECT_EQ(
      sb::ConstantInt::get(sb::Type::getInt8Ty(Ctx), 0x1234)->getZExtValue(),
      0x34U);
}

TEST_F(ConstantTest, FloatFactories) {
  APInt Payload(32, 5);
  AGREE(sb::ConstantFP::get(APFloat(0.5), Ctx),
        ConstantFP::get(LLVMCtx, APFloat(0.5)));
  sb::Type *Float = wrapped().type("u");
  for (sb::Type *Ty : {Float, wrapped().type("v")->getWithNewType(Float)}) {
    OF_TYPE(ConstantFP, get, 0.1);
    OF_TYPE(ConstantFP, get, APFloat(2.5F));
    OF_TYPE(ConstantFP, get, "1e-3");
    OF_TYPE_ALONE(ConstantFP, getNaN);
    OF_TYPE(ConstantFP, getNaN, true, 5);
    OF_TYPE_ALONE(ConstantFP, getQNaN);
    OF_TYPE(ConstantFP, getQNaN, true, &Payload);
    OF_TYPE_ALONE(ConstantFP, getSNaN);
    OF_TYPE(ConstantFP, getSNaN, true, &Payload);
    OF_TYPE_ALONE(ConstantFP, getZero);
    OF_TYPE(ConstantFP, getZero, true);
    OF_TYPE_ALONE(ConstantFP, getNegativeZero);
    OF_TYPE_ALONE(ConstantFP, getInfinity);
    OF_TYPE(ConstantFP, getInfinity, true);
    OF_TYPE(ConstantFP, isValueValidForType, APFloat(0.1));
    OF_TYPE(ConstantFP, isValueValidForType, APFloat(0.5));
  }
}

template <typename WrapperT, typename LLVMT>
void checkUniform(WrapperT *W, LLVMT *L) {
  AGREE(W->get(W->getType()), L);
  if (L->getType()->isStructTy())
    SAME(getStructElement(1));
  else if (L->getType()->isArrayTy() || L->getType()->isVectorTy())
    SAME(getSequentialElement());
  else
    return;
  SAME(getElementValue(1U));
  sb::Constant *One = sb::ConstantInt::get(W->getContext(), APInt(32, 1));
  AGREE(W->getElementValue(One), L->getElementValue(One->getLLVM()));
}

TEST_F(ConstantTest, UniformAggregates) {
  FOR_EACH(ConstantAggregateZero, {
    checkUniform(W, L);
    SAME(getElementCount());
  });
  FOR_EACH(PoisonValue, { checkUniform(W, L); });
  FOR_EACH(UndefValue, {
    if (!isa<PoisonValue>(L))
      checkUniform(W, L);
    if (L->getType()->isAggregateType())
      SAME(getNumElements());
  });
}

SmallVector<sb::Constant *> getElements(sb::ConstantAggregate *C) {
  SmallVector<sb::Constant *> Elements;
  for (sb::Value *V : C->operand_values())
    Elements.push_back(cast<sb::Constant>(V));
  return Elements;
}

TEST_F(ConstantTest, Aggregates) {
  FOR_EACH(ConstantAggregate, {
    SAME(operands());
    SAME(getAggregateElement(0U));
  });
  FOR_EACH(ConstantArray, { AGREE(W->get(W->getType(), getElements(W)), L); });
  FOR_EACH(ConstantVector, {
    SAME(getType());
    SAME(getSplatValue());
    SAME(getSplatValue(true));
    AGREE(W->get(getElements(W)), L);
    AGREE(W->getSplat(ElementCount::getFixed(3), getElements(W)[0]),
          L->getSplat(ElementCount::getFixed(3), L->getOperand(0)));
  });
  FOR_EACH(ConstantStruct, {
    SmallVector<sb::Constant *> Elements = getElements(W);
    AGREE(W->get(W->getType(), Elements), L);
    AGREE(W->getAnon(Elements), L);
    AGREE(W->getAnon(Ctx, Elements), L);
    AGREE(W->getTypeForElements(Elements), L->getType());
    EXPECT_TRUE(cast<sb::StructType>(W->getAnon(Elements, true)->getType())
                    ->isPacked());
    if (Elements.size() == 2)
      AGREE(W->get(W->getType(), Elements[0], Elements[1]), L);
  });
}

TEST_F(ConstantTest, PlainData) {
  FOR_EACH(ConstantDataSequential, {
    SAME(getElementType());
    SAME(getNumElements());
    SAME(getElementByteSize());
    SAME(getRawDataValues());
    SAME(getElementAsConstant(1));
    SAME(isString());
    SAME(isString(16));
    SAME(isCString());
    Type *Element = L->getElementType();
    if (Element->isIntegerTy()) {
      SAME(getElementAsInteger(1));
      SAME(getElementAsAPInt(1));
    } else {
      SAME(getElementAsAPFloat(1));
    }
    if (Element->isFloatTy())
      SAME(getElementAsFloat(1));
    if (Element->isDoubleTy())
      SAME(getElementAsDouble(1));
    if (L->isCString()) {
      SAME(getAsString());
      SAME(getAsCString());
    }
  });
  FOR_EACH(ConstantDataArray, {
    SAME(getType());
    AGREE(W->getRaw(W->getRawDataValues(), W->getNumElements(),
                    W->getElementType()),
          L);
  });
  FOR_EACH(ConstantDataVector, {
    SAME(getType());
    SAME(isSplat());
    SAME(getSplatValue());
    AGREE(W->getRaw(W->getRawDataValues(), 2, W->getElementType()), L);
    AGREE(W->getSplat(2, W->getSplatValue()), L);
  });
  OF_CONTEXT(ConstantDataArray, getString, "text");
  OF_CONTEXT(ConstantDataArray, getString, "text", false);

  auto Check = [&](auto First, sb::Type *Ty) {
    SmallVector<decltype(First)> Elements = {First, 2};
    OF_CONTEXT(ConstantDataArray, get, Elements);
    OF_CONTEXT(ConstantDataVector, get, ArrayRef(Elements));
    if constexpr (std::is_integral_v<decltype(First)> && sizeof(First) > 1) {
      OF_TYPE(ConstantDataArray, getFP, ArrayRef(Elements));
      OF_TYPE(ConstantDataVector, getFP, ArrayRef(Elements));
    }
  };
  Check(uint8_t(1), nullptr);
  Check(uint16_t(1), sb::Type::getHalfTy(Ctx));
  Check(uint32_t(1), sb::Type::getFloatTy(Ctx));
  Check(uint64_t(1), sb::Type::getDoubleTy(Ctx));
  Check(1.0F, nullptr);
  Check(1.0, nullptr);
}

TEST_F(ConstantTest, Addresses) {
  FOR_EACH(ConstantExpr, { SAME(operands()); });
  FOR_EACH(DSOLocalEquivalent, { AGREE(W->get(W->getGlobalValue()), L); });
  FOR_EACH(NoCFIValue, {
    SAME(getType());
    AGREE(W->get(W->getGlobalValue()), L);
  });
  FOR_EACH(BlockAddress, {
    AGREE(W->get(W->getFunction(), W->getBasicBlock()), L);
    AGREE(W->get(W->getBasicBlock()), L);
    AGREE(W->lookup(W->getBasicBlock()), L);
    EXPECT_EQ(W->lookup(block("out")), nullptr);
  });
  FOR_EACH(ConstantPtrAuth, {
    SAME(getPointer());
    SAME(getKey());
    SAME(getDiscriminator());
    SAME(getAddrDiscriminator());
    SAME(hasAddressDiscriminator());
    AGREE(W->get(W->getPointer(), W->getKey(), W->getDiscriminator(),
                 W->getAddrDiscriminator(), W->getDeactivationSymbol()),
          L);
    AGREE(W->getWithSameSchema(wrapped().constant("@h")),
          L->getWithSameSchema(plain().constant("@h")));
    const DataLayout &DL = M->getDataLayout();
    AGREE(W->isKnownCompatibleWith(W->getKey(), W->getDiscriminator(), DL),
          L->isKnownCompatibleWith(L->getKey(), L->getDiscriminator(), DL));
  });
#if SANDBOXIR_HAS_SPECIAL_DISCRIMINATORS
  FOR_EACH(ConstantPtrAuth, { SAME(hasSpecialAddressDiscriminator(1)); });
#endif
}

TEST_F(ConstantTest, ARevertFreesThoseThatUseGlobals) {
  Wrapped X = wrapped();
  sb::Constant *H = X.constant("@h"), *G = X.constant("@g");
  auto *Nullary = X.function("@nullary");
  auto *Pair = sb::ArrayType::get(H->getType(), 2);
  sb::ConstantInt *Zero = sb::ConstantInt::get(Ctx, APInt(64, 0));
  const std::function<sb::Constant *()> Factories[] = {
      [&] { return sb::ConstantArray::get(Pair, {H, G}); },
      [&] { return sb::ConstantStruct::getAnon({H, X.i32(1)}); },
      [&] { return sb::ConstantVector::get({G, H}); },
      [&] {
        return sb::ConstantVector::getSplat(ElementCount::getFixed(5), H);
      },
      [&] {
        return sb::ConstantVector::getSplat(ElementCount::getScalable(2), H);
      },
      [&] { return sb::BlockAddress::get(X.block("spare")); },
      [&] { return sb::DSOLocalEquivalent::get(Nullary); },
      [&] { return sb::NoCFIValue::get(Nullary); },
      [&] { return sb::ConstantPtrAuth::get(H, X.i32(1), Zero, G); }};
  for (const auto &Make : Factories) {
    auto Store = [&] {
      sb::StoreInst::create(Make(), X["p"], Align(1), get("add"), Ctx);
    };
    EXPECT_TRUE(revertsExactly(Store));
    EXPECT_TRUE(redoesExactly(Store));
  }
}

template <typename WrapperT, typename LLVMT>
void checkPlace(WrapperT *W, LLVMT *L) {
  AGREE(&*W->getIterator(), L);
  AGREE(&*W->getReverseIterator(), L);
  EXPECT_TRUE(std::next(W->getIterator()).getCurrent() ==
              std::next(L->getIterator()));
  EXPECT_TRUE(std::next(W->getReverseIterator()).getCurrent() ==
              std::next(L->getReverseIterator()));
}

TEST_F(ConstantTest, Globals) {
  FOR_EACH(GlobalValue, {
    SAME(getParent());
    SAME(getValueType());
    SAME(getAddressSpace());
    SAME(getLinkage());
    SAME(hasLocalLinkage());
    SAME(isDeclaration());
    SAME(isThreadLocal());
    SAME(isDSOLocal());
    SAME(hasComdat());
    SAME(getUnnamedAddr());
    SAME(hasGlobalUnnamedAddr());
    SAME(hasAtLeastLocalUnnamedAddr());
    SAME(getMinUnnamedAddr(L->getUnnamedAddr(),
                           GlobalValue::UnnamedAddr::Local));
    SAME(getVisibility());
    SAME(hasDefaultVisibility());
    SAME(hasHiddenVisibility());
    SAME(hasProtectedVisibility());
  });
  FOR_EACH(GlobalObject, {
    SAME(hasSection());
    SAME(getSection());
    SAME(getVCallVisibility());
    SAME(canIncreaseAlignment());
  });
  FOR_EACH(GlobalVariable, {
    SAME(hasInitializer());
    SAME(hasDefinitiveInitializer());
    SAME(hasUniqueInitializer());
    SAME(isConstant());
    SAME(isExternallyInitialized());
    SAME(getAlign());
    SAME(hasAttributes());
    SAME(hasAttribute(Attribute::Cold));
    SAME(hasAttribute("bss-section"));
    SAME(getAttribute(Attribute::Cold));
    SAME(getAttribute("bss-section"));
    SAME(getAttributes());
    SAME(getAttributesAsList(0));
    SAME(hasImplicitSection());
    SAME(getCodeModelRaw());
    SAME(getCodeModel());
    AGREE(W->getInitializer(),
          L->hasInitializer() ? L->getInitializer() : nullptr);
    checkPlace(W, L);
  });
  FOR_EACH(GlobalAlias, {
    SAME(getAliasee());
    SAME(getAliaseeObject());
    SAME(isValidLinkage(GlobalValue::CommonLinkage));
    SAME(isValidLinkage(GlobalValue::PrivateLinkage));
    checkPlace(W, L);
  });
  FOR_EACH(GlobalIFunc, {
    SAME(getResolver());
    SAME(getResolverFunction());
    SAME(isValidLinkage(GlobalValue::CommonLinkage));
    SAME(isValidLinkage(GlobalValue::PrivateLinkage));
    checkPlace(W, L);
  });
  FOR_EACH(Function, {
    SAME(getParent());
    SAME(getFunctionType());
    SAME(getAlign());
    SAME(arg_size());
    SAME(arg_empty());
    if (!L->arg_empty())
      SAME(getArg(0));
    checkPlace(W, L);
  });
  sb::Module *W = Ctx.createModule(M.get());
  Module *L = M.get();
  SAME(getSourceFileName());
  for (StringRef Name : {"f", "g", "local", "alias", "ifunc", "none"}) {
    SAME(getFunction(Name));
    SAME(getGlobalVariable(Name));
    SAME(getGlobalVariable(Name, true));
    SAME(getNamedGlobal(Name));
    SAME(getNamedAlias(Name));
    SAME(getNamedIFunc(Name));
  }
}

} // namespace
} // namespace llvm::api_test
