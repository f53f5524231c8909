//===- Body.h - A parked body and its copy --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_JOURNAL_COPY_BODY_H
#define SANDBOXIR_LIB_JOURNAL_COPY_BODY_H

#include "../Flips.h"
#include "sandboxir/detail/WorkingCopy.h"

#include "llvm/ADT/MapVector.h"

#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using ValueMapping = function_ref<llvm::Value *(llvm::Value *)>;

/// Ends the program, since the code that ran has done \p Deed.
[[noreturn]] void refuse(const Twine &Deed);

inline bool isLocal(const llvm::Value &V) {
  return isa<llvm::Instruction, llvm::BasicBlock, llvm::Argument>(V);
}

inline bool isUsedIn(const llvm::Use &U, const llvm::Function &F) {
  auto *I = dyn_cast<llvm::Instruction>(U.getUser());
  return I && I->getParent() && I->getParent()->getParent() == &F;
}

/// The use of \p BB by its address, which is made if there is none.
inline llvm::Use &useInAddress(llvm::BasicBlock &BB) {
  return llvm::BlockAddress::get(&BB)->op_end()[-1];
}

/// Takes \p U off its value's use list, but lets it be read.
inline void hideUse(llvm::Use &U) {
  llvm::Value *V = U.get();
  relinkUse(U, nullptr, nullptr);
  internals::field<internals::UseVal>(U) = V;
}

/// \p MD, with \p Map applied to the instructions and arguments in it.
Metadata *mapLocals(Metadata *MD, ValueMapping Map);

inline std::array<Metadata *, 3> &slotsOf(DbgVariableRecord &R) {
  return internals::field<internals::DebugValues>(internals::debugOperands(R));
}

/// The place of \p Ref among the users of its local value or list, or else 0.
uint64_t getRank(Metadata *&Ref);
/// Sets an operand of \p R, and its place among the users of \p MD.
void setRanked(DbgVariableRecord &R, unsigned Slot, Metadata *MD,
               uint64_t Rank);

/// Takes the arguments, blocks and symbol table out of a function, and gives it
/// copies. Nothing that the function can reach leads to the originals.
class WorkingCopy::Body {
public:
  template <typename T> struct Twins {
    T *Original;
    WeakVH Copy;
    T *getCopy() const { return static_cast<T *>(&*Copy); }
  };

  explicit Body(llvm::Function &F);
  Body(const Body &) = delete;

  bool isOriginal(const llvm::Value &V) const;
  llvm::Value *getCopy(const llvm::Value &Original) const;
  /// Null unless \p U is an operand of an original.
  llvm::Use *findCopy(llvm::Use &U) const;
  llvm::Argument *getOriginal(const llvm::Argument &Copy) const {
    return OriginalArgs + Copy.getArgNo();
  }
  /// Where the originals stood in the use lists of constants.
  ArrayRef<Record::OperandState> getSharedUses() const { return SharedUses; }

  /// Frees the blocks that the function has now.
  void eraseCopy();
  /// Puts the originals back. The function must have no blocks.
  void comeBack();
  /// Frees the copies of the arguments.
  ~Body();

  llvm::Function &F;
  std::vector<Twins<llvm::BasicBlock>> Blocks;
  /// An original holds its index as its number in the order of its block.
  std::vector<Twins<llvm::Instruction>> Instructions;
  /// For each original with a value handle, what has replaced its copy.
  SmallVector<std::pair<unsigned, WeakTrackingVH>, 0> Replacements;

private:
  /// What is linked to one DIAssignID, oldest first.
  struct Assignment {
    SmallVector<llvm::Instruction *, 1> Instructions;
    SmallVector<DbgVariableRecord *, 1> Records;
  };
  using RecordMap = DenseMap<DbgVariableRecord *, DbgVariableRecord *>;

  void park();
  void noteAssignment(Metadata *ID);
  void copyValues();
  void copyOperands(llvm::Instruction &I, llvm::Instruction &Copy);
  void copyUses(llvm::Value &V, llvm::Value &Copy);
  void copyDebugRecords(llvm::Instruction &I, llvm::Instruction &Copy,
                        RecordMap &Assigns);
  void handOverAssignments(const RecordMap &Assigns);

  simple_ilist<llvm::BasicBlock> ParkedBlocks;
  DenseMap<const llvm::Value *, unsigned> BlockIndices;
  llvm::Argument *OriginalArgs = nullptr, *CopiedArgs = nullptr;
  std::unique_ptr<ValueSymbolTable> Symbols;
  unsigned NextNumber = 0, Epoch = 0;
  SmallVector<Record::OperandState, 0> SharedUses;
  MapVector<DIAssignID *, Assignment> Assignments;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_JOURNAL_COPY_BODY_H
