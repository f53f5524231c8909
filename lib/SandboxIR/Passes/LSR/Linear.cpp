//===- Linear.cpp - Sums of loop-invariant terms --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Linear.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// A larger expression stays one atom, which bounds the recursion.
static constexpr unsigned MaxSizeTakenApart = 64;

static std::optional<int64_t> divideExactly(int64_t N, int64_t Divisor) {
  if (Divisor == -1)
    return wrappingMul(N, -1);
  if (Divisor == 0 || N % Divisor != 0)
    return std::nullopt;
  return N / Divisor;
}

Linear::Linear(unsigned Width, int64_t Number)
    : Number(SignExtend64(Number, Width)), Width(Width) {}

Linear Linear::ofAtom(const SCEV *Atom, unsigned Width) {
  Linear Result(Width, 0);
  Result.addTerm(Atom, 1);
  return Result;
}

Linear Linear::of(const SCEV *S, ScalarEvolution &SE) {
  unsigned Width = SE.getTypeSizeInBits(S->getType());
  if (const auto *C = dyn_cast<SCEVConstant>(S))
    return {Width, C->getAPInt().getSExtValue()};
  if (S->getExpressionSize() > MaxSizeTakenApart)
    return ofAtom(S, Width);
  if (isa<SCEVAddExpr>(S)) {
    Linear Sum(Width, 0);
    for (const SCEV *Op : S->operands())
      Sum = Sum + of(Op, SE);
    return Sum;
  }
  if (isa<SCEVMulExpr>(S) && isa<SCEVConstant>(S->operands().front())) {
    SmallVector<const SCEV *, 4> Rest(S->operands().drop_front());
    return of(SE.getMulExpr(Rest), SE) *
           of(S->operands().front(), SE).getConstant();
  }
  if (isa<SCEVTruncateExpr, SCEVPtrToIntExpr>(S) &&
      SE.getTypeSizeInBits(S->operands().front()->getType()) <= 64)
    return of(S->operands().front(), SE).truncate(Width);
  return ofAtom(S, Width);
}

void Linear::addTerm(const SCEV *Atom, int64_t Factor) {
  auto *Same = find_if(Terms, [&](const Term &T) { return T.Atom == Atom; });
  if (Same == Terms.end())
    Same = &Terms.emplace_back(Term{Atom, 0});
  Same->Factor = SignExtend64(wrappingAdd(Same->Factor, Factor), Width);
  if (Same->Factor == 0)
    Terms.erase(Same);
}

Value *Linear::getAsValue() const {
  if (Number != 0 || Terms.size() != 1 || Terms[0].Factor != 1)
    return nullptr;
  const auto *Leaf = dyn_cast<SCEVUnknown>(Terms[0].Atom);
  return Leaf ? Leaf->getValue() : nullptr;
}

Linear Linear::operator+(const Linear &Other) const {
  assert(Width == Other.Width && "adding sums of different widths");
  Linear Sum(Width, wrappingAdd(Number, Other.Number));
  Sum.Terms = Terms;
  for (const Term &T : Other.Terms)
    Sum.addTerm(T.Atom, T.Factor);
  return Sum;
}

Linear Linear::operator*(int64_t Factor) const {
  Linear Product(Width, wrappingMul(Number, Factor));
  for (const Term &T : Terms)
    Product.addTerm(T.Atom, wrappingMul(T.Factor, Factor));
  return Product;
}

bool Linear::operator==(const Linear &Other) const {
  return Width == Other.Width && Number == Other.Number &&
         Terms.size() == Other.Terms.size() &&
         all_of(Terms, [&](const Term &A) {
           return any_of(Other.Terms, [&](const Term &B) {
             return A.Atom == B.Atom && A.Factor == B.Factor;
           });
         });
}

uint32_t Linear::hash() const {
  size_t Sum = hash_combine(Width, Number);
  for (const Term &T : Terms)
    Sum += hash_combine(T.Atom, T.Factor);
  return static_cast<uint32_t>(Sum);
}

