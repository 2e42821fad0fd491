#include "system_fonts.hpp"

#ifdef ECHELON_HAS_FONTCONFIG
#include <fontconfig/fontconfig.h>
#endif

namespace echelon {

std::optional<FontFile> findSystemFont([[maybe_unused]] char32_t letter)
{
#ifdef ECHELON_HAS_FONTCONFIG
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const std::unique_ptr<FcCharSet, decltype(&FcCharSetDestroy)> letters(FcCharSetCreate(),
                                                                          FcCharSetDestroy);
    FcCharSetAddChar(letters.get(), letter);
    const Pattern wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif:scalable=true:color=false")),
        FcPatternDestroy);
    FcPatternAddCharSet(wanted.get(), FC_CHARSET, letters.get());
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());

    // The best match is only the nearest, and may lack the letter.
    FcResult result{};
    const Pattern best(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
    FcCharSet* itsLetters = nullptr;
    FcChar8* path = nullptr;
    int face = 0;
    if (best && FcPatternGetCharSet(best.get(), FC_CHARSET, 0, &itsLetters) == FcResultMatch &&
        FcCharSetHasChar(itsLetters, letter) != FcFalse &&
        FcPatternGetString(best.get(), FC_FILE, 0, &path) == FcResultMatch) {
        FcPatternGetInteger(best.get(), FC_INDEX, 0, &face);
        return FontFile{pathOf(reinterpret_cast<const char*>(path)), face};
    }
#endif
    return std::nullopt;
}

} // namespace echelon
