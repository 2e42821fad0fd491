#include "echelon/ui/icons.hpp"

#include "echelon/base/text.hpp"
#include "echelon/base/toml.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace echelon {
namespace {

using Outline = std::vector<glm::vec2>;

/// Degrees run clockwise from the right.
Outline arcOf(glm::vec2 middle, float radius, float from, float to, int steps)
{
    Outline points;
    for (int i = 0; i <= steps; ++i) {
        const float angle =
            glm::radians(glm::mix(from, to, static_cast<float>(i) / static_cast<float>(steps)));
        points.push_back(middle + glm::vec2(std::cos(angle), std::sin(angle)) * radius);
    }
    return points;
}

float turnOf(glm::vec2 first, glm::vec2 second)
{
    return first.x * second.y - first.y * second.x;
}

bool isConvex(const Outline& points)
{
    for (std::size_t i = 0; i < points.size(); ++i) {
        const glm::vec2 corner = points[(i + 1) % points.size()];
        if (turnOf(corner - points[i], points[(i + 2) % points.size()] - corner) < 0) {
            return false;
        }
    }
    return true;
}

/// Returns whether the words are a shape.
bool addShape(Icon& icon, std::string_view text)
{
    const std::vector<std::string_view> words = splitWords(text);
    std::vector<float> numbers;
    Outline points;
    for (std::size_t i = 1; i < words.size(); ++i) {
        const auto number = parseNumber(words[i]);
        if (!number || std::abs(*number) > 720) {
            return false;
        }
        numbers.push_back(static_cast<float>(*number));
        if (i % 2 == 0) {
            points.emplace_back(numbers[i - 2], numbers[i - 1]);
        }
    }
    const std::string_view kind = words.empty() ? "" : words.front();
    const bool isOutline = numbers.size() % 2 == 0 && points.size() <= Icon::mostPoints;
    if (kind == "line" && isOutline && points.size() >= 2) {
        icon.lines.push_back(points);
    } else if (kind == "fill" && isOutline && points.size() >= 3) {
        if (turnOf(points[1] - points[0], points[2] - points[1]) < 0) {
            std::ranges::reverse(points);
        }
        icon.fills.push_back(points);
        return isConvex(points);
    } else if (kind == "box" && numbers.size() == 4) {
        const auto [low, high] = std::pair(glm::min(points[0], points[1]), glm::max(points[0], points[1]));
        icon.fills.push_back({low, {high.x, low.y}, high, {low.x, high.y}});
    } else if (kind == "disc" && numbers.size() == 3) {
        icon.fills.push_back(arcOf(points[0], numbers[2], 0, 330, 11));
    } else if (kind == "arc" && numbers.size() == 5) {
        icon.lines.push_back(arcOf(points[0], numbers[2], numbers[3], numbers[4], 20));
    } else {
        return false;
    }
    return true;
}

float distanceToEdge(glm::vec2 point, glm::vec2 from, glm::vec2 to)
{
    const glm::vec2 way = to - from;
    return glm::distance(
        point, from + way * std::clamp(glm::dot(point - from, way) / std::max(glm::dot(way, way), 1e-6F),
                                       0.0F, 1.0F));
}

} // namespace

float Icon::distanceFrom(glm::vec2 point) const
{
    float nearest = std::numeric_limits<float>::max();
    for (const Outline& line : lines) {
        for (std::size_t i = 1; i < line.size(); ++i) {
            nearest = std::min(nearest, distanceToEdge(point, line[i - 1], line[i]) - lineWidth / 2);
        }
    }
    for (const Outline& fill : fills) {
        float toEdge = std::numeric_limits<float>::max();
        bool isInside = true;
        for (std::size_t i = 0; i < fill.size(); ++i) {
            const glm::vec2 next = fill[(i + 1) % fill.size()];
            toEdge = std::min(toEdge, distanceToEdge(point, fill[i], next));
            isInside = isInside && turnOf(next - fill[i], point - fill[i]) >= 0;
        }
        nearest = std::min(nearest, isInside ? -toEdge : toEdge);
    }
    return nearest;
}

Result<Icons> Icons::load(const Assets& assets)
{
    Icons icons;
    for (const std::filesystem::path& path : assets.findAll("icons.toml")) {
        if (const auto added = icons.add(path); !added) {
            return added.error();
        }
    }
    return icons;
}

Result<> Icons::add(const std::filesystem::path& path)
{
    const auto file = TomlFile::read(path);
    if (!file) {
        return file.error();
    }
    for (const std::string& name : file->root().keys()) {
        Icon& icon = icons_[name] = {};
        for (const std::string& shape : file->root().texts(name)) {
            if (!addShape(icon, shape)) {
                file->root().reject(
                    name, fmt::format("{} is not a line, convex fill, box, disc or arc with its numbers",
                                      inQuotes(shape)));
            }
        }
    }
    return file->finish();
}

const Icon& Icons::operator[](std::string_view name) const
{
    const auto found = icons_.find(name);
    return (found != icons_.end() ? found : icons_.find("unknown"))->second;
}

} // namespace echelon
