#pragma once

#include <cstddef>
#include <cstdlib>

// A function marked VARSIEVE_KERNEL is compiled twice, for every x86-64 processor and for those
// with AVX2 and FMA, and the loader picks one. That needs glibc, and runs too early for the thread
// sanitizer. Elsewhere the one version uses the target's own vectors, such as NEON.
#if !defined(__x86_64__) || !defined(__GLIBC__) || defined(VARSIEVE_NO_DISPATCH)
#define VARSIEVE_KERNEL
#elif defined(__clang__) || __GNUC__ < 12
#define VARSIEVE_KERNEL __attribute__((target_clones("fma", "default")))
#else
#define VARSIEVE_KERNEL __attribute__((target_clones("arch=x86-64-v3", "default")))
#endif

// Products of matrices are bound by arithmetic, not memory, so they have a version for AVX-512 too.
#if defined(__x86_64__) && !defined(VARSIEVE_NO_DISPATCH) && defined(__GLIBC__) && \
    __has_builtin(__builtin_shufflevector)
#define VARSIEVE_WIDE_KERNEL __attribute__((target("avx512f,fma")))
#endif

// Explicit vectors, not vectorised loops, so that speed does not hang on compiler flags: R chooses
// those for its packages.
namespace varsieve::simd {

inline constexpr int width = 4;

using Lanes __attribute__((vector_size(width * sizeof(double)), aligned(8), may_alias)) = double;

/// The `width` doubles that start at `first`. A pointer, since the two versions of a kernel pass a
/// vector by value differently, and Clang takes a reference to one for fully aligned.
[[gnu::always_inline]] inline Lanes* at(double* first) {
  return reinterpret_cast<Lanes*>(first);
}
[[gnu::always_inline]] inline const Lanes* at(const double* first) {
  return reinterpret_cast<const Lanes*>(first);
}

[[gnu::always_inline]] inline double sum(const Lanes& lanes) {
  return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}

#ifdef VARSIEVE_WIDE_KERNEL
inline bool has_wide_vectors() {
  return __builtin_cpu_supports("avx512f") != 0;
}
#endif

/// `count` rounded up to whole vectors.
constexpr int padded(int count) {
  return (count + width - 1) / width * width;
}

}  // namespace varsieve::simd
