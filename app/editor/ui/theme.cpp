#include "editor/ui/theme.h"

#include <array>
#include <cmath>
#include <filesystem>
#include <initializer_list>
#include "os/fonts.h"
#include "os/utf8.h"

namespace floof {
namespace {

/// Latin, Greek, Cyrillic and punctuation.
constexpr std::array<ImWchar, 7> kGlyphRanges = {0x20, 0x24F, 0x370, 0x4FF, 0x2010, 0x2027, 0};

void add_font(const std::optional<std::filesystem::path>& file, float pixels) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    if (!file ||
        atlas.AddFontFromFileTTF(os::to_utf8(*file).c_str(), pixels, &config, kGlyphRanges.data()) == nullptr) {
        atlas.AddFontDefault(&config);
    }
}

void load_fonts(float scale) {
    const float pixels = std::round(17 * scale);
    const auto regular = os::find_font(os::Font::kRegular);
    const auto bold = os::find_font(os::Font::kBold);
    add_font(regular, pixels);
    // Many avatars name their surfaces in Japanese.
    if (const auto japanese = os::find_font(os::Font::kJapanese)) {
        ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
        ImFontConfig config;
        config.MergeMode = true;
        config.OversampleH = 1;
        atlas.AddFontFromFileTTF(os::to_utf8(*japanese).c_str(), pixels, &config, atlas.GetGlyphRangesJapanese());
    }
    add_font(regular, std::round(13 * scale));
    add_font(bold ? bold : regular, pixels);
}

void set_colours(ImGuiStyle& style) {
    const auto paint = [&](const ImVec4& colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = colour;
        }
    };
    const ImVec4 hovered(0.235F, 0.245F, 0.295F, 1);
    const ImVec4 pressed(0.29F, 0.3F, 0.36F, 1);
    const ImVec4 selected(0.42F, 0.27F, 0.17F, 1);
    paint(theme::kText, {ImGuiCol_Text});
    paint(theme::kMuted, {ImGuiCol_TextDisabled});
    paint(theme::kPanel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
    paint({0.135F, 0.14F, 0.168F, 1}, {ImGuiCol_PopupBg});
    paint({0, 0, 0, 0}, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
    paint({0.185F, 0.193F, 0.233F, 1}, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered,
                    ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint(pressed, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabHovered,
                    ImGuiCol_ScrollbarGrabActive});
    paint(selected, {ImGuiCol_Header, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive, ImGuiCol_TextSelectedBg});
    paint(theme::kAccent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_NavHighlight});
    paint({0.56F, 0.33F, 0.17F, 1}, {ImGuiCol_PlotHistogram});
    paint({0, 0, 0, 0.5F}, {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

ImFont* theme::bold_font() {
    return ImGui::GetIO().Fonts->Fonts.back();
}

ImFont* theme::small_font() {
    return ImGui::GetIO().Fonts->Fonts[1];
}

void apply_theme(float scale) {
    ImGui::GetIO().Fonts->Clear();
    load_fonts(scale);
    ImGuiStyle& style = ImGui::GetStyle();
    style = ImGuiStyle();
    set_colours(style);
    style.WindowPadding = {12, 10};
    style.FramePadding = {9, 4};
    style.ItemSpacing = {7, 6};
    style.WindowRounding = style.PopupRounding = 7;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 5;
    style.ScrollbarSize = 11;
    style.GrabMinSize = 8;
    style.ScaleAllSizes(scale);
}

}  // namespace floof
