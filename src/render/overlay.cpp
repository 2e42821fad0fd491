#include "echelon/render/overlay.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace echelon {

void Overlay::begin(const View& view)
{
    view_ = view;
    shadows.clear();
    marks.clear();
    ghosts.clear();
    triangles.clear();
}

void Overlay::triangle(glm::vec2 a, glm::vec2 b, glm::vec2 c, Colour colour)
{
    triangles.insert(triangles.end(), {{a, colour}, {b, colour}, {c, colour}});
}

void Overlay::rectangle(const ScreenRect& rect, Colour colour)
{
    triangle(rect.low, {rect.high.x, rect.low.y}, rect.high, colour);
    triangle(rect.low, rect.high, {rect.low.x, rect.high.y}, colour);
}

void Overlay::number(glm::vec2 middle, std::size_t value, float dot, Colour colour)
{
    const fmt::format_int digits(value);
    glm::vec2 low = glm::round(middle - glm::vec2(6 * digits.size() - 1, 7) * (dot / 2));
    for (const char digit : std::string_view(digits.data(), digits.size())) {
        for (const auto& [column, row] :
             {std::pair<std::uint8_t, std::uint8_t>{0, 0}, {5, 0}, {5, 7}, {0, 0}, {5, 7}, {0, 7}}) {
            triangles.push_back({low + glm::vec2(column, row) * dot, colour,
                                 static_cast<std::uint8_t>(digit - '0' + 1), column, row});
        }
        low.x += 6 * dot;
    }
}

void Overlay::bar(glm::vec2 middle, glm::vec2 size, float share, Colour colour)
{
    const glm::vec2 low = glm::floor(middle - size / 2.0F);
    rectangle({low - 1.0F, low + size + 1.0F}, ink.faded(0.8F));
    rectangle({low, low + size * glm::vec2(share, 1)}, colour);
}

void Overlay::line(glm::vec2 from, glm::vec2 to, float width, Colour colour)
{
    if (from != to) {
        const glm::vec2 way = glm::normalize(to - from);
        const glm::vec2 side = glm::vec2(-way.y, way.x) * (width / 2);
        triangle(from - side, to - side, to + side, colour);
        triangle(from - side, to + side, from + side, colour);
    }
}

std::optional<std::array<glm::vec2, 2>> Overlay::onScreen(glm::vec3 from, glm::vec3 to) const
{
    const auto ends = view_.projectSegment(from, to);
    if (!ends || ends->front() == ends->back()) {
        return std::nullopt;
    }
    constexpr double margin = 8;
    const Ray ray{glm::dvec3(ends->front(), 0), glm::dvec3(glm::normalize(ends->back() - ends->front()), 0)};
    const auto span = clipRay(ray, glm::dvec3(-margin), glm::dvec3(view_.size, 0) + margin);
    const double length = glm::distance(ends->front(), ends->back());
    if (!span || span->enter >= length) {
        return std::nullopt;
    }
    return std::array{glm::vec2(ray.at(span->enter)), glm::vec2(ray.at(std::min(span->leave, length)))};
}

void Overlay::line(glm::vec3 from, glm::vec3 to, float width, Colour colour)
{
    if (const auto ends = onScreen(from, to)) {
        line(ends->front(), ends->back(), width, colour);
    }
}

void Overlay::dashedLine(glm::vec3 from, glm::vec3 to, float width, Colour colour)
{
    constexpr float period = 14;
    if (const auto ends = onScreen(from, to)) {
        const float dashes = std::ceil(glm::distance(ends->front(), ends->back()) / period);
        const glm::vec2 step = (ends->back() - ends->front()) / std::max(dashes, 1.0F);
        for (int i = 0; i < static_cast<int>(dashes); ++i) {
            const glm::vec2 start = ends->front() + step * static_cast<float>(i);
            line(start, start + step * 0.6F, width, colour);
        }
    }
}

} // namespace echelon
