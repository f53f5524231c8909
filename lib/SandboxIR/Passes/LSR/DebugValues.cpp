//===- DebugValues.cpp - Keep source variables visible --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// When an old IV is erased, its debug records are rewritten to compute it from
// a new one, as Start + N * Step with N = (new IV - its start) / its step.
//
//   #dbg_value(%i, !DIExpression())  =>  #dbg_value(%p, %a, (%p - %a) / 4)
//
//===----------------------------------------------------------------------===//

#include "Rewriter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

namespace {

/// A DWARF computation and the values that it reads.
struct DwarfExpr {
  SmallVector<ValueAsMetadata *, 4> Arguments;
  SmallVector<uint64_t, 24> Ops;

  void push(int64_t Number) {
    Ops.append({dwarf::DW_OP_consts, static_cast<uint64_t>(Number)});
  }
  void push(Value *V) {
    if (auto *Number = dyn_cast<ConstantInt>(V))
      return push(Number->getSExtValue());
    Ops.append({dwarf::DW_OP_LLVM_arg, Arguments.size()});
    Arguments.push_back(ValueAsMetadata::get(V));
  }
  void apply(uint64_t Op, int64_t Number, int64_t Identity) {
    if (Number == Identity)
      return;
    push(Number);
    Ops.push_back(Op);
  }
};

} // namespace

/// Whether DWARF's division, which is signed and as wide as an address, can
/// recover N. A small step is trusted not to wrap, since most loops have no
/// known bound.
static bool canRecoverIteration(const LoopView &View, const Affine &Counter) {
  unsigned Width = Counter.getWidth(), Trips = View.Trips.get(View.L).Max;
  uint64_t Step = magnitude(Counter.Step.getConstant());
  return Width == View.getIndexWidth() &&
         (Step <= maxUIntN(Width / 4) ||
          (Trips && Step <= maxUIntN(Width - 1) / Trips));
}

static std::optional<DwarfExpr> buildDwarfExpr(const LoopView &View,
                                               const Affine &Old, PHINode &PHI,
                                               const Affine &Counter) {
  if (!Old.Step.isConstant() || !Counter.Step.isConstant() ||
      Old.getWidth() > Counter.getWidth())
    return std::nullopt;
  std::optional<int64_t> Ratio = Old.Step.ratioTo(Counter.Step);
  if (!Ratio && !canRecoverIteration(View, Counter))
    return std::nullopt;

  DwarfExpr R;
  R.push(&PHI);
  Linear Rest = Old.Start;
  if (Ratio) {
    R.apply(dwarf::DW_OP_mul, *Ratio, 1);
    Rest = Rest - Counter.Start.truncate(Old.getWidth()) * *Ratio;
  } else {
    R.push(PHI.getIncomingValueForBlock(View.Preheader));
    R.Ops.push_back(dwarf::DW_OP_minus);
    R.apply(dwarf::DW_OP_div, Counter.Step.getConstant(), 1);
    R.apply(dwarf::DW_OP_mul, Old.Step.getConstant(), 1);
  }
  for (auto [Atom, Factor] : Rest.terms()) {
    bool IsExtended = isa<SCEVZeroExtendExpr, SCEVSignExtendExpr>(Atom);
    const auto *Leaf =
        dyn_cast<SCEVUnknown>(IsExtended ? Atom->operands().front() : Atom);
    if (!Leaf)
      return std::nullopt;
    R.push(Leaf->getValue());
    if (IsExtended)
      append_range(
          R.Ops, DIExpression::getExtOps(Leaf->getType()->getIntegerBitWidth(),
                                         Atom->getType()->getIntegerBitWidth(),
                                         isa<SCEVSignExtendExpr>(Atom)));
    R.apply(dwarf::DW_OP_mul, Factor, 1);
    R.Ops.push_back(dwarf::DW_OP_plus);
  }
  R.apply(dwarf::DW_OP_plus, Rest.getConstant(), 0);
  return R;
}

void salvageDebugValues(Editor &Edit, const LoopView &View,
                        const Inductions &Values, PHINode &PHI,
                        const Affine &Counter) {
  for (const auto &[I, Old] : Values.all()) {
    auto *AsMetadata = LocalAsMetadata::getIfExists(I);
    std::optional<DwarfExpr> R =
        AsMetadata ? buildDwarfExpr(View, Old, PHI, Counter) : std::nullopt;
    if (!R)
      continue;
    for (DbgVariableRecord *Record :
         AsMetadata->getAllDbgVariableRecordUsers()) {
      DIExpression *Expr = Record->getExpression();
      if (!Record->isDbgValue() || Record->hasArgList() ||
          Expr->isEntryValue() || (Expr->isComplex() && !Expr->isImplicit()))
        continue;
      SmallVector<uint64_t, 24> Ops = R->Ops;
      // Further operations must not see bits that the old value did not have.
      if (Expr->isComplex() && Old.getWidth() < View.getIndexWidth())
        Ops.append(
            {dwarf::DW_OP_constu, maxUIntN(Old.getWidth()), dwarf::DW_OP_and});
      Edit.setDebugLocation(*Record,
                            DIArgList::get(PHI.getContext(), R->Arguments));
      Edit.setDebugExpression(*Record, DIExpression::prependOpcodes(
                                           Expr, Ops, /*StackValue=*/true));
    }
  }
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