Linear Linear::withoutConstant() const {
  Linear Result = *this;
  Result.Number = 0;
  return Result;
}

Linear Linear::times(const Linear &Other, ScalarEvolution &SE) const {
  Linear Product = *this * Other.Number + Other.withoutConstant() * Number;
  if (isConstant() || Other.isConstant())
    return Product;
  return Product + of(SE.getMulExpr(withoutConstant().toSCEV(SE),
                                    Other.withoutConstant().toSCEV(SE)),
                      SE);
}

std::optional<Linear> Linear::dividedBy(int64_t Divisor) const {
  std::optional<int64_t> Part = divideExactly(Number, Divisor);
  if (!Part)
    return std::nullopt;
  Linear Quotient(Width, *Part);
  for (const Term &T : Terms) {
    if (Part = divideExactly(T.Factor, Divisor); !Part)
      return std::nullopt;
    Quotient.addTerm(T.Atom, *Part);
  }
  return Quotient;
}

std::optional<int64_t> Linear::ratioTo(const Linear &Unit) const {
  if (Terms.size() != Unit.Terms.size())
    return std::nullopt;
  if (isConstant())
    return divideExactly(Number, Unit.Number);
  for (const Term &T : Unit.Terms) {
    if (T.Atom != Terms[0].Atom)
      continue;
    std::optional<int64_t> Ratio = divideExactly(Terms[0].Factor, T.Factor);
    if (Ratio && Unit * *Ratio == *this)
      return Ratio;
  }
  return std::nullopt;
}

Linear Linear::truncate(unsigned NewWidth) const {
  assert(NewWidth <= Width && "truncating to a wider type");
  Linear Result(NewWidth, Number);
  for (auto [Atom, Factor] : Terms) {
    if (isa<SCEVZeroExtendExpr, SCEVSignExtendExpr>(Atom) &&
        Atom->operands().front()->getType()->getIntegerBitWidth() >= NewWidth)
      Atom = Atom->operands().front();
    Result.addTerm(Atom, Factor);
  }
  return Result;
}

Linear Linear::widen(unsigned NewWidth, ScalarEvolution &SE) const {
  assert(NewWidth >= Width && "widening to a narrower type");
  Linear Result(NewWidth, Number);
  for (auto [Atom, Factor] : Terms) {
    unsigned AtomWidth = SE.getTypeSizeInBits(Atom->getType());
    Linear Wide = AtomWidth >= NewWidth
                      ? ofAtom(Atom, NewWidth)
                      : ofAtom(Atom, AtomWidth).extend(NewWidth, false, SE);
    Result = Result + Wide * Factor;
  }
  return Result;
}

Linear Linear::extend(unsigned NewWidth, bool IsSigned,
                      ScalarEvolution &SE) const {
  if (NewWidth == Width)
    return *this;
  Type *Wide = Type::getIntNTy(SE.getContext(), NewWidth);
  return of(IsSigned ? SE.getSignExtendExpr(toSCEV(SE), Wide)
                     : SE.getZeroExtendExpr(toSCEV(SE), Wide),
            SE);
}

const SCEV *Linear::toSCEV(ScalarEvolution &SE, const SCEV *Pointer) const {
  if (Pointer)
    return SE.getAddExpr(Pointer, (*this - ofAtom(Pointer, Width)).toSCEV(SE));
  Type *Ty = Type::getIntNTy(SE.getContext(), Width);
  auto GetNumber = [&](int64_t N) {
    return SE.getConstant(Ty, N, /*isSigned=*/true);
  };
  SmallVector<const SCEV *, 4> Parts = {GetNumber(Number)};
  for (auto [Atom, Factor] : Terms) {
    const SCEV *Integer = Atom->getType()->isPointerTy()
                              ? SE.getPtrToIntExpr(Atom, Ty)
                              : SE.getTruncateOrNoop(Atom, Ty);
    Parts.push_back(SE.getMulExpr(GetNumber(Factor), Integer));
  }
  return SE.getAddExpr(Parts);
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
