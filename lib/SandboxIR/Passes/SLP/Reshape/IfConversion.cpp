//===- IfConversion.cpp - Loops whose branches can be selects -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All blocks are merged into the header, so that the loop can be unrolled. PHIs
// become selects, and the stores to one address become one store.
//
//   header: br i1 %c, label %then, label %else
//   then:   store i32 %x, ptr %p
//           br label %latch
//   else:   store i32 %y, ptr %p
//           br label %latch
//   =>
//   header: %s = select i1 %c, i32 %x, i32 %y
//           store i32 %s, ptr %p
//
//===----------------------------------------------------------------------===//

#include "IfConversion.h"
#include "LiveOuts.h"
#include "sandboxir/MemoryInsts.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxBlocks = 12, MaxLocations = 64,
                          MaxInstructions = 320;

bool IfConvertibleLoop::findBlocks(BasicBlock &Header, BasicBlock &Latch) {
  // A block is added once all its predecessors are, which excludes inner
  // cycles.
  Blocks = {&Header};
  for (unsigned Next = 0; Next != Blocks.size(); ++Next) {
    BasicBlock *BB = Blocks[Next];
    if (Blocks.size() > MaxBlocks || !isa<BranchInst>(BB->getTerminator()) ||
        BB->hasAddressTaken())
      return false;
    if (BB == &Latch)
      continue;
    for (BasicBlock *To : successors(BB))
      if (!is_contained(Blocks, To) && !To->hasNPredecessorsOrMore(MaxBlocks) &&
          all_of(predecessors(To), [&](BasicBlock *From) {
            return is_contained(ArrayRef(Blocks).take_front(Next + 1), From);
          }))
        Blocks.push_back(To);
  }
  return Blocks.back() == &Latch &&
         all_of(drop_end(Blocks), [&](BasicBlock *BB) {
           return all_of(successors(BB), [&](BasicBlock *To) {
             return is_contained(drop_begin(Blocks), To);
           });
         });
}

bool IfConvertibleLoop::isConditional(const Value *X) const {
  auto *I = dyn_cast<Instruction>(X);
  return I && is_contained(ArrayRef(Blocks).drop_front().drop_back(),
                           I->getParent());
}

// Each path may compute the same address for itself.
bool IfConvertibleLoop::areEqual(Value *A, Value *B, unsigned Depth) const {
  constexpr unsigned MaxDepth = 4;
  if (A == B)
    return true;
  if (Depth == MaxDepth || !isConditional(A) || !isConditional(B) ||
      !isa<GetElementPtrInst, BinaryOperator, CastInst>(A))
    return false;
  auto *X = cast<Instruction>(A), *Y = cast<Instruction>(B);
  return X->isSameOperationAs(Y) && X->hasSameSubclassOptionalData(Y) &&
         std::equal(
             X->op_begin(), X->op_end(), Y->op_begin(),
             [&](Value *L, Value *R) { return areEqual(L, R, Depth + 1); });
}

unsigned IfConvertibleLoop::getLocation(Instruction &Access) {
  // GEPs of the header are not stripped. They keep their flags, so one may be
  // poison on a path that computes the same address in another way.
  const DataLayout &DL = Access.getDataLayout();
  Value *Base = getLoadStorePointerOperand(&Access);
  int64_t Offset = 0;
  while (auto *Step = dyn_cast<GetElementPtrInst>(Base)) {
    APInt Bytes(DL.getIndexTypeSizeInBits(Step->getType()), 0);
    if (!is_contained(drop_begin(Blocks), Step->getParent()) ||
        !Step->accumulateConstantOffset(DL, Bytes) || !Bytes.isSignedIntN(32))
      break;
    Offset += Bytes.getSExtValue();
    Base = Step->getPointerOperand();
  }
  for (auto [Index, Location] : enumerate(Locations))
    if (std::get<1>(Location) == Offset &&
        std::get<2>(Location) == getLoadStoreType(&Access) &&
        areEqual(Base, std::get<0>(Location), 0))
      return Index;
  Locations.push_back({Base, Offset, getLoadStoreType(&Access)});
  return Locations.size() - 1;
}

