//===- Alternating.cpp - Lanes of two related operations ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Both operations run on all lanes, and a shuffle picks each lane's result.
//
//   %a = fadd float %x, %y
//   %b = fsub float %z, %w
//   =>
//   %0 = fadd <2 x float> <%x, %z>, <%y, %w>
//   %1 = fsub <2 x float> <%x, %z>, <%y, %w>
//   %v = shufflevector <2 x float> %0, %1, <0, 3>
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "../Similarity.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Equal for opcodes that may alternate in one bundle, and 0 for the others.
static unsigned getFamily(unsigned Opcode) {
  switch (Opcode) {
  case Instruction::Add:
  case Instruction::Sub:
    return Instruction::Add;
  case Instruction::FAdd:
  case Instruction::FSub:
    return Instruction::FAdd;
  case Instruction::FMul:
  case Instruction::FDiv:
    return Instruction::FMul;
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    return Instruction::Shl;
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
    return Instruction::And;
  default:
    return 0;
  }
}

Value *packAlternating(Packing &P, const Bundle &B) {
  Instruction *Leader = B.getLeader();
  if (!Leader || !getFamily(Leader->getOpcode()))
    return nullptr;
  unsigned Opcodes[2] = {Leader->getOpcode(), 0};
  LaneList Scalars[2];
  SmallVector<int, 16> Mask(B.size(), PoisonMaskElem);
  for (auto [Lane, Scalar] : enumerate(B.lanes())) {
    if (!Scalar)
      continue;
    unsigned Opcode = cast<Instruction>(Scalar)->getOpcode();
    bool IsOther = Opcode != Opcodes[0];
    if (getFamily(Opcode) != getFamily(Opcodes[0]) ||
        (IsOther && Opcodes[1] && Opcode != Opcodes[1]))
      return nullptr;
    Opcodes[IsOther] = Opcode;
    Scalars[IsOther].push_back(Scalar);
    Mask[Lane] = Lane + IsOther * B.size();
  }
  if (!Opcodes[1])
    return nullptr;

  LaneList Left = B.getOperands(0), Right = B.getOperands(1);
  Similarity::of(P).orderOperands(B.lanes(), Left, Right, [](Value *Scalar) {
    return cast<Instruction>(Scalar)->isCommutative();
  });
  Value *L = P.vectorize(Left, Leader), *R = P.vectorize(Right, Leader);
  Value *Vectors[2];
  for (unsigned Side : {0, 1}) {
    Emitter E = P.emitAt(Leader, {L, R});
    Vectors[Side] = E->CreateBinOp(Instruction::BinaryOps(Opcodes[Side]), L, R);
    Packing::inherit(Vectors[Side], Scalars[Side]);
  }
  P.noteSaving(-1);
  return P.define(B.lanes(), P.shuffle(Vectors[0], Vectors[1], Mask, Leader));
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
