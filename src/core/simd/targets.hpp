#pragma once

// Comes before Highway, which compiles a source once for each set of instructions. Eight lanes are the most
// that pay, and a vector of unknown size cannot be a member.
#define HWY_DISABLED_TARGETS                                                                        \
  (HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | \
   HWY_WASM_EMU256)

// The fallback must have four lanes too. What GCC 12 gets wrong in it is integer arithmetic.
#define HWY_BROKEN_EMU128 0