bool IfConvertibleLoop::checkAccesses(Vectorizer &V) {
  struct Paths {
    uint64_t AllTouch = ~uint64_t(0), AllWrite = ~uint64_t(0);
    bool SomeStore = false;
  };
  SmallDenseMap<BasicBlock *, Paths, 16> After;
  uint64_t Read = 0, Written = 0;
  unsigned Size = 0;
  for (BasicBlock *BB : Blocks) {
    Paths Here = BB == Blocks.front() ? Paths{0, 0, false} : Paths();
    if (BB != Blocks.front())
      for (BasicBlock *From : predecessors(BB))
        Here = {Here.AllTouch & After[From].AllTouch,
                Here.AllWrite & After[From].AllWrite,
                Here.SomeStore || After[From].SomeStore};
    for (Instruction &I : drop_end(*BB)) {
      if (++Size > MaxInstructions || !isCopyable(V, I))
        return false;
      if (!isa<LoadInst, StoreInst>(I)) {
        if (isConditional(&I) && !isa<PHINode>(I) &&
            !Dependences::isSafeToSpeculate(I))
          return false;
        continue;
      }
      unsigned Location = getLocation(I);
      if (Location >= MaxLocations)
        return false;
      uint64_t Bit = uint64_t(1) << Location;
      Here.AllTouch |= Bit;
      LeastAlignment = std::min(LeastAlignment, getLoadStoreAlignment(&I));
      if (!isConditional(&I))
        continue;
      if (isNontemporal(I))
        return false;
      if (auto *Store = dyn_cast<StoreInst>(&I)) {
        Stores.push_back({Store, Location});
        Here = {Here.AllTouch, Here.AllWrite | Bit, true};
        Written |= Bit;
      } else if (Here.SomeStore) {
        return false;
      } else {
        Read |= Bit;
      }
    }
    After[BB] = Here;
  }
  const Paths &All = After[Blocks.back()];
  if ((Read & ~All.AllTouch) || (Written & ~All.AllWrite))
    return false;

  // The stores all sink to the latch, so their order must not matter.
  Dependences &Deps = V.getDependences();
  for (auto [Store, Location] : Stores)
    for (auto [Other, OtherLocation] : Stores) {
      Access A = *Deps.getAccess(*Store), B = *Deps.getAccess(*Other);
      if (Location < OtherLocation &&
          (A.Start.Base != B.Start.Base || Deps.mayOverlap(A, B)))
        return false;
    }
  return true;
}

std::optional<IfConvertibleLoop> IfConvertibleLoop::analyze(Vectorizer &V,
                                                            BasicBlock &Latch) {
  auto *Branch = dyn_cast<BranchInst>(Latch.getTerminator());
  if (!Branch || !Branch->isConditional() ||
      !isa<ICmpInst>(Branch->getCondition()) || Latch.getSinglePredecessor())
    return std::nullopt;
  // A sanitizer would check the work of the paths that are not taken.
  if (getImpl(V).sanitizesValues())
    return std::nullopt;
  for (BasicBlock *Header : successors(&Latch)) {
    IfConvertibleLoop L;
    if (Header != &Latch && isa<PHINode>(Header->front()) &&
        Header->hasNPredecessors(2) && L.findBlocks(*Header, Latch) &&
        L.checkAccesses(V))
      return L;
  }
  return std::nullopt;
}

namespace {

/// Emits whether each block and edge is taken. Conditions are joined by
/// selects, so that one on a path not taken may be poison.
class Predicates {
public:
  Predicates(Vectorizer &V, Instruction *Before) : V(V), Before(Before) {}

  Value *getEdge(BasicBlock *From, BasicBlock *To) {
    Value *&Edge = Edges[{From, To}];
    if (Edge)
      return Edge;
    auto *Branch = cast<BranchInst>(From->getTerminator());
    Value *Reached = Reaches.lookup(From);
    IRBuilderScope B = V.emitBefore(Before);
    if (From->getUniqueSuccessor())
      return Edge = Reached ? Reached : B->getTrue();
    Value *Test = Branch->getCondition();
    Test = Branch->getSuccessor(0) == To ? Test : B->CreateNot(Test);
    return Edge = Reached ? B->CreateLogicalAnd(Reached, Test) : Test;
  }

