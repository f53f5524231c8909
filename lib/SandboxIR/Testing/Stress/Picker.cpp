//===- Picker.cpp - Random choices from one part of a function ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Picker.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using sandboxir::stress::Picker;

static constexpr size_t MaxInstructions = 64;
static constexpr unsigned MaxOperandsEach = 6;

void Picker::gather(Instruction &I) {
  Insts.push_back(&I);
  if (!I.getType()->isVoidTy())
    Values.push_back(&I);
  for (unsigned N = std::min(I.getNumOperands(), MaxOperandsEach); N--;) {
    Value *Operand = I.getOperand(I.getNumOperands() - 1 - N);
    if (auto *BB = dyn_cast<BasicBlock>(Operand))
      Blocks.push_back(BB);
    else if (!isa<MetadataAsValue, InlineAsm>(Operand))
      Values.push_back(Operand);
    if (auto *Expr = dyn_cast<ConstantExpr>(Operand))
      Values.push_back(Expr->getOperand(0));
  }
}

void Picker::noteSubject(const Value &V) {
  if (V.hasName())
    Subject.assign({isa<GlobalValue>(V) ? "@" : "%", V.getName()});
  else if (const auto *I = dyn_cast<Instruction>(&V))
    Subject = I->getOpcodeName();
  else
    Subject = isa<BasicBlock>(V) ? "block" : "value";
}

void Picker::survey(Focus Where) {
  Insts.clear();
  Blocks.clear();
  Values.clear();
  Function::iterator First = F.begin();
  for (unsigned N = Where.Block; N && std::next(First) != F.end(); --N)
    ++First;
  BasicBlock::iterator It = First->begin();
  for (unsigned N = Where.Instruction; N && It != First->end(); --N)
    ++It;

  Function::iterator BB = First;
  do {
    Blocks.push_back(&*BB);
    for (; It != BB->end() && Insts.size() < MaxInstructions; ++It)
      gather(*It);
    if (It != BB->end())
      gather(BB->back());
    if (++BB == F.end())
      BB = F.begin();
    It = BB->begin();
  } while (BB != First && Insts.size() < MaxInstructions);

  for (unsigned N = std::min<size_t>(F.arg_size(), MaxOperandsEach); N--;)
    Values.push_back(F.getArg(N));
  Module &M = *F.getParent();
  Values.push_back(&F);
  if (!M.global_empty())
    Values.push_back(&*M.global_begin());
  if (!M.alias_empty())
    Values.push_back(&*M.alias_begin());
  if (!M.ifunc_empty())
    Values.push_back(&*M.ifunc_begin());
}

Value *Picker::valueOfType(Type *Ty) {
  if (Ty->isLabelTy())
    return block();
  if (!oneIn(8))
    if (Value *V = value<Value>([&](Value *V) { return V->getType() == Ty; }))
      return V;
  if (Ty->isIntegerTy())
    return integer(Ty->getIntegerBitWidth());
  return PoisonValue::get(Ty);
}

Use *Picker::operand(Type *Ty) {
  Use *Found = nullptr;
  inst<Instruction>([&](Instruction *I) {
    if (!I->getNumOperands())
      return false;
    Use &U = I->getOperandUse(below(I->getNumOperands()));
    // In some versions of LLVM, case values are operands.
    bool IsCase = isa<SwitchInst>(I) && U.getOperandNo() && !isa<BasicBlock>(U);
    if (IsCase || isa<MetadataAsValue>(U) || (Ty && U->getType() != Ty))
      return false;
    Found = &U;
    return true;
  });
  return Found;
}

BasicBlock::iterator Picker::place(const Instruction *I) {
  if (isa_and_nonnull<PHINode>(I)) {
    BasicBlock *BB = block([](BasicBlock *BB) { return !BB->empty(); });
    return (BB ? BB : block())->begin();
  }
  BasicBlock *Open = block([](BasicBlock *BB) { return !BB->getTerminator(); });
  Instruction *Next =
      inst<Instruction>([](Instruction *I) { return !isa<PHINode>(I); });
  BasicBlock::iterator Where;
  if (Open && oneIn(3))
    Where = Open->end();
  else
    Where = Next ? Next->getIterator() : block()->end();
  Where.setHeadBit(coin());
  return Where;
}

Instruction *Picker::movable() {
  return inst<Instruction>([](Instruction *I) {
    return I->getNextNode() || !isa_and_nonnull<PHINode>(I->getPrevNode());
  });
}

DbgRecord *Picker::record() {
  Instruction *I =
      inst<Instruction>([](Instruction *I) { return I->hasDbgRecords(); });
  if (!I)
    return nullptr;
  auto Records = I->getDbgRecordRange();
  return &*std::next(Records.begin(),
                     below(std::distance(Records.begin(), Records.end())));
}

StringRef Picker::name() {
  // Few names, so that they clash, with each other and with their suffixes.
  return oneOf<StringRef>(
      {"", "", "x", "x", "x1", "x2", "entry", "add", "call"});
}

ConstantInt *Picker::integer(unsigned Bits) {
  return ConstantInt::get(F.getContext(),
                          APInt(64, below(16)).zextOrTrunc(Bits));
}
