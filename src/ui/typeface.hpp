#pragma once

#include "echelon/ui/interface.hpp"

// NOLINTBEGIN(readability-identifier-naming): FreeType names them.
struct FT_LibraryRec_;
struct FT_FaceRec_;
// NOLINTEND(readability-identifier-naming)

namespace echelon {

/// A font file in memory, and what FreeType says of it.
class Typeface {
public:
    /// Null if the file cannot be read, or has no outlines to scale.
    static std::unique_ptr<Typeface> open(const FontFile& file);

    Typeface(const Typeface&) = delete;
    Typeface& operator=(const Typeface&) = delete;
    ~Typeface();

    bool has(char32_t letter) const;
    /// From the top of a line to its bottom, which is how ImGui counts a font's size.
    float lineHeightInEms() const;
    std::string_view bytes() const { return bytes_; }
    int faceIndex() const;

private:
    Typeface() = default;

    bool readFace(int index);
    void forgoTypographicMetrics();

    std::string bytes_;
    FT_LibraryRec_* library_ = nullptr;
    FT_FaceRec_* face_ = nullptr;
};

} // namespace echelon