  Value *enter(BasicBlock *BB) {
    Value *Any = nullptr;
    for (BasicBlock *From : predecessors(BB)) {
      Value *Edge = getEdge(From, BB);
      Any = Any ? V.emitBefore(Before)->CreateOr(Any, Edge) : Edge;
    }
    return Reaches[BB] = Any;
  }

private:
  Vectorizer &V;
  Instruction *Before;
  SmallDenseMap<BasicBlock *, Value *, 16> Reaches;
  SmallDenseMap<std::pair<BasicBlock *, BasicBlock *>, Value *, 16> Edges;
};

} // namespace

BasicBlock &IfConvertibleLoop::ifConvert(Vectorizer &V) const {

  BasicBlock *Header = Blocks.front(), *Latch = Blocks.back();
  Instruction *End = Header->getTerminator();
  Predicates Taken(V, End);
  auto Choose = [&](Value *Test, Value *Chosen, Value *Otherwise) {
    return !Otherwise || Chosen == Otherwise
               ? Chosen
               : V.emitBefore(End)->CreateSelect(Test, Chosen, Otherwise);
  };

  struct Merged {
    Value *Content = nullptr;
    SmallVector<StoreInst *, 2> Stores;
  };
  SmallMapVector<unsigned, Merged, 8> Pending;
  auto FinishStores = [&] {
    for (auto &[Location, M] : Pending) {
      IRBuilderScope B = V.emitBefore(End);
      B->SetCurrentDebugLocation(M.Stores.front()->getDebugLoc());
      StoreInst *New = B->CreateAlignedStore(
          M.Content, M.Stores.front()->getPointerOperand(),
          M.Stores.front()->getAlign());
      AAMDNodes Tags = M.Stores.front()->getAAMetadata();
      for (StoreInst *Old : M.Stores) {
        New->setAlignment(std::min(New->getAlign(), Old->getAlign()));
        Tags = Tags.merge(Old->getAAMetadata());
      }
      New->setAAMetadata(Tags);
    }
  };

  // Only the latch's debug records are true on every path.
  auto MoveUp = [&](Instruction &I) {
    if (I.getParent() == Latch)
      V.moveDebugRecords(I.getIterator(), End->getIterator());
    V.moveBefore(&I, End);
  };

  SmallVector<Value *, 16> Unused;
  const auto *NextStore = Stores.begin();
  for (BasicBlock *BB : drop_begin(Blocks)) {
    Value *Reached = Taken.enter(BB);
    Unused.push_back(Reached);
    if (BB == Latch)
      FinishStores();
    else
      killDebugVariables(V, *BB, End);
    for (Instruction &I : make_early_inc_range(drop_end(*BB))) {
      if (auto *Phi = dyn_cast<PHINode>(&I)) {
        Value *Result = nullptr;
        for (auto [In, From] : zip(Phi->incoming_values(), Phi->blocks()))
          Result = Choose(Taken.getEdge(From, BB), In, Result);
        V.replaceAllUses(Phi, Result);
        V.eraseFromParent(Phi);
      } else if (NextStore != Stores.end() && NextStore->first == &I) {
        Merged &M = Pending[NextStore++->second];
        M.Content = Choose(Reached, I.getOperand(0), M.Content);
        M.Stores.push_back(cast<StoreInst>(&I));
      } else {
        if (BB != Latch && isa<GetElementPtrInst>(I))
          V.dropPoisonGeneratingFlags(&I);
        if (BB != Latch && isa<LoadInst>(I)) {
          V.dropUnknownNonDebugMetadata(&I);
          V.as<sandboxir::LoadInst>(&I).setAlignment(LeastAlignment);
        }
        MoveUp(I);
      }
    }
  }
  assert(NextStore == Stores.end() && "every conditional store was merged");

  MoveUp(*Latch->getTerminator());
  for (BasicBlock *To : successors(End->getPrevNode()))
    V.replacePhiUsesWith(To, Latch, Header);
  append_range(Unused, End->operand_values());
  V.eraseFromParent(End);
  for (BasicBlock *BB : drop_begin(Blocks))
    for (Instruction &I : make_early_inc_range(*BB)) {
      append_range(Unused, I.operand_values());
      V.eraseFromParent(&I);
    }
  V.eraseIfDead(Unused);
  for (BasicBlock *BB : drop_begin(Blocks))
    V.eraseFromParent(BB);
  return *Header;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
