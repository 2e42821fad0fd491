#include "typeface.hpp"

#include "echelon/base/files.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

namespace echelon {

std::unique_ptr<Typeface> Typeface::open(const FontFile& file)
{
    constexpr std::size_t largestFont = 128 * mebibyte;
    auto bytes = readBinaryFile(file.path, largestFont);
    std::unique_ptr<Typeface> typeface(new Typeface());
    if (!bytes || FT_Init_FreeType(&typeface->library_) != 0) {
        return nullptr;
    }
    typeface->bytes_ = std::move(*bytes);
    if (!typeface->readFace(file.faceIndex)) {
        return nullptr;
    }
    typeface->forgoTypographicMetrics();
    return typeface->readFace(file.faceIndex) ? std::move(typeface) : nullptr;
}

bool Typeface::readFace(int index)
{
    FT_Done_Face(std::exchange(face_, nullptr));
    return FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                              static_cast<FT_Long>(bytes_.size()), index, &face_) == 0 &&
           FT_IS_SCALABLE(face_) && face_->ascender > face_->descender &&
           FT_Select_Charmap(face_, FT_ENCODING_UNICODE) == 0;
}

// A font may ask to be measured by its typographic metrics, which leave out the room between lines. FreeType
// obeys, and ImGui has no leading of its own, so lines would touch. The request is one bit of the OS/2 table.
void Typeface::forgoTypographicMetrics()
{
    constexpr std::size_t flagsOffset = 63;
    constexpr char useTypoMetrics = '\x80';
    std::string table(flagsOffset + 1, '\0');
    FT_ULong length = flagsOffset + 1;
    if (FT_Load_Sfnt_Table(face_, TTAG_OS2, 0, reinterpret_cast<FT_Byte*>(table.data()), &length) == 0) {
        if (const std::size_t start = bytes_.find(table); start != std::string::npos) {
            bytes_[start + flagsOffset] = static_cast<char>(table.back() & ~useTypoMetrics);
        }
    }
}

Typeface::~Typeface()
{
    FT_Done_FreeType(library_); // With its face.
}

bool Typeface::has(char32_t letter) const
{
    return FT_Get_Char_Index(face_, letter) != 0;
}

float Typeface::lineHeightInEms() const
{
    return static_cast<float>(face_->ascender - face_->descender) / static_cast<float>(face_->units_per_EM);
}

int Typeface::faceIndex() const
{
    return static_cast<int>(face_->face_index);
}

} // namespace echelon
