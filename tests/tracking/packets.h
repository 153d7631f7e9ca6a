#pragma once

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <string>
#include <vector>

/// Packets as each tracker's documents describe them.
namespace floof::test {

inline std::string osc_word(std::uint32_t value) {
    return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
            static_cast<char>(value)};
}

inline std::string osc_text(std::string text) {
    text.resize(text.size() / 4 * 4 + 4);
    return text;
}

/// A name, unless it is empty, and then floats.
inline std::string vmc_message(std::string_view address, const std::string& name = "",
                               const std::vector<float>& numbers = {}) {
    std::string message = osc_text(fmt::format("/VMC/Ext/{}", address));
    message += osc_text(fmt::format(",{}{}", name.empty() ? "" : "s", std::string(numbers.size(), 'f')));
    message += name.empty() ? "" : osc_text(name);
    for (const float number : numbers) {
        message += osc_word(std::bit_cast<std::uint32_t>(number));
    }
    return message;
}

inline std::string osc_bundle(const std::vector<std::string>& elements) {
    std::string bundle = osc_text("#bundle").append(8, '\0');
    for (const std::string& element : elements) {
        bundle += osc_word(element.size()) + element;
    }
    return bundle;
}

inline std::string vmc_jaw(float weight) {
    return osc_bundle({vmc_message("Blend/Val", "JawOpen", {weight}), vmc_message("Blend/Apply")});
}

/// One face, at rest until it is set otherwise.
struct OsfRecord {
    std::string bytes = std::string(1785, '\0');

    OsfRecord() {
        bytes[28] = 1;
        set(20, {1, 1}).set(49, {180, 0, 90, 0, 0, -4});
    }

    OsfRecord& set(std::size_t offset, const std::vector<float>& values) {
        std::memcpy(bytes.data() + offset, values.data(), values.size() * sizeof(float));
        return *this;
    }
    OsfRecord& feature(std::size_t index, float value) { return set(1729 + 4 * index, {value}); }
};

inline constexpr const char* kIFacialMocapFrame =
    "mouthSmile_R-40|eyeBlink_L-100|jawLeft-7|hapihapi-0|jawOpen-50|=head#-5.5,20.25,3,0.01,-0.02,-0.66|"
    "rightEye#4,-8,0|leftEye#6,-12,0|";

inline std::string vts_frame(int hotkey = -1, std::string_view jaw = "0.5") {
    return fmt::format(R"({{"Timestamp":1700000000000,"Hotkey":{},"FaceFound":true,"Rotation":{{"x":20,"y":5,"z":-3}},)"
                       R"("Position":{{"x":1,"y":2,"z":3}},"EyeLeft":{{"x":8,"y":2,"z":0}},"New":[1],)"
                       R"("EyeRight":{{"x":12,"y":4,"z":0}},"BlendShapes":[{{"k":"EyeBlinkLeft","v":1}},)"
                       R"({{"k":"eyeLookOut_R","v":0.25}},{{"k":"JawOpen","v":{}}}]}})",
                       hotkey, jaw);
}

}  // namespace floof::test
