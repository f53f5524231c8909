//===- MachineCopy.cpp - A function in a module of its own ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The copy is built in the host's context, written as bitcode and destroyed.
// The bitcode is the key of the cache, and is read into a context of its own,
// where the back end can make what it likes and nobody hears its remarks.
//
//===----------------------------------------------------------------------===//

#include "Machine.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace machine {

/// The back end turns copies and comparisons of short constants into
/// immediates. The contents of a constant with more bytes than this are left
/// out.
static constexpr uint64_t MaxConstantSize = 1024;

/// Whether \p C is made of numbers alone.
static bool isPlainData(const llvm::Constant &C) {
  return isa<llvm::ConstantData>(C) ||
         (isa<llvm::ConstantAggregate>(C) &&
          all_of(C.operand_values(), [](const llvm::Value *Element) {
            return isPlainData(*cast<llvm::Constant>(Element));
          }));
}

/// Whether a back end may know \p GV by its name, as it does `memcpy`, `main`
/// and `operator new`.
static bool hasMeaningfulName(const llvm::GlobalValue &GV) {
  return !GV.hasLocalLinkage() &&
         !(GV.hasLinkOnceODRLinkage() && GV.getName().starts_with("_Z"));
}

namespace {
class Copier final : ValueMaterializer {
public:
  explicit Copier(const llvm::Module &Host)
      : Host(Host), Ctx(Host.getContext()), Scratch("", Ctx),
        Mapper(Constants, RF_None, nullptr, this) {}

  /// Returns null if a function is half built.
  const llvm::Module *run(ArrayRef<const llvm::Function *> Functions);

private:
  llvm::Value *materialize(llvm::Value *V) override;
  llvm::Function *declareFunction(const llvm::GlobalValue &GV);
  llvm::GlobalVariable *copyVariable(const llvm::GlobalValue &GV);
  void copyModuleFlags();
  bool cloneBody(const llvm::Function &F, llvm::Function &Copy);
  bool mapOperands(llvm::Function &Copy);
  void copyProperties(const llvm::Function &F, llvm::Function &Copy);
  llvm::Value *map(llvm::Value *V);

  bool isPlain(const Metadata *MD);
  MDNode *getLoopProperties(const MDNode &LoopID);
  void dropDebugInfo(llvm::Instruction &I);
  void copyMetadata(const llvm::GlobalObject &From, llvm::GlobalObject &To);

  const llvm::Module &Host;
  LLVMContext &Ctx;
  llvm::Module Scratch;
  /// The copies of the functions, and of their arguments, blocks and
  /// instructions.
  DenseMap<const llvm::Value *, llvm::Value *> Copies;
  DenseMap<const MDNode *, bool> PlainNodes;
  ValueToValueMapTy Constants;
  ValueMapper Mapper;
};
} // namespace

/// Whether \p MD leads to no debug info and no global, so that the copy can
/// share it.
bool Copier::isPlain(const Metadata *MD) {
  if (!MD || isa<MDString>(MD))
    return true;
  if (const auto *C = dyn_cast<ConstantAsMetadata>(MD))
    return isPlainData(*C->getValue());
  const auto *Root = dyn_cast<MDTuple>(MD);
  if (!Root)
    return false;
  if (auto It = PlainNodes.find(Root); It != PlainNodes.end())
    return It->second;

  SmallSetVector<const MDNode *, 8> Reached;
  Reached.insert(Root);
  for (size_t I = 0; I < Reached.size(); ++I)
    for (const Metadata *Operand : Reached[I]->operands()) {
      if (const auto *Tuple = dyn_cast_or_null<MDTuple>(Operand)) {
        if (!PlainNodes.lookup(Tuple))
          Reached.insert(Tuple);
      } else if (!isPlain(Operand)) {
        return PlainNodes[Root] = false;
      }
    }
  for (const MDNode *Node : Reached)
    PlainNodes[Node] = true;
  return true;
}

/// The properties of a loop without its locations. A new loop ID would be
/// distinct, and so never freed; unpack() makes one from this list.
MDNode *Copier::getLoopProperties(const MDNode &LoopID) {
  SmallVector<Metadata *, 4> Properties;
  for (Metadata *Operand : LoopID.operands())
    if (Operand != &LoopID && isPlain(Operand))
      Properties.push_back(Operand);
  return Properties.empty() ? nullptr : MDNode::get(Ctx, Properties);
}

