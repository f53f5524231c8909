//===- User.h - A value with operands -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_USER_H
#define SANDBOXIR_USER_H

#include "sandboxir/Value.h"

#include "llvm/IR/User.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// A value with operands: an instruction or a constant.
class User : public Value {
public:
  SANDBOXIR_GET_LLVM(User)
  static bool classof(const Value *V) {
    return V->getSubclassID() >= ClassID::User;
  }

  using op_iterator = OperandUseIterator;
  using const_op_iterator = op_iterator;
  using op_range = iterator_range<op_iterator>;
  using const_op_range = op_range;

  op_iterator op_begin() const { return {getLLVM()->op_begin(), getContext()}; }
  op_iterator op_end() const { return {getLLVM()->op_end(), getContext()}; }
  op_range operands() const { return {op_begin(), op_end()}; }
  auto operand_values() const {
    return detail::wrapRange<Value>(getContext(), getLLVM()->operand_values());
  }

  SANDBOXIR_QUERY(unsigned, getNumOperands)
  Value *getOperand(unsigned OpIdx) const {
    return getOperandOf(*getLLVM(), OpIdx);
  }
  Use getOperandUse(unsigned OpIdx) const {
    return getOperandUseInternal(OpIdx, /*Verify=*/true);
  }
  unsigned getUseOperandNo(const Use &U) const {
    verifyUserOfLLVMUse(*U.getLLVM());
    return U.getOperandNo();
  }

  /// As in LLVM, \p V may have another type, and further edits must then make
  /// the IR valid again. But a terminator's blocks must stay blocks, and no
  /// other operand of it may become one. A constant's operands cannot be set,
  /// except a global's.
  void setOperand(unsigned OpIdx, Value *V) {
    if (LLVM_UNLIKELY(getSubclassID() < ClassID::Opaque))
      return getOperandUse(OpIdx).set(V);
    setOperandOf(*getLLVM(), OpIdx, V);
  }
  /// Says whether \p From was an operand.
  bool replaceUsesOfWith(Value *From, Value *To);
  SANDBOXIR_QUERY(bool, isDroppable)

protected:
  /// Without \p Verify, \p OpIdx may be one past the end.
  Use getOperandUseDefault(unsigned OpIdx, bool Verify) const {
    if (LLVM_UNLIKELY(OpIdx >= getNumOperands() + !Verify))
      reportBadOperandIndex(OpIdx);
    return Use(getLLVM()->getOperandList() + OpIdx, getContext());
  }
  Use getOperandUseInternal(unsigned OpIdx, bool Verify) const {
    return getOperandUseDefault(OpIdx, Verify);
  }
  void swapOperandsInternal(unsigned OpIdxA, unsigned OpIdxB) {
    Use B = getOperandUse(OpIdxB);
    getOperandUse(OpIdxA).swap(B);
  }
  /// An error unless \p U is an operand of this user.
  void verifyUserOfLLVMUse(const llvm::Use &U) const;
  /// \name For SANDBOXIR_FIXED_OPERANDS
  /// \p Own is the wrapped value, whose class may know where its operands are.
  /// @{
  template <typename UserT>
  Value *getOperandOf(UserT &Own, unsigned OpIdx) const {
    llvm::Value *Operand = findOperand(Own, OpIdx).get();
    if (LLVM_UNLIKELY(!Operand))
      reportMisuse("getOperand() on an operand that is null");
    return &getContext().wrapAs<Value>(*Operand);
  }
  template <typename UserT>
  void setOperandOf(UserT &Own, unsigned OpIdx, Value *V) {
    llvm::Use &U = findOperand(Own, OpIdx);
    llvm::Value *New = detail::unwrap(getContext(), V);
    if (LLVM_UNLIKELY(!U.get() || U->getType() != New->getType()))
      return Use(&U, getContext()).set(V);
    getJournal().setOperand(U, New);
  }
  /// @}

private:
  template <typename UserT>
  llvm::Use &findOperand(UserT &Own, unsigned OpIdx) const {
    if (LLVM_UNLIKELY(OpIdx >= Own.getNumOperands()))
      reportBadOperandIndex(OpIdx);
    return Own.op_begin()[OpIdx];
  }
  [[noreturn]] void reportBadOperandIndex(unsigned OpIdx) const;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_USER_H
