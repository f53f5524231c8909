//===- PHIs.cpp - Lanes that are PHIs of one block ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The incoming values are vectorized at the end of each predecessor.
//
//   %a = phi i32 [ %x, %left ], [ %z, %right ]
//   %b = phi i32 [ %y, %left ], [ %w, %right ]
//   =>
//   %v = phi <2 x i32> [ <%x, %y>, %left ], [ <%z, %w>, %right ]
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
        !isa<BranchInst, SwitchInst>(From->getTerminator()))
      return nullptr;

  PHINode *Vector = nullptr;
  {
    Emitter E = P.emitPHI(Leader);
    Vector = E->CreatePHI(B.getType(), Leader->getNumIncomingValues());
    for (BasicBlock *From : Leader->blocks())
      Vector->addIncoming(PoisonValue::get(B.getType()), From);
    Packing::inherit(Vector, B.lanes());
  }

  // A loop-carried input may be the bundle that is being packed right now.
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
