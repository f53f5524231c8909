//===- ByteWords.cpp - Leaving byte-wise words to the back end ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ByteWords.h"
#include "sandboxir/Analysis/Addresses.h"
#include "sandboxir/Analysis/ByteWords.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

bool staysByteWise(Vectorizer &V, const Instruction &I) {
  return !getImpl(V).isUnrolled() && !findByteWord(I).empty();
}

SmallPtrSet<Value *, 8> findByteWiseTerms(Vectorizer &V,
                                          ArrayRef<Value *> Terms) {
  SmallPtrSet<Value *, 8> Found;
  if (getImpl(V).isUnrolled())
    return Found;
  // The bytes of one word agree on its order and on where its lowest byte is.
  using Word = std::tuple<const AddressBase *, int64_t, int64_t>;
  SmallDenseMap<Word, std::pair<Value *, int64_t>, 16> FirstBytes;
  for (Value *Term : Terms) {
    if (!isa<Instruction>(Term))
      continue;
    auto Loads = findByteLoads(*cast<Instruction>(Term));
    for (int64_t Index = 0; Index != MaxWordBytes; ++Index) {
      const Instruction *Load = Loads[Index];
      if (!Load)
        continue;
      Address At = V.getAddress(Load->getOperand(0));
      for (int64_t Order : {1, -1}) {
        auto [Other, OtherIndex] =
            FirstBytes
                .try_emplace({At.Base, At.Offset - Order * Index, Order}, Term,
                             Index)
                .first->second;
        if (Other != Term && OtherIndex != Index)
          Found.insert({Other, Term});
      }
    }
  }
  return Found;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
