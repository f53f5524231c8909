//===- Dependences.cpp - Which instructions keep their order --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/Dependences.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Instruction.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::sandboxir {
inline namespace v1 {

static constexpr uint64_t MaxAccessSize = 4096;

static MemoryLocation getLocation(const Access &A) {
  return MemoryLocation(A.Pointer, LocationSize::precise(A.Size),
                        A.Inst->getAAMetadata());
}

struct Dependences::LocalAA {
  LocalAA(FunctionAnalyses &FA, llvm::Function &F, AssumptionCache &AC)
      : AC(AC), Basic(F.getDataLayout(), F, FA.getTLI(), AC),
        Types(TypeBasedAA().run(F, Unused)), All(FA.getTLI()) {
    All.addAAResult(Basic);
    All.addAAResult(Scopes);
    All.addAAResult(Types);
  }

  AssumptionCache &AC;
  FunctionAnalysisManager Unused;
  BasicAAResult Basic;
  ScopedNoAliasAAResult Scopes;
  TypeBasedAAResult Types;
  AAResults All;
};

Dependences::Dependences(FunctionAnalyses &FA)
    : FA(FA), Pointers(FA.getContext(), FA.getLLVMFunction().getDataLayout()) {}

Dependences::~Dependences() = default;

AAResults &Dependences::getAA() {
  ++NumAliasQueries;
  if (!FA.hasChangedCFG())
    return FA.getAA();
  AssumptionCache &AC = FA.getAssumptionCache();
  if (!Local || &Local->AC != &AC)
    Local = std::make_unique<LocalAA>(FA, FA.getLLVMFunction(), AC);
  return Local->All;
}

bool Dependences::touchesMemory(const llvm::Instruction &I) {
  if (auto *Call = dyn_cast<llvm::IntrinsicInst>(&I))
    if (Call->getIntrinsicID() == Intrinsic::prefetch ||
        Call->getIntrinsicID() == Intrinsic::assume)
      return false;
  return I.mayReadOrWriteMemory();
}

std::optional<Access> Dependences::getAccess(llvm::Instruction &I) {
  auto Make = [&](llvm::Value *Pointer, TypeSize Size,
                  bool Writes) -> std::optional<Access> {
    // A swifterror pointer stands for a register, and has no address.
    if (Size.isScalable() || Size.getFixedValue() > MaxAccessSize ||
        Pointer->isSwiftError())
      return std::nullopt;
    return Access{&I, Pointer, Pointers.get(Pointer),
                  static_cast<int64_t>(Size.getFixedValue()), Writes};
  };
  auto SizeOf = [&](llvm::Value *V) {
    return I.getDataLayout().getTypeStoreSize(V->getType());
  };
  if (auto *Load = dyn_cast<llvm::LoadInst>(&I); Load && Load->isSimple())
    return Make(Load->getPointerOperand(), SizeOf(Load), false);
  if (auto *Store = dyn_cast<llvm::StoreInst>(&I); Store && Store->isSimple())
    return Make(Store->getPointerOperand(), SizeOf(Store->getOperand(0)), true);
  if (auto *Set = dyn_cast<MemSetInst>(&I); Set && !Set->isVolatile())
    if (auto *Length = dyn_cast<llvm::ConstantInt>(Set->getLength()))
      return Make(Set->getRawDest(),
                  TypeSize::getFixed(Length->getLimitedValue()), true);
  return std::nullopt;
}

bool Dependences::mayOverlap(const Access &A, const Access &B) {
  if (A.Start.Base == B.Start.Base)
    return A.Start.Offset < B.getEnd().Offset &&
           B.Start.Offset < A.getEnd().Offset;
  if (Known)
    if (std::optional<bool> Answer = Known->mayOverlap(A, B))
      return *Answer;
  llvm::Value *RootA = A.Start.Base->Root, *RootB = B.Start.Base->Root;
  if (RootA != RootB && isIdentifiedObject(RootA) && isIdentifiedObject(RootB))
    return false;
  return !getAA().isNoAlias(getLocation(A), getLocation(B));
}

bool Dependences::mayConflict(llvm::Instruction &I, const Access &A) {
  if (!touchesMemory(I) || (!A.Writes && !I.mayWriteToMemory()))
    return false;
  if (std::optional<Access> Other = getAccess(I))
    return mayOverlap(*Other, A);
  if (!isa<llvm::CallInst>(I))
    return true;
  ModRefInfo Effect = getAA().getModRefInfo(&I, getLocation(A));
  return A.Writes ? isModOrRefSet(Effect) : isModSet(Effect);
}

/// Whether violating \p Attrs is undefined behaviour, rather than poison.
static bool hasUBImplyingAttrs(const AttributeList &Attrs) {
  return Attrs.hasAttrSomewhere(Attribute::NoUndef) ||
         Attrs.hasAttrSomewhere(Attribute::Dereferenceable) ||
         Attrs.hasAttrSomewhere(Attribute::DereferenceableOrNull);
}

bool Dependences::isSafeToSpeculate(const llvm::Instruction &I) {
  if (!isSafeToSpeculativelyExecute(&I))
    return false;
  if (auto *Call = dyn_cast<llvm::CallBase>(&I))
    return !hasUBImplyingAttrs(Call->getAttributes()) &&
           !hasUBImplyingAttrs(Call->getCalledFunction()->getAttributes());
  return !I.hasMetadata(LLVMContext::MD_noundef) &&
         !I.hasMetadata(LLVMContext::MD_dereferenceable) &&
         !I.hasMetadata(LLVMContext::MD_dereferenceable_or_null);
}

bool Dependences::mustPrecede(llvm::Instruction &Earlier,
                              llvm::Instruction &Later) {
  if (is_contained(Later.operands(), &Earlier) || Later.isTerminator() ||
      isa<llvm::PHINode>(Earlier) || Earlier.isEHPad())
    return true;
  // A call may save or restore the stack.
  if ((isa<llvm::AllocaInst>(Earlier) || isa<llvm::AllocaInst>(Later)) &&
      isa<llvm::AllocaInst, llvm::CallBase>(Earlier) &&
      isa<llvm::AllocaInst, llvm::CallBase>(Later))
    return true;
  if (!isGuaranteedToTransferExecutionToSuccessor(&Earlier) &&
      !isSafeToSpeculate(Later))
    return true;
  if (!isGuaranteedToTransferExecutionToSuccessor(&Later) &&
      Earlier.mayHaveSideEffects())
    return true;
  if (!touchesMemory(Earlier) || !touchesMemory(Later))
    return false;
  if (std::optional<Access> A = getAccess(Earlier))
    return mayConflict(Later, *A);
  if (std::optional<Access> A = getAccess(Later))
    return mayConflict(Earlier, *A);
  return Earlier.mayWriteToMemory() || Later.mayWriteToMemory();
}

bool Dependences::mustPrecede(const Instruction *Earlier,
                              const Instruction *Later) {
  return mustPrecede(*Earlier->getLLVM(), *Later->getLLVM());
}

KnownOverlaps::KnownOverlaps(Dependences &Deps, const llvm::BasicBlock &BB)
    : Deps(Deps), Outer(std::exchange(Deps.Known, this)), BB(BB) {}

void KnownOverlaps::addToGroup(const AddressBase *Base, unsigned Group) {
  std::optional<unsigned> &Entry =
      Groups.try_emplace(Base, Group).first->second;
  if (Entry != Group)
    Entry.reset();
  LastBases = {};
}

void KnownOverlaps::separate(unsigned GroupA, unsigned GroupB) {
  Separated.insert({GroupA, GroupB});
  Separated.insert({GroupB, GroupA});
  LastBases = {};
}

std::optional<bool> KnownOverlaps::mayOverlap(const Access &A,
                                              const Access &B) const {
  if (A.Inst->getParent() != &BB || B.Inst->getParent() != &BB)
    return std::nullopt;
  decltype(LastBases) Bases =
      std::minmax(A.Start.Base, B.Start.Base, std::less<>());
  if (std::exchange(LastBases, Bases) == Bases)
    return LastAnswer;
  std::optional<unsigned> GroupA = Groups.lookup(A.Start.Base);
  std::optional<unsigned> GroupB = Groups.lookup(B.Start.Base);
  if (!GroupA || !GroupB)
    return LastAnswer = std::nullopt;
  return LastAnswer = !Separated.contains({*GroupA, *GroupB});
}

} // namespace v1
} // namespace llvm::sandboxir