void Copier::dropDebugInfo(llvm::Instruction &I) {
  I.setDebugLoc(DebugLoc());
  SmallVector<std::pair<unsigned, MDNode *>, 4> Attachments;
  I.getAllMetadataOtherThanDebugLoc(Attachments);
  for (auto [Kind, Node] : Attachments) {
    if (Kind == LLVMContext::MD_loop)
      I.setMetadata(Kind, getLoopProperties(*Node));
    else if (!isPlain(Node))
      I.setMetadata(Kind, nullptr);
  }
}

void Copier::copyMetadata(const llvm::GlobalObject &From,
                          llvm::GlobalObject &To) {
  SmallVector<std::pair<unsigned, MDNode *>, 4> Attachments;
  From.getAllMetadata(Attachments);
  for (auto [Kind, Node] : Attachments)
    if (isPlain(Node))
      To.addMetadata(Kind, *Node);
}

void Copier::copyModuleFlags() {
  const NamedMDNode *Flags = Host.getModuleFlagsMetadata();
  if (!Flags)
    return;
  // The call graph profile grows with the module. The others come with -g.
  static constexpr StringLiteral Dropped[] = {"CG Profile",
                                              "CodeView",
                                              "CodeViewGHash",
                                              "Dwarf Version",
                                              "DWARF64",
                                              "Debug Info Version",
                                              "debug-info-assignment-tracking"};
  for (const MDNode *Flag : Flags->operands()) {
    const auto *Key = Flag->getNumOperands() == 3
                          ? dyn_cast_or_null<MDString>(Flag->getOperand(1))
                          : nullptr;
    if (Key && !is_contained(Dropped, Key->getString()) && isPlain(Flag))
      Scratch.addModuleFlag(const_cast<MDNode *>(Flag));
  }
}

/// Copies what decides how the address of \p From is taken.
static void copySymbol(const llvm::GlobalValue &From, llvm::GlobalValue &To) {
  if (hasMeaningfulName(From))
    To.setName(From.getName());
  To.setVisibility(From.getVisibility());
  To.setUnnamedAddr(From.getUnnamedAddr());
  To.setThreadLocalMode(From.getThreadLocalMode());
  if (From.hasDLLImportStorageClass() && To.isDeclaration())
    To.setDLLStorageClass(From.getDLLStorageClass());
  // Mach-O has no interposition, and its modules do not say so.
  if (From.isDSOLocal() ||
      (From.isStrongDefinitionForLinker() &&
       Triple(From.getParent()->getTargetTriple()).isOSBinFormatMachO()))
    To.setDSOLocal(true);
}

static llvm::GlobalValue::LinkageTypes
getDeclarationLinkage(const llvm::GlobalValue &GV) {
  return GV.hasExternalWeakLinkage() ? llvm::GlobalValue::ExternalWeakLinkage
                                     : llvm::GlobalValue::ExternalLinkage;
}

llvm::Function *Copier::declareFunction(const llvm::GlobalValue &GV) {
  auto *New = llvm::Function::Create(
      cast<llvm::FunctionType>(GV.getValueType()), getDeclarationLinkage(GV),
      GV.getAddressSpace(), "", &Scratch);
  copySymbol(GV, *New);
  if (const auto *Old = dyn_cast<llvm::Function>(&GV)) {
    New->setCallingConv(Old->getCallingConv());
    New->setAttributes(Old->getAttributes());
    New->setAlignment(Old->getAlign());
  }
  return New;
}

/// A definition stays one, since the back end may align it, merge it with
/// others or read it.
llvm::GlobalVariable *Copier::copyVariable(const llvm::GlobalValue &GV) {
  llvm::Type *Ty = GV.getValueType();
  auto *New = new llvm::GlobalVariable(
      Scratch, Ty, /*isConstant=*/false, getDeclarationLinkage(GV), nullptr, "",
      nullptr, GV.getThreadLocalMode(), GV.getAddressSpace());
  if (const auto *Old = dyn_cast<llvm::GlobalVariable>(&GV)) {
    New->setConstant(Old->isConstant());
    New->setAlignment(Old->getAlign());
    New->setSection(Old->getSection());
    New->setAttributes(Old->getAttributes());
    if (std::optional<CodeModel::Model> Model = Old->getCodeModel())
      New->setCodeModel(*Model);
    copyMetadata(*Old, *New);
    if (Old->hasInitializer() && !Old->hasAppendingLinkage()) {
      auto *Contents = const_cast<llvm::Constant *>(Old->getInitializer());
      bool IsKnown =
          Contents->isNullValue() ||
          (Scratch.getDataLayout().getTypeAllocSize(Ty) <= MaxConstantSize &&
           isPlainData(*Contents));
      New->setLinkage(Old->getLinkage());
      New->setInitializer(IsKnown ? Contents : llvm::UndefValue::get(Ty));
      New->setExternallyInitialized(!IsKnown || Old->isExternallyInitialized());
    }
  }
  copySymbol(GV, *New);
  return New;
}

