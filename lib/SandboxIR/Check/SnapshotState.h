//===- SnapshotState.h - What a snapshot stores ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A snapshot is a list of subjects, one for each value, and a flat list of
// facts about them. Addresses are kept as numbers and never followed again.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_CHECK_SNAPSHOTSTATE_H
#define SANDBOXIR_LIB_CHECK_SNAPSHOTSTATE_H

#include "sandboxir/Snapshot.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/ValueHandle.h"

#include <deque>
#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// How to read the word of a fact.
enum class FactForm : std::uint8_t {
  Number, ///< A number, which messages print.
  Opaque, ///< A hash, packed bits or the address of something not a value.
  Value,  ///< The address of a value. Copies compare its subject index.
};

// X(Name, Likeness, FactForm, what it is called)
#define SANDBOXIR_SNAPSHOT_ASPECTS(X)                                          \
  X(Address, Identity, Opaque, "the address")                                  \
  X(Type, Identity, Opaque, "the type")                                        \
  X(Flags, Content, Opaque, "the flags")                                       \
  X(Fields, Content, Opaque,                                                   \
    "the predicate, alignment, ordering or like field")                        \
  X(NumOperands, Content, Number, "the number of operands")                    \
  X(Operand, Content, Value, "operand")                                        \
  X(IncomingBlock, Content, Value, "incoming block")                           \
  X(CaseValue, Content, Value, "case value")                                   \
  X(NumIndices, Content, Number, "the length of the mask or index list")       \
  X(Index, Content, Number, "mask or index element")                           \
  X(InnerType, Identity, Opaque, "the allocated, element or function type")    \
  X(SyncScope, Identity, Number, "the synchronization scope")                  \
  X(Attributes, Identity, Opaque, "the attributes")                            \
  X(Bundles, Content, Opaque, "the operand bundles")                           \
  X(Linkage, Content, Opaque, "the linkage, visibility or storage")            \
  X(Placement, Content, Opaque, "the section, partition, comdat or alignment") \
  X(DebugLoc, Identity, Opaque, "the debug location")                          \
  X(NumMetadata, Content, Number, "the number of metadata attachments")        \
  X(Metadata, Identity, Opaque, "the metadata of kind")                        \
  X(NumMetadataValues, Content, Number, "the number of values in metadata")    \
  X(MetadataValue, Content, Value, "metadata value")                           \
  X(NumRecords, Content, Number, "the number of debug records")                \
  X(Record, Identity, Opaque, "the identity of debug record")                  \
  X(RecordOwner, Content, Value, "the owner of debug record")                  \
  X(RecordFields, Identity, Opaque,                                            \
    "the variable, expression or place of debug record")                       \
  X(NumRecordValues, Content, Number, "the number of values of debug record")  \
  X(RecordValue, Content, Value, "a value of debug record")                    \
  X(HasTrailingRecords, Content, Number,                                       \
    "the number of trailing debug markers")                                    \
  X(Parent, Content, Value, "the parent")                                      \
  X(Misordered, Content, Number,                                               \
    "the number of stale answers from comesBefore")                            \
  X(Lookup, Content, Value, "what the symbol table finds by the name")         \
  X(NumNames, Content, Number, "the number of names in the symbol table")      \
  X(NameSuffix, Order, Number, "the last name suffix")                         \
  X(AddressTaken, Order, Number, "the number of blockaddress constants")       \
  X(BlockNumber, Order, Number, "the block number")                            \
  X(NextBlockNumber, Order, Number, "the next block number")                   \
  X(NumUses, Order, Number, "the number of uses")                              \
  X(User, Order, Value, "use-list entry")                                      \
  X(UserOperand, Order, Number, "the operand number of use-list entry")        \
  X(NumDebugUsers, Identity, Number, "the number of debug users")              \
  X(DebugUser, Identity, Opaque, "debug user")                                 \
  X(NumAssignments, Content, Number,                                           \
    "the number of instructions with the DIAssignID")                          \
  X(Assignment, Order, Value, "instruction with the DIAssignID")               \
  X(NextUser, Order, Value, "the next in the use list after operand")          \
  X(LastFunction, Content, Value, "the last function")                         \
  X(LastVariable, Content, Value, "the last variable")                         \
  X(ModuleFields, Content, Opaque,                                             \
    "the layout, assembly, comdats or named metadata")

enum class Aspect : std::uint8_t {
#define SANDBOXIR_ASPECT(NAME, LEVEL, FORM, TEXT) NAME,
  SANDBOXIR_SNAPSHOT_ASPECTS(SANDBOXIR_ASPECT)
#undef SANDBOXIR_ASPECT
};

struct Fact {
  static constexpr unsigned NoIndex = (1U << 24) - 1;

  std::uint64_t Word;
  std::uint32_t Subject;
  /// Which operand, use or record is meant. It only serves messages.
  std::uint32_t Index : 24;
  std::uint32_t Kind : 8;
};

struct Subject {
  static constexpr std::uint32_t None = ~0U;

  const void *Address;
  /// Where its name is in SnapshotState::Names. An integer has its digits.
  std::size_t NameStart;
  std::uint32_t NameSize;
  std::uint32_t Parent;
  unsigned ValueID;
};

struct SnapshotState {
  /// The globals, arguments, blocks and instructions in the order of the text,
  /// and then whatever else they use.
  std::vector<Subject> Subjects;
  /// How many of the subjects are in the text.
  std::size_t NumListed = 0;
  DenseMap<std::uintptr_t, std::uint32_t> SubjectIndices;
  std::vector<Fact> Facts;
  std::string Names;
  std::string Text;
  /// Empty, or one for each listed subject.
  std::deque<WeakTrackingVH> Handles;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_CHECK_SNAPSHOTSTATE_H
