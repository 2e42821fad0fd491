// ImGui draws only letters that are in its atlas, and all of Unicode would not fit. So the atlas starts with
// Latin-1, and is made again when text with another letter is shown, from the system's fonts if ours lack it.
#pragma once

#include "theme.hpp"
#include "typeface.hpp"

#include <map>

namespace echelon {

class Fonts {
public:
    explicit Fonts(const Desktop& desktop);

    /// Has the letters of this text in the present font, from the next frame on.
    void need(std::string_view words);

    /// Between frames. Makes the atlas again if the scale has changed or it lacks a letter.
    void refresh(float pixelsPerPoint);

    /// Moves each letter onto whole pixels. ImGui puts them on whole points, which at 150% blurs every other.
    void sharpen(ImDrawData& frame) const;

private:
    struct Style {
        const Typeface* typeface = nullptr; ///< Null for ImGui's own.
        float points = 0;                   ///< The height of a line.
        /// Beyond Latin-1, each with the typeface that has it, or null.
        std::map<char32_t, const Typeface*> letters;
    };

    const Typeface* open(const FontFile& file);
    const Typeface* findTypefaceWith(char32_t letter);
    void addToAtlas(const Style& style, float scale);

    const Desktop& desktop_;
    std::map<FontFile, std::unique_ptr<Typeface>> typefaces_;
    std::array<Style, theme::fontCount> styles_;
    std::vector<std::vector<ImWchar>> ranges_; ///< ImGui keeps pointers to them.
    float pixelsPerPoint_ = 0;
    bool lacksLetters_ = false;
};

} // namespace echelon
