//===- Finish.cpp - Replacing scalars by the lanes that hold them ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VectorizerImpl.h"
#include "sandboxir/Vectorize/Packing.h"
#include "llvm/ADT/SetVector.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Whether \p Vector dominates \p U, a use of a scalar of the same block.
static bool reaches(const Instruction *Vector, const Use &U) {
  auto *Reader = cast<Instruction>(U.getUser());
  if (isa<PHINode>(Reader) || Reader->getParent() != Vector->getParent())
    return true;
  return !Reader->isEHPad() && Vector->comesBefore(Reader);
}

/// Those of \p Emitted that have an effect, or that other code depends on.
static SmallPtrSet<Instruction *, 32>
findNeeded(ArrayRef<Instruction *> Emitted) {
  SmallPtrSet<Instruction *, 32> IsEmitted(Emitted.begin(), Emitted.end());
  SmallPtrSet<Instruction *, 32> Needed;
  SmallVector<Instruction *> Work;
  for (Instruction *I : Emitted)
    if (!Editor::isErased(I) &&
        (I->mayHaveSideEffects() || any_of(I->users(), [&](User *U) {
           return !IsEmitted.contains(cast<Instruction>(U));
         })))
      Work.push_back(I);
  while (!Work.empty()) {
    Instruction *I = Work.pop_back_val();
    if (!Needed.insert(I).second)
      continue;
    for (Value *Operand : I->operands())
      if (auto *Def = dyn_cast<Instruction>(Operand); IsEmitted.contains(Def))
        Work.push_back(Def);
  }
  return Needed;
}

/// Erases \p Dead, whose only users are each other.
static void eraseTogether(Editor &Edit, ArrayRef<Instruction *> Dead) {
  SmallVector<Value *, 32> Candidates(Dead);
  for (Instruction *I : Dead)
    if (isa<PHINode>(I) && !Editor::isErased(I) && !I->use_empty())
      for (Use &U : I->operands()) {
        Candidates.push_back(U);
        Edit.setOperand(U, PoisonValue::get(I->getType()));
      }
  Edit.eraseIfDead(Candidates);
}

bool Packing::replaceRoot(Instruction *Root, Value *New) {
  if (Editor::isErased(Root))
    return true;
  if (isDefinedIn(New, Root->getParent()) && !all_of(Root->uses(), [&](Use &U) {
        return reaches(cast<Instruction>(New), U);
      }))
    return V.getSearchContext().giveUp("the vector is computed too late");
  V.replaceAllUses(Root, New);
  V.erase(Root);
  return true;
}

void Packing::replaceScalars() {
  assert(PackedScalars.size() == ScalarToLane.size() &&
         "each packed scalar is listed once");
  // Abandoned vectors must not keep scalars alive.
  SmallPtrSet<Value *, 32> HoldsScalar;
  for (Instruction *Scalar : PackedScalars)
    HoldsScalar.insert(ScalarToLane[Scalar].Vector);
  SmallPtrSet<Value *, 32> Unused;
  for (Instruction *I : reverse(Emitted))
    if (!Editor::isErased(I) && !HoldsScalar.contains(I) &&
        !I->mayHaveSideEffects() &&
        all_of(I->users(), [&](User *U) { return Unused.contains(U); }))
      Unused.insert(I);

  SmallPtrSet<Value *, 32> Kept;
  DenseMap<Value *, Value *> Extracts;
  // The uses that keep each scalar alive. A use by another packed scalar is
  // added once that scalar is kept, so no use is visited twice.
  DenseMap<Value *, SmallVector<Use *, 2>> Pending;
  for (Instruction *Scalar : PackedScalars)
    for (Use &U : Scalar->uses()) {
      V.spendOnScan(1);
      if (!ScalarToLane.contains(U.getUser()) && !Unused.contains(U.getUser()))
        Pending[Scalar].push_back(&U);
    }
  SmallVector<Instruction *, 32> Work(PackedScalars.begin(),
                                      PackedScalars.end());
  while (!Work.empty()) {
    Instruction *Scalar = Work.pop_back_val();
    if (Editor::isErased(Scalar) || Kept.contains(Scalar))
      continue;
    auto Found = Pending.find(Scalar);
    if (Found == Pending.end())
      continue;
    SmallVector<Use *, 2> Uses = std::move(Found->second);
    Pending.erase(Found);

    // Keeping a scalar load is cheaper than an extract, and has less latency.
    LaneRef Source = ScalarToLane[Scalar];
    auto *Vector = cast_or_null<Instruction>(Source.Vector);
    if (!Vector || Editor::isErased(Vector) || isa<LoadInst>(Scalar) ||
        !all_of(Uses, [&](Use *U) { return reaches(Vector, *U); })) {
      Kept.insert(Scalar);
      for (Use &Operand : Scalar->operands())
        if (ScalarToLane.contains(Operand)) {
          Pending[Operand].push_back(&Operand);
          Work.push_back(cast<Instruction>(Operand));
        }
      continue;
    }

    Value *&Extract = Extracts[Scalar];
    if (!Extract) {
      Emitter B = emitAt(Vector, Vector);
      B->SetCurrentDebugLocation(Scalar->getDebugLoc());
      Extract = B->CreateExtractElement(Vector, Source.Index);
    }
    for (Use *U : Uses)
      V.setOperand(*U, Extract);
  }

  SmallVector<Instruction *, 32> Dead;
  for (Instruction *Scalar : PackedScalars)
    if (!Kept.contains(Scalar))
      Dead.push_back(Scalar);
  SmallPtrSet<Instruction *, 32> Needed = findNeeded(Emitted);
  for (Instruction *I : Emitted)
    if (!Needed.contains(I))
      Dead.push_back(I);
  eraseTogether(V, Dead);

  ScalarToLane.clear();
  PackedScalars.clear();
}

void Packing::applyIdioms() {
  Packs.clear();
  Shuffles.clear();
  for (const Idiom &Rewrite : getImpl(V).getExtensions().Idioms)
    for (size_t Index = Emitted.size(); Index--;) {
      Instruction *I = Emitted[Index];
      if (Editor::isErased(I) || !V.spendOnScan(1))
        continue;
      if (Value *Better = Rewrite(*this, *I)) {
        if (Better->getType() != I->getType())
          reportMisuse("an idiom returned a value of the wrong type");
        V.replaceAllUses(I, Better);
        V.eraseIfDead(I);
        Shuffles.clear();
      }
    }
}

void Packing::finish() {
  assert(!Depth && Deferred.empty() && "a bundle is still being packed");
  replaceScalars();
  applyIdioms();
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
