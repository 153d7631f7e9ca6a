#pragma once

// A function with FLOOF_AVX2 may run only if DenseLayer::is_supported().
#if defined(__x86_64__)
#define FLOOF_AVX2 __attribute__((target("avx2,fma")))
#else
#define FLOOF_AVX2
#endif

namespace floof::inference {

inline constexpr int kLanes = 8;
using Vector = float __attribute__((vector_size(32), may_alias));

}  // namespace floof::inference
