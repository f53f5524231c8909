//===- Remarks.cpp - Remarks that wait for a commit -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Remarks.h"
#include "../LLVMInternals.h"

#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/Support/StringSaver.h"

#include <deque>
#include <variant>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

class WorkingCopy::Remarks::Emission final : public BoxedChange {
public:
  explicit Emission(llvm::Function &F) : F(F) {}

  /// Says whether \p DI is a remark of one of these classes.
  template <typename... RemarkTs> bool hold(const DiagnosticInfo &DI) {
    return (holdAs<RemarkTs>(DI) || ...);
  }
  bool empty() const { return List.empty(); }

  void flip(bool) override {}
  void commit() override {
    // A later edit may have erased the function, or taken its body.
    if (F.empty())
      return;
    for (Remark &R : List)
      std::visit([&](DiagnosticInfoIROptimization &DI) { emit(DI); }, R);
  }
  void print(raw_ostream &OS) const override { OS << "Remarks"; }

private:
  using Remark = std::variant<
      OptimizationRemark, OptimizationRemarkMissed, OptimizationRemarkAnalysis,
      OptimizationRemarkAnalysisFPCommute, OptimizationRemarkAnalysisAliasing,
      DiagnosticInfoOptimizationFailure>;

  template <typename RemarkT> bool holdAs(const DiagnosticInfo &DI) {
    const auto *Original = dyn_cast<RemarkT>(&DI);
    if (!Original)
      return false;
    DiagnosticInfoIROptimization &Copy = std::get<RemarkT>(
        List.emplace_back(std::in_place_type<RemarkT>, *Original));
    field<RemarkName>(Copy) = StringSaver(Names).save(Copy.getRemarkName());
    return true;
  }

  void emit(DiagnosticInfoIROptimization &DI) {
    // The block was a copy.
    if (DI.getCodeRegion())
      field<RemarkRegion>(DI) = &F.getEntryBlock();
    F.getContext().diagnose(DI);
  }

  llvm::Function &F;
  BumpPtrAllocator Names;
  std::deque<Remark> List;
};

class WorkingCopy::Remarks::Handler final : public DiagnosticHandler {
public:
  Handler(LLVMContext &Ctx, Emission &Held)
      : Outer(diagnosticHandlerOf(Ctx)),
        HasFile(Ctx.getLLVMRemarkStreamer() != nullptr), Held(Held) {}

  bool handleDiagnostics(const DiagnosticInfo &DI) override {
    if (!isa<DiagnosticInfoOptimizationBase>(DI))
      return Outer->handleDiagnostics(DI);
    // Those of the code generator are about a function that is gone by then.
    Held.hold<OptimizationRemark, OptimizationRemarkMissed,
              OptimizationRemarkAnalysis, OptimizationRemarkAnalysisFPCommute,
              OptimizationRemarkAnalysisAliasing,
              DiagnosticInfoOptimizationFailure>(DI);
    return true;
  }
  // A remark file takes all remarks.
  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return HasFile || Outer->isAnalysisRemarkEnabled(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return HasFile || Outer->isMissedOptRemarkEnabled(Pass);
  }
  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return HasFile || Outer->isPassedOptRemarkEnabled(Pass);
  }
  bool isAnyRemarkEnabled() const override {
    return HasFile || Outer->isAnyRemarkEnabled();
  }

  DiagnosticHandler *Outer;
  bool HasFile;

private:
  Emission &Held;
};

WorkingCopy::Remarks::Remarks(llvm::Function &F)
    : Ctx(F.getContext()), Held(std::make_unique<Emission>(F)),
      Collector(std::make_unique<Handler>(Ctx, *Held)) {
  diagnosticHandlerOf(Ctx) = Collector.get();
  Ctx.setLLVMRemarkStreamer(nullptr);
}

WorkingCopy::Remarks::~Remarks() = default;

void WorkingCopy::Remarks::stop() {
  Collector->Outer->HasErrors |= Collector->HasErrors;
  diagnosticHandlerOf(Ctx) = Collector->Outer;
  if (Collector->HasFile)
    Ctx.setLLVMRemarkStreamer(
        std::make_unique<LLVMRemarkStreamer>(*Ctx.getMainRemarkStreamer()));
}

std::unique_ptr<BoxedChange> WorkingCopy::Remarks::takeEmission() {
  if (Held->empty())
    return nullptr;
  return std::move(Held);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
