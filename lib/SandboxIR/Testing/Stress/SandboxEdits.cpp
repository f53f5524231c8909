//===- SandboxEdits.cpp - Edits that have no twin in plain LLVM -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SandboxSide.h"
#include "StructureEdits.h"
#include "sandboxir/Builder.h"
#include "sandboxir/Module.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Intrinsics.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace stress {

using SideT = SandboxSide;
using Opcode = Instruction::Opcode;

namespace {

/// What most of the create functions need, chosen in a fixed order.
struct Makings {
  Makings(SandboxSide &S, Picker &P)
      : Ctx(S.Ctx), Int(S(llvm::Type::getInt32Ty(P.F.getContext()))),
        X(S(P.valueOfType(Int->getLLVM()))),
        Y(S(P.valueOfType(Int->getLLVM()))),
        Ptr(S(P.valueOfType(llvm::PointerType::getUnqual(P.F.getContext())))),
        A(S(P.block())), B(S(P.block())), Pos(S(P.place())), Name(P.name()) {}

  Value *compare() const {
    return CmpInst::create(llvm::CmpInst::ICMP_SLT, X, Y, Pos, Ctx);
  }
  FunctionType *signature() const {
    return FunctionType::get(Int, {Int}, false);
  }

  Context &Ctx;
  Type *Int;
  Value *X, *Y, *Ptr;
  BasicBlock *A, *B;
  InsertPosition Pos;
  StringRef Name;
};

} // namespace

#define SANDBOXIR_CREATE(CLASS, ...)                                           \
  SANDBOXIR_EDIT(#CLASS "::create", 1, {                                       \
    Makings M(S, P);                                                           \
    __VA_ARGS__;                                                               \
    return true;                                                               \
  })

static void addValueCreations(EditList<SideT> &Edits) {
  SANDBOXIR_CREATE(
      BinaryOperator,
      BinaryOperator::create(Opcode::Add, M.X, M.Y, M.Pos, M.Ctx, M.Name));
  // Only a creation that is given no name at all takes the journal's short cut.
  SANDBOXIR_EDIT("BinaryOperator::create with no name", 4, {
    Makings M(S, P);
    BinaryOperator::create(Opcode::Sub, M.X, M.Y, M.Pos, M.Ctx);
    return true;
  });
  SANDBOXIR_CREATE(UnaryOperator, {
    Value *Real = CastInst::create(Type::getFloatTy(M.Ctx), Opcode::SIToFP, M.X,
                                   M.Pos, M.Ctx, M.Name);
    UnaryOperator::create(Opcode::FNeg, Real, M.Pos, M.Ctx, M.Name);
  });
  SANDBOXIR_CREATE(CastInst, CastInst::create(M.Int, Opcode::PtrToInt, M.Ptr,
                                              M.Pos, M.Ctx, M.Name));
  SANDBOXIR_CREATE(SelectInst, SelectInst::create(M.compare(), M.X, M.Y, M.Pos,
                                                  M.Ctx, M.Name));
  SANDBOXIR_CREATE(Builder, {
    Builder B(M.Ctx, M.Pos);
    B.setDebugLoc(DebugLoc());
    B.createStore(B.createAdd(M.X, B.createNot(M.Y), M.Name, P.coin()),
                  B.createPtrAdd(M.Ptr, B.getInt32(4)));
  });
  SANDBOXIR_CREATE(FreezeInst, FreezeInst::create(M.X, M.Pos, M.Ctx, M.Name));
  SANDBOXIR_CREATE(ShuffleVectorInst, {
    Value *V = PoisonValue::get(FixedVectorType::get(M.Int, 2));
    V = InsertElementInst::create(V, M.X, M.Y, M.Pos, M.Ctx, M.Name);
    V = ShuffleVectorInst::create(V, V, ArrayRef<int>{1, 2}, M.Pos, M.Ctx,
                                  M.Name);
    ExtractElementInst::create(V, M.X, M.Pos, M.Ctx, M.Name);
  });
  SANDBOXIR_CREATE(InsertValueInst, {
    Value *V = PoisonValue::get(ArrayType::get(M.Ptr->getType(), 2));
    V = InsertValueInst::create(V, M.Ptr, 1, M.Pos, M.Ctx, M.Name);
    ExtractValueInst::create(V, 1, M.Pos, M.Ctx, M.Name);
  });
  SANDBOXIR_EDIT_IN(inst, "PHINode::create", 2, Instruction, true, {
    Makings M(S, P);
    PHINode::create(M.Int, P.below(3), S(X->getParent()->begin()), M.Ctx,
                    M.Name)
        ->addIncoming(M.X, M.A);
  });
}

