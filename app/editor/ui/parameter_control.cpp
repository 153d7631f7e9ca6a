#include "editor/ui/parameter_control.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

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

/// The useful span of a length, in heights of the avatar, or of a density, in counts along that height.
std::pair<float, float> useful_span(const ParameterInfo& parameter) {
    static const std::map<std::string_view, std::pair<float, float>> strand_spans = {
        {"height", {0.01F, 0.5F}},          {"width", {0.0001F, 0.01F}},
        {"displacement", {0.0001F, 0.05F}}, {"control_point_distance", {0.003F, 0.1F}},
        {"strand_density", {20, 600}},      {"guide_density", {3, 200}}};
    if (const auto found = strand_spans.find(parameter.key); found != strand_spans.end()) {
        return found->second;
    }
    return parameter.scaling == Scaling::kLength ? std::pair(0.001F, 0.15F) : std::pair(50.0F, 5000.0F);
}

/// Whether its help gives 0 a meaning of its own.
bool zero_is_automatic(const ParameterInfo& parameter) {
    return parameter.scaling != Scaling::kNone && parameter.omitted == Value(0.0F) &&
           parameter.help.find(". 0 ") != std::string_view::npos;
}

/// A length may be anything that some avatar needs, so its slider spans only what suits this one.
SliderRange slider_range(const ParameterInfo& parameter, float height) {
    if (parameter.scaling == Scaling::kNone) {
        return {parameter.min, parameter.max, parameter.max - parameter.min > 50 ? 0 : 2};
    }
    height = std::max(height, 1e-4F);
    const float scale = parameter.scaling == Scaling::kLength ? height : 1 / height;
    const auto [least, most] = useful_span(parameter);
    const float min = std::clamp(least * scale, parameter.min, parameter.max / 100);
    const float max = std::clamp(most * scale, min * 10, parameter.max);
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
    // A count that runs to a million needs most of its slider for the thousands.
    const SliderRange range =
        parameter.max > 50000 ? SliderRange{100, parameter.max, 0, true} : slider_range(parameter, height);
    const FilledSlider look(0, range.share(static_cast<float>(value)));
    const bool changed = ImGui::SliderInt("##value", &value, static_cast<int>(range.min), static_cast<int>(range.max),
                                          with_unit("%d", parameter.unit).c_str(),
                                          range.logarithmic ? ImGuiSliderFlags_Logarithmic : ImGuiSliderFlags_None);
    value = std::clamp(value, static_cast<int>(parameter.min), static_cast<int>(parameter.max));
    return changed;
}

bool edit(const ParameterInfo& parameter, float& value, float height) {
    const SliderRange range = slider_range(parameter, height);
    const FilledSlider look(range.share(0), range.share(value));
    const std::string format = with_unit(fmt::format("%.{}f", range.decimals),
                                         value == 0 && zero_is_automatic(parameter) ? "(automatic)" : parameter.unit);
    const bool changed = ImGui::SliderFloat("##value", &value, range.min, range.max, format.c_str(),
                                            range.logarithmic ? ImGuiSliderFlags_Logarithmic : ImGuiSliderFlags_None);
    if (!changed || !std::isfinite(value)) {
        return false;
    }
    value = std::clamp(value, parameter.min, parameter.max);
    return true;
}

bool edit(const ParameterInfo& /*parameter*/, glm::vec3& value, float /*height*/) {
    const bool changed =
        ImGui::ColorEdit3("##value", &value.x, ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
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

std::string value_text(const Value& value) {
    if (const auto* colour = std::get_if<glm::vec3>(&value)) {
        const glm::ivec3 bytes(*colour * 255.0F + 0.5F);
        return fmt::format("#{:02X}{:02X}{:02X}", bytes.x, bytes.y, bytes.z);
    }
    if (const auto* number = std::get_if<float>(&value)) {
        return fmt::format("{:.4g}", *number);
    }
    if (const auto* on = std::get_if<bool>(&value)) {
        return *on ? "on" : "off";
    }
    const auto* whole = std::get_if<int>(&value);
    return whole != nullptr ? std::to_string(*whole) : std::get<std::string>(value);
}

/// Offers the resets when the last item is right-clicked.
std::optional<Value> reset_menu(const Resets& resets) {
    std::optional<Value> chosen;
    if (ImGui::BeginPopupContextItem("resets")) {
        for (const auto& [label, value] :
             {std::pair{"Reset to default", resets.usual}, {"Back to the saved value", resets.saved}}) {
            if (value && ImGui::MenuItem(label, value_text(*value).c_str())) {
                chosen = value;
            }
        }
        ImGui::EndPopup();
    }
    return chosen;
}

}  // namespace

std::optional<Value> parameter_control(const ParameterInfo& parameter, const Value& value, float height,
                                       const Resets& resets) {
    const bool has_slider = parameter.kind == ValueKind::kNumber || parameter.kind == ValueKind::kWhole;
    const std::string help =
        has_slider ? fmt::format("{}\n\nCtrl+click to type {}.", parameter.help, describe_allowed(parameter))
                   : std::string(parameter.help);
    // A row that was made for a control alone may have no default.
    std::optional<Value> usual = resets.usual.value_or(parameter.omitted);
    usual = usual->index() == value.index() ? usual : std::nullopt;

    ImGui::PushID(parameter.key.data(), parameter.key.data() + parameter.key.size());
    std::optional<Value> result;
    if (resettable_row_label(parameter.label, help, usual && usual != value ? value_text(*usual) : "")) {
        result = usual;
    }
    if (Value edited = value; std::visit([&](auto& typed) { return edit(parameter, typed, height); }, edited)) {
        result = edited;
    }
    tooltip(help);
    if (std::optional<Value> reset = reset_menu({usual, resets.saved})) {
        result = std::move(reset);
    }
    ImGui::PopID();
    return result;
}

}  // namespace floof
