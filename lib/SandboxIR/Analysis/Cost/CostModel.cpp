//===- CostModel.cpp - The price of real IR -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/CostModel.h"
#include "ChangePricer.h"
#include "sandboxir/Analysis/ByteWords.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>
#include <numeric>

namespace llvm::sandboxir {
inline namespace v1 {

/// The users of a value that has more than this many are not priced again
/// merely because the value was moved or edited.
static constexpr unsigned MaxRepricedUsers = 32;

/// The limit leaves room for sums in 64 bits.
static int64_t roundPrice(double Price) {
  return std::llround(std::clamp(Price, -0x1p59, 0x1p59));
}

CostBreakdown cost::roundParts(const Parts &Time) {
  CostBreakdown Result;
  transform(Time, Result.Parts.begin(), roundPrice);
  return Result;
}

int64_t CostBreakdown::getTotal() const {
  return std::accumulate(Parts.begin(), Parts.end(), int64_t(0));
}

StringRef CostBreakdown::getName(Part P) {
  static constexpr StringLiteral Names[NumParts] = {
      "work", "latency", "ports", "spills", "stalls", "branches"};
  return Names[P];
}

bool CostChange::hasWaits() const {
  auto Waits = [](const CostBreakdown &Side) {
    return any_of(drop_begin(Side.Parts), [](int64_t X) { return X != 0; });
  };
  return Waits(BeforeParts) || Waits(AfterParts);
}

void CostChange::printParts(raw_ostream &OS) const {
  ListSeparator Comma;
  for (auto [P, Old, New] : enumerate(BeforeParts.Parts, AfterParts.Parts))
    if (Old || New)
      OS << Comma << CostBreakdown::getName(CostBreakdown::Part(P)) << ' '
         << Old << " -> " << New;
}

CostModel::CostModel(FunctionAnalyses &FA, const CostOptions &Options)
    : FA(FA), TTI(FA.getTTI()),
      Kind(Options.Kind.value_or(
          FA.getLLVMFunction().hasOptSize()
              ? TargetTransformInfo::TCK_CodeSize
              : TargetTransformInfo::TCK_RecipThroughput)),
      Known(std::make_unique<cost::State>(
          FA, TTI, Kind,
          Kind == TargetTransformInfo::TCK_CodeSize ? BlockWeighting::None
                                                    : Options.Weighting,
          FA.getLLVMFunction())) {
  Known->TimesAddedWork = Options.TimesAddedWork;
}

CostModel::~CostModel() = default;

void CostModel::setBlockWeight(const llvm::BasicBlock &BB, int64_t Weight) {
  Known->Weights.pin(BB, Weight);
  Known->Starts.clear();
}

double CostModel::getBlockFrequency(const llvm::BasicBlock &BB) {
  return Known->Weights.get(BB).Frequency;
}

int64_t CostModel::getBlockWeight(const llvm::BasicBlock &BB) {
  return std::max<int64_t>(1, roundPrice(getBlockFrequency(BB)));
}

InstructionCost
CostModel::getInstructionCost(const llvm::Instruction &I) const {
  return Known->Target.getCost(I);
}

int64_t CostModel::getInstructionLatency(const llvm::Instruction &I) const {
  return Known->Target.getLatency(I);
}

/// Adds the price of \p BB to \p Time. \returns whether it is valid.
static bool addBlock(cost::Parts &Time, const llvm::BasicBlock &BB,
                     const CostModel &Prices, const cost::State &Known,
                     cost::Trace::FactsFn GetFacts) {
  InstructionCost Work = 0;
  for (const llvm::Instruction &I : BB)
    Work += Prices.getInstructionCost(I);
  double Frequency = GetFacts(BB).Frequency;
  Time[CostBreakdown::Work] += cost::toNumber(Work) * Frequency;
  if (Known.PricesWaits)
    if (cost::Trace Code(BB, GetFacts); Code.blocks().front().BB == &BB) {
      Code.read(Prices);
      cost::addParts(Time,
                     cost::Timing(Code, Prices, Known.Target).getWaits().Time,
                     Frequency);
    }
  return Work.isValid();
}

static InstructionCost total(const cost::Parts &Time, bool IsValid) {
  return IsValid ? InstructionCost(cost::roundParts(Time).getTotal())
                 : InstructionCost::getInvalid();
}

InstructionCost CostModel::getBlockCost(const llvm::BasicBlock &BB) {
  cost::Parts Time = {};
  bool IsValid = addBlock(Time, BB, *this, *Known, [&](auto &Block) {
    return Known->Weights.get(Block);
  });
  return total(Time, IsValid);
}

CostBreakdown CostModel::getBlockBreakdown(const llvm::BasicBlock &BB) {
  cost::Parts Time = {};
  addBlock(Time, BB, *this, *Known,
           [&](auto &Block) { return Known->Weights.get(Block); });
  return cost::roundParts(Time);
}

InstructionCost CostModel::getFunctionCost() {
  cost::FactsMap Fresh;
  if (Known->Weights.getMode() == BlockWeighting::Expected)
    Fresh = Known->Weights.computeAll();
  auto GetFacts = [&](const llvm::BasicBlock &BB) {
    return Fresh.empty() ? Known->Weights.get(BB) : Fresh.lookup(&BB);
  };
  cost::Parts Time = {};
  bool IsValid = true;
  for (const llvm::BasicBlock &BB : FA.getLLVMFunction())
    IsValid &= addBlock(Time, BB, *this, *Known, GetFacts);
  return total(Time, IsValid);
}

template <typename VisitT>
static void forEachOfFewUsers(const llvm::Instruction &I, VisitT Visit) {
  if (!I.hasNUsesOrMore(MaxRepricedUsers + 1))
    for (const llvm::User *U : I.users())
      Visit(*cast<llvm::Instruction>(U));
}

void CostModel::forEachDependent(
    const llvm::Instruction &I,
    function_ref<void(const llvm::Instruction &)> Visit) const {
  // An edit of one part of a word can keep all the others from being fused.
  for (const llvm::Instruction *Member : findByteWord(I))
    Visit(*Member);

  // An operand may fold into its user; none of a large PHI's does.
  if (I.getNumOperands() <= MaxRepricedUsers)
    for (const llvm::Value *Operand : I.operand_values())
      if (const auto *Def = dyn_cast_or_null<llvm::Instruction>(Operand))
        Visit(*Def);

  forEachOfFewUsers(I, [&](const llvm::Instruction &User) {
    Visit(User);
    // Targets look through a shuffle for a splat, and through a cast for a
    // narrow or loaded value.
    if (isa<llvm::ShuffleVectorInst, llvm::CastInst>(User))
      forEachOfFewUsers(User, Visit);
  });
}

CostChange CostModel::getChangeSince(Checkpoint Since) {
  auto Dependents =
      [this](const llvm::Instruction &I,
             function_ref<void(const llvm::Instruction &)> Visit) {
        forEachDependent(I, Visit);
      };
  return cost::ChangePricer(*this, *Known, FA, Since, Dependents).run();
}

} // namespace v1
} // namespace llvm::sandboxir