static void addMemoryCreations(EditList<SideT> &Edits) {
  constexpr AtomicOrdering Order = AtomicOrdering::SequentiallyConsistent;
  SANDBOXIR_CREATE(AllocaInst,
                   AllocaInst::create(M.Int, 0, M.Pos, M.Ctx, M.X, M.Name));
  SANDBOXIR_CREATE(
      LoadInst, LoadInst::create(M.Int, M.Ptr, Align(4), M.Pos, M.Ctx, M.Name));
  SANDBOXIR_CREATE(StoreInst,
                   StoreInst::create(M.X, M.Ptr, Align(4), M.Pos, M.Ctx));
  SANDBOXIR_CREATE(
      GetElementPtrInst,
      GetElementPtrInst::create(M.Int, M.Ptr, {M.X}, M.Pos, M.Ctx, M.Name));
  SANDBOXIR_CREATE(VAArgInst,
                   VAArgInst::create(M.Ptr, M.Int, M.Pos, M.Ctx, M.Name));
  SANDBOXIR_CREATE(FenceInst, FenceInst::create(Order, M.Pos, M.Ctx));
  SANDBOXIR_CREATE(AtomicRMWInst,
                   AtomicRMWInst::create(llvm::AtomicRMWInst::Or, M.Ptr, M.X,
                                         Align(4), Order, M.Pos, M.Ctx));
  SANDBOXIR_CREATE(AtomicCmpXchgInst,
                   AtomicCmpXchgInst::create(M.Ptr, M.X, M.Y, Align(4), Order,
                                             Order, M.Pos, M.Ctx));
}

static void addControlCreations(EditList<SideT> &Edits) {
  SANDBOXIR_CREATE(ReturnInst, ReturnInst::create(
                                   P.F.getReturnType()->isVoidTy()
                                       ? nullptr
                                       : S(P.valueOfType(P.F.getReturnType())),
                                   M.Pos, M.Ctx));
  SANDBOXIR_CREATE(UnreachableInst, UnreachableInst::create(M.Pos, M.Ctx));
  SANDBOXIR_CREATE(BranchInst, P.coin()
                                   ? BranchInst::create(M.A, M.Pos, M.Ctx)
                                   : BranchInst::create(M.A, M.B, M.compare(),
                                                        M.Pos, M.Ctx));
  SANDBOXIR_CREATE(SwitchInst,
                   SwitchInst::create(M.X, M.A, P.below(3), M.Pos, M.Ctx));
  SANDBOXIR_CREATE(
      IndirectBrInst,
      IndirectBrInst::create(BlockAddress::get(M.A), P.below(3), M.Pos, M.Ctx)
          ->addDestination(M.A));
  SANDBOXIR_CREATE(CallInst, CallInst::create(M.signature(), M.Ptr, {M.X},
                                              M.Pos, M.Ctx, M.Name));
  SANDBOXIR_CREATE(InvokeInst,
                   InvokeInst::create(M.signature(), M.Ptr, M.A, M.B, {M.X},
                                      M.Pos, M.Ctx, M.Name));
  SANDBOXIR_CREATE(CallBrInst,
                   CallBrInst::create(M.signature(), M.Ptr, M.A, {M.B}, {M.X},
                                      M.Pos, M.Ctx, M.Name));
  SANDBOXIR_CREATE(LandingPadInst, ResumeInst::create(LandingPadInst::create(
                                                          M.Int, P.below(3),
                                                          M.Pos, M.Ctx, M.Name),
                                                      M.Pos, M.Ctx));
  SANDBOXIR_CREATE(CatchSwitchInst, {
    auto *Switch = CatchSwitchInst::create(nullptr, P.coin() ? M.A : nullptr, 1,
                                           M.Pos, M.Ctx, M.Name);
    CatchReturnInst::create(
        CatchPadInst::create(Switch, {M.X}, M.Pos, M.Ctx, M.Name), M.B, M.Pos,
        M.Ctx);
  });
  SANDBOXIR_CREATE(
      CleanupPadInst,
      CleanupReturnInst::create(
          CleanupPadInst::create(nullptr, {M.X}, M.Pos, M.Ctx, M.Name), M.A,
          M.Pos, M.Ctx));
}

