#pragma once

#include <cstdlib>

/// Marks the definition of a function that frames or fitting spend much time in. All that it calls is
/// inlined, and where the loader can choose, it gets a second version for processors with AVX and FMA. That
/// choice comes before a sanitizer has started.
#if !defined(__GNUC__) || defined(__EMSCRIPTEN__) || defined(__SANITIZE_THREAD__) || \
    defined(__SANITIZE_ADDRESS__)
#define GESTURA_HOT
#elif defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__FMA__)
#define GESTURA_HOT [[gnu::flatten, gnu::target_clones("fma", "default")]]
#else
#define GESTURA_HOT [[gnu::flatten]]
#endif
