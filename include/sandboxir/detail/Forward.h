//===- Forward.h - Queries that LLVM answers --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A query that takes and gives no wrapper is passed to the method of the same
// name on getLLVM(). The number in a macro's name counts the parameters.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_FORWARD_H
#define SANDBOXIR_DETAIL_FORWARD_H

#define SANDBOXIR_QUERY(Result, Name)                                          \
  Result Name() const { return getLLVM()->Name(); }

#define SANDBOXIR_QUERY1(Result, Name, ArgType)                                \
  Result Name(ArgType Arg) const { return getLLVM()->Name(Arg); }

/// Gives a stateless view of \p Base the `getLLVM` of its own class.
#define SANDBOXIR_VIEW_OF(Base, LLVMClass)                                     \
  LLVMClass *getLLVM() const {                                                 \
    return static_cast<LLVMClass *>(Base::getLLVM());                          \
  }

#endif // SANDBOXIR_DETAIL_FORWARD_H
