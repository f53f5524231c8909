//===- Tuning.cpp - Which widths are worth a round ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every round copies the function, so a loop takes only the steps that might
// win: the full width, halves of it while they help, interleaving, and a masked
// tail.
//
//===----------------------------------------------------------------------===//

#include "Tuning.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// The full width is divided by no more than this.
static constexpr unsigned MaxDivisor = 8;
static constexpr unsigned MaxInterleave = 4;
/// A loop is short if it fills fewer vectors than this. Its remainder then
/// matters, which LLVM's own choice hardly weighs.
static constexpr unsigned ShortLoopVectors = 8;
/// \name The most that each step is expected to gain.
/// @{
static constexpr double GainOfHalving = 1.6;
static constexpr double GainOfInterleaving = 1.15;
/// Interleaving also hides the latency of a reduction.
static constexpr double GainOfInterleavingChains = 2.5;
/// @}

Choice getNextSteering(const Region &R, Preparation First,
                       ArrayRef<Choice> Tried, ArrayRef<Entry> Entries,
                       double ScalarScore) {
  bool IsShort = R.Trips && *R.Trips < ShortLoopVectors * R.MaxWidth;
  if (R.MaxWidth < 2 ||
      (!IsShort && R.L->getHeader()->getParent()->hasOptSize()))
    return {};

  double Leader = ScalarScore;
  const Entry *Free = nullptr, *Best = nullptr;
  for (const Entry &E : Entries) {
    Leader = std::min(Leader, E.Score);
    if (E.Made.Who != Contestant::LoopVectorizer || E.Made.First != First)
      continue;
    if (!E.Made.Width)
      Free = &E;
    else if (!Best || E.Score < Best->Score)
      Best = &E;
  }
  // A fixed width would give up whatever longer registers the machine has.
  if (Free && Free->Width.isScalable())
    return {};
  auto Steer = [&](unsigned Width, unsigned Interleave, bool Masks = false) {
    return Choice{Contestant::LoopVectorizer, First, Width, Interleave, Masks};
  };
  auto IsNew = [&](const Choice &C) { return !is_contained(Tried, C); };
  // At the width that LLVM chose, it knows how to treat a long loop.
  unsigned Settled = Free && !IsShort ? Free->Width.getFixedValue() : 0;

  Choice Full = Steer(
      IsShort ? std::clamp(bit_ceil(*R.Trips), 2U, R.MaxWidth) : R.MaxWidth, 1);
  if (IsNew(Full))
    return Settled >= Full.Width && 2 * Free->Score < ScalarScore ? Choice()
                                                                  : Full;
  if (!Best || Best->Made.MasksTail)
    return {};

  unsigned Width = Best->Made.Width, Interleave = Best->Made.Interleave;
  auto MayWinWith = [&](double Gain) { return Best->Score < Gain * Leader; };
  if (Choice Half = Steer(Width / 2, 1);
      Interleave == 1 && Half.Width > 1 && Half.Width != Settled &&
      Half.Width * MaxDivisor >= R.MaxWidth && IsNew(Half) &&
      (IsShort || MayWinWith(GainOfHalving)))
    return Half;

  bool HasChains = hasNItemsOrMore(R.L->getHeader()->phis(), 2);
  if (Choice More = Steer(Width, 2 * Interleave);
      R.MayInterleave && More.Interleave <= MaxInterleave && IsNew(More) &&
      Width * More.Interleave <= R.Trips.value_or(UINT_MAX) &&
      MayWinWith(HasChains ? GainOfInterleavingChains : GainOfInterleaving))
    return More;

  if (Choice Masked = Steer(Width, 1, /*Masks=*/true);
      IsShort && R.MayMaskTail && IsNew(Masked))
    return Masked;
  return {};
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
