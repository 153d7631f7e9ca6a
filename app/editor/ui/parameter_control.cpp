#include "editor/ui/parameter_control.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/ui/widgets.h"

namespace floof {
namespace {

struct SliderRange {
    float min = 0;
    float max = 1;
    int decimals = 2;
    bool logarithmic = false;

    /// How far along the slider a value is.
    float share(float value) const {
        return logarithmic ? std::log(std::max(value, min) / min) / std::log(max / min) : (value - min) / (max - min);
    }
};

/// A length may be anything that some avatar needs, so its slider spans only what suits this one.
SliderRange slider_range(const ParameterInfo& parameter, float height) {
    if (parameter.scaling == Scaling::kNone) {
        return {parameter.min, parameter.max, parameter.max - parameter.min > 50 ? 0 : 2};
    }
    height = std::max(height, 1e-4F);
    const bool is_length = parameter.scaling == Scaling::kLength;
    const float min = std::clamp(is_length ? 0.001F * height : 50 / height, parameter.min, parameter.max / 100);
    const float max = std::clamp(is_length ? 0.15F * height : 5000 / height, min * 10, parameter.max);
    return {min, max, std::max(0, 1 - static_cast<int>(std::floor(std::log10(min)))), true};
}

std::string with_unit(const std::string& format, std::string_view unit) {
    std::string result = format + (unit.empty() ? "" : " ");
    for (const char character : unit) {
        result.append(character == '%' ? 2 : 1, character);
    }
    return result;
}

/// While it lives, the next slider is a bar filled between two shares of its width, with no knob to hide its text.
class FilledSlider {
public:
    FilledSlider(float origin, float share) {
        const ImVec2 min = ImGui::GetCursorScreenPos();
        const ImVec2 max(min.x + ImGui::CalcItemWidth(), min.y + ImGui::GetFrameHeight());
        const auto across = [&](float part) { return std::lerp(min.x, max.x, std::clamp(part, 0.0F, 1.0F)); };
        const float rounding = ImGui::GetStyle().FrameRounding;
        ImDrawList* list = ImGui::GetWindowDrawList();
        list->AddRectFilled(min, max, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
        list->PushClipRect({across(std::min(origin, share)), min.y}, {across(std::max(origin, share)), max.y}, true);
        list->AddRectFilled(min, max, ImGui::GetColorU32(ImGuiCol_PlotHistogram), rounding);
        list->PopClipRect();
        for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}) {
            ImGui::PushStyleColor(part, IM_COL32_BLACK_TRANS);
        }
        ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, IM_COL32(255, 255, 255, 14));
        ImGui::PushStyleColor(ImGuiCol_FrameBgActive, IM_COL32(255, 255, 255, 24));
        ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, 1);
    }
    ~FilledSlider() {
        ImGui::PopStyleVar();
        ImGui::PopStyleColor(5);
    }
    FilledSlider(const FilledSlider&) = delete;
    FilledSlider& operator=(const FilledSlider&) = delete;
};

bool edit(const ParameterInfo& /*parameter*/, bool& value, float /*height*/) {
    return ImGui::Checkbox("##value", &value);
}

bool edit(const ParameterInfo& parameter, int& value, float height) {
    const FilledSlider look(0, slider_range(parameter, height).share(static_cast<float>(value)));
    return ImGui::SliderInt("##value", &value, static_cast<int>(parameter.min), static_cast<int>(parameter.max),
                            with_unit("%d", parameter.unit).c_str(), ImGuiSliderFlags_AlwaysClamp);
}

bool edit(const ParameterInfo& parameter, float& value, float height) {
    const SliderRange range = slider_range(parameter, height);
    const FilledSlider look(range.share(0), range.share(value));
    const bool changed = ImGui::SliderFloat("##value", &value, range.min, range.max,
                                            with_unit(fmt::format("%.{}f", range.decimals), parameter.unit).c_str(),
                                            range.logarithmic ? ImGuiSliderFlags_Logarithmic : ImGuiSliderFlags_None);
    if (!changed || !std::isfinite(value)) {
        return false;
    }
    value = std::clamp(value, parameter.min, parameter.max);
    return true;
}

bool edit(const ParameterInfo& /*parameter*/, glm::vec3& value, float /*height*/) {
    const bool changed = ImGui::ColorEdit3("##value", &value.x, ImGuiColorEditFlags_DisplayHex);
    for (int channel = 0; channel < 3; ++channel) {
        value[channel] = std::clamp(value[channel], 0.0F, 1.0F);
    }
    return changed;
}

bool edit(const ParameterInfo& parameter, std::string& value, float /*height*/) {
    const std::optional<std::size_t> picked = picker("##value", value, parameter.choices);
    if (picked) {
        value = parameter.choices[*picked];
    }
    return picked.has_value();
}

}  // namespace

std::optional<Value> parameter_control(const ParameterInfo& parameter, const Value& value, float height) {
    const bool has_slider = parameter.kind == ValueKind::kNumber || parameter.kind == ValueKind::kWhole;
    const std::string help =
        has_slider ? fmt::format("{}\n\nCtrl+click to type {}.", parameter.help, describe_allowed(parameter))
                   : std::string(parameter.help);
    ImGui::PushID(parameter.key.data(), parameter.key.data() + parameter.key.size());
    row_label(parameter.label, help);
    Value edited = value;
    const bool changed = std::visit([&](auto& typed) { return edit(parameter, typed, height); }, edited);
    tooltip(help);
    ImGui::PopID();
    return changed ? std::optional(edited) : std::nullopt;
}

}  // namespace floof