llvm::Value *Copier::materialize(llvm::Value *V) {
  if (llvm::Value *Copy = Copies.lookup(V))
    return Copy;
  if (const auto *GV = dyn_cast<llvm::GlobalValue>(V)) {
    if (GV->getValueType()->isFunctionTy())
      return declareFunction(*GV);
    return copyVariable(*GV);
  }
  const auto *Address = dyn_cast<llvm::BlockAddress>(V);
  if (!Address)
    return nullptr;
  if (llvm::Value *Block = Copies.lookup(Address->getBasicBlock()))
    return llvm::BlockAddress::get(cast<llvm::BasicBlock>(Block));
  // Another function's label is an address in this file like any other.
  auto *Label = new llvm::GlobalVariable(
      Scratch, llvm::Type::getInt8Ty(Ctx), /*isConstant=*/true,
      llvm::GlobalValue::ExternalLinkage, nullptr, "", nullptr,
      llvm::GlobalValue::NotThreadLocal,
      V->getType()->getPointerAddressSpace());
  Label->setDSOLocal(true);
  return Label;
}

/// Returns null for what the function may not use.
llvm::Value *Copier::map(llvm::Value *V) {
  if (!V || isa<llvm::ConstantData, InlineAsm>(V))
    return V;
  if (isa<llvm::Constant>(V))
    return Mapper.mapValue(*V);
  if (const auto *MD = dyn_cast<MetadataAsValue>(V))
    return isPlain(MD->getMetadata()) ? V : nullptr;
  return Copies.lookup(V);
}

bool Copier::cloneBody(const llvm::Function &F, llvm::Function &Copy) {
  for (auto [Old, New] : zip_equal(F.args(), Copy.args()))
    Copies[&Old] = &New;
  for (const llvm::BasicBlock &BB : F) {
    if (BB.empty() || !BB.back().isTerminator())
      return false;
    auto *Block = llvm::BasicBlock::Create(Ctx, "", &Copy);
    Copies[&BB] = Block;
    for (const llvm::Instruction &I : BB) {
      if (is_contained(I.operand_values(), nullptr))
        return false;
      if (isa<DbgInfoIntrinsic>(I))
        continue;
      llvm::Instruction *New = I.clone();
      dropDebugInfo(*New);
      New->insertInto(Block, Block->end());
      Copies[&I] = New;
    }
  }
  return true;
}

bool Copier::mapOperands(llvm::Function &Copy) {
  for (llvm::BasicBlock &BB : Copy)
    for (llvm::Instruction &I : BB) {
      for (llvm::Use &Operand : I.operands()) {
        Operand = map(Operand);
        if (!Operand)
          return false;
      }
      if (auto *PHI = dyn_cast<llvm::PHINode>(&I))
        for (unsigned N : seq(PHI->getNumIncomingValues())) {
          llvm::Value *Block = map(PHI->getIncomingBlock(N));
          if (!Block)
            return false;
          PHI->setIncomingBlock(N, cast<llvm::BasicBlock>(Block));
        }
    }
  return true;
}

void Copier::copyProperties(const llvm::Function &F, llvm::Function &Copy) {
  if (!F.hasAvailableExternallyLinkage())
    Copy.setLinkage(F.getLinkage());
  Copy.setDLLStorageClass(llvm::GlobalValue::DefaultStorageClass);
  copyMetadata(F, Copy);
  if (F.hasGC())
    Copy.setGC(F.getGC());
  if (F.hasPersonalityFn())
    Copy.setPersonalityFn(Mapper.mapConstant(*F.getPersonalityFn()));
  if (F.hasPrefixData())
    Copy.setPrefixData(Mapper.mapConstant(*F.getPrefixData()));
  if (F.hasPrologueData())
    Copy.setPrologueData(Mapper.mapConstant(*F.getPrologueData()));

  // Between sections there is no padding, and no short jump. Other formats tie
  // a comdat to a function's name.
  if (Triple(Host.getTargetTriple()).isOSBinFormatELF()) {
    Copy.setSection(F.getSection());
    if (F.hasComdat())
      Copy.setComdat(Scratch.getOrInsertComdat(
          "group." + utostr(Scratch.getComdatSymbolTable().size())));
  }

  // The table of a computed goto is not copied, but its blocks must stay.
  for (auto [Old, New] : zip_equal(F, Copy))
    if (Old.hasAddressTaken()) {
      llvm::Constant *Address = llvm::BlockAddress::get(&New);
      new llvm::GlobalVariable(Scratch, Address->getType(), /*isConstant=*/true,
                               llvm::GlobalValue::ExternalLinkage, Address);
    }
}

