//===- Processor.h - What one instruction takes -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_PROCESSOR_H
#define SANDBOXIR_LIB_ANALYSIS_COST_PROCESSOR_H

#include "X86Prices.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// The kinds of execution unit that can run out before the issue width does.
enum Port {
  LoadPort,
  StorePort,
  TransferPort,
  DividePort,
  VectorPort,
  FloatAddPort,
  FloatMultiplyPort,
  MultiplyPort,
  NumPorts
};

/// An out-of-order processor, as far as TargetTransformInfo describes it.
class Processor {
public:
  /// The instructions that can wait for their operands while later ones run.
  static constexpr int64_t Window = 160 * Unit;
  static constexpr int64_t Misprediction = 16 * Cycle;

  Processor(const Function &F, const TTI &Target, TTI::TargetCostKind Kind);
  Processor(const Processor &) = delete;

  InstructionCost getCost(const Instruction &I);
  int64_t getLatency(const Instruction &I);
  /// Adds the time for which \p I, whose price is \p Cost, holds each port.
  void addDemand(const Instruction &I, double Cost, double Share,
                 MutableArrayRef<double> Ports) const;

  /// How many registers \p Ty fills, and whether they are vector ones.
  std::pair<unsigned, bool> getRegisters(Type *Ty) const;
  /// How many the allocator has, or 0 if the target is unknown.
  unsigned getNumRegisters(bool Vector) const { return NumRegisters[Vector]; }

private:
  InstructionCost getTargetCost(const Instruction &I) {
    return Prices.get(I) * Unit;
  }
  int64_t getTargetLatency(const Instruction &I);

  TTI::TargetCostKind Kind;
  unsigned VectorBits, ScalarBits;
  unsigned NumRegisters[2] = {};
  bool IsX86;
  TargetPrices Prices, Latencies;
  std::optional<X86Prices> X86;
};

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_PROCESSOR_H
