#include "fonts.hpp"

#include "imgui_shim.hpp"

#include "echelon/base/text.hpp"

#include <span>

namespace echelon {
namespace {

constexpr char32_t lastOfLatin1 = 0xff;
/// In one style. At the largest scale, that keeps the atlas within a texture's size.
constexpr std::size_t mostLetters = 3000;

/// An upright rectangle that shows a rectangle of a texture. Other shapes take one dot or one row of it.
bool isLetter(std::span<const ImDrawVert, 4> corners)
{
    return corners[0].uv.x < corners[2].uv.x && corners[0].uv.y < corners[2].uv.y &&
           corners[0].pos.y == corners[1].pos.y && corners[1].pos.x == corners[2].pos.x &&
           corners[2].pos.y == corners[3].pos.y && corners[3].pos.x == corners[0].pos.x;
}

} // namespace

Fonts::Fonts(const Desktop& desktop) : desktop_(desktop)
{
    struct Design {
        const char* file;
        float points;
        float standInEm; ///< In points, for a font of the system's; those are all wider than ours.
    };
    constexpr std::array<Design, theme::fontCount> designs{{{"Lato-Medium.ttf", 17, 12.5F},
                                                            {"Lato-Semibold.ttf", 14, 10.5F},
                                                            {"Vollkorn-SemiBold.ttf", 26, 16},
                                                            {"Vollkorn-SemiBold.ttf", 86, 48}}};
    for (std::size_t i = 0; i < designs.size(); ++i) {
        styles_[i] = {open({desktop.fontFolder / pathOf(designs[i].file)}), designs[i].points};
        if (styles_[i].typeface == nullptr) {
            const auto file = desktop.findFont(U'a');
            const Typeface* standIn = file ? open(*file) : nullptr;
            styles_[i] = {standIn,
                          designs[i].standInEm * (standIn != nullptr ? standIn->lineHeightInEms() : 1)};
        }
    }
}

const Typeface* Fonts::open(const FontFile& file)
{
    const auto [entry, isNew] = typefaces_.try_emplace(file);
    if (isNew) {
        entry->second = Typeface::open(file);
    }
    return entry->second.get();
}

const Typeface* Fonts::findTypefaceWith(char32_t letter)
{
    // One that is open already keeps a name in one hand, and spares a search.
    for (const Style& style : styles_) {
        if (style.typeface != nullptr && style.typeface->has(letter)) {
            return style.typeface;
        }
    }
    for (const auto& [file, typeface] : typefaces_) {
        if (typeface && typeface->has(letter)) {
            return typeface.get();
        }
    }
    const auto file = desktop_.findFont(letter);
    return file ? open(*file) : nullptr;
}

void Fonts::need(std::string_view words)
{
    if (std::ranges::all_of(words, [](unsigned char byte) { return byte <= '~'; })) {
        return;
    }
    const ImVector<ImFont*>& fonts = ImGui::GetIO().Fonts->Fonts;
    Style& style = styles_.at(std::ranges::find(fonts, ImGui::GetFont()) - fonts.begin());
    while (!words.empty() && style.letters.size() < mostLetters) {
        const char32_t letter = takeLetter(words);
        if (letter > lastOfLatin1 && letter <= IM_UNICODE_CODEPOINT_MAX && !style.letters.contains(letter)) {
            const bool isOwn = style.typeface != nullptr && style.typeface->has(letter);
            style.letters[letter] = isOwn ? style.typeface : findTypefaceWith(letter);
            lacksLetters_ = lacksLetters_ || style.letters[letter] != nullptr;
        }
    }
}

void Fonts::refresh(float pixelsPerPoint)
{
    const bool hasRescaled = std::exchange(pixelsPerPoint_, pixelsPerPoint) != pixelsPerPoint;
    if (std::exchange(lacksLetters_, false) || hasRescaled) {
        const float scale = shim::clearFonts(pixelsPerPoint);
        ranges_.clear();
        for (const Style& style : styles_) {
            addToAtlas(style, scale);
        }
    }
}

void Fonts::sharpen(ImDrawData& frame) const
{
    const auto toWholePixel = [&](float points) {
        constexpr float overHalf = 0.51F; // So that a line of text that lies on a half goes all one way.
        return std::floor(points * pixelsPerPoint_ + overHalf) / pixelsPerPoint_ - points;
    };
    for (int list = 0; list < frame.CmdListsCount; ++list) {
        std::span<ImDrawVert> rest(frame.CmdLists[list]->VtxBuffer);
        while (rest.size() >= 4) {
            const auto corners = rest.first<4>();
            if (!isLetter(corners)) {
                rest = rest.subspan(1);
                continue;
            }
            const ImVec2 shift{toWholePixel(corners[0].pos.x), toWholePixel(corners[0].pos.y)};
            for (ImDrawVert& corner : corners) {
                corner.pos = {corner.pos.x + shift.x, corner.pos.y + shift.y};
            }
            rest = rest.subspan(4);
        }
    }
}

void Fonts::addToAtlas(const Style& style, float scale)
{
    // Each typeface with its letters as ImGui wants them: first and last of each run, and then a 0.
    std::vector<const Typeface*> typefaces{style.typeface};
    std::map<const Typeface*, std::vector<ImWchar>> runs{{style.typeface, {' ', lastOfLatin1}}};
    for (const auto& [letter, typeface] : style.letters) {
        if (typeface != nullptr) {
            if (!runs.contains(typeface)) {
                typefaces.push_back(typeface);
            }
            runs[typeface].insert(runs[typeface].end(), 2, static_cast<ImWchar>(letter));
        }
    }
    const float em = style.points / (style.typeface != nullptr ? style.typeface->lineHeightInEms() : 1);
    for (const Typeface* typeface : typefaces) {
        ranges_.push_back(std::move(runs[typeface]));
        ranges_.back().push_back(0);
        ImFontConfig config;
        config.MergeMode = typeface != style.typeface;
        config.GlyphRanges = ranges_.back().data();
        config.SizePixels = std::round(scale * em * (typeface != nullptr ? typeface->lineHeightInEms() : 1));
        config.FontNo = typeface != nullptr ? typeface->faceIndex() : 0;
        shim::addFont(typeface != nullptr ? typeface->bytes() : std::string_view(), config);
    }
}

} // namespace echelon
