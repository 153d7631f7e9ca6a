// A vowel is told by the two lowest resonances of the mouth, its formants. They are the poles of a linear predictor
// that is fitted to the sound.
#include "tracking/voice/vowel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <vector>

namespace floof {
namespace {

using std::numbers::pi;

constexpr std::size_t kOrder = 14;  // A pole for each kilohertz of the rate, and two for the larynx.
using Polynomial = std::array<double, kOrder + 1>;

struct Formants {
    double first;
    double second;
};

struct Prototype {
    std::size_t viseme;
    Formants hertz;
};

/// A man's, in round figures. "aa" is also the vowel of "cat", and "ou" is also said at the front of the mouth.
constexpr Prototype kPrototypes[] = {{0, {720, 1250}}, {0, {720, 1650}}, {1, {300, 2200}}, {2, {320, 900}},
                                     {2, {320, 1450}}, {3, {510, 1850}}, {4, {510, 900}}};

/// How far a vowel strays from its prototype, as the logarithm of a ratio.
constexpr Formants kSpread{0.2, 0.17};

Polynomial autocorrelate(VoiceWindow sound) {
    constexpr double kTrebleBoost = 0.95;
    constexpr double kBlurHertz = 40;  // Keeps the poles off the harmonics of a high voice.
    std::array<double, kVoiceWindow - 1> shaped{};
    for (std::size_t at = 0; at < shaped.size(); ++at) {
        const double hamming = 0.54 - 0.46 * std::cos(2 * pi * static_cast<double>(at) / (shaped.size() - 1));
        shaped[at] = (sound[at + 1] - kTrebleBoost * sound[at]) * hamming;
    }
    Polynomial lags{};
    for (std::size_t lag = 0; lag <= kOrder; ++lag) {
        const double blur = 2 * pi * kBlurHertz * static_cast<double>(lag) / kVoiceRate;
        lags[lag] =
            std::inner_product(shaped.begin() + lag, shaped.end(), shaped.begin(), 0.0) * std::exp(-blur * blur / 2);
    }
    lags[0] = lags[0] * 1.0001 + 1e-12;  // A trace of noise, so that a pure tone or silence can be fitted too.
    return lags;
}

/// The Levinson-Durbin recursion.
Polynomial fit_predictor(const Polynomial& lags) {
    Polynomial predictor{1};
    double error = lags[0];
    for (std::size_t order = 1; order <= kOrder; ++order) {
        double residue = 0;
        for (std::size_t term = 0; term < order; ++term) {
            residue += predictor[term] * lags[order - term];
        }
        const double reflection = -residue / error;
        const Polynomial before = predictor;
        for (std::size_t term = 1; term <= order; ++term) {
            predictor[term] += reflection * before[order - term];
        }
        error *= 1 - reflection * reflection;
    }
    return predictor;
}

/// The Durand-Kerner iteration.
std::array<std::complex<double>, kOrder> find_roots(const Polynomial& polynomial) {
    constexpr int kMostRounds = 60;
    std::array<std::complex<double>, kOrder> roots;
    for (std::size_t root = 0; root < kOrder; ++root) {
        roots[root] = std::polar(0.9, 2 * pi * (static_cast<double>(root) + 0.3) / kOrder);
    }
    double moved = 1;
    for (int round = 0; round < kMostRounds && moved > 1e-12; ++round) {
        moved = 0;
        for (std::complex<double>& root : roots) {
            std::complex<double> value = 0;
            std::complex<double> distances = 1;
            for (const double coefficient : polynomial) {
                value = value * root + coefficient;
            }
            for (const std::complex<double>& other : roots) {
                distances *= &other == &root ? 1 : root - other;
            }
            const std::complex<double> step = value / distances;
            root -= step;
            moved += std::norm(step);
        }
    }
    return roots;
}

/// As a man's would be: a higher voice comes with a shorter throat, which raises every formant.
Formants find_formants(VoiceWindow sound, float pitch_hertz) {
    constexpr double kLowest = 200;
    constexpr double kWidestBand = 450;
    const double scale = std::clamp(std::pow(pitch_hertz / 120.0, 0.25), 0.97, 1.22);
    std::vector<double> peaks = {3000, 3000};
    for (const std::complex<double>& pole : find_roots(fit_predictor(autocorrelate(sound)))) {
        const double hertz = std::arg(pole) * kVoiceRate / (2 * pi);
        if (hertz > kLowest && -std::log(std::abs(pole)) * kVoiceRate / pi < kWidestBand) {
            peaks.push_back(hertz / scale);
        }
    }
    std::ranges::sort(peaks);
    // No first formant is so high: a closed vowel's was lost among the nose's resonances.
    if (peaks[0] > 1100) {
        return {300, peaks[0]};
    }
    // No open vowel has so high a second formant: the two have run together, and this is the third.
    const bool merged = peaks[0] > 480 && peaks[1] > 2300;
    return {peaks[0], merged ? 1.5 * peaks[0] : peaks[1]};
}

}  // namespace

Pitch find_pitch(VoiceWindow sound) {
    constexpr std::size_t kShortest = kVoiceRate / 500;
    constexpr std::size_t kLongest = kVoiceRate / 70;
    std::array<float, kVoiceWindow + 1> energy_before{};
    for (std::size_t at = 0; at < kVoiceWindow; ++at) {
        energy_before[at + 1] = energy_before[at] + sound[at] * sound[at];
    }
    std::array<float, kLongest + 1> likeness{};
    for (std::size_t lag = kShortest; lag <= kLongest; ++lag) {
        const float energies = energy_before[kVoiceWindow - lag] * (energy_before.back() - energy_before[lag]);
        likeness[lag] =
            std::inner_product(sound.begin() + static_cast<std::ptrdiff_t>(lag), sound.end(), sound.begin(), 0.0F) /
            std::sqrt(energies + 1e-12F);
    }
    // Each multiple of the period fits about as well as the period, so the first good peak is taken.
    const float best = std::ranges::max(likeness);
    std::size_t period = kShortest;
    while (period < kLongest && (likeness[period] < 0.85F * best || likeness[period + 1] > likeness[period])) {
        ++period;
    }
    return {kVoiceRate / static_cast<float>(period), best};
}

Visemes find_vowels(VoiceWindow sound, float pitch_hertz) {
    const Formants heard = find_formants(sound, pitch_hertz);
    std::array<double, Visemes().size()> likelihoods{};
    for (const Prototype& prototype : kPrototypes) {
        const double distance = std::hypot(std::log(heard.first / prototype.hertz.first) / kSpread.first,
                                           std::log(heard.second / prototype.hertz.second) / kSpread.second);
        likelihoods[prototype.viseme] = std::max(likelihoods[prototype.viseme], std::exp(-distance * distance / 2));
    }
    const double total = std::accumulate(likelihoods.begin(), likelihoods.end(), 0.0);
    Visemes vowels{};
    std::ranges::transform(likelihoods, vowels.begin(), [&](double each) { return static_cast<float>(each / total); });
    return vowels;
}

}  // namespace floof
