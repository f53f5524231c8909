//===- BranchInsts.h - Branches, switches and returns -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Instruction has getNumSuccessors, getSuccessor and setSuccessor for all of
// these. As in LLVM, changing a successor does not update any PHI.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_BRANCHINSTS_H
#define SANDBOXIR_BRANCHINSTS_H

#include "sandboxir/Instruction.h"
#include "sandboxir/ScalarConstants.h"
#include "llvm/ADT/iterator.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// `ret`.
class ReturnInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(ReturnInst, Ret)
  /// A null \p Result makes `ret void`.
  static ReturnInst *create(Value *Result, InsertPosition Pos, Context &Ctx);
  /// Null for `ret void`.
  SANDBOXIR_VALUE_QUERY(Value, getReturnValue)
};

/// `unreachable`.
class UnreachableInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(UnreachableInst, Unreachable)
  static UnreachableInst *create(InsertPosition Pos, Context &Ctx);
};

/// `br`.
class BranchInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(BranchInst, Br)
  static BranchInst *create(BasicBlock *Dest, InsertPosition Pos, Context &Ctx);
  static BranchInst *create(BasicBlock *IfTrue, BasicBlock *IfFalse,
                            Value *Condition, InsertPosition Pos, Context &Ctx);

  SANDBOXIR_QUERY(bool, isConditional)
  SANDBOXIR_QUERY(bool, isUnconditional)

  /// \name For a conditional branch
  /// @{
  Value *getCondition() const { return getConditionUse().get(); }
  void setCondition(Value *Condition) { getConditionUse().set(Condition); }
  /// Branch weights are swapped too.
  void swapSuccessors();
  /// @}

  using sb_succ_op_iterator =
      detail::WrappingIterator<BasicBlock, llvm::BranchInst::succ_op_iterator>;
  using const_sb_succ_op_iterator = sb_succ_op_iterator;
  /// In the order of the operands, as in LLVM: the false successor is first.
  iterator_range<sb_succ_op_iterator> successors() const {
    return detail::wrapRange<BasicBlock>(getContext(), getLLVM()->successors());
  }

private:
  Use getConditionUse() const;
};

/// `switch`. As in LLVM, adding or removing a case leaves branch weights alone.
class SwitchInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(SwitchInst, Switch)
  /// The index of the default case.
  static constexpr unsigned DefaultPseudoIndex =
      llvm::SwitchInst::DefaultPseudoIndex;

  /// Makes a switch with no cases, and room for \p NumCases.
  static SwitchInst *create(Value *Condition, BasicBlock *Default,
                            unsigned NumCases, InsertPosition Pos, Context &Ctx,
                            const Twine &Name = "");

  SANDBOXIR_OPERAND(Value, getCondition, setCondition, 0)
  SANDBOXIR_OPERAND(BasicBlock, getDefaultDest, setDefaultDest, 1)
  bool defaultDestUnreachable() const;
  SANDBOXIR_QUERY(unsigned, getNumCases)

  class CaseIt;

  /// One case of a switch, known by its index.
  class CaseHandle {
  public:
    /// An error for the default.
    ConstantInt *getCaseValue() const;
    BasicBlock *getCaseSuccessor() const {
      return Switch->getSuccessor(getSuccessorIndex());
    }
    unsigned getCaseIndex() const { return Index; }
    unsigned getSuccessorIndex() const {
      return getCaseIndex() == DefaultPseudoIndex ? 0 : getCaseIndex() + 1;
    }
    void setValue(ConstantInt *V) const;
    void setSuccessor(BasicBlock *BB) const {
      Switch->setSuccessor(getSuccessorIndex(), BB);
    }

  private:
    friend class CaseIt;
    friend class SwitchInst;
    CaseHandle(SwitchInst *Switch, std::ptrdiff_t Index)
        : Switch(Switch), Index(Index) {}

    SwitchInst *Switch;
    std::ptrdiff_t Index;
  };

  /// Iterates over the cases, the default aside.
  class CaseIt
      : public iterator_facade_base<CaseIt, std::random_access_iterator_tag,
                                    const CaseHandle> {
  public:
    CaseIt(const SwitchInst *Switch, std::ptrdiff_t Index)
        : Case(const_cast<SwitchInst *>(Switch), Index) {}

    const CaseHandle &operator*() const { return Case; }
    CaseIt &operator+=(std::ptrdiff_t N) {
      Case.Index += N;
      return *this;
    }
    CaseIt &operator-=(std::ptrdiff_t N) { return *this += -N; }
    using iterator_facade_base::operator-;
    std::ptrdiff_t operator-(const CaseIt &Other) const {
      return Case.Index - Other.Case.Index;
    }
    bool operator==(const CaseIt &Other) const { return *this - Other == 0; }
    bool operator<(const CaseIt &Other) const { return *this - Other < 0; }

  private:
    CaseHandle Case;
  };
  using ConstCaseHandle = CaseHandle;
  using ConstCaseIt = CaseIt;

  CaseIt case_begin() const { return CaseIt(this, 0); }
  CaseIt case_end() const { return CaseIt(this, getNumCases()); }
  iterator_range<CaseIt> cases() const { return {case_begin(), case_end()}; }
  CaseIt case_default() const { return CaseIt(this, DefaultPseudoIndex); }
  /// The case for \p V, or else the default.
  CaseIt findCaseValue(const ConstantInt *V) const;
  /// The value of the only case that leads to \p BB, or null.
  ConstantInt *findCaseDest(const BasicBlock *BB) const;

  /// The caller must ensure that no case has the value \p V.
  void addCase(ConstantInt *V, BasicBlock *Dest);
  /// The last case takes the removed one's place, which is returned.
  CaseIt removeCase(CaseIt It);
};

/// `indirectbr`. Its ClassID and opcode are Opaque.
class IndirectBrInst : public Instruction {
public:
  SANDBOXIR_VIEW(IndirectBrInst)
  /// Makes a branch with no destinations, and room for \p NumDests.
  static IndirectBrInst *create(Value *Address, unsigned NumDests,
                                InsertPosition Pos, Context &Ctx);

  SANDBOXIR_OPERAND(Value, getAddress, setAddress, 0)
  SANDBOXIR_QUERY(unsigned, getNumDestinations)
  SANDBOXIR_VALUE_AT(BasicBlock, getDestination, getNumDestinations)
  void addDestination(BasicBlock *Dest);
  /// The last destination takes the removed one's place.
  void removeDestination(unsigned Index);
  auto successors() const {
    return detail::wrapRange<BasicBlock>(getContext(), getLLVM()->successors());
  }
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_BRANCHINSTS_H
