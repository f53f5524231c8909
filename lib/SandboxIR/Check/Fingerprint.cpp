//===- Fingerprint.cpp - A hash of the IR that is a sum -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fingerprint.h"
#include "../Journal/LLVMInternals.h"
#include "sandboxir/detail/Record.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/Endian.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

namespace {

/// Far cheaper than hash_combine(), and enough to tell one edit from none.
class Hasher {
public:
  void mix(uint64_t Word) { State = (rotl(State, 29) ^ Word) * Multiplier; }
  void mix(const void *P) { mix(uint64_t(reinterpret_cast<uintptr_t>(P))); }
  void mixText(StringRef Text) {
    for (; Text.size() > 8; Text = Text.drop_front(8))
      mix(support::endian::read64le(Text.data()));
    uint64_t Rest = 0;
    for (uint8_t Byte : Text.bytes())
      Rest = Rest << 8 | Byte;
    mix(Rest);
  }
  template <typename... Ts> void mixAll(Ts... Words) { (mix(Words), ...); }
  uint64_t get() const { return State ^ (State >> 32); }

private:
  static constexpr uint64_t Multiplier = 0x9E3779B97F4A7C15;
  uint64_t State = 0;
};

} // namespace

template <typename OwnerT>
static void mixAttachments(Hasher &H, const OwnerT &Owner) {
  SmallVector<std::pair<unsigned, MDNode *>, 8> Attachments;
  Owner.getAllMetadata(Attachments);
  for (auto [Kind, Node] : Attachments)
    H.mixAll(Kind, Node);
}

/// LLVM merges the nodes that stand for values, so this reads the values.
static void mixDebugOperand(Hasher &H, const Metadata *MD) {
  if (const auto *One = dyn_cast_or_null<ValueAsMetadata>(MD))
    H.mix(One->getValue());
  else if (const auto *List = dyn_cast_or_null<DIArgList>(MD))
    for (const ValueAsMetadata *Arg : List->getArgs())
      H.mix(Arg->getValue());
}

static void mixDebugRecords(Hasher &H, const DbgMarker &Marker) {
  for (const DbgRecord &Record : Marker.StoredDbgRecords) {
    H.mix(&Record);
    if (const auto *Variable = dyn_cast<DbgVariableRecord>(&Record)) {
      H.mix(Variable->getRawExpression());
      mixDebugOperand(H, Variable->getRawLocation());
      if (Variable->isDbgAssign())
        mixDebugOperand(H, Variable->getRawAddress());
    }
  }
}

/// Mixes what an instruction keeps beside its operands and packed fields.
static void mixPayload(Hasher &H, const llvm::Instruction &I) {
  if (const auto *GEP = dyn_cast<llvm::GetElementPtrInst>(&I)) {
    H.mix(GEP->getSourceElementType());
  } else if (const auto *Call = dyn_cast<llvm::CallBase>(&I)) {
    H.mixAll(Call->getFunctionType(), Call->getAttributes().getRawPointer());
  } else if (const auto *Phi = dyn_cast<llvm::PHINode>(&I)) {
    for (const llvm::BasicBlock *BB : Phi->blocks())
      H.mix(BB);
  } else if (const auto *Switch = dyn_cast<llvm::SwitchInst>(&I)) {
    for (const auto &Case : Switch->cases())
      H.mix(Case.getCaseValue());
  } else if (const auto *Alloca = dyn_cast<llvm::AllocaInst>(&I)) {
    H.mix(Alloca->getAllocatedType());
  } else if (const auto *Shuffle = dyn_cast<llvm::ShuffleVectorInst>(&I)) {
    for (int Lane : Shuffle->getShuffleMask())
      H.mix(Lane);
  } else if (I.isAtomic()) {
    H.mix(*getAtomicSyncScopeID(&I));
  }
}

static Hasher beginHash(const llvm::Value &V) {
  Hasher H;
  H.mixAll(&V, V.getType());
  return H;
}

