#include "tracking/inference/dense_layer.h"

#include <algorithm>
#include <cstring>

#include "tracking/inference/avx2.h"

namespace floof::inference {
namespace {

/// The rows of one call, from the panel's first output on.
struct Rows {
    const float* in;
    const float* added;
    float* out;
    std::ptrdiff_t inputs;
    std::ptrdiff_t outputs;
    float ceiling;
};

/// Works out `kRows` rows of a panel that is `kWidth` registers wide, with every sum in a register.
template <int kRows, int kWidth>
FLOOF_AVX2 [[gnu::always_inline]] inline void run_tile(const Vector* packed, int outputs, const Rows& rows, int first) {
    Vector sums[kRows][kWidth];
#pragma GCC unroll 12
    for (int cell = 0; cell < kRows * kWidth; ++cell) {
        sums[cell / kWidth][cell % kWidth] = packed[cell % kWidth];
    }
    const float* in = rows.in + first * rows.inputs;
    const Vector* weights = packed + 2 * kWidth;
    for (const float* end = in + rows.inputs; in != end; ++in, weights += kWidth) {
#pragma GCC unroll 12
        for (int cell = 0; cell < kRows * kWidth; ++cell) {
            sums[cell / kWidth][cell % kWidth] += in[cell / kWidth * rows.inputs] * weights[cell % kWidth];
        }
    }
#pragma GCC unroll 12
    for (int cell = 0; cell < kRows * kWidth; ++cell) {
        const int part = cell % kWidth;
        const std::ptrdiff_t at = (first + cell / kWidth) * rows.outputs + part * kLanes;
        Vector sum = sums[cell / kWidth][part];
        if (rows.added != nullptr) {
            Vector added;
            std::memcpy(&added, rows.added + at, sizeof added);
            sum += added;
        }
        sum = sum < 0 ? sum * packed[kWidth + part] : sum;
        sum = sum > rows.ceiling ? Vector{} + rows.ceiling : sum;
        if (part + 1 < kWidth || outputs == kWidth * kLanes) {
            std::memcpy(rows.out + at, &sum, sizeof sum);
        } else {
            const Vector last = sum;
            std::memcpy(rows.out + at, &last, outputs % kLanes * sizeof(float));
        }
    }
}

template <int kWidth>
FLOOF_AVX2 void run_panel(const DenseLayer::Panel& panel, const Rows rows, int count) {
    const auto* packed = reinterpret_cast<const Vector*>(panel.packed.data());
    const int outputs = panel.outputs;
    int row = 0;
    for (; row + 6 <= count; row += 6) {
        run_tile<6, kWidth>(packed, outputs, rows, row);
    }
    for (; row + 4 <= count; row += 4) {
        run_tile<4, kWidth>(packed, outputs, rows, row);
    }
    for (; row < count; ++row) {
        run_tile<1, kWidth>(packed, outputs, rows, row);
    }
}

}  // namespace

bool DenseLayer::is_supported() {
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
    return false;
#endif
}

DenseLayer::DenseLayer(std::span<const float> weights, std::span<const float> bias, std::span<const float> slopes,
                       float ceiling)
    : inputs_(static_cast<int>(weights.size() / bias.size())),
      outputs_(static_cast<int>(bias.size())),
      ceiling_(ceiling) {
    for (int first = 0; first < outputs_; first += 2 * kLanes) {
        const int outputs = std::min(outputs_ - first, 2 * kLanes);
        const int width = outputs > kLanes ? 2 : 1;
        std::vector<Lanes> packed((2 + inputs_) * width);
        for (int output = 0; output < outputs; ++output) {
            const auto cell = [&](int row) -> float& {
                return packed[row * width + output / kLanes].values[output % kLanes];
            };
            cell(0) = bias[first + output];
            cell(1) = slopes.empty() ? 1 : slopes[first + output];
            for (int input = 0; input < inputs_; ++input) {
                cell(2 + input) = weights[(first + output) * inputs_ + input];
            }
        }
        panels_.push_back({first, outputs, std::move(packed)});
    }
}

void DenseLayer::run(const float* in, const float* added, float* out, int rows) const {
    constexpr int kRowsInCache = 48;
    for (int row = 0; row < rows; row += kRowsInCache) {
        for (const Panel& panel : panels_) {
            const int at = row * outputs_ + panel.first_output;
            const Rows block{
                in + row * inputs_, added != nullptr ? added + at : nullptr, out + at, inputs_, outputs_, ceiling_};
            (panel.outputs > kLanes ? run_panel<2> : run_panel<1>)(panel, block, std::min(kRowsInCache, rows - row));
        }
    }
}

}  // namespace floof::inference
