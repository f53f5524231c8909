//===- Picker.h - Random choices from one part of a function --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A choice depends only on the seed and on the text of the function, never on
// an address or on earlier edits. So the same edit can be made on a copy.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_TESTING_STRESS_PICKER_H
#define SANDBOXIR_LIB_TESTING_STRESS_PICKER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

#include <cstdint>

namespace llvm::sandboxir {
inline namespace v1 {
namespace stress {

/// SplitMix64, which unlike the standard distributions is the same everywhere.
class Random {
public:
  explicit Random(uint64_t Seed) : State(Seed) {}

  uint64_t next() {
    uint64_t X = State += 0x9E3779B97F4A7C15;
    X = (X ^ (X >> 30)) * 0xBF58476D1CE4E5B9;
    X = (X ^ (X >> 27)) * 0x94D049BB133111EB;
    return X ^ (X >> 31);
  }
  unsigned below(size_t Limit) { return next() % Limit; }
  bool oneIn(unsigned N) { return below(N) == 0; }
  bool coin() { return oneIn(2); }
  template <typename T> T oneOf(std::initializer_list<T> Choices) {
    return Choices.begin()[below(Choices.size())];
  }

private:
  uint64_t State;
};

/// Where edits cluster, so that they meet each other even in a large function.
struct Focus {
  unsigned Block = 0;
  unsigned Instruction = 0;
};

/// The instructions that were removed, and not yet inserted or erased.
using LooseList = SmallVector<llvm::Instruction *, 4>;

/// Each choice gives null if there is nothing to choose from.
class Picker : public Random {
public:
  Picker(llvm::Function &F, LooseList &Loose) : Random(0), F(F), Loose(Loose) {}

  /// Gathers what is near \p Where. Call it again after each edit.
  void survey(Focus Where);
  /// Starts on the choices of one edit.
  void reseed(uint64_t Seed) {
    static_cast<Random &>(*this) = Random(Seed);
    Subject.clear();
  }
  /// The name, or else the kind, of what was chosen first since then.
  StringRef getSubject() const { return Subject; }

  template <typename T = llvm::Instruction>
  T *inst(function_ref<bool(T *)> Suits = nullptr) {
    return choose<T>(Insts, Suits);
  }
  /// An instruction, an argument or an operand, but no block or metadata.
  template <typename T = llvm::Value>
  T *value(function_ref<bool(T *)> Suits = nullptr) {
    return choose<T>(Values, Suits);
  }
  llvm::BasicBlock *
  block(function_ref<bool(llvm::BasicBlock *)> Suits = nullptr) {
    return choose<llvm::BasicBlock>(Blocks, Suits);
  }
  /// Never null.
  llvm::Value *valueOfType(llvm::Type *Ty);
  /// An operand that may be given any value of its type.
  llvm::Use *operand(llvm::Type *Ty = nullptr);
  /// A place for \p I, or for what is not a PHI, before or after the debug
  /// records there. PHIs stay first, as LLVM's iteration over them needs.
  llvm::BasicBlock::iterator place(const llvm::Instruction *I = nullptr);
  /// An instruction whose leaving does not end a block in a PHI.
  llvm::Instruction *movable();
  DbgRecord *record();
  StringRef name();
  llvm::ConstantInt *integer(unsigned Bits);
  Align alignment() { return Align(uint64_t(1) << below(8)); }

  llvm::Function &F;
  LooseList &Loose;

private:
  template <typename T, typename ListT>
  T *choose(const ListT &List, function_ref<bool(T *)> Suits) {
    size_t Size = List.size(), N = Size ? below(Size) : 0;
    for (size_t Left = Size; Left; --Left, N = N + 1 == Size ? 0 : N + 1)
      if (auto *V = dyn_cast<T>(List[N]); V && (!Suits || Suits(V))) {
        if (Subject.empty())
          noteSubject(*V);
        return V;
      }
    return nullptr;
  }
  void gather(llvm::Instruction &I);
  void noteSubject(const llvm::Value &V);

  SmallString<32> Subject;
  SmallVector<llvm::Instruction *, 0> Insts;
  SmallVector<llvm::BasicBlock *, 0> Blocks;
  SmallVector<llvm::Value *, 0> Values;
};

} // namespace stress
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_TESTING_STRESS_PICKER_H
