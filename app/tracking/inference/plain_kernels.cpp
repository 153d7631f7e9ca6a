#include <cstring>
#include <limits>

#include "tracking/inference/avx2.h"
#include "tracking/inference/window_kernels.h"

namespace floof::inference {
namespace {

/// A node's pictures, and how its window moves.
struct Pass {
    Pass(const BoundNode& bound, const Sweep& moves)
        : sweep(moves), in(bound.input_values(0)), out(bound.output_values()), ceiling(bound.node.ceiling) {}

    Sweep sweep;
    const float* in;
    float* out;
    float ceiling;
};

/// The cells of the window at one place, less those that hang over the picture's edge.
struct Cells {
    Cells(const Pass& pass, int row, int column) : sweep_(pass.sweep) {
        const Window& window = sweep_.window;
        const int y = row * window.stride_y - sweep_.rows.before;
        const int x = column * window.stride_x - sweep_.columns.before;
        const int top = std::max(-y, 0);
        const int left = std::max(-x, 0);
        height_ = std::min(window.height, sweep_.in[1] - y) - top;
        width_ = std::min(window.width, sweep_.in[2] - x) - left;
        first_cell_ = top * window.width + left;
        first_pixel_ = pass.in + ((y + top) * sweep_.in[2] + x + left) * sweep_.in[3];
    }

    /// Calls `visit` with each one's pixel, and its number in the whole window.
    template <typename Visit>
    [[gnu::always_inline]] void for_each(const Visit& visit) const {
        const std::ptrdiff_t channels = sweep_.in[3];
        for (int y = 0; y < height_; ++y) {
            const float* pixel = first_pixel_ + y * sweep_.in[2] * channels;
            const std::ptrdiff_t cell = first_cell_ + y * sweep_.window.width;
            for (int x = 0; x < width_; ++x, pixel += channels) {
                visit(pixel, cell + x);
            }
        }
    }

private:
    const Sweep& sweep_;
    int height_;
    int width_;
    int first_cell_;
    const float* first_pixel_;
};

/// Works out each pixel a register's worth of channels at a time. `reduce` is given the cells, the first of those
/// channels, and the register to fill.
template <typename Reduce>
[[gnu::always_inline]] inline void sweep_over(const Pass& pass, const Reduce& reduce) {
    const auto [batch, rows, columns, channels] = pass.sweep.out;
    const float lowest = pass.sweep.lowest;
    const float ceiling = pass.ceiling;
    float* out = pass.out;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column, out += channels) {
            const Cells cells(pass, row, column);
            for (int first = 0; first < channels; first += kLanes) {
                Vector result;
                reduce(cells, first, result);
                result = result < lowest ? Vector{} + lowest : result;
                result = result > ceiling ? Vector{} + ceiling : result;
                if (first + kLanes <= channels) {
                    std::memcpy(out + first, &result, sizeof result);
                } else {
                    const Vector last = result;
                    std::memcpy(out + first, &last, channels % kLanes * sizeof(float));
                }
            }
        }
    }
}

/// A convolution's weights, with the outputs last, and room to read a whole register from any of them.
struct Filter {
    Filter(std::vector<float> ordered, const BoundNode& bound)
        : weights(std::move(ordered)), bias(bound.input(2).weights) {
        weights.resize(weights.size() + kLanes);
        bias.resize(bias.size() + kLanes);
    }

    std::vector<float> weights;
    std::vector<float> bias;
};

[[gnu::always_inline]] inline void run_depthwise(const Pass& pass, const Filter& filter) {
    const std::ptrdiff_t channels = pass.sweep.in[3];
    const float* weights = filter.weights.data();
    sweep_over(pass, [&](const Cells& cells, int first, Vector& sum) __attribute__((always_inline)) {
        std::memcpy(&sum, &filter.bias[first], sizeof sum);
        cells.for_each([&](const float* pixel, std::ptrdiff_t cell) __attribute__((always_inline)) {
            Vector values;
            Vector factors;
            std::memcpy(&values, pixel + first, sizeof values);
            std::memcpy(&factors, weights + cell * channels + first, sizeof factors);
            sum += values * factors;
        });
    });
}

