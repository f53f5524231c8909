//===- APITest.h - Holds calls against the same calls in LLVM ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SAME makes one call on a wrapper W and on the object L behind it. EDIT and
// CREATE make one change through the sandbox and through plain LLVM; in both, X
// finds values by name.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UNITTESTS_API_APITEST_H
#define SANDBOXIR_UNITTESTS_API_APITEST_H

#include "sandboxir/Constants.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/Module.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include <vector>

namespace llvm::api_test {

namespace sb = llvm::sandboxir;

/// A module with every kind of instruction, constant and global.
extern const char Sample[];

template <typename T> using HasBegin = decltype(std::declval<T &>().begin());

/// Brings a result of either API to a form in which the two can be compared.
template <typename T> auto lower(const T &Result) {
  using Pointee = std::remove_cv_t<std::remove_pointer_t<T>>;
  if constexpr (std::is_base_of_v<sb::Value, Pointee> ||
                std::is_base_of_v<sb::Type, Pointee> ||
                std::is_same_v<sb::Module, Pointee>) {
    return static_cast<const void *>(Result ? Result->getLLVM() : nullptr);
  } else if constexpr (std::is_same_v<T, const char *>) {
    return std::string(Result ? Result : "");
  } else if constexpr (std::is_pointer_v<T>) {
    return static_cast<const void *>(Result);
  } else if constexpr (std::is_same_v<T, sb::Use>) {
    return static_cast<const void *>(Result.getLLVM());
  } else if constexpr (std::is_same_v<T, Use>) {
    return static_cast<const void *>(&Result);
  } else if constexpr (std::is_same_v<T, APFloat>) {
    return Result.bitcastToAPInt();
  } else if constexpr (is_detected<HasBegin, const T>::value &&
                       !std::is_same_v<T, AttributeList>) {
    std::vector<decltype(lower(*Result.begin()))> Elements;
    for (const auto &Element : Result)
      Elements.push_back(lower(Element));
    return Elements;
  } else {
    return Result;
  }
}

void expectTrue(bool Holds, const char *What, const char *File, int Line);

/// The instruction that \p Name stands for: a block stands for its terminator,
/// and "+x" for what follows `x`.
Value *findSubject(const Module &M, StringRef Name);

/// Finds LLVM's own values by name.
struct Plain {
  Module &M;

  template <typename T = Value> T *get(StringRef Name) const {
    return cast<T>(findSubject(M, Name));
  }
  Value *operator[](StringRef Name) const { return get(Name); }
  Constant *constant(StringRef Name) const { return get<Constant>(Name); }
  Function *function(StringRef Name) const { return get<Function>(Name); }
  BasicBlock *block(StringRef Name) const {
    return cast<BasicBlock>(sb::findNamedValue(M, Name));
  }
  Type *type(StringRef Name) const { return get(Name)->getType(); }
  ConstantInt *i32(uint32_t N) const {
    return ConstantInt::get(M.getContext(), APInt(32, N));
  }
};

/// Finds the same values' wrappers.
struct Wrapped {
  Plain LLVM;
  sb::Context &Ctx;

  template <typename T = sb::Value> T *get(StringRef Name) const {
    return cast<T>(Ctx.getValue(LLVM[Name]));
  }
  sb::Value *operator[](StringRef Name) const { return get(Name); }
  sb::Constant *constant(StringRef Name) const {
    return get<sb::Constant>(Name);
  }
  sb::Function *function(StringRef Name) const {
    return get<sb::Function>(Name);
  }
  sb::BasicBlock *block(StringRef Name) const {
    return Ctx.wrap(LLVM.block(Name));
  }
  sb::Type *type(StringRef Name) const { return get(Name)->getType(); }
  sb::ConstantInt *i32(uint32_t N) const {
    return Ctx.wrapAs<sb::ConstantInt>(LLVM.i32(N));
  }
};

class APITest : public sb::SandboxTest {
protected:
  APITest() { parse(Sample); }

  Plain plain() { return {*M}; }
  Wrapped wrapped() { return {plain(), Ctx}; }

  /// Every value that the module reaches.
  std::vector<Value *> getAllValues();

  /// Runs \p Check on each value of class \p LLVMT, of which there must be one.
  /// Those values, and no others, must be of class \p WrapperT.
  template <typename WrapperT, typename LLVMT>
  void forEach(function_ref<void(WrapperT *, LLVMT *)> Check) {
    unsigned Count = 0;
    for (Value *V : getAllValues()) {
      sb::Value *W = Ctx.getValue(V);
      expectTrue(isa<WrapperT>(W) == isa<LLVMT>(V), "classof", __FILE__,
                 __LINE__);
      if (isa<LLVMT>(V)) {
        ++Count;
        Check(cast<WrapperT>(W), cast<LLVMT>(V));
      }
    }
    expectTrue(Count != 0, "a sample of the class", __FILE__, __LINE__);
  }

  /// \p Edit must revert and redo exactly. Accepted, and with no checkpoint at
  /// all, it must do what \p PlainEdit does.
  void checkEdit(function_ref<void(Wrapped)> Edit,
                 function_ref<void(Plain)> PlainEdit, const char *File,
                 int Line);
};

} // namespace llvm::api_test

#define AGREE(Ours, Theirs)                                                    \
  expectTrue(!(lower(Ours) != lower(Theirs)), #Ours, __FILE__, __LINE__)
#define SAME(...) AGREE(W->__VA_ARGS__, L->__VA_ARGS__)
#define SAME_STATIC(Class, ...)                                                \
  AGREE(sb::Class::__VA_ARGS__, Class::__VA_ARGS__)

#define FOR_EACH(Class, ...)                                                   \
  forEach<sb::Class, Class>([&](sb::Class *W, Class *L) { __VA_ARGS__ })

/// Runs statements on `I`, which is the value called \p Name.
#define EDIT_AS(Class, Name, Ours, Theirs)                                     \
  checkEdit(                                                                   \
      [&](Wrapped X) {                                                         \
        auto *I = X.get<sb::Class>(Name);                                      \
        Ours;                                                                  \
      },                                                                       \
      [&](Plain X) {                                                           \
        auto *I = X.get<Class>(Name);                                          \
        Theirs;                                                                \
      },                                                                       \
      __FILE__, __LINE__)
#define EDIT(Class, Name, Edit) EDIT_AS(Class, Name, Edit, Edit)

/// \p Ours inserts at `Pos`, and \p Theirs through the IRBuilder `B`.
#define CREATE(Ours, Theirs)                                                   \
  EDIT_AS(Instruction, "add", sb::InsertPosition Pos = I;                      \
          sb::Ours, IRBuilder<> B(I); B.Theirs)

/// The call must be reported, and may not crash.
#define MISUSE(Message, ...) EXPECT_DEATH((void)(__VA_ARGS__), Message)

#endif // SANDBOXIR_UNITTESTS_API_APITEST_H
