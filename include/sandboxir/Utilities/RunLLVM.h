//===- RunLLVM.h - LLVM's own code in a transaction -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   Search S(SC);
//   for (unsigned Count : {2, 4, 8})
//     S.attempt([&] {
//       return runLLVM(FA, [&](FunctionCopy &Copy) {
//         unroll(Copy.get(L), Count, Copy.getResult<LoopAnalysis>());
//         Copy.run(InstCombinePass());
//       });
//     });
//   S.applyBest();
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UTILITIES_RUNLLVM_H
#define SANDBOXIR_UTILITIES_RUNLLVM_H

#include "sandboxir/detail/Namespace.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/PassManager.h"

#include <type_traits>

namespace llvm {
class Loop;
class TargetMachine;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class FunctionAnalyses;
class FunctionCopy;

namespace detail {
class WorkingCopy;

bool runOnCopy(FunctionAnalyses &FA, function_ref<bool(FunctionCopy &)> Code,
               bool OnlyPasses);

template <typename T>
using IfPass = decltype(std::declval<T &>().run(
    std::declval<llvm::Function &>(),
    std::declval<FunctionAnalysisManager &>()));
} // namespace detail

/// What the code in runLLVM() works on: the function itself, but with a copy of
/// its body. Edit it with LLVM's own API, not through the Context.
class FunctionCopy {
public:
  FunctionCopy(const FunctionCopy &) = delete;
  FunctionCopy &operator=(const FunctionCopy &) = delete;

  /// The function, whose arguments, blocks and instructions are now copies.
  llvm::Function &getFunction() const { return F; }

  /// \name Finding what was meant
  /// @{
  /// The copy of an argument, block or instruction, or null once LLVM has
  /// deleted that. A constant or global stands for itself.
  template <typename T,
            typename = std::enable_if_t<std::is_base_of_v<llvm::Value, T>>>
  T *get(const T *Original) const {
    return cast_or_null<T>(getValue(Original));
  }
  /// The loop that the copy of \p Original's header now heads, or null.
  Loop *get(const Loop *Original);
  /// When runLLVM() returns, \p Result is the value of the function that stands
  /// for \p V, a value of the copy. It follows replacements, and is null if
  /// \p V was deleted or the code gave up.
  void handBack(llvm::Value *V, llvm::Value *&Result);
  /// @}

  /// \name Analyses of the copy
  /// These are the analyses that the manager of FunctionAnalyses has, with its
  /// target and its cached module analyses, but with results of their own. As
  /// in a pass, the code keeps them true or invalidates them.
  /// @{
  FunctionAnalysisManager &getAnalysisManager() const { return FAM; }
  template <typename AnalysisT> typename AnalysisT::Result &getResult() {
    return FAM.getResult<AnalysisT>(F);
  }
  void invalidate(const PreservedAnalyses &Kept = PreservedAnalyses::none()) {
    FAM.invalidate(F, Kept);
  }
  /// @}

  /// \name Running passes
  /// Each call invalidates all results, and so all `Loop`s.
  /// @{
  void run(llvm::FunctionPassManager &Passes);
  template <typename PassT, typename = detail::IfPass<PassT>>
  void run(PassT Pass) {
    llvm::FunctionPassManager Passes;
    Passes.addPass(std::move(Pass));
    run(Passes);
  }
  /// \p Pipeline is spelt as in `opt -passes='function(...)'`, and a mistake in
  /// it is fatal. Only the passes of the code generator need \p TM.
  void run(StringRef Pipeline, TargetMachine *TM = nullptr);
  /// @}

  /// Call this before the code changes a global that the function does not use,
  /// or inlines a function that it does not call.
  void watch(llvm::GlobalValue &G);

private:
  friend bool detail::runOnCopy(FunctionAnalyses &,
                                function_ref<bool(FunctionCopy &)>, bool);
  FunctionCopy(detail::WorkingCopy &Work, llvm::Function &F,
               FunctionAnalysisManager &FAM, bool OnlyPasses)
      : Work(Work), F(F), FAM(FAM), OnlyPasses(OnlyPasses) {}

  llvm::Value *getValue(const llvm::Value *Original) const;

  detail::WorkingCopy &Work;
  llvm::Function &F;
  FunctionAnalysisManager &FAM;
  bool OnlyPasses;
};

/// Calls \p Code on a FunctionCopy of the function of \p FA, and makes what it
/// did to the function as tracked edits. Values that it left in place keep
/// their addresses and wrappers. \p Code may return false to give up, which
/// leaves no trace.
///
/// It takes time in proportion to the function, however little \p Code does.
/// \returns whether the IR changed, debug information apart.
template <typename CodeT, typename = std::enable_if_t<
                              std::is_invocable_v<CodeT &, FunctionCopy &>>>
bool runLLVM(FunctionAnalyses &FA, CodeT &&Code) {
  auto Run = [&](FunctionCopy &Copy) {
    if constexpr (std::is_void_v<decltype(Code(Copy))>)
      return Code(Copy), true;
    else
      return static_cast<bool>(Code(Copy));
  };
  return detail::runOnCopy(FA, Run, /*OnlyPasses=*/false);
}

/// The same for code that only calls FunctionCopy::run().
/// @{
bool runLLVM(FunctionAnalyses &FA, llvm::FunctionPassManager &Passes);
bool runLLVM(FunctionAnalyses &FA, StringRef Pipeline,
             TargetMachine *TM = nullptr);
/// @}

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_UTILITIES_RUNLLVM_H
