//===- Inputs.cpp - The IR that the benchmark works on --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

#include <malloc.h>
#include <random>

using namespace llvm;

static Function *addFunction(Module &M) {
  IRBuilder<> B(M.getContext());
  Type *Int = B.getInt32Ty();
  return Function::Create(
      FunctionType::get(Int, {Int, Int, B.getPtrTy()}, false),
      Function::ExternalLinkage, "f", M);
}

/// Emits a loop of one block, whose values join \p Values.
static void emitLoop(IRBuilder<> &B, std::vector<Value *> &Values,
                     std::mt19937 &Random) {
  BasicBlock *Before = B.GetInsertBlock();
  Function *F = Before->getParent();
  BasicBlock *Body = BasicBlock::Create(B.getContext(), "", F);
  B.CreateBr(Body);
  B.SetInsertPoint(Body);
  PHINode *Phi = B.CreatePHI(B.getInt32Ty(), 2);
  Phi->addIncoming(Values.back(), Before);
  Values.push_back(Phi);

  // Most operands were defined just before, and a few long ago.
  auto Pick = [&] {
    size_t Reach = Random() % 8 ? 4 : Values.size();
    return Values.end()[-1 - Random() % std::min(Reach, Values.size())];
  };
  auto Address = [&] {
    return B.CreateGEP(B.getInt32Ty(), F->getArg(2), Pick());
  };
  constexpr Instruction::BinaryOps Opcodes[] = {
      Instruction::Add, Instruction::Sub, Instruction::Mul, Instruction::Xor};
  for (unsigned N = 3 + Random() % 12; N; --N) {
    Value *V = Pick();
    if (unsigned Kind = Random() % 10; Kind < 2) {
      Values.push_back(B.CreateLoad(B.getInt32Ty(), Address()));
    } else if (Kind == 2) {
      B.CreateStore(V, Address());
    } else if (Kind == 3) {
      Value *Less = B.CreateICmpSLT(V, Pick());
      Values.push_back(B.CreateSelect(Less, V, Pick()));
    } else {
      Value *Other = Kind < 6 ? B.getInt32(Random() % 32) : Pick();
      Values.push_back(B.CreateBinOp(Opcodes[Random() % 4], V, Other));
    }
  }
  Phi->addIncoming(Values.back(), Body);
  BasicBlock *After = BasicBlock::Create(B.getContext(), "", F);
  B.CreateCondBr(B.CreateIsNull(Pick()), After, Body);
  B.SetInsertPoint(After);
}

std::unique_ptr<bench::Input> bench::makeProgram() {
  auto Program = std::make_unique<Input>();
  Program->M.setTargetTriple(getTargetMachine().getTargetTriple());
  Program->M.setDataLayout(getTargetMachine().createDataLayout());
  std::mt19937 Random(1);
  for (auto [Loops, Copies] : {std::pair(2, 40), {16, 12}, {180, 2}})
    for (int Copy = 0; Copy != Copies; ++Copy) {
      Function *F = addFunction(Program->M);
      IRBuilder<> B(BasicBlock::Create(Program->Ctx, "", F));
      std::vector<Value *> Values = {F->getArg(0), F->getArg(1)};
      for (int N = 0; N != Loops; ++N)
        emitLoop(B, Values, Random);
      B.CreateRet(Values.back());
    }
  return Program;
}

std::unique_ptr<bench::Input> bench::makeChain(size_t Size) {
  auto Chain = std::make_unique<Input>();
  Function *F = addFunction(Chain->M);
  IRBuilder<> B(BasicBlock::Create(Chain->Ctx, "", F));
  Value *Sum = F->getArg(1);
  for (size_t N = 0; N != Size; ++N)
    Sum = B.CreateAdd(Sum, F->getArg(0));
  B.CreateRet(Sum);
  return Chain;
}

std::vector<BinaryOperator *> bench::findSites(Function &F) {
  std::vector<BinaryOperator *> Sites;
  for (Instruction &I : instructions(F))
    if (auto *Op = dyn_cast<BinaryOperator>(&I))
      Sites.push_back(Op);
  Sites.resize(Sites.size() - Sites.size() % EditsPerAttempt);
  return Sites;
}

BinaryOperator *bench::findMiddle(Input &Chain) {
  std::vector<BinaryOperator *> Sites = findSites(*Chain.M.begin());
  return Sites[Sites.size() / 2];
}

const TargetMachine &bench::getTargetMachine() {
  static const std::unique_ptr<TargetMachine> TM([] {
    InitializeNativeTarget();
    Triple Host(sys::getProcessTriple());
    std::string Error;
    const Target *T = TargetRegistry::lookupTarget(Host, Error);
    if (!T)
      report_fatal_error(Twine(Error));
    return T->createTargetMachine(Host, "", "", {}, {});
  }());
  return *TM;
}

size_t bench::getHeapSize() {
  struct mallinfo2 Heap = mallinfo2();
  return Heap.uordblks + Heap.hblkhd;
}
