//===- Widener.cpp - Emitting one vector copy of a loop -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each instruction is emitted as a vector, if it varies, and as a scalar for
// the first lane, which addresses and uniform branches use. Whichever of the
// two nobody needs is erased at the end.
//
//===----------------------------------------------------------------------===//

#include "Widener.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

Value *emitInductionAt(IRBuilderBase &B, std::pair<Value *, Value *> Induction,
                       Value *Index) {
  auto [Start, Step] = Induction;
  Value *Offset =
      B.CreateMul(B.CreateZExtOrTrunc(Index, Step->getType()), Step);
  return Start->getType()->isPointerTy() ? B.CreatePtrAdd(Start, Offset)
                                         : B.CreateAdd(Start, Offset);
}

Widener::Widener(const LanePlan &Plan, const InductionValues &Inductions,
                 const StrideValues &Strides, unsigned Width,
                 const State &Starts, BasicBlock *Entry, BasicBlock *Exit)
    : Plan(Plan), Inductions(Inductions), Width(Width), Before(Entry),
      B(Entry->getContext()), After(Exit), Strides(Strides), Starts(Starts) {
  for (size_t N = 0; N != Plan.Groups.size(); ++N)
    Blocks.push_back(BasicBlock::Create(B.getContext(), "lanes.body",
                                        Entry->getParent(), Exit));
  for (IRBuilder<> *Builder : {&Before, &After})
    Builder->SetCurrentDebugLocation(
        Plan.L.getLoopLatch()->getTerminator()->getDebugLoc());
}

PHINode *Widener::carry(Value *Start) {
  PHINode *Phi = PHINode::Create(Start->getType(), 2);
  Phi->insertInto(Blocks.front(), Blocks.front()->begin());
  Phi->addIncoming(Start, Before.GetInsertBlock());
  return Phi;
}

void Widener::setNext(PHINode *Carried, Value *Next) {
  Carried->addIncoming(Next, getCopy(Plan.L.getLoopLatch()));
}

Value *Widener::widenInduction(std::pair<Value *, Value *> Induction) {
  auto [Start, Step] = Induction;
  auto Advance = [](IRBuilderBase &At, Value *From, Value *By) {
    return From->getType()->isPtrOrPtrVectorTy() ? At.CreatePtrAdd(From, By)
                                                 : At.CreateAdd(From, By);
  };
  Value *Steps = Before.CreateVectorSplat(Width, Step);
  Value *Lanes = Before.CreateZExtOrTrunc(
      Before.CreateStepVector(FixedVectorType::get(B.getInt64Ty(), Width)),
      Steps->getType());
  Value *First = emitInductionAt(Before, Induction, Index->getIncomingValue(0));
  PHINode *Phi = carry(Advance(Before, Before.CreateVectorSplat(Width, First),
                               Before.CreateMul(Lanes, Steps)));
  Value *Stride = Before.CreateMul(
      Step, Before.CreateZExtOrTrunc(B.getInt64(Width), Step->getType()));
  // In the header, this reaches the latch even if the induction is guarded.
  IRBuilder<> Top(Blocks.front(), Blocks.front()->getFirstInsertionPt());
  setNext(Phi, Advance(Top, Phi, Before.CreateVectorSplat(Width, Stride)));
  return Phi;
}

Value *Widener::getVector(Value *V) {
  if (Value *Known = Vectors.lookup(V))
    return Known;
  if (Plan.L.isLoopInvariant(V))
    return Vectors[V] = Before.CreateVectorSplat(Width, V);
  assert(!Plan.isVarying(V) && "operands are emitted first");
  return B.CreateVectorSplat(Width, Scalars.lookup(V));
}

Value *Widener::getLane(Value *V, unsigned Lane) {
  if (Plan.L.isLoopInvariant(V))
    return V;
  if (Value *First = Scalars.lookup(V); First && (!Lane || !Plan.isVarying(V)))
    return First;
  if (auto It = Inductions.find(V); It != Inductions.end())
    return emitInductionAt(B, It->second, B.CreateAdd(Index, B.getInt64(Lane)));
  return B.CreateExtractElement(getVector(V), Lane);
}

Value *Widener::getLiveOut(Value *V) {
  for (auto [Phi, Result] : Results)
    if (Plan.getNext(*Phi) == V)
      return Result;
  B.SetInsertPoint(After.GetInsertBlock());
  return getLane(V, Width - 1);
}

