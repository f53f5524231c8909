//===- BranchyLoop.cpp - Loops whose branches could be selects ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BranchyLoop.h"
#include "Merge.h"
#include "sandboxir/DebugRecords.h"
#include "sandboxir/MemoryInsts.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxBlocks = 12, MaxPlaces = 64, MaxInstructions = 320;

bool BranchyLoop::findBlocks(BasicBlock &Header, BasicBlock &Latch) {
  // A block is taken once all its predecessors are, so no inner cycle is.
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

bool BranchyLoop::isConditional(const Value *X) const {
  auto *I = dyn_cast<Instruction>(X);
  return I && is_contained(ArrayRef(Blocks).drop_front().drop_back(),
                           I->getParent());
}

// Each path may compute the same address for itself.
bool BranchyLoop::areEqual(Value *A, Value *B, unsigned Depth) const {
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

unsigned BranchyLoop::getPlace(Instruction &Access) {
  // A step taken before the paths part keeps its flags, so it may be poison on
  // a path that comes to the same address by other steps.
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
  for (auto [Index, Place] : enumerate(Places))
    if (std::get<1>(Place) == Offset &&
        std::get<2>(Place) == getLoadStoreType(&Access) &&
        areEqual(Base, std::get<0>(Place), 0))
      return Index;
  Places.push_back({Base, Offset, getLoadStoreType(&Access)});
  return Places.size() - 1;
}

bool BranchyLoop::checkAccesses(Vectorizer &V) {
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
            !Dependences::canRunEarly(I))
          return false;
        continue;
      }
      unsigned Place = getPlace(I);
      if (Place >= MaxPlaces)
        return false;
      uint64_t Bit = uint64_t(1) << Place;
      Here.AllTouch |= Bit;
      LeastAlignment = std::min(LeastAlignment, getLoadStoreAlignment(&I));
      if (!isConditional(&I))
        continue;
      if (isNontemporal(I))
        return false;
      if (auto *Store = dyn_cast<StoreInst>(&I)) {
        Stores.push_back({Store, Place});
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

  // The stores are done last, so their order must not matter.
  Dependences &Deps = V.getDependences();
  for (auto [Store, Place] : Stores)
    for (auto [Other, OtherPlace] : Stores) {
      Access A = *Deps.getAccess(*Store), B = *Deps.getAccess(*Other);
      if (Place < OtherPlace &&
          (A.Start.Base != B.Start.Base || Deps.mayOverlap(A, B)))
        return false;
    }
  return true;
}

std::optional<BranchyLoop> BranchyLoop::analyze(Vectorizer &V,
                                                BasicBlock &Latch) {
  auto *Branch = dyn_cast<BranchInst>(Latch.getTerminator());
  if (!Branch || !Branch->isConditional() ||
      !isa<ICmpInst>(Branch->getCondition()) || Latch.getSinglePredecessor())
    return std::nullopt;
  // A sanitizer would check the work of the paths that are not taken.
  if (getImpl(V).checksValues())
    return std::nullopt;
  for (BasicBlock *Header : successors(&Latch)) {
    BranchyLoop L;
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
    Emitter B(V, Before);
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
      Any = Any ? Emitter(V, Before)->CreateOr(Any, Edge) : Edge;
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

BasicBlock &BranchyLoop::flatten(Vectorizer &V) const {
  Context &Ctx = V.getContext();
  BasicBlock *Header = Blocks.front(), *Latch = Blocks.back();
  Instruction *End = Header->getTerminator();
  Predicates Taken(V, End);
  auto Choose = [&](Value *Test, Value *Chosen, Value *Otherwise) {
    return !Otherwise || Chosen == Otherwise
               ? Chosen
               : Emitter(V, End)->CreateSelect(Test, Chosen, Otherwise);
  };

  struct Merged {
    Value *Content = nullptr;
    SmallVector<StoreInst *, 2> Stores;
  };
  SmallMapVector<unsigned, Merged, 8> Pending;
  auto FinishStores = [&] {
    for (auto &[Place, M] : Pending) {
      Emitter B(V, End, M.Stores.front()->getDebugLoc());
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

  // Only the latch's debug records hold whichever path is taken.
  auto MoveUp = [&](Instruction &I) {
    if (I.getParent() == Latch)
      moveDebugRecords(Ctx.wrap(&I), Ctx.wrap(End));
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
      hideVariables(V, *BB, End);
    for (Instruction &I : make_early_inc_range(drop_end(*BB))) {
      sandboxir::Instruction *Wrapper = Ctx.wrap(&I);
      if (auto *Phi = dyn_cast<PHINode>(&I)) {
        Value *Result = nullptr;
        for (auto [In, From] : zip(Phi->incoming_values(), Phi->blocks()))
          Result = Choose(Taken.getEdge(From, BB), In, Result);
        V.replaceAllUses(Phi, Result);
        Wrapper->eraseFromParent();
      } else if (NextStore != Stores.end() && NextStore->first == &I) {
        Merged &M = Pending[NextStore++->second];
        M.Content = Choose(Reached, I.getOperand(0), M.Content);
        M.Stores.push_back(cast<StoreInst>(&I));
      } else {
        if (BB != Latch && isa<GetElementPtrInst>(I))
          Wrapper->dropPoisonGeneratingFlags();
        if (auto *Load = dyn_cast<sandboxir::LoadInst>(Wrapper);
            Load && BB != Latch) {
          Load->dropUnknownNonDebugMetadata();
          Load->setAlignment(LeastAlignment);
        }
        MoveUp(I);
      }
    }
  }

  MoveUp(*Latch->getTerminator());
  for (BasicBlock *To : successors(End->getPrevNode()))
    Ctx.wrap(To)->replacePhiUsesWith(Ctx.wrap(Latch), Ctx.wrap(Header));
  append_range(Unused, End->operand_values());
  Ctx.wrap(End)->eraseFromParent();
  for (BasicBlock *BB : drop_begin(Blocks))
    for (Instruction &I : make_early_inc_range(*BB)) {
      append_range(Unused, I.operand_values());
      Ctx.wrap(&I)->eraseFromParent();
    }
  V.eraseIfDead(Unused);
  for (BasicBlock *BB : drop_begin(Blocks))
    Ctx.wrap(BB)->eraseFromParent();
  return *Header;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
