//===- WrapperTable.h - From LLVM's values to their wrappers --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every wrapper is one 24-byte cell, whatever its class, so cells are carved
// from slabs and, after a long wait, reused. The table that finds them holds
// only their addresses: the key is read from the cell, which the caller is
// about to read anyway. A small function needs no heap at all.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_WRAPPERTABLE_H
#define SANDBOXIR_DETAIL_WRAPPERTABLE_H

#include "sandboxir/Listener.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Compiler.h"

#include <cstddef>
#include <cstdint>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// All the state of a wrapper. Value and its subclasses are views of it.
struct Cell {
  /// Null once the value is freed.
  llvm::Value *Val;
  Context *Ctx;
  uint32_t UID;
  uint8_t Class;
  /// Tells the value from a later one that LLVM has put at the same address.
  uint8_t ValueID;
  bool Erased;
  /// The cell is in the table.
  bool Listed;
};

class WrapperTable {
public:
  WrapperTable();
  WrapperTable(const WrapperTable &) = delete;
  WrapperTable &operator=(const WrapperTable &) = delete;
  ~WrapperTable();

  /// The slot that holds the cell of \p V, or the empty one that would.
  Cell **findSlot(const llvm::Value *V) const {
    for (size_t N = getHome(V);; N = (N + 1) & Mask)
      if (Cell *C = Slots[N]; !C || LLVM_LIKELY(C->Val == V))
        return &Slots[N];
  }

  /// Makes a cell for \p V, given the empty slot that findSlot() returned.
  Cell *insert(Cell **Slot, llvm::Value *V) {
    Cell *C = Dead.size() - NumReused > MinDead  ? Dead[NumReused++]
              : LLVM_LIKELY(NextCell != SlabEnd) ? NextCell++
                                                 : addSlab();
    C->Val = V;
    list(Slot, C);
    return C;
  }
  void list(Cell **Slot, Cell *C) {
    *Slot = C;
    C->Listed = true;
    if (LLVM_UNLIKELY(++Size > Limit))
      grow();
  }
  /// Takes a cell out of the table, and returns it.
  Cell *unlist(Cell **Slot) {
    Cell *C = *Slot;
    C->Listed = false;
    --Size;
    // Close the gap, so that no tombstones pile up over many attempts.
    size_t Gap = Slot - Slots;
    for (size_t N = (Gap + 1) & Mask; Slots[N]; N = (N + 1) & Mask)
      if (((N - getHome(Slots[N]->Val)) & Mask) >= ((N - Gap) & Mask)) {
        Slots[Gap] = Slots[N];
        Gap = N;
      }
    Slots[Gap] = nullptr;
    return C;
  }
  void recycle(Cell *C) {
    C->Val = nullptr;
    if (LLVM_UNLIKELY(NumReused > Dead.size() / 2))
      dropReused();
    Dead.push_back(C);
  }

  size_t size() const { return Size; }
  void forEach(function_ref<void(Cell &)> Visit);
  /// Kills every cell in the table.
  void clear();

private:
  /// So many cells die after one before it is reused. Until then, a stale
  /// pointer to it is caught.
  static constexpr size_t MinDead = 1024;
  static constexpr unsigned InlineSlotsLog2 = 7;
  static constexpr size_t NumInlineSlots = size_t(1) << InlineSlotsLog2;
  static constexpr size_t NumInlineCells = NumInlineSlots / 2;

  /// Fibonacci hashing spreads values that were allocated in a row evenly.
  size_t getHome(const llvm::Value *V) const {
    return (uint64_t(reinterpret_cast<uintptr_t>(V)) * 0x9E3779B97F4A7C15) >>
           Shift;
  }
  template <typename VisitT> void forEachListed(VisitT Visit);
  Cell *addSlab();
  void grow();
  void dropReused();

  struct Slab {
    Cell *Begin, *End;
  };

  Cell **Slots;
  size_t Mask;
  unsigned Shift;
  size_t Size, Limit;
  Cell *NextCell, *SlabEnd;
  /// A queue, whose first NumReused entries have left.
  SmallVector<Cell *, 0> Dead;
  size_t NumReused;
  SmallVector<Slab, 16> Slabs;
  Cell *InlineSlots[NumInlineSlots];
  Cell InlineCells[NumInlineCells];
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_DETAIL_WRAPPERTABLE_H