Value *Widener::getEdgeMask(BasicBlock *From, BasicBlock *To) {
  Value *Mask = getBlockMask(From);
  auto *Branch = cast<BranchInst>(From->getTerminator());
  if (Branch->isUnconditional())
    return Mask;
  Value *Taken = getVector(Branch->getCondition());
  if (Branch->getSuccessor(0) != To)
    Taken = B.CreateNot(Taken);
  // The condition may be poison in a lane that does not get here.
  return Mask ? B.CreateLogicalAnd(Mask, Taken) : Taken;
}

Value *Widener::getBlockMask(BasicBlock *BB) {
  if (!Plan.Masked.contains(BB) || Masks.contains(BB))
    return Masks.lookup(BB);
  Value *Mask = nullptr;
  for (BasicBlock *From : Plan.Groups[Plan.GroupOf.lookup(BB)].Blocks)
    if (is_contained(successors(From), BB)) {
      Value *Edge = getEdgeMask(From, BB);
      Mask = Mask ? B.CreateOr(Mask, Edge) : Edge;
    }
  return Masks[BB] = Mask;
}

/// The vector that \p Phi gets from the blocks whose copy is \p From.
Value *Widener::blend(PHINode &Phi, const BasicBlock *From) {
  Value *Result = nullptr;
  for (auto [Incoming, BB] : zip(Phi.incoming_values(), Phi.blocks())) {
    if (getCopy(BB) != From)
      continue;
    Value *Vector = getVector(Incoming);
    Result = Result ? B.CreateSelect(getEdgeMask(BB, Phi.getParent()), Vector,
                                     Result)
                    : Vector;
  }
  return Result;
}

Value *Widener::widenOperation(Instruction &I) {
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return blend(*Phi, B.GetInsertBlock());
  Type *Ty = FixedVectorType::get(I.getType(), Width);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    SmallVector<Value *, 4> Arguments;
    for (Value *V : Call->args())
      Arguments.push_back(
          Call->paramHasAttr(Arguments.size(), Attribute::ImmArg)
              ? V
              : getVector(V));
    return B.CreateIntrinsic(Ty, Call->getIntrinsicID(), Arguments,
                             isa<FPMathOperator>(I) ? &I : nullptr);
  }
  Instruction *Wide = I.clone();
  Wide->mutateType(Ty);
  Wide->dropUnknownNonDebugMetadata(LLVMContext::MD_fpmath);
  for (Use &U : Wide->operands())
    U = isa<GetElementPtrInst>(I) && !Plan.isVarying(U) ? getLane(U, 0)
                                                        : getVector(U);
  return B.Insert(Wide);
}

Instruction *Widener::copyScalar(Instruction &I) {
  // The first lane gives the address, even if it is masked off.
  bool MayBeIdle = Plan.Masked.contains(I.getParent()) ||
                   (!Plan.Masked.empty() && Plan.isVarying(&I));
  auto *Or = dyn_cast<PossiblyDisjointInst>(&I);
  Instruction *Copy =
      MayBeIdle && Or && Or->isDisjoint()
          ? BinaryOperator::CreateAdd(I.getOperand(0), I.getOperand(1))
          : I.clone();
  for (Use &U : Copy->operands())
    U = getLane(U, 0);
  Copy->setMetadata(LLVMContext::MD_access_group, nullptr);
  if (MayBeIdle) {
    Copy->dropPoisonGeneratingAnnotations();
    Copy->dropUBImplyingAttrsAndMetadata();
  }
  return B.Insert(Copy);
}

Value *Widener::getAddress(const LaneAccess &A, int64_t Offset) {
  return B.CreatePtrAdd(getLane(getLoadStorePointerOperand(A.I), 0),
                        B.getInt64(Offset));
}

/// The alignment that every element near \p A has.
static Align getAlignment(const LaneAccess &A) {
  return commonAlignment(getLoadStoreAlignment(A.I), A.Size);
}

static bool isSanitized(const Function &F) {
  return any_of(F.getAttributes().getFnAttrs(), [](Attribute A) {
    return A.isEnumAttribute() &&
           Attribute::getNameFromAttrKind(A.getKindAsEnum())
               .starts_with("sanitize_");
  });
}