const llvm::Module *Copier::run(ArrayRef<const llvm::Function *> Functions) {
  Scratch.setTargetTriple(Host.getTargetTriple());
  Scratch.setDataLayout(Host.getDataLayout());
  copyModuleFlags();
  for (const llvm::Function *F : Functions) {
    llvm::Function *Copy = declareFunction(*F);
    Copies[F] = Copy;
    if (!cloneBody(*F, *Copy))
      return nullptr;
  }
  for (const llvm::Function *F : Functions) {
    auto &Copy = *cast<llvm::Function>(Copies[F]);
    if (!mapOperands(Copy))
      return nullptr;
    copyProperties(*F, Copy);
  }
  return &Scratch;
}

/// The back end's choices depend on the order of uses. Bitcode can hold that,
/// but its writer would then walk the uses of constants all over the module.
static void recordUseOrder(ArrayRef<const llvm::Function *> Functions,
                           SmallVectorImpl<unsigned> &Order) {
  DenseMap<const llvm::User *, unsigned> Indices;
  for (const llvm::Function *F : Functions)
    for (const llvm::Instruction &I : instructions(F))
      if (!isa<DbgInfoIntrinsic>(I))
        Indices.insert({&I, Indices.size()});
  auto Record = [&](const llvm::Value &V) {
    if (!V.hasNUsesOrMore(2))
      return;
    size_t Start = Order.size();
    for (const llvm::Use &U : V.uses())
      if (auto It = Indices.find(U.getUser()); It != Indices.end())
        Order.append({U.getOperandNo(), It->second});
    std::reverse(Order.begin() + Start, Order.end());
  };
  for (const llvm::Function *F : Functions) {
    for_each(F->args(), Record);
    for_each(*F, Record);
    for_each(instructions(F), Record);
  }
}

static void restoreUseOrder(llvm::Module &M, ArrayRef<unsigned> Order) {
  SmallVector<llvm::Instruction *> Users;
  for (llvm::Function &F : M)
    append_range(Users, make_pointer_range(instructions(F)));
  // Setting a use moves it to the head of its list.
  for (; !Order.empty(); Order = Order.drop_front(2)) {
    llvm::Use &U = Users[Order[0]]->getOperandUse(Order[1]);
    U.set(U.get());
  }
}

std::optional<PackedCode> pack(ArrayRef<const llvm::Function *> Functions) {
  Copier Work(*Functions.front()->getParent());
  const llvm::Module *Scratch = Work.run(Functions);
  if (!Scratch)
    return std::nullopt;
  PackedCode Packed;
  recordUseOrder(Functions, Packed.UseOrder);
  {
    BitcodeWriter Writer(Packed.Bitcode);
    Writer.writeModule(*Scratch);
    Writer.writeStrtab();
  }
  return Packed;
}

static void restoreLoopIDs(llvm::Function &F) {
  DenseMap<MDNode *, MDNode *> LoopIDs;
  for (llvm::BasicBlock &BB : F) {
    MDNode *Properties = BB.back().getMetadata(LLVMContext::MD_loop);
    if (!Properties)
      continue;
    // The latches of a loop must share its ID. Other loops may.
    MDNode *&ID = LoopIDs[Properties];
    if (!ID) {
      SmallVector<Metadata *, 4> Operands = {nullptr};
      append_range(Operands, Properties->operands());
      ID = MDNode::getDistinct(F.getContext(), Operands);
      ID->replaceOperandWith(0, ID);
    }
    BB.back().setMetadata(LLVMContext::MD_loop, ID);
  }
}

std::unique_ptr<llvm::Module> unpack(const PackedCode &Packed,
                                     LLVMContext &Ctx) {
  StringRef Bitcode(Packed.Bitcode.data(), Packed.Bitcode.size());
  std::optional<std::unique_ptr<llvm::Module>> M =
      expectedToOptional(parseBitcodeFile(MemoryBufferRef(Bitcode, ""), Ctx));
  if (!M)
    return nullptr;
  for_each(**M, restoreLoopIDs);
  restoreUseOrder(**M, Packed.UseOrder);
  return verifyModule(**M) ? nullptr : std::move(*M);
}

} // namespace machine
} // namespace v1
} // namespace llvm::sandboxir
