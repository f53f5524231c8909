//===- PHIs.cpp - Lanes that are PHIs of one block ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxIncoming = 8;

Value *packPHIs(Packing &P, const Bundle &B) {
  auto *Leader = dyn_cast_or_null<PHINode>(B.getLeader());
  if (!Leader || Leader->getNumIncomingValues() > MaxIncoming ||
      !all_of(B.scalars(), IsaPred<PHINode>))
    return nullptr;
  // Vectors are built in front of each predecessor's terminator. That also
  // rules out a block that handles exceptions.
  Vectorizer &V = P.getVectorizer();
  for (BasicBlock *From : Leader->blocks())
    if (!V.isReachable(From) ||
        !isa<BranchInst, llvm::SwitchInst>(From->getTerminator()))
      return nullptr;

  PHINode *Vector = nullptr;
  {
    Emitter E = P.emitPHI(Leader);
    Vector = E->CreatePHI(B.getType(), Leader->getNumIncomingValues());
    for (BasicBlock *From : Leader->blocks())
      Vector->addIncoming(PoisonValue::get(B.getType()), From);
    Packing::inherit(Vector, B.lanes());
  }

  // What comes round a loop may be the very bundle that asked for this one.
  P.defer([&P, Vector, Phis = LaneList(B.lanes())] {
    for (Use &Incoming : Vector->incoming_values()) {
      BasicBlock *From = Vector->getIncomingBlock(Incoming);
      LaneList Lanes;
      for (Value *Phi : Phis)
        Lanes.push_back(Phi ? cast<PHINode>(Phi)->getIncomingValueForBlock(From)
                            : nullptr);
      P.getVectorizer().setOperand(Incoming,
                                   P.vectorize(Lanes, From->getTerminator()));
    }
  });
  return P.define(B.lanes(), Vector);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