Value *Widener::widenLoad(const LaneAccess &A) {
  auto *Ty = FixedVectorType::get(A.I->getType(), Width);
  Value *Mask = getBlockMask(A.I->getParent());
  Value *Zero = Constant::getNullValue(Ty);
  int64_t Step = A.Step.value_or(0), Last = Width - 1;
  if (std::abs(Step) == A.Size) {
    auto Turn = [&](Value *V) {
      return Step < 0 ? B.CreateVectorReverse(V) : V;
    };
    Value *Address = getAddress(A, std::min<int64_t>(0, Last * Step));
    Instruction *Load =
        Mask ? static_cast<Instruction *>(B.CreateMaskedLoad(
                   Ty, Address, getAlignment(A), Turn(Mask), Zero))
             : B.CreateAlignedLoad(Ty, Address, getAlignment(A));
    Load->setAAMetadata(A.I->getAAMetadata());
    return Turn(Load);
  }
  if (Mask || !A.Stride)
    return B.CreateMaskedGather(Ty, getVector(A.I->getOperand(0)),
                                getAlignment(A), Mask, Zero);

  int64_t Stride = Step / A.Size;
  if (Step % A.Size || Stride < 2 || Stride > MaxStride ||
      Stride > int64_t(Width) || isSanitized(*A.I->getFunction())) {
    Value *Vector = PoisonValue::get(Ty);
    Value *Bytes = Strides.lookup(A.Stride);
    for (int64_t Lane = 0; Lane <= Last; ++Lane) {
      Value *Offset =
          Before.CreateMul(Bytes, ConstantInt::get(Bytes->getType(), Lane));
      Value *Address = B.CreatePtrAdd(getAddress(A, 0), Offset);
      Vector =
          B.CreateInsertElement(Vector,
                                B.CreateAlignedLoad(A.I->getType(), Address,
                                                    getLoadStoreAlignment(A.I)),
                                Lane);
    }
    return Vector;
  }
  // The last part starts early, so as to end with the last lane's element.
  SmallVector<Value *, MaxStride> Parts;
  int64_t LastPart = (Stride - 1) * Width, Early = Stride - 1;
  for (int64_t At = 0; At <= LastPart; At += Width)
    Parts.push_back(B.CreateAlignedLoad(
        Ty, getAddress(A, (At == LastPart ? At - Early : At) * A.Size),
        getAlignment(A)));
  SmallVector<int, 16> Picks = createStrideMask(0, Stride, Width);
  for (int &Pick : Picks)
    Pick += Pick >= LastPart ? Early : 0;
  return B.CreateShuffleVector(concatenateVectors(B, Parts), Picks);
}

void Widener::widenStore(const LaneAccess &A) {
  Value *Vector = getVector(A.I->getOperand(0));
  int64_t Step = *A.Step, Last = Width - 1;
  if (std::abs(Step) != A.Size) {
    for (int64_t Lane = 0; Lane <= Last; ++Lane)
      B.CreateAlignedStore(B.CreateExtractElement(Vector, Lane),
                           getAddress(A, Lane * Step),
                           commonAlignment(getAlignment(A), std::abs(Step)));
    return;
  }
  auto Turn = [&](Value *V) { return Step < 0 ? B.CreateVectorReverse(V) : V; };
  Value *Address = getAddress(A, std::min<int64_t>(0, Last * Step));
  Vector = Turn(Vector);
  Value *Mask = getBlockMask(A.I->getParent());
  Instruction *Store =
      Mask ? static_cast<Instruction *>(B.CreateMaskedStore(
                 Vector, Address, getAlignment(A), Turn(Mask)))
           : B.CreateAlignedStore(Vector, Address, getAlignment(A));
  Store->setAAMetadata(A.I->getAAMetadata());
}

void Widener::emit(Instruction &I) {
  B.SetCurrentDebugLocation(I.getDebugLoc());
  if (const Recurrence *R = Plan.RecurrenceOf.lookup(&I))
    return R->Emit(*this);
  if (Plan.Inductions.contains(&I)) {
    setVector(&I, widenInduction(Inductions.lookup(&I)));
    return;
  }
  if (isa<StoreInst>(I))
    return widenStore(Plan.Accesses.lookup(&I));

  auto *Phi = dyn_cast<PHINode>(&I);
  if (Phi && I.getParent() ==
                 Plan.Groups[Plan.GroupOf.lookup(I.getParent())].Blocks[0]) {
    // Their operands come later.
    Scalars[&I] = B.CreatePHI(I.getType(), 2);
    if (Plan.isVarying(&I))
      setVector(&I, B.CreatePHI(FixedVectorType::get(I.getType(), Width), 2));
    return;
  }
  if (Phi && Phi->getNumIncomingValues() == 1) {
    Value *First = getLane(Phi->getIncomingValue(0), 0);
    Scalars[&I] = First;
  } else if (!Phi && !(isa<LoadInst>(I) && Plan.isVarying(&I))) {
    Value *First = copyScalar(I);
    Scalars[&I] = First;
  }
  if (!Plan.isVarying(&I))
    return;
  setVector(&I, isa<LoadInst>(I) ? widenLoad(Plan.Accesses.lookup(&I))
                                 : widenOperation(I));
}

