//===- LLVMNames.h - LLVM's IR classes by their plain names ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Inside llvm::sandboxir, `Value` and the like name the wrappers. A pass that
// lives there and edits through an Editor wants LLVM's classes instead:
//
//   namespace llvm::sandboxir::mypass {
//   SANDBOXIR_USE_LLVM_NAMES;
//
// A pass in any other namespace needs only `using namespace llvm`.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_LLVMNAMES_H
#define SANDBOXIR_DETAIL_LLVMNAMES_H

#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

#define SANDBOXIR_USE_LLVM_NAMES                                               \
  using llvm::AddrSpaceCastInst, llvm::AllocaInst, llvm::Argument,             \
      llvm::ArrayType, llvm::AtomicCmpXchgInst, llvm::AtomicRMWInst,           \
      llvm::BasicBlock, llvm::BinaryOperator, llvm::BitCastInst,               \
      llvm::BlockAddress, llvm::BranchInst, llvm::CallBase, llvm::CallBrInst,  \
      llvm::CallInst, llvm::CastInst, llvm::CatchPadInst,                      \
      llvm::CatchReturnInst, llvm::CatchSwitchInst, llvm::CleanupPadInst,      \
      llvm::CleanupReturnInst, llvm::CmpInst, llvm::Constant,                  \
      llvm::ConstantAggregate, llvm::ConstantAggregateZero,                    \
      llvm::ConstantArray, llvm::ConstantDataArray,                            \
      llvm::ConstantDataSequential, llvm::ConstantDataVector,                  \
      llvm::ConstantExpr, llvm::ConstantFP, llvm::ConstantInt,                 \
      llvm::ConstantPointerNull, llvm::ConstantPtrAuth, llvm::ConstantStruct,  \
      llvm::ConstantTokenNone, llvm::ConstantVector, llvm::DSOLocalEquivalent, \
      llvm::ExtractElementInst, llvm::ExtractValueInst, llvm::FCmpInst,        \
      llvm::FenceInst, llvm::FixedVectorType, llvm::FPExtInst,                 \
      llvm::FPMathOperator, llvm::FPToSIInst, llvm::FPToUIInst,                \
      llvm::FPTruncInst, llvm::FreezeInst, llvm::FuncletPadInst,               \
      llvm::Function, llvm::FunctionType, llvm::GEPOperator,                   \
      llvm::GetElementPtrInst, llvm::GlobalAlias, llvm::GlobalIFunc,           \
      llvm::GlobalObject, llvm::GlobalValue, llvm::GlobalVariable,             \
      llvm::ICmpInst, llvm::IndirectBrInst, llvm::InsertElementInst,           \
      llvm::InsertValueInst, llvm::Instruction, llvm::IntegerType,             \
      llvm::IntrinsicInst, llvm::IntToPtrInst, llvm::InvokeInst,               \
      llvm::LandingPadInst, llvm::LoadInst, llvm::Module, llvm::NoCFIValue,    \
      llvm::Operator, llvm::OverflowingBinaryOperator, llvm::PHINode,          \
      llvm::PointerType, llvm::PoisonValue, llvm::PossiblyDisjointInst,        \
      llvm::PossiblyExactOperator, llvm::PossiblyNonNegInst,                   \
      llvm::PtrToIntInst, llvm::ResumeInst, llvm::ReturnInst,                  \
      llvm::ScalableVectorType, llvm::SelectInst, llvm::SExtInst,              \
      llvm::ShuffleVectorInst, llvm::SIToFPInst, llvm::StoreInst,              \
      llvm::StructType, llvm::SwitchInst, llvm::TruncInst, llvm::Type,         \
      llvm::UIToFPInst, llvm::UnaryInstruction, llvm::UnaryOperator,           \
      llvm::UndefValue, llvm::UnreachableInst, llvm::Use, llvm::User,          \
      llvm::VAArgInst, llvm::Value, llvm::VectorType, llvm::ZExtInst

#endif // SANDBOXIR_DETAIL_LLVMNAMES_H
