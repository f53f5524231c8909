//===- Editor.cpp - Tracked edits of LLVM's own values --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Vectorize/Editor.h"
#include "sandboxir/Utilities/Local.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

void Editor::setOperand(Use &U, Value *To) {
  Ctx.wrap(U.getUser())->setOperand(U.getOperandNo(), Ctx.wrap(To));
}

void Editor::replaceAllUses(Value *From, Value *To) {
  Ctx.wrap(From)->replaceAllUsesWith(Ctx.wrap(To));
}

void Editor::moveBefore(Instruction *I, Instruction *Next) {
  Ctx.wrap(I)->moveBefore(Ctx.wrap(Next));
}

void Editor::erase(ArrayRef<Instruction *> Unused) {
  SmallVector<Value *, 32> Operands;
  for (Instruction *I : Unused) {
    append_range(Operands, I->operand_values());
    Ctx.wrap(I)->eraseFromParent();
  }
  eraseIfDead(Operands);
}

void Editor::eraseIfDead(ArrayRef<Value *> Values) {
  SmallVector<sandboxir::Value *, 32> Unused;
  for (Value *V : Values)
    if (auto *I = dyn_cast_or_null<Instruction>(V))
      if (!isErased(I) && I->use_empty())
        Unused.push_back(Ctx.wrap(V));
  recursivelyDeleteTriviallyDeadInstructions(Unused);
}

Emitter::Emitter(Editor &Edit, Instruction *Before,
                 SmallVectorImpl<Instruction *> *Log)
    : Scope(Edit.getContext(), Edit.getContext().wrap(Before)), Log(Log),
      Previous(Before->getPrevNode()), Next(Before) {}

Emitter::Emitter(Editor &Edit, BasicBlock *AtEnd)
    : Scope(Edit.getContext(), Edit.getContext().wrap(AtEnd)) {}

Emitter::Emitter(Editor &Edit, Instruction *Before, const DebugLoc &Location,
                 SmallVectorImpl<Instruction *> *Log)
    : Emitter(Edit, Before, Log) {
  Scope->SetCurrentDebugLocation(Location);
}

Emitter::~Emitter() {
  if (!Log)
    return;
  for (Instruction *I = Previous ? Previous->getNextNode()
                                 : &Next->getParent()->front();
       I != Next; I = I->getNextNode())
    Log->push_back(I);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