/// A term of its own, since reading a symbol table is far quicker than asking
/// each value for its name.
static uint64_t hashName(const llvm::ValueName &Name) {
  Hasher H;
  H.mix(Name.getValue());
  H.mixText(Name.getKey());
  return H.get();
}

uint64_t hashOperand(const llvm::Use &U) {
  Hasher H;
  H.mixAll(&U, U.get());
  return H.get();
}

static uint64_t hashInstruction(const llvm::Instruction &I) {
  Hasher H = beginHash(I);
  H.mixAll(I.getValueID() | I.getRawSubclassOptionalData() << 8 |
               unsigned(internals::field<internals::PackedFields>(I)) << 16,
           I.getParent(), I.getPrevNode(), I.getDebugLoc().getAsMDNode());
  uint64_t Terms = 0;
  if (LLVM_UNLIKELY(isWide(I)))
    for (const llvm::Use &U : I.operands())
      Terms += hashOperand(U);
  else
    for (const llvm::Value *Operand : I.operand_values())
      H.mix(Operand);
  mixPayload(H, I);
  if (I.hasMetadataOtherThanDebugLoc())
    mixAttachments(H, I);
  if (I.DebugMarker)
    mixDebugRecords(H, *I.DebugMarker);
  return H.get() + Terms;
}

static void mixGlobal(Hasher &H, const llvm::GlobalValue &G) {
  H.mixAll(G.getLinkage(), G.getVisibility(), unsigned(G.getUnnamedAddr()),
           G.isDSOLocal(), G.getComdat());
  if (const auto *Object = dyn_cast<llvm::GlobalObject>(&G)) {
    H.mixText(Object->getSection());
    mixAttachments(H, *Object);
  }
  if (const auto *F = dyn_cast<llvm::Function>(&G)) {
    H.mixAll(encode(F->getAlign()), F->getCallingConv(),
             F->getAttributes().getRawPointer(),
             F->hasPersonalityFn() ? F->getPersonalityFn() : nullptr);
    return;
  }
  if (const auto *Variable = dyn_cast<llvm::GlobalVariable>(&G))
    H.mixAll(encode(Variable->getAlign()), Variable->isConstant());
  for (const llvm::Value *Operand : G.operand_values())
    H.mix(Operand);
}

static uint64_t hashWithoutName(const llvm::Value &V) {
  // All else about an argument is in its function.
  if (isa<llvm::Argument>(V))
    return 0;
  if (const auto *I = dyn_cast<llvm::Instruction>(&V))
    return hashInstruction(*I);
  Hasher H = beginHash(V);
  if (const auto *BB = dyn_cast<llvm::BasicBlock>(&V))
    H.mix(BB->getPrevNode());
  else if (const auto *G = dyn_cast<llvm::GlobalValue>(&V))
    mixGlobal(H, *G);
  return H.get();
}

uint64_t hashValue(const llvm::Value &V) {
  uint64_t Hash = hashWithoutName(V);
  if (!V.hasName())
    return Hash;
  // A function that was made while names were discarded has no table.
  const llvm::Function *F = findFunction(const_cast<llvm::Value &>(V));
  return F && !F->getValueSymbolTable() ? Hash
                                        : Hash + hashName(*V.getValueName());
}

uint64_t hashFunction(const llvm::Function &F, uint64_t &Size) {
  uint64_t Sum = hashValue(F);
  if (const ValueSymbolTable *Names = F.getValueSymbolTable())
    for (const llvm::ValueName &Name : *Names)
      Sum += hashName(Name);
  for (const llvm::BasicBlock &BB : F) {
    Sum += hashWithoutName(BB);
    for (const llvm::Instruction &I : BB) {
      Sum += hashInstruction(I);
      ++Size;
    }
  }
  return Sum;
}

uint64_t hashModule(const llvm::Module &M, uint64_t &Size) {
  uint64_t Sum = 0;
  for (const llvm::GlobalValue &G : M.global_values()) {
    const auto *F = dyn_cast<llvm::Function>(&G);
    Sum += F ? hashFunction(*F, Size) : hashValue(G);
  }
  return Sum;
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
