//===- Dependences.cpp - Whether lanes share memory -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A vector access does the work of all lanes at once, so it overtakes the later
// accesses of earlier iterations. Each pair of accesses with a store in it must
// pass one of these tests, at compile time or else at run time.
//
//   Distance:  They move in step, and are not just a few iterations apart.
//   Columns:   Each iteration keeps to one column of the same matrix.
//   Ranges:    All that one touches lies below all that the other does.
//
// LLVM's own analyses serve innermost loops alone, or need subscripts.
//
//===----------------------------------------------------------------------===//

#include "LanePlan.h"
#include <numeric>

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

static constexpr unsigned MaxChecks = 16;
/// With longer steps, a loop that skips most of its accesses could go round the
/// address space, and so have no range.
static constexpr uint64_t MaxStep = 1 << 24;
/// The same for a bound that a loop need not reach, such as `SIZE_MAX`.
static constexpr uint64_t MaxLooseCount = UINT32_MAX;

namespace {

/// An access at `Start + Stride * iteration`, plus a term for each inner loop.
struct Path {
  Instruction *I;
  int64_t Size;
  const SCEV *Base;
  /// An integer. Null if the address has another form.
  const SCEV *Start = nullptr;
  const SCEV *Stride = nullptr;
  std::optional<int64_t> Step = std::nullopt;
  SmallVector<std::pair<const Loop *, const SCEV *>, 2> InnerSteps = {};
};

class Tester {
public:
  Tester(const LanePlan &Plan, unsigned Width, AAResults &AA)
      : Plan(Plan), SE(Plan.SE), AA(AA), Width(Width) {}

  std::optional<Checks> run();

private:
  const SCEV *getNumber(int64_t N) {
    return SE.getConstant(Plan.Trips->getType(), N, /*isSigned=*/true);
  }
  std::optional<int64_t> getDistance(const Path &From, const Path &To);
  /// Whether the scalar code has \p First after \p Second.
  bool isHoisted(const Path &First, const Path &Second) const {
    return Plan.Positions.lookup(First.I) > Plan.Positions.lookup(Second.I);
  }
  Path trace(const LaneAccess &A);
  bool require(Bound Claim);
  bool requireGap(const SCEV *Least, const SCEV *Gap);
  bool testDistance(const Path &First, const Path &Second);
  const SCEV *findRow(const Path &A, const Path &B);
  std::optional<Bound> getRange(const Path &P);
  bool test(const Path &First, const Path &Second);

  const LanePlan &Plan;
  ScalarEvolution &SE;
  AAResults &AA;
  const int64_t Width;
  SmallVector<Path, 8> Paths;
  Checks Needed;
};

} // namespace

static std::optional<int64_t> getSmallConstant(const SCEV *S) {
  auto *C = dyn_cast<SCEVConstant>(S);
  if (!C || !C->getAPInt().isSignedIntN(32))
    return std::nullopt;
  return C->getAPInt().getSExtValue();
}

std::optional<int64_t> Tester::getDistance(const Path &From, const Path &To) {
  return getSmallConstant(SE.getMinusSCEV(To.Start, From.Start));
}

Path Tester::trace(const LaneAccess &A) {
  const SCEV *Address = A.Address;
  Path P{A.I, A.Size, SE.getPointerBase(Address)};
  if (!A.Stride || SE.getTypeSizeInBits(Address->getType()) > 64)
    return P;
  while (auto *Moving = dyn_cast<SCEVAddRecExpr>(Address)) {
    const Loop *L = Moving->getLoop();
    if (!Plan.L.contains(L))
      break;
    const SCEV *Step = Moving->getStepRecurrence(SE);
    if (!SE.isLoopInvariant(Step, &Plan.L))
      return P;
    if (L != &Plan.L)
      P.InnerSteps.emplace_back(
          L, SE.getNoopOrSignExtend(Step, Plan.Trips->getType()));
    Address = Moving->getStart();
  }
  const SCEV *Start = SE.getPtrToIntExpr(Address, Plan.Trips->getType());
  if (!isa<SCEVCouldNotCompute>(Start) && SE.isLoopInvariant(Start, &Plan.L))
    P.Start = Start;
  P.Stride = SE.getNoopOrSignExtend(A.Stride, Plan.Trips->getType());
  P.Step = A.Step;
  return P;
}