FLOOF_AVX2 void run_depthwise_with_avx2(const Pass& pass, const Filter& filter) {
    run_depthwise(pass, filter);
}

Step plain_depthwise(const BoundNode& bound, const Sweep& sweep) {
    return [pass = Pass(bound, sweep), filter = Filter(bound.input(1).weights, bound), has_avx2 = bound.dense_layers] {
        has_avx2 ? run_depthwise_with_avx2(pass, filter) : run_depthwise(pass, filter);
    };
}

Step plain_convolve(const BoundNode& bound, const Sweep& sweep) {
    const std::ptrdiff_t inputs = sweep.in[3];
    const std::ptrdiff_t outputs = sweep.out[3];
    const std::vector<float>& stored = bound.input(1).weights;
    const std::ptrdiff_t per_output = std::ssize(stored) / outputs;
    std::vector<float> ordered(stored.size());
    for (std::ptrdiff_t at = 0; at < std::ssize(stored); ++at) {
        ordered[at % per_output * outputs + at / per_output] = stored[at];
    }
    return [=, pass = Pass(bound, sweep), filter = Filter(std::move(ordered), bound)] {
        sweep_over(pass, [&](const Cells& cells, int first, Vector& sum) {
            std::memcpy(&sum, &filter.bias[first], sizeof sum);
            cells.for_each([&](const float* pixel, std::ptrdiff_t cell) {
                for (std::ptrdiff_t input = 0; input < inputs; ++input) {
                    Vector factors;
                    std::memcpy(&factors, &filter.weights[(cell * inputs + input) * outputs + first], sizeof factors);
                    sum += pixel[input] * factors;
                }
            });
        });
    };
}

Step plain_max_pool(const BoundNode& bound, const Sweep& sweep) {
    return [pass = Pass(bound, sweep)] {
        sweep_over(pass, [](const Cells& cells, int first, Vector& most) {
            std::array<float, kLanes> lanes;
            lanes.fill(-std::numeric_limits<float>::infinity());
            cells.for_each([&](const float* pixel, std::ptrdiff_t /*cell*/) {
#pragma omp simd
                for (int lane = 0; lane < kLanes; ++lane) {
                    lanes[lane] = pixel[first + lane] > lanes[lane] ? pixel[first + lane] : lanes[lane];
                }
            });
            std::memcpy(&most, lanes.data(), sizeof most);
        });
    };
}

/// The two inputs on either side of an output's centre, along one axis.
struct Neighbours {
    Neighbours(int output, int outputs, int inputs) {
        const float centre = std::clamp((output + 0.5F) * inputs / outputs - 0.5F, 0.0F, inputs - 1.0F);
        before = static_cast<int>(centre);
        after = std::min(before + 1, inputs - 1);
        share = centre - before;
    }

    int before;
    int after;
    float share;
};

Step plain_resize(const BoundNode& bound) {
    return [from = full_rank(bound.input(0).dimensions), to = full_rank(bound.output().dimensions),
            in = bound.input_values(0), out = bound.output_values()] {
        const int channels = from[3];
        for (int row = 0; row < to[1]; ++row) {
            const Neighbours y(row, to[1], from[1]);
            const float* upper = in + y.before * from[2] * channels;
            const float* lower = in + y.after * from[2] * channels;
            for (int column = 0; column < to[2]; ++column) {
                const Neighbours x(column, to[2], from[2]);
                float* pixel = out + (row * to[2] + column) * channels;
                for (int channel = 0; channel < channels; ++channel) {
                    const int left = x.before * channels + channel;
                    const int right = x.after * channels + channel;
                    const float above = upper[left] + (upper[right] - upper[left]) * x.share;
                    const float below = lower[left] + (lower[right] - lower[left]) * x.share;
                    pixel[channel] = above + (below - above) * y.share;
                }
            }
        }
    };
}

}  // namespace

constexpr WindowKernels kPlainKernels{plain_convolve, plain_depthwise, plain_max_pool, plain_resize};

}  // namespace floof::inference
