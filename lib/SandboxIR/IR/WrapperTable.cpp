//===- WrapperTable.cpp - From LLVM's values to their wrappers ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/detail/WrapperTable.h"

#include "llvm/Support/MemAlloc.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

WrapperTable::WrapperTable() {
  Slots = InlineSlots;
  std::fill_n(Slots, NumInlineSlots, nullptr);
  Mask = NumInlineSlots - 1;
  Shift = 64 - InlineSlotsLog2;
  Size = 0;
  Limit = NumInlineSlots / 2;
  NumReused = 0;
  NextCell = InlineCells;
  SlabEnd = InlineCells + NumInlineCells;
}

WrapperTable::~WrapperTable() {
  if (Slots != InlineSlots)
    std::free(Slots);
  for (Slab &S : Slabs)
    std::free(S.Begin);
}

Cell *WrapperTable::addSlab() {
  // A quarter more each time keeps the slack of the last slab small.
  size_t Count = std::max(Size / 4, NumInlineCells);
  auto *Begin = static_cast<Cell *>(safe_malloc(Count * sizeof(Cell)));
  Slabs.push_back({Begin, Begin + Count});
  NextCell = Begin + 1;
  SlabEnd = Begin + Count;
  return Begin;
}

template <typename VisitT> void WrapperTable::forEachListed(VisitT Visit) {
  auto VisitSlab = [&](Cell *Begin, Cell *End) {
    for (Cell *C = Begin, *Used = End == SlabEnd ? NextCell : End; C != Used;
         ++C)
      if (LLVM_LIKELY(C->Listed))
        Visit(*C);
  };
  VisitSlab(InlineCells, InlineCells + NumInlineCells);
  for (Slab &S : Slabs)
    VisitSlab(S.Begin, S.End);
}

void WrapperTable::forEach(function_ref<void(Cell &)> Visit) {
  forEachListed(Visit);
}

void WrapperTable::clear() {
  forEachListed([&](Cell &C) {
    C.Listed = false;
    C.Erased = true;
    recycle(&C);
  });
  std::fill_n(Slots, Mask + 1, nullptr);
  Size = 0;
}

void WrapperTable::dropReused() {
  Dead.erase(Dead.begin(), Dead.begin() + std::exchange(NumReused, 0));
}

void WrapperTable::grow() {
  if (Slots != InlineSlots)
    std::free(Slots);
  size_t NumSlots = 2 * (Mask + 1);
  Slots = static_cast<Cell **>(safe_calloc(NumSlots, sizeof(Cell *)));
  Mask = NumSlots - 1;
  --Shift;
  // Collisions cost mispredicted branches, so the table is kept sparse.
  Limit = NumSlots / 8 * 3;
  forEachListed([&](Cell &C) {
    size_t N = getHome(C.Val);
    while (Slots[N])
      N = (N + 1) & Mask;
    Slots[N] = &C;
  });
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