/// \returns false if it cannot hold.
bool Tester::require(Bound Claim) {
  if (SE.isKnownPredicate(CmpInst::ICMP_ULE, Claim.first, Claim.second))
    return true;
  Needed.insert(Claim);
  return Needed.size() <= MaxChecks &&
         !SE.isKnownPredicate(CmpInst::ICMP_UGT, Claim.first, Claim.second);
}

/// \p Gap is a difference of addresses, which wrap at the size of a pointer.
/// The first address of a guarded access may well lie below zero.
bool Tester::requireGap(const SCEV *Least, const SCEV *Gap) {
  const BasicBlock *Header = Plan.L.getHeader();
  Type *Address = Header->getDataLayout().getIndexType(Header->getContext(), 0);
  return require(
      {Least, SE.getNoopOrZeroExtend(SE.getTruncateOrNoop(Gap, Address),
                                     Gap->getType())});
}

bool Tester::testDistance(const Path &First, const Path &Second) {
  // First, in an iteration that is from Least to Width - 1 later, overtakes.
  bool AreInterleaved = all_of(std::array{First.I, Second.I}, [&](auto *I) {
    return Plan.Loops.getLoopFor(I->getParent()) != &Plan.L;
  });
  bool IsHoisted = isHoisted(First, Second);
  int64_t Least = AreInterleaved ? 1 - Width : !IsHoisted;
  if (std::optional<int64_t> Distance = getDistance(First, Second))
    return none_of(seq(Least, Width), [&](int64_t Later) {
      int64_t Gap = *Distance - Later * *First.Step;
      return (Later || IsHoisted) && -Second.Size < Gap && Gap < First.Size;
    });
  auto [Low, High] =
      std::minmax({Least * *First.Step, (Width - 1) * *First.Step});
  Low -= Second.Size - 1;
  High += First.Size;
  return requireGap(getNumber(High - Low),
                    SE.getMinusSCEV(SE.getMinusSCEV(Second.Start, First.Start),
                                    getNumber(Low)));
}

/// A length of which the two addresses differ by a multiple, within one
/// iteration of the widened loop. Null if none is found.
const SCEV *Tester::findRow(const Path &A, const Path &B) {
  SmallVector<const SCEV *, 4> Lengths;
  for (const Path *P : {&A, &B})
    append_range(Lengths, make_second_range(P->InnerSteps));
  Lengths.push_back(SE.getMinusSCEV(A.Start, B.Start));
  // Each length must be a constant times the same unit.
  const SCEV *Unit = nullptr;
  int64_t Divisor = 0;
  for (const SCEV *Length : Lengths) {
    if (Length->isZero())
      continue;
    std::optional<int64_t> Factor = getSmallConstant(Length);
    SmallVector<const SCEV *, 2> Rest = {getNumber(1)};
    if (!Factor) {
      if (isa<SCEVMulExpr>(Length))
        Factor = getSmallConstant(Length->operands().front());
      append_range(Rest,
                   Factor ? Length->operands().drop_front() : ArrayRef(Length));
    }
    const SCEV *Own = SE.getMulExpr(Rest);
    if (Unit && Unit != Own)
      return nullptr;
    Unit = Own;
    Divisor = std::gcd(Divisor, Factor.value_or(1));
  }
  return Unit ? SE.getMulExpr(Unit, getNumber(Divisor)) : nullptr;
}

