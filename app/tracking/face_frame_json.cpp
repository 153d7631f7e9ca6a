#include "tracking/face_frame_json.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/json_file.h"

namespace floof {
namespace {

/// For printing: short, never -0, and never NaN, which JSON lacks.
double rounded(double value, double steps_per_unit) {
    return std::isfinite(value) ? std::round(value * steps_per_unit) / steps_per_unit + 0.0 : 0.0;
}

void append_face(std::string& line, const FaceFrame& face, bool with_landmarks) {
    const auto out = std::back_inserter(line);
    fmt::format_to(out, R"(, "head": {{"yaw": {}, "pitch": {}, "roll": {}}})", rounded(face.head.yaw, 1e3),
                   rounded(face.head.pitch, 1e3), rounded(face.head.roll, 1e3));
    if (const auto& at = face.position) {
        fmt::format_to(out, R"(, "position": [{}, {}, {}])", rounded(at->x, 1e5), rounded(at->y, 1e5),
                       rounded(at->z, 1e5));
    }
    line += R"(, "shapes": {)";
    for (std::size_t index = 0; index < kShapeCount; ++index) {
        fmt::format_to(out, R"({}"{}": {})", index == 0 ? "" : ", ", kShapeNames[index],
                       rounded(face.shapes.values[index], 1e4));
    }
    line += '}';
    if (with_landmarks && !face.landmarks.empty()) {
        const char* lead = R"(, "landmarks": [)";
        for (const glm::vec2& point : face.landmarks) {
            fmt::format_to(out, "{}[{}, {}]", std::exchange(lead, ", "), rounded(point.x, 1e2), rounded(point.y, 1e2));
        }
        line += ']';
    }
}

/// Reads the values of one line, and names that line in its errors.
class LineReader {
public:
    explicit LineReader(std::string_view place) : place_(place) {}

    FaceLine read(const Json& json) const {
        if (!json.is_object() || !(json.contains("found") || json.contains("head") || json.contains("shapes"))) {
            fail(R"({}: is not a FaceFrame, such as {{"found": true, "shapes": {{"jawOpen": 0.3}}}}; )"
                 "make recordings with floof track",
                 place_);
        }
        require_format(json, place_, "floof.face", 1);
        FaceLine line{.raw = flag(json, "raw", false)};
        if (const Json* time = member(json, "time")) {
            line.face.time = number(*time, "time", 1e12);
            line.has_time = true;
        }
        line.face.found = flag(json, "found", true);
        if (line.face.found) {
            read_head(json, line.face);
            read_shapes(json, line);
            read_landmarks(json, line.face);
        }
        return line;
    }

private:
    [[noreturn]] void refuse(const Json& value, std::string_view key, std::string_view wanted) const {
        fail(R"({}: "{}" is {:.40}, but must be {}; correct or remove that line)", place_, key, value.dump(), wanted);
    }

    static const Json* member(const Json& object, const char* key) {
        const auto found = object.find(key);
        return found == object.end() || found->is_null() ? nullptr : &*found;
    }

    const Json* object_member(const Json& json, const char* key) const {
        const Json* value = member(json, key);
        if (value != nullptr && !value->is_object()) {
            refuse(*value, key, "an object of names and numbers");
        }
        return value;
    }

    bool flag(const Json& json, const char* key, bool otherwise) const {
        const Json* value = member(json, key);
        if (value != nullptr && !value->is_boolean()) {
            refuse(*value, key, "true or false");
        }
        return value != nullptr ? value->get<bool>() : otherwise;
    }

    double number(const Json& value, std::string_view key, double limit = 1e6) const {
        if (!value.is_number()) {
            refuse(value, key, "a number");
        }
        if (std::abs(value.get<double>()) > limit) {
            refuse(value, key, fmt::format("within {:g} of zero", limit));
        }
        return value.get<double>();
    }

    void read_head(const Json& json, FaceFrame& face) const {
        if (const Json* head = object_member(json, "head")) {
            const auto angle = [&](const char* key) {
                const Json* value = member(*head, key);
                return value != nullptr ? static_cast<float>(number(*value, key)) : 0.0F;
            };
            face.head = {angle("yaw"), angle("pitch"), angle("roll")};
        }
        if (const Json* at = member(json, "position")) {
            if (!at->is_array() || at->size() != 3) {
                refuse(*at, "position", "[x, y, z]");
            }
            face.position = {number((*at)[0], "position"), number((*at)[1], "position"), number((*at)[2], "position")};
        }
    }

    void read_shapes(const Json& json, FaceLine& line) const {
        const Json* shapes = object_member(json, "shapes");
        if (shapes == nullptr) {
            return;
        }
        for (const auto& [name, value] : shapes->items()) {
            if (const std::optional<Shape> shape = find_shape(name)) {
                line.face.shapes[*shape] = std::clamp(static_cast<float>(number(value, name)), 0.0F, 1.0F);
            } else {
                line.unknown_shapes.push_back(name);
            }
        }
    }

    void read_landmarks(const Json& json, FaceFrame& face) const {
        const Json* points = member(json, "landmarks");
        if (points == nullptr) {
            return;
        }
        for (const Json& point : *points) {
            if (!point.is_array() || point.size() < 2) {
                refuse(*points, "landmarks", "a list of [x, y]");
            }
            face.landmarks.emplace_back(number(point[0], "landmarks"), number(point[1], "landmarks"));
        }
    }

    std::string_view place_;
};

}  // namespace

std::string format_face_line(const FaceFrame& face, FaceLineOptions options) {
    std::string line = fmt::format(R"({{"frame": {}, "time": {:.6f}, "found": {}{})", face.frame,
                                   rounded(face.time, 1e6), face.found, options.raw ? R"(, "raw": true)" : "");
    if (face.found) {
        append_face(line, face, options.landmarks);
    }
    return line + "}\n";
}

FaceLine parse_face_line(std::string_view text, std::string_view place) {
    return LineReader(place).read(parse_json(text, place));
}

}  // namespace floof
