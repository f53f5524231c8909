//===- LLVMInternals.h - The private state of LLVM that a revert restores -===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Access checks do not apply to the arguments of an explicit instantiation, so
// standard C++ can name a private member. Each is named here with its type, and
// nowhere else: if LLVM changes one, this file stops compiling, and
// LLVMInternalsTest.cpp checks that each still means what we think.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_JOURNAL_LLVMINTERNALS_H
#define SANDBOXIR_LIB_JOURNAL_LLVMINTERNALS_H

#include "sandboxir/detail/Compat.h"
#include "sandboxir/detail/WorkingCopy.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail::internals {
// An explicit instantiation may be defined once in a program, so each file
// gets its own.
namespace {

template <typename Tag, typename Tag::Type Member> struct Exposed {
  friend constexpr typename Tag::Type member(Tag) { return Member; }
};

#define SANDBOXIR_EXPOSE(TAG, CLASS, MEMBER, ...)                              \
  struct TAG {                                                                 \
    using MemberType = __VA_ARGS__;                                            \
    using Type = MemberType llvm::CLASS::*;                                    \
  };                                                                           \
  [[maybe_unused]] constexpr TAG::Type member(TAG);                            \
  template struct Exposed<TAG, &llvm::CLASS::MEMBER>;

using MetadataUseMap =
    SmallDenseMap<void *, std::pair<MetadataTracking::OwnerTy, uint64_t>, 4>;

SANDBOXIR_EXPOSE(UseVal, Use, Val, llvm::Value *)
SANDBOXIR_EXPOSE(UseNext, Use, Next, llvm::Use *)
SANDBOXIR_EXPOSE(UsePrev, Use, Prev, llvm::Use **)
SANDBOXIR_EXPOSE(UseList, Value, UseList, llvm::Use *)
SANDBOXIR_EXPOSE(AllocOperands, User, allocHungoffUses, void(unsigned, bool))
SANDBOXIR_EXPOSE(SetOperandList, User, setOperandList, void(llvm::Use *))
SANDBOXIR_EXPOSE(PHICapacity, PHINode, ReservedSpace, unsigned)
SANDBOXIR_EXPOSE(SwitchCapacity, SwitchInst, ReservedSpace, unsigned)
SANDBOXIR_EXPOSE(IndirectBrCapacity, IndirectBrInst, ReservedSpace, unsigned)
SANDBOXIR_EXPOSE(LandingPadCapacity, LandingPadInst, ReservedSpace, unsigned)
SANDBOXIR_EXPOSE(CatchSwitchCapacity, CatchSwitchInst, ReservedSpace, unsigned)
SANDBOXIR_EXPOSE(InstOrder, Instruction, Order, unsigned)
SANDBOXIR_EXPOSE(InstList, BasicBlock, InstList, llvm::BasicBlock::InstListType)
SANDBOXIR_EXPOSE(LastUnique, ValueSymbolTable, LastUnique, uint32_t)
SANDBOXIR_EXPOSE(AddName, ValueSymbolTable, reinsertValue, void(llvm::Value *))
SANDBOXIR_EXPOSE(RemoveName, ValueSymbolTable, removeValueName,
                 void(llvm::ValueName *))
SANDBOXIR_EXPOSE(DebugValues, DebugValueUser, DebugValues,
                 std::array<Metadata *, 3>)
SANDBOXIR_EXPOSE(MetadataUses, ReplaceableMetadataImpl, UseMap, MetadataUseMap)
SANDBOXIR_EXPOSE(NextUseIndex, ReplaceableMetadataImpl, NextIndex, uint64_t)
SANDBOXIR_EXPOSE(PackedFields, Value, SubclassData, unsigned short)
SANDBOXIR_EXPOSE(BlockList, Function, BasicBlocks,
                 llvm::Function::BasicBlockListType)
SANDBOXIR_EXPOSE(Arguments, Function, Arguments, llvm::Argument *)
SANDBOXIR_EXPOSE(BuildArguments, Function, BuildLazyArguments, void() const)
SANDBOXIR_EXPOSE(FreeArguments, Function, clearArguments, void())
SANDBOXIR_EXPOSE(SymbolTable, Function, SymTab,
                 std::unique_ptr<ValueSymbolTable>)
SANDBOXIR_EXPOSE(AllocFunctionOperands, Function, allocHungoffUselist, void())
SANDBOXIR_EXPOSE(AliasList, Module, AliasList, llvm::Module::AliasListType)
SANDBOXIR_EXPOSE(IFuncList, Module, IFuncList, llvm::Module::IFuncListType)
SANDBOXIR_EXPOSE(MaxNameSize, ValueSymbolTable, MaxNameSize, int)
SANDBOXIR_EXPOSE(RemarkName, DiagnosticInfoOptimizationBase, RemarkName,
                 StringRef)
SANDBOXIR_EXPOSE(RemarkRegion, DiagnosticInfoIROptimization, CodeRegion,
                 decltype(std::declval<OptimizationRemark>().getCodeRegion()))
SANDBOXIR_EXPOSE(FunctionAnalysisPasses, FunctionAnalysisManager,
                 AnalysisPasses, RegisteredAnalyses<llvm::Function>)
SANDBOXIR_EXPOSE(LoopAnalysisPasses, LoopAnalysisManager, AnalysisPasses,
                 RegisteredAnalyses<Loop, LoopStandardAnalysisResults &>)
#if SANDBOXIR_HAS_BLOCK_NUMBERS
SANDBOXIR_EXPOSE(BlockNumberEpoch, Function, BlockNumEpoch, unsigned)
SANDBOXIR_EXPOSE(BlockNumber, BasicBlock, Number, unsigned)
SANDBOXIR_EXPOSE(NextBlockNumber, Function, NextBlockNum, unsigned)
#endif

#undef SANDBOXIR_EXPOSE

/// The data member that \p Tag names.
template <typename Tag, typename ObjectT> auto &field(ObjectT &Object) {
  return Object.*member(Tag());
}

/// Calls the member function that \p Tag names.
template <typename Tag, typename ObjectT, typename... ArgTs>
void call(ObjectT &Object, ArgTs... Args) {
  (Object.*member(Tag()))(Args...);
}

// A C-style cast, alone among casts, may reach a private base.

/// A block's instructions, without the upkeep of names, parents and order.
inline auto &bareList(llvm::BasicBlock &BB) {
  return (simple_ilist<llvm::Instruction, ilist_iterator_bits<true>,
                       ilist_parent<llvm::BasicBlock>> &)field<InstList>(BB);
}

/// The same for a function's blocks.
inline auto &bareList(llvm::Function &F) {
  return (simple_ilist<llvm::BasicBlock> &)field<BlockList>(F);
}

inline DebugValueUser &debugOperands(DbgVariableRecord &R) {
  return (DebugValueUser &)R;
}

/// Null unless \p MD is a value or a list of values.
inline ReplaceableMetadataImpl *usersOf(Metadata *MD) {
  if (auto *V = dyn_cast_or_null<ValueAsMetadata>(MD))
    return (ReplaceableMetadataImpl *)V;
  return (ReplaceableMetadataImpl *)dyn_cast_or_null<DIArgList>(MD);
}

/// No member pointer can name a bit-field, so the flags are reached through a
/// view, as LLVM's Operator classes reach them.
struct FlagsView : llvm::Value {
  static void set(llvm::Value &V, unsigned Flags) {
    static_cast<FlagsView &>(V).SubclassOptionalData = Flags;
  }
};

/// The bits of a function's PackedFields that say whether it has prefix data,
/// prologue data and a personality.
constexpr unsigned FunctionOperandKinds = 0b1110;

/// Where \p Ctx keeps its handler. Its setter also overwrites whether remarks
/// are filtered, which nothing can read, and the class that holds both is in no
/// header. The handler is among its first members.
inline DiagnosticHandler *&diagnosticHandlerOf(LLVMContext &Ctx) {
  auto *First = reinterpret_cast<DiagnosticHandler **>(Ctx.pImpl);
  // Some words are unset and may hold anything, so each is tried, not compared.
  if (Ctx.getDiagHandlerPtr())
    for (DiagnosticHandler *&Slot : MutableArrayRef(First, 64)) {
      DiagnosticHandler *Word = std::exchange(Slot, nullptr);
      bool IsHandler = !Ctx.getDiagHandlerPtr();
      Slot = Word;
      if (IsHandler)
        return Slot;
    }
  report_fatal_error("SandboxIR: the LLVMContext has no diagnostic handler");
}

inline bool keepsUseList(const llvm::Value &V) {
  return !SANDBOXIR_CONSTANT_DATA_HAS_NO_USES || !isa<llvm::ConstantData>(V);
}

} // namespace
} // namespace detail::internals
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_JOURNAL_LLVMINTERNALS_H
