//===- Utils.cpp - Small queries about values and accesses ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/Utils.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Verifier.h"

namespace llvm::sandboxir {
inline namespace v1 {

template <typename T> static T &require(T *Argument) {
  if (!Argument)
    reportMisuse("an argument of a Utils query is null");
  return *Argument;
}

Value *Utils::getExpectedValue(const Instruction *I) {
  if (const auto *Store = dyn_cast<StoreInst>(&require(I)))
    return Store->getValueOperand();
  if (const auto *Return = dyn_cast<ReturnInst>(I))
    return Return->getReturnValue();
  return const_cast<Instruction *>(I);
}

Type *Utils::getExpectedType(const Value *V) {
  if (const auto *I = dyn_cast<Instruction>(&require(V)))
    if (Value *Expected = getExpectedValue(I))
      return Expected->getType();
  return V->getType();
}

unsigned Utils::getNumBits(Type *Ty, const DataLayout &DL) {
  if (!require(Ty).isSized() || Ty->isScalableTy())
    reportMisuse("getNumBits needs a type of fixed size");
  uint64_t Bits = DL.getTypeSizeInBits(Ty->getLLVM()).getFixedValue();
  if (!isUInt<32>(Bits))
    reportMisuse("the type is too large for getNumBits");
  return Bits;
}

unsigned Utils::getNumBits(Instruction *I) {
  return getNumBits(I, require(I).getDataLayout());
}

Value *Utils::getBase(Value *Pointer) {
  return Pointer->getContext().wrap(getUnderlyingObject(Pointer->getLLVM()));
}

std::optional<int> Utils::getDistance(Value *From, Value *To,
                                      ScalarEvolution &SE) {
  if (From->getType() != To->getType())
    return std::nullopt;
  const auto *Distance = dyn_cast<SCEVConstant>(
      SE.getMinusSCEV(SE.getSCEV(To->getLLVM()), SE.getSCEV(From->getLLVM())));
  if (!Distance || !Distance->getAPInt().isSignedIntN(32))
    return std::nullopt;
  return Distance->getAPInt().getSExtValue();
}

std::optional<MemoryLocation>
Utils::memoryLocationGetOrNone(const Instruction *I) {
  return MemoryLocation::getOrNone(require(I).getLLVM());
}

ModRefInfo Utils::aliasAnalysisGetModRefInfo(
    BatchAAResults &AA, const Instruction *I,
    const std::optional<MemoryLocation> &Location) {
  return AA.getModRefInfo(require(I).getLLVM(), Location);
}

bool Utils::verifyFunction(const Function *F, raw_ostream &OS) {
  return llvm::verifyFunction(*require(F).getLLVM(), &OS);
}

} // namespace v1
} // namespace llvm::sandboxir
