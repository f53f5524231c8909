//===- Expander.h - Tracked code for SCEV expressions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UTILITIES_EXPANDER_H
#define SANDBOXIR_UTILITIES_EXPANDER_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Instruction.h"

namespace llvm {
class SCEV;
class SCEVUnknown;
class ScalarEvolution;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class FunctionAnalyses;
class Instruction;
class Type;
class Value;

/// The settings of an Expander.
struct ExpanderOptions {
  /// Use a value outside its loop only through LCSSA PHIs.
  bool PreserveLCSSA = false;
};

/// Turns SCEV expressions into instructions, through the journal.
///
/// Each instruction is hoisted out of all loops in which it is invariant, as
/// far as they have preheaders, and has no poison-generating flag. An
/// instruction that already computes a value is used instead of a new one, and
/// loses the flags that could make it poison where the expression is not.
///
/// The expander never makes ScalarEvolution compute anything, so the instance
/// learns nothing from IR that may be reverted. Build the expressions first and
/// expand them inside the attempt:
///
/// \code
///   ScalarEvolution &SE = FA.getSE();
///   const SCEV *Count = SE.getBackedgeTakenCount(L);
///   Expander E(FA, SE);
///   S.attempt([&] { return useCount(E.expand(Count, Branch)); });
/// \endcode
///
/// Edits made since the expressions were built must have left each surviving
/// instruction with the value that it had. The expander remembers nothing
/// between calls, so one object serves any number of attempts and reverts.
class Expander {
public:
  /// Expressions with more nodes than this, counted as a tree, are refused.
  static constexpr unsigned MaxExpressionSize = 512;

  /// Values to use in the place of some leaves, such as their frozen copies.
  /// A subexpression with such a leaf never reuses an existing instruction, and
  /// a substitute is never assumed to be non-zero.
  using LeafMap = DenseMap<const SCEVUnknown *, Value *>;

  /// \p SE is the instance that owns the expressions.
  Expander(FunctionAnalyses &FA, ScalarEvolution &SE,
           const ExpanderOptions &Options = {})
      : FA(FA), SE(SE), Options(Options) {}

  /// Whether \p S can be computed just before \p Where. It cannot if it is too
  /// large, uses a value or loop that does not dominate \p Where, has a
  /// recurrence in a loop with no preheader or several latches, or needs a new
  /// division by a value that may be zero.
  bool canExpand(const SCEV *S, const Instruction *Where,
                 const LeafMap &Substitutes = LeafMap()) const;

  /// Computes \p S for a user at or just before \p Where, which must not be a
  /// PHI or an EH pad. After its loop, a recurrence has its last value.
  /// \returns null, having changed nothing, unless canExpand() holds.
  Value *expand(const SCEV *S, Instruction *Where,
                const LeafMap &Substitutes = LeafMap());

  /// \name Single operations, hoisted and reused in the same way.
  /// They suit operands that have no SCEV yet, and code whose shape matters.
  /// The operands must dominate \p Where.
  /// @{

  /// \p Opcode is an integer operation. A division is never hoisted unless it
  /// is unsigned and by a constant other than zero.
  Value *emitBinary(llvm::Instruction::BinaryOps Opcode, Value *LHS, Value *RHS,
                    Instruction *Where);
  /// \returns \p V itself if it has type \p To.
  Value *emitCast(llvm::Instruction::CastOps Opcode, Value *V, Type *To,
                  Instruction *Where);
  /// Adds \p Bytes to \p Pointer.
  Value *emitPtrAdd(Value *Pointer, Value *Bytes, Instruction *Where);
  /// @}

private:
  FunctionAnalyses &FA;
  ScalarEvolution &SE;
  ExpanderOptions Options;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_UTILITIES_EXPANDER_H