MDNode *markAsVectorized(const Loop &L, bool ForbidsUnrolling) {
  LLVMContext &C = L.getHeader()->getContext();
  SmallVector<MDNode *, 2> Hints = {MDNode::get(
      C, {MDString::get(C, "llvm.loop.isvectorized"),
          ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(C), 1))})};
  if (ForbidsUnrolling)
    Hints.push_back(
        MDNode::get(C, MDString::get(C, "llvm.loop.unroll.runtime.disable")));
  return makePostTransformationMetadata(
      C, L.getLoopID(),
      {"llvm.loop.isvectorized", "llvm.loop.parallel_accesses"}, Hints);
}

void Widener::emitBranch(const BlockGroup &Group, Value *End) {
  BasicBlock *Last = Group.Blocks.back();
  auto *Old = cast<BranchInst>(Last->getTerminator());
  B.SetCurrentDebugLocation(Old->getDebugLoc());
  BranchInst *New = nullptr;
  if (Group.Join) {
    B.CreateBr(getCopy(Group.Join));
    return;
  }
  if (Last == Plan.L.getLoopLatch()) {
    Value *Next = B.CreateNUWAdd(Index, B.getInt64(Width));
    setNext(Index, Next);
    New = B.CreateCondBr(B.CreateICmpEQ(Next, End), After.GetInsertBlock(),
                         Blocks.front());
  } else if (Old->isConditional()) {
    New = B.CreateCondBr(
        getLane(Old->getCondition(), 0), getCopy(Old->getSuccessor(0)),
        getCopy(Old->getSuccessor(1)), Old->getMetadata(LLVMContext::MD_prof));
  } else {
    New = B.CreateBr(getCopy(Old->getSuccessor(0)));
  }
  if (const Loop *L = Plan.Loops.getLoopFor(Last); L->isLoopLatch(Last))
    New->setMetadata(LLVMContext::MD_loop,
                     markAsVectorized(*L, /*ForbidsUnrolling=*/true));
}

void Widener::fillPHI(PHINode &Phi) {
  auto *Scalar = cast<PHINode>(Scalars.lookup(&Phi));
  auto *Vector =
      Plan.isVarying(&Phi) ? cast<PHINode>(Vectors.lookup(&Phi)) : nullptr;
  for (auto [Incoming, BB] : zip(Phi.incoming_values(), Phi.blocks())) {
    BasicBlock *From = getCopy(BB);
    if (Scalar->getBasicBlockIndex(From) >= 0)
      continue;
    B.SetInsertPoint(From->getTerminator());
    if (Vector)
      Vector->addIncoming(blend(Phi, From), From);
    bool IsBlend = count_if(Phi.blocks(), [&](BasicBlock *Other) {
                     return getCopy(Other) == From;
                   }) > 1;
    Scalar->addIncoming(
        IsBlend ? B.CreateExtractElement(Vector->getIncomingValueForBlock(From),
                                         uint64_t(0))
                : getLane(Incoming, 0),
        From);
  }
}

void Widener::run(Value *Begin, Value *End) {
  Index = carry(Begin);
  findRecords();
  for (auto [Group, Copy] : zip(Plan.Groups, Blocks)) {
    B.SetInsertPoint(Copy);
    for (Instruction *I : Group.Order) {
      copyRecords(*I);
      emit(*I);
    }
    copyRecords(*Group.Blocks.back()->getTerminator());
    emitBranch(Group, End);
  }
  for (const BlockGroup &Group : drop_begin(Plan.Groups))
    for (PHINode &Phi : Group.Blocks.front()->phis())
      fillPHI(Phi);
  Before.SetInsertPoint(Before.CreateBr(Blocks.front()));
}

void Widener::eraseDeadCode() {
  SmallPtrSet<const BasicBlock *, 8> Own(Blocks.begin(), Blocks.end());
  auto IsOwn = [&](const Value *V) {
    return isa<Instruction>(V) && Own.count(cast<Instruction>(V)->getParent());
  };
  SetVector<const Value *> Live;
  for (BasicBlock *BB : Blocks)
    for (Instruction &I : *BB)
      if (I.isTerminator() || I.mayWriteToMemory() || !all_of(I.users(), IsOwn))
        Live.insert(&I);
  for (size_t N = 0; N != Live.size(); ++N)
    for (const Value *V : cast<Instruction>(Live[N])->operand_values())
      if (IsOwn(V))
        Live.insert(V);
  for (BasicBlock *BB : reverse(Blocks))
    for (Instruction &I : make_early_inc_range(reverse(*BB)))
      if (!Live.contains(&I)) {
        salvageDebugInfo(I);
        I.replaceAllUsesWith(PoisonValue::get(I.getType()));
        I.eraseFromParent();
      }
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
