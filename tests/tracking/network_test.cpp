#include "tracking/inference/network.h"

#include <gtest/gtest.h>

#include <random>

#include "support/errors.h"
#include "tracking/inference/tflite_reader.h"
#include "tracking/tflite_builder.h"

namespace floof::test {
namespace {

using inference::Kernels;
using inference::Network;
using inference::Operation;
using inference::read_tflite;
using Floats = std::vector<float>;

Floats run_network(const std::string& file, const Floats& input, Kernels kernels = Kernels::kFastest, int output = 0) {
    Network network(read_tflite(file), kernels);
    std::ranges::copy(input, network.input().begin());
    network.run();
    return {network.outputs()[output].begin(), network.outputs()[output].end()};
}

Floats random_floats(int count, unsigned seed) {
    std::mt19937 random(seed);
    Floats values(count);
    std::ranges::generate(values, [&] { return std::uniform_real_distribution<float>(-1, 1)(random); });
    return values;
}

/// The landmark network's building block.
std::string residual_block(int channels, int kernel, int stride) {
    constexpr int kSide = 14;
    const int side = kSide / stride;
    TfliteBuilder net({1, kSide, kSide, 3});
    const auto convolve = [&](int input, int from, int to, int size, int step) {
        return net.node(Operation::kConvolve,
                        {input, net.floats({to, size, size, from}, random_floats(to * size * size * from, to)),
                         net.floats({to}, random_floats(to, 2))},
                        {1, side, side, to}, net.convolution(true, step));
    };
    const inference::Dimensions wide{1, side, side, channels};
    const int slopes = net.floats({1, 1, channels}, random_floats(channels, 3));
    const int trunk = net.node(Operation::kPrelu, {convolve(0, 3, channels, kernel, stride), slopes}, wide);
    const int branch = net.node(Operation::kConvolveDepthwise,
                                {convolve(trunk, channels, 8, 1, 1), net.floats({1, 3, 3, 8}, random_floats(72, 4)),
                                 net.floats({8}, random_floats(8, 5))},
                                {1, side, side, 8}, net.depthwise());
    const int sum = net.node(Operation::kAdd, {trunk, convolve(branch, 8, channels, 1, 1)}, wide);
    return net.finish({net.node(Operation::kPrelu, {sum, slopes}, wide)});
}

/// Takes 2x3 and uses every operator that only moves values.
std::string shuffling_network() {
    TfliteBuilder net({2, 3});
    const int turned = net.node(Operation::kTranspose, {0, net.integers({1, 0})}, {3, 2});
    const int padded = net.node(Operation::kPad, {turned, net.integers({0, 0, 1, 0})}, {3, 3});
    const int joined = net.node(Operation::kConcatenate, {padded, 0}, {5, 3}, net.along(-2));
    const int cut =
        net.node(Operation::kSlice, {joined, net.integers({1, 9}), net.integers({-1, 2}), net.integers({1, 1})}, {3, 2},
                 net.slice(2, 0));
    return net.finish({net.node(Operation::kReshape, {cut}, {6}), joined});
}

}  // namespace

TEST(Network, RunsTheOperatorsOfTheBodyModels) {
    TfliteBuilder net({1, 1, 2, 1});
    const int capped = net.node(Operation::kConvolve, {0, net.floats({1, 1, 1, 1}, {2}), net.floats({1}, {0})},
                                {1, 1, 2, 1}, net.convolution_up_to_six());
    const int wide = net.node(Operation::kResizeBilinear, {capped, net.integers({1, 4})}, {1, 1, 4, 1}, net.resize());
    const int mean = net.node(Operation::kMean, {wide, net.integers({1, 2})}, {1, 1});
    const int layer =
        net.node(Operation::kFullyConnected, {mean, net.floats({2, 1}, {1, -2}), net.floats({2}, {0.5F, 0})}, {1, 2});
    const std::string file = net.finish({wide, layer});
    EXPECT_EQ(run_network(file, {1, 50}), Floats({2, 3, 5, 6}));
    EXPECT_EQ(run_network(file, {1, 50}, Kernels::kFastest, 1), Floats({4.5F, -8}));
}

TEST(Network, ConvolvesWithPaddingStrideAndRelu) {
    TfliteBuilder net({1, 3, 3, 1});
    const int kernel = net.floats({1, 3, 3, 1}, {1, 0, 0, 0, 1, 0, 0, 0, 1});
    const std::string file = net.finish({net.node(Operation::kConvolve, {0, kernel, net.floats({1}, {-4})},
                                                  {1, 2, 2, 1}, net.convolution(true, 2, true))});
    for (const Kernels kernels : {Kernels::kFastest, Kernels::kPortable}) {
        EXPECT_EQ(run_network(file, {1, 2, 3, 4, 5, 6, 7, 8, 9}, kernels), (Floats{2, 0, 3, 10}));
    }
}

TEST(Network, FastKernelsAgreeWithXnnpack) {
    for (const int channels : {1, 8, 13, 16, 24, 37}) {
        for (const auto& [kernel, stride] : {std::pair(1, 1), {2, 2}, {3, 1}, {3, 2}, {5, 2}}) {
            const std::string file = residual_block(channels, kernel, stride);
            const Floats input = random_floats(14 * 14 * 3, 1);
            const Floats fast = run_network(file, input, Kernels::kFastest);
            const Floats portable = run_network(file, input, Kernels::kPortable);
            ASSERT_GT(std::ranges::max(portable), 0.1F);
            for (std::size_t at = 0; at < fast.size(); ++at) {
                ASSERT_NEAR(fast[at], portable[at], 1e-3) << channels << " channels, kernel " << kernel;
            }
        }
    }
}

TEST(Network, PlainKernelsAgreeWithXnnpack) {
    for (const int channels : {1, 8, 13, 24}) {
        for (const auto& [kernel, stride] : {std::pair(1, 1), {2, 2}, {3, 1}, {3, 2}, {5, 1}, {5, 2}}) {
            const int rows = (9 + stride - 1) / stride;
            const int columns = 12 / stride;
            const int cells = kernel * kernel;
            TfliteBuilder net({1, 9, 12, channels});
            const int bias = net.floats({channels}, random_floats(channels, 2));
            const int mixed = net.node(
                Operation::kConvolve,
                {0, net.floats({channels, kernel, kernel, channels}, random_floats(channels * cells * channels, 3)),
                 bias},
                {1, rows, columns, channels}, net.convolution(true, stride, channels > 1));
            const int apart =
                net.node(Operation::kConvolveDepthwise,
                         {mixed, net.floats({1, kernel, kernel, channels}, random_floats(cells * channels, 4)), bias},
                         {1, rows, columns, channels}, net.depthwise());
            const int large = net.node(Operation::kResizeBilinear, {apart, net.integers({14, 10})},
                                       {1, 14, 10, channels}, net.resize());
            const std::string file =
                net.finish({net.node(Operation::kMaxPool, {large}, {1, 7, 5, channels}, net.pool(2))});
            const Floats input = random_floats(9 * 12 * channels, 1);
            const Floats expected = run_network(file, input, Kernels::kPortable);
            ASSERT_NE(std::ranges::min(expected), std::ranges::max(expected));
            for (const Kernels kernels : {Kernels::kPlainFastest, Kernels::kPlainPortable}) {
                const Floats plain = run_network(file, input, kernels);
                for (std::size_t at = 0; at < plain.size(); ++at) {
                    ASSERT_NEAR(plain[at], expected[at], 1e-3) << channels << " channels, kernel " << kernel;
                }
            }
        }
    }
}

TEST(Network, PoolsAndActivates) {
    TfliteBuilder net({1, 2, 4, 1});
    const int pooled = net.node(Operation::kMaxPool, {0}, {1, 1, 2, 1}, net.pool(2));
    const int sum = net.node(Operation::kAdd, {pooled, pooled}, {1, 1, 2, 1});
    const int leaky = net.node(Operation::kPrelu, {sum, net.floats({1}, {0.25F})}, {1, 1, 2, 1});
    const std::string file = net.finish({leaky, net.node(Operation::kRelu, {sum}, {1, 1, 2, 1})});
    const Floats input{1, 3, -8, -2, 2, 0, -6, -4};
    EXPECT_EQ(run_network(file, input), (Floats{6, -1}));
    EXPECT_EQ(run_network(file, input, Kernels::kFastest, 1), (Floats{6, 0}));
}

TEST(Network, MovesValues) {
    const Floats input{1, 2, 3, 4, 5, 6};
    EXPECT_EQ(run_network(shuffling_network(), input, Kernels::kFastest, 1),
              (Floats{0, 1, 4, 0, 2, 5, 0, 3, 6, 1, 2, 3, 4, 5, 6}));
    EXPECT_EQ(run_network(shuffling_network(), input), (Floats{0, 2, 0, 3, 1, 2}));
}

TEST(Network, NormalisesRowsByBroadcasting) {
    TfliteBuilder net({2, 2});
    const int last = net.integers({-1});
    const int mean = net.node(Operation::kMean, {0, last}, {2, 1});
    const int squares = net.node(Operation::kSquaredDifference, {mean, 0}, {2, 2});
    const int scale =
        net.node(Operation::kInverseSquareRoot, {net.node(Operation::kMean, {squares, last}, {2, 1})}, {2, 1});
    const int normal =
        net.node(Operation::kMultiply, {net.node(Operation::kSubtract, {0, mean}, {2, 2}), scale}, {2, 2});
    const int columns = net.node(Operation::kSum, {0, net.integers({0})}, {2});
    const std::string file = net.finish({normal, net.node(Operation::kDivide, {0, columns}, {2, 2})});
    EXPECT_EQ(run_network(file, {1, 5, 7, 3}), (Floats{-1, 1, 1, -1}));
    EXPECT_EQ(run_network(file, {1, 5, 7, 3}, Kernels::kFastest, 1), (Floats{0.125F, 0.625F, 0.875F, 0.375F}));
}

TEST(TfliteReader, WidensFloat16) {
    TfliteBuilder net({4});
    const std::string file =
        net.finish({net.node(Operation::kAdd, {0, net.halves({4}, {0x3C00, 0xC100, 0x0001, 0x7BFF})}, {4})});
    EXPECT_EQ(run_network(file, {0, 0, 0, 0}), (Floats{1, -2.5F, 0x1p-24F, 65504}));
}

TEST(TfliteReader, NamesWhatIsWrongWithAGraph) {
    const auto refuses = [](Operation operation, const std::vector<int>& inputs, const inference::Dimensions& output,
                            std::string_view words) {
        TfliteBuilder net({2, 3});
        const std::string file = net.finish({net.node(operation, inputs, output)});
        return fails_with([&] { Network{read_tflite(file)}; }, {words});
    };
    EXPECT_TRUE(refuses(static_cast<Operation>(25), {0}, {2, 3}, "operator 25"));
    EXPECT_TRUE(refuses(Operation::kRelu, {0}, {2, 4}, "do not fit"));
    EXPECT_TRUE(refuses(Operation::kAdd, {0}, {2, 3}, "lacks an input"));
    EXPECT_TRUE(refuses(Operation::kRelu, {7}, {2, 3}, "a tensor that it lacks"));
    EXPECT_TRUE(refuses(Operation::kRelu, {1}, {2, 3}, "before it is written"));
    EXPECT_TRUE(refuses(Operation::kRelu, {0}, {1 << 20, 1 << 20}, "too large"));
}

TEST(TfliteReader, RefusesEveryTruncation) {
    const std::string file = shuffling_network();
    for (std::size_t size = 0; size < file.size(); ++size) {
        EXPECT_THROW(read_tflite(file.substr(0, size)), Error) << size;
    }
}

TEST(TfliteReader, ChangedBytesAreRefusedOrRun) {
    std::mt19937 random(7);
    int refused = 0;
    int ran = 0;
    for (const std::string& file : {shuffling_network(), residual_block(4, 3, 2)}) {
        for (int trial = 0; trial < 4000; ++trial) {
            std::string changed = file;
            changed[random() % file.size()] = static_cast<char>(trial % 2 == 0 ? random() : random() % 8);
            try {
                Network(read_tflite(changed)).run();
                ++ran;
            } catch (const Error&) {
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, 500);
    EXPECT_GT(ran, 500);
}

}  // namespace floof::test
