//===- Libraries.c - Kernels that run the loops of real libraries ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Needs the headers of stb and xxHash. Only a kernel's own function is priced,
// so each takes in what it calls.
//
//===----------------------------------------------------------------------===//

#include "Kernel.h"

#define NDEBUG
#define STBI_NO_SIMD
#define STBI_ONLY_JPEG
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#define XXH_INLINE_ALL
#define XXH_VECTOR 0
#include <string.h>

#include <stb/stb_dxt.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <stb/stb_truetype.h>
#include <xxhash.h>
// This one defines short macros, so it comes last.
#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_STDIO
#include <stb/stb_vorbis.h>

#pragma clang attribute push(__attribute__((flatten)), apply_to = function)

typedef uint8_t *Bytes;

KERNEL(jpegBlendRows, uint8_t) {
  stbi__resample_row_v_2(Out, (Bytes)A, (Bytes)B, N, 1);
}

KERNEL(jpegWidenRow, uint8_t) {
  stbi__resample_row_h_2(Out, (Bytes)A, (Bytes)B, N / 2, 2);
}

KERNEL(jpegWidenAndBlend, uint8_t) {
  stbi__resample_row_hv_2(Out, (Bytes)A, (Bytes)B, N / 2, 2);
}

KERNEL(jpegRepeatPixels, uint8_t) {
  stbi__resample_row_generic(Out, (Bytes)A, (Bytes)B, N / 3, 3);
}

KERNEL(jpegToRGBA, uint8_t) {
  stbi__YCbCr_to_RGB_row(Out, A, B, B + N / 4, N / 4, 4);
}

KERNEL(jpegInverseDCT, int16_t) {
  for (int I = 0; I + 64 <= N; I += 64)
    stbi__idct_block((Bytes)Out + I, 8, (short *)A + I);
}

KERNEL(jpegDCTOfRows, float) {
  for (float *P = Out; P + 8 <= Out + N; P += 8)
    stbiw__jpg_DCT(P, P + 1, P + 2, P + 3, P + 4, P + 5, P + 6, P + 7);
}

KERNEL(jpegDCTOfColumns, float) {
  for (float *P = Out; P != Out + N / 8; ++P)
    stbiw__jpg_DCT(P, P + 192, P + 384, P + 576, P + 768, P + 960, P + 1152,
                   P + 1344);
}

KERNEL(pngFilterLeft, uint8_t) {
  stbiw__encode_png_line((Bytes)A, N / 2, N / 8, 2, 1, 4, 1, (int8_t *)Out);
}

KERNEL(pngFilterAverage, uint8_t) {
  stbiw__encode_png_line((Bytes)A, N / 2, N / 6, 2, 1, 3, 3, (int8_t *)Out);
}

KERNEL(pngFilterPaeth, uint8_t) {
  stbiw__encode_png_line((Bytes)A, N / 2, N / 8, 2, 1, 4, 4, (int8_t *)Out);
}

KERNEL(pngChecksum, uint32_t) { *Out = stbiw__crc32((Bytes)A, N); }

KERNEL(dxtMatchColors, uint32_t) {
  for (int I = 0; I != N / 16; ++I)
    Out[I] = stb__MatchColorsBlock((Bytes)(A + 16 * I), (Bytes)(B + 4 * I));
}

KERNEL(dxtFindAxis, uint16_t) {
  for (int I = 0; I != N / 32; ++I)
    stb__OptimizeColorsBlock((Bytes)(A + 32 * I), Out + 2 * I, Out + 2 * I + 1);
}

KERNEL(dxtCompressAlpha, uint8_t) {
  for (int I = 0; I != N / 16; ++I)
    stb__CompressAlphaBlock(Out + 8 * I, (Bytes)A + 16 * I, 1);
}

KERNEL(dxtInterpolate, uint16_t) {
  for (int I = 0; I != N / 8; ++I)
    stb__EvalColors((Bytes)(Out + 8 * I), A[I], B[I]);
}

KERNEL(fontBlurRows, uint8_t) {
  stbtt__h_prefilter(Out, N / 32, 32, N / 32, 3);
}

KERNEL(vorbisFirstStep, float) {
  imdct_step3_iter0_loop(N / 8, Out, N - 1, -N / 2, (float *)A);
}

KERNEL(vorbisLongSteps, float) {
  imdct_step3_inner_r_loop(N / 4, Out, N - 1, -N / 2, (float *)A, 4);
}

KERNEL(vorbisShortSteps, float) {
  imdct_step3_inner_s_loop(N / 32, Out, N - 1, -16, (float *)A, 8, 32);
}

KERNEL(vorbisLastSteps, float) {
  imdct_step3_inner_s_loop_ld654(N / 16 - 1, Out, N - 1, (float *)A, N);
}

KERNEL(vorbisToIntegers, float) { copy_samples((short *)Out, (float *)A, N); }

KERNEL(vorbisDrawLine, float) { draw_line(Out, 0, 10, N, 200, N); }

KERNEL(xxh32, uint32_t) {
  *Out = XXH32_endian_align((Bytes)A, 4 * N, 1, XXH_unaligned);
}

KERNEL(xxh64, uint64_t) {
  *Out = XXH64_endian_align((Bytes)A, 8 * N, 1, XXH_unaligned);
}

KERNEL(xxh3Accumulate, uint64_t) {
  for (int I = 0; I != N / 8; ++I)
    XXH3_accumulate_512_scalar(Out, A + 8 * I, B + I);
}

KERNEL(xxh3Scramble, uint64_t) {
  for (int I = 0; I != N / 8; ++I)
    XXH3_scrambleAcc_scalar(Out + 8 * I, B + I);
}

#pragma clang attribute pop