/// Makes one of the constants that use \p G, and so join its use list.
static Constant *makeUserOf(GlobalValue *G, Picker &P) {
  switch (P.below(5)) {
  case 0:
    return DSOLocalEquivalent::get(G);
  case 1:
    return NoCFIValue::get(G);
  case 2:
    return ConstantVector::get({G, G});
  case 3:
    return ConstantArray::get(ArrayType::get(G->getType(), 1), {G});
  default:
    return ConstantStruct::getAnon({G, ConstantStruct::getAnon({G})});
  }
}

static void addModuleEdits(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT_IN(
      value, "a constant that uses a global", 3, GlobalValue, true, {
        Makings M(S, P);
        StoreInst::create(makeUserOf(S(X), P), M.Ptr, Align(8), M.Pos, M.Ctx);
      });
  SANDBOXIR_EDIT("getOrInsertFunction", 2, {
    Makings M(S, P);
    Function *Callee = S(&P.F)->getParent()->getOrInsertFunction(
        P.coin() ? "stress.one" : "stress.two", M.signature());
    CallInst::create(M.signature(), Callee, {M.X}, M.Pos, M.Ctx, M.Name);
    return true;
  });
  SANDBOXIR_EDIT("getOrInsertIntrinsic", 2, {
    Type *Ty = S(P.integer(8U << P.below(4))->getType());
    S(&P.F)->getParent()->getOrInsertIntrinsic(Intrinsic::ctpop, {Ty});
    return true;
  });
}

static void addDebugEdits(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT_IN(inst, "moveDebugRecords", 2, Instruction,
                    X->hasDbgRecords(), moveDebugRecords(S(X), S(P.place())));
  SANDBOXIR_EDIT("setDebugExpression or setDebugLocation", 2, {
    auto *R = dyn_cast_or_null<DbgVariableRecord>(P.record());
    if (!R)
      return false;
    if (P.coin())
      setDebugExpression(S.Ctx, *R, DIExpression::get(P.F.getContext(), {}));
    else
      setDebugLocation(
          S.Ctx, *R, ValueAsMetadata::get(P.value<llvm::Value>(isDescribable)));
    return true;
  });
  SANDBOXIR_EDIT("setDebugAddress and its expression", 2, {
    auto *R = dyn_cast_or_null<DbgVariableRecord>(P.record());
    if (!R || !R->isDbgAssign())
      return false;
    setDebugAddress(*R, S(P.value<llvm::Value>(isDescribable)));
    setDebugAddressExpression(S.Ctx, *R, R->getExpression());
    return true;
  });
  SANDBOXIR_SETTER(Instruction, mergeMetadata(*S(P.inst())));
}

EditList<SandboxSide> getSandboxEdits() {
  EditList<SideT> Edits = getMirroredSandboxEdits(/*WithConstants=*/true);
  addValueCreations(Edits);
  addMemoryCreations(Edits);
  addControlCreations(Edits);
  addModuleEdits(Edits);
  addDebugEdits(Edits);
  SANDBOXIR_EDIT("a client's UseSet", 2, {
    llvm::Use *U = P.operand();
    if (!U)
      return false;
    S.Ctx.getTracker().emplaceIfTracking<UseSet>(S(*U));
    S(*U).set(S(P.valueOfType(U->get()->getType())));
    return true;
  });
  return Edits;
}

} // namespace stress
} // namespace v1
} // namespace llvm::sandboxir