/// The bytes that \p P may touch in the whole loop, with its close neighbours
/// so that they share one check.
std::optional<Bound> Tester::getRange(const Path &P) {
  int64_t Before = 0, After = P.Size;
  for (const Path &Other : Paths)
    if (Other.Start && Other.Stride == P.Stride &&
        Other.InnerSteps == P.InnerSteps)
      if (std::optional<int64_t> Distance = getDistance(P, Other);
          Distance && std::abs(*Distance) <= 256) {
        Before = std::min(Before, *Distance);
        After = std::max(After, *Distance + Other.Size);
      }
  Bound Range = {SE.getAddExpr(P.Start, getNumber(Before)),
                 SE.getAddExpr(P.Start, getNumber(After))};
  auto Steps = P.InnerSteps;
  Steps.emplace_back(&Plan.L, P.Stride);
  for (auto [L, Step] : Steps) {
    const SCEV *Count = SE.getSymbolicMaxBackedgeTakenCount(L);
    if (isa<SCEVCouldNotCompute>(Count) ||
        !SE.isLoopInvariant(Count, &Plan.L) ||
        SE.getTypeSizeInBits(Count->getType()) > 64)
      return std::nullopt;
    bool IsLoose = Count != SE.getBackedgeTakenCount(L);
    Count = SE.getNoopOrZeroExtend(Count, Step->getType());
    if (IsLoose && !require({Count, getNumber(MaxLooseCount)}))
      return std::nullopt;
    // A step of unknown sign is taken to go up.
    bool GoesDown = SE.isKnownNegative(Step);
    if (!require(
            {GoesDown ? SE.getNegativeSCEV(Step) : Step, getNumber(MaxStep)}))
      return std::nullopt;
    const SCEV *&End = GoesDown ? Range.first : Range.second;
    End = SE.getAddExpr(End, SE.getMulExpr(Step, Count));
  }
  return Range;
}

/// \p First is emitted before \p Second, or is the same.
bool Tester::test(const Path &First, const Path &Second) {
  auto Locate = [&](const Path &P) -> std::optional<MemoryLocation> {
    auto *Base = dyn_cast<SCEVUnknown>(P.Base);
    if (!Base || !SE.isLoopInvariant(Base, &Plan.L))
      return std::nullopt;
    return MemoryLocation::getBeforeOrAfter(Base->getValue(),
                                            P.I->getAAMetadata());
  };
  if (auto A = Locate(First), B = Locate(Second);
      A && B && AA.isNoAlias(*A, *B))
    return true;
  if (!First.Start || !Second.Start)
    return false;

  if (First.Step && First.Step == Second.Step) {
    if (First.InnerSteps.empty() && Second.InnerSteps.empty())
      return testDistance(First, Second);
    int64_t Column = std::abs(*First.Step);
    const SCEV *Row = findRow(First, Second);
    if (Row && !isHoisted(First, Second) &&
        std::max(First.Size, Second.Size) <= Column) {
      // Short rows of unknown length can still use the narrower copy.
      const SCEV *Lanes = isa<SCEVConstant>(Row)
                              ? getNumber(Width)
                              : SE.getUMinExpr(Plan.Trips, getNumber(Width));
      return require({SE.getMulExpr(Lanes, getNumber(Column)),
                      SE.getAbsExpr(Row, /*IsNSW=*/false)});
    }
    if (First.InnerSteps == Second.InnerSteps && First.Base == Second.Base)
      return false;
  }
  std::optional<Bound> A = getRange(First), B = getRange(Second);
  if (!A || !B)
    return false;
  // They overlap if B's last byte is in A, or less than B's length past it.
  const SCEV *Lengths =
      SE.getAddExpr(SE.getMinusSCEV(A->second, A->first),
                    SE.getMinusSCEV(B->second, B->first), getNumber(-1));
  return requireGap(Lengths, SE.getAddExpr(SE.getMinusSCEV(B->second, A->first),
                                           getNumber(-1)));
}

std::optional<Checks> Tester::run() {
  if (!all_of(Plan.Assumed, [&](Bound B) { return require(B); }))
    return std::nullopt;
  for (const LaneAccess &A : make_second_range(Plan.Accesses))
    Paths.push_back(trace(A));
  for (auto [N, Second] : enumerate(Paths))
    for (const Path &First : ArrayRef(Paths).take_front(N + 1))
      if ((isa<StoreInst>(First.I) || isa<StoreInst>(Second.I)) &&
          !test(First, Second))
        return std::nullopt;
  return std::move(Needed);
}

std::optional<Checks> findChecks(const LanePlan &Plan, unsigned Width,
                                 AAResults &AA) {
  return Tester(Plan, Width, AA).run();
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
