//===- InstructionOrder.cpp - Keeping comesBefore() valid -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM numbers a block's instructions 0, 1, 2... and starts again after every
// insertion. We spread the numbers out instead, so that an insertion takes one
// from a gap. Where there is none, the smallest window that is sparse enough is
// spread again. Larger windows must be sparser, which bounds the amortized work
// at O(log^2 n).
//
//===----------------------------------------------------------------------===//

#include "Flips.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

static int64_t orderBefore(llvm::Instruction &I) {
  llvm::Instruction *Prev = I.getPrevNode();
  return Prev ? int64_t(field<InstOrder>(*Prev)) : -1;
}

static int64_t orderAfter(llvm::Instruction &I) {
  llvm::Instruction *Next = I.getNextNode();
  return Next ? int64_t(field<InstOrder>(*Next)) : int64_t(1) << 32;
}

static void spreadAround(llvm::Instruction &I) {
  llvm::Instruction *First = &I, *Last = &I;
  int64_t Count = 1, Step;
  for (int64_t Wanted = 4;; Wanted += 2) {
    for (int64_t N = Count; N; --N) {
      if (llvm::Instruction *Prev = First->getPrevNode()) {
        First = Prev;
        ++Count;
      }
      if (llvm::Instruction *Next = Last->getNextNode()) {
        Last = Next;
        ++Count;
      }
    }
    Step = (orderAfter(*Last) - orderBefore(*First)) / (Count + 1);
    if (Step >= Wanted || (!First->getPrevNode() && !Last->getNextNode()))
      break;
  }
  assert(Step > 0 && "a block has more instructions than there are numbers");
  int64_t Order = orderBefore(*First);
  for (; Count; --Count, First = First->getNextNode())
    field<InstOrder>(*First) = Order += Step;
}

void assignOrder(llvm::Instruction &I) {
  // Code is mostly emitted front to back, so leave most of a wide gap behind.
  constexpr int64_t LongestStep = 1024;
  int64_t Before = orderBefore(I), Gap = orderAfter(I) - Before;
  if (Gap > 1)
    field<InstOrder>(I) = Before + std::min(Gap / 2, LongestStep);
  else
    spreadAround(I);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
