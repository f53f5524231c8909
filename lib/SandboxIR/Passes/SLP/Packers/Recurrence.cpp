//===- Recurrence.cpp - First-order recurrences ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An unrolled loop that uses the previous element needs a PHI in its first
// lane, and in the others all but the last lane of a vector that it computes
// anyway. For the lanes <%prev, %a, %b, %c>:
//
//   %prev = phi i32 [ %start, %entry ], [ %d, %loop ]
//   =>
//   %old = phi <4 x i32> [ <poison, poison, poison, %start>, %entry ],
//                        [ <%a, %b, %c, %d>, %loop ]
//   %v = shufflevector <4 x i32> %old, <%a, %b, %c, %d>, <3, 4, 5, 6>
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "../Similarity.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

Value *packRecurrence(Packing &P, const Bundle &B) {
  auto *Phi = dyn_cast_or_null<PHINode>(B[0]);
  if (!Phi || !B.getLeader() || B.size() < 4)
    return nullptr;
  BasicBlock *Loop = Phi->getParent();
  BasicBlock *Entry = getEntryOfSingleBlockLoop(Loop);
  if (!Entry)
    return nullptr;
  LaneList Current(B.lanes().drop_front());
  Current.push_back(Phi->getIncomingValueForBlock(Loop));
  if (!all_of(Current, [&](Value *Scalar) {
        return Scalar && !isa<PHINode>(Scalar) && isDefinedIn(Scalar, Loop) &&
               Similarity::getKind(Scalar) ==
                   Similarity::getKind(Current.back());
      }))
    return nullptr;

  // The bundle may be wanted after the loop, but the new PHI needs this in it.
  Value *Now = P.vectorize(Current, B.getNear()->getParent() == Loop
                                        ? B.getNear()
                                        : Loop->getTerminator());
  LaneList Carried(B.size());
  Carried.back() = Phi->getIncomingValueForBlock(Entry);
  Value *Start = P.gather(Bundle(Carried, Entry->getTerminator()));
  PHINode *Before = nullptr;
  {
    Emitter E = P.emitPHI(Phi);
    Before = E->CreatePHI(B.getType(), 2);
    Before->addIncoming(Start, Entry);
    Before->addIncoming(Now, Loop);
  }
  Carried.back() = Phi;
  P.define(Carried, Before);

  SmallVector<int, 16> Mask(B.size());
  std::iota(Mask.begin(), Mask.end(), B.size() - 1);
  return P.shuffle(Before, Now, Mask, B.getNear());
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
