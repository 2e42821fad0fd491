#pragma once

#include "echelon/base/assets.hpp"
#include "echelon/base/result.hpp"

#include <glm/vec2.hpp>

#include <filesystem>
#include <map>
#include <vector>

namespace echelon {

/// A small drawing in one colour, on a square of 24 with y down. It is made of shapes, so it is sharp at any
/// scale.
struct Icon {
    static constexpr float side = 24;
    static constexpr float lineWidth = 2;
    static constexpr std::size_t mostPoints = 32;

    std::vector<std::vector<glm::vec2>> lines;
    std::vector<std::vector<glm::vec2>> fills; ///< Convex and clockwise.

    /// To the nearest ink; 0 or less within it.
    float distanceFrom(glm::vec2 point) const;
};

class Icons {
public:
    /// docs/art.md describes the file.
    static Result<Icons> load(const Assets& assets);
    /// One that the file lacks is the icon `unknown`.
    const Icon& operator[](std::string_view name) const;

private:
    Result<> add(const std::filesystem::path& path);
    std::map<std::string, Icon, std::less<>> icons_{{"unknown", {}}};
};

} // namespace echelon
