#include "pointers.hpp"

namespace echelon {
namespace {

constexpr float pointsAcross = 40;
constexpr float tipPoints = 3;

Colour badgeColourOf(Intent intent)
{
    if (intent == Intent::Attack || intent == Intent::Flank || intent == Intent::Refused) {
        return Colour::hex(0xff6a55);
    }
    return Colour::hex(intent == Intent::Move || intent == Intent::Select ? 0x7dffa0 : 0xffd75e);
}

} // namespace

std::vector<Colour> paintPointer(const Icons& icons, Intent intent, int side)
{
    constexpr float rim = 1.4F;
    const float pixelsPerPoint = static_cast<float>(side) / pointsAcross;
    const auto cover = [&](float distance) {
        return std::clamp(0.5F - distance * pixelsPerPoint, 0.0F, 1.0F);
    };
    std::vector<Colour> pixels;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const glm::vec2 point = (glm::vec2(column, row) + 0.5F) / pixelsPerPoint;
            const float toArrow = icons["arrow"].distanceFrom(point - (tipPoints - 1));
            const float toBadge = intent == Intent::None
                                      ? toArrow
                                      : icons[intentNames[static_cast<std::size_t>(intent)]].distanceFrom(
                                            (point - 16.5F) / 0.92F);
            const Colour ink = toBadge < toArrow ? badgeColourOf(intent) : Colour::hex(0xfbf3dc);
            const float distance = std::min(toArrow, toBadge);
            pixels.push_back(Colour::hex(0x14141a)
                                 .mixedWith(ink, static_cast<int>(100 * cover(distance)))
                                 .faded(cover(distance - rim)));
        }
    }
    return pixels;
}

std::vector<Colour> paintWindowIcon(const Icons& icons, int side)
{
    std::vector<Colour> pixels;
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side;
        const glm::vec2 point = (glm::vec2(i % side, row) + 0.5F) * (Icon::side / static_cast<float>(side));
        pixels.push_back(Colour::hex(icons["crest"].distanceFrom(point) <= 0 ? 0xf5cc70 : 0x171d2a));
    }
    return pixels;
}

void Pointers::show(const Icons& icons, Intent intent, float scale)
{
    const bool isRescaled = std::exchange(scale_, scale) != scale;
    for (std::size_t i = 0; i < cursors_.size() && isRescaled; ++i) {
        const auto side = static_cast<int>(pointsAcross * scale);
        const auto tip = static_cast<int>(tipPoints * scale);
        std::vector<Colour> pixels = paintPointer(icons, static_cast<Intent>(i), side);
        SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(pixels.data(), side, side, 32, 4 * side,
                                                                  SDL_PIXELFORMAT_RGBA32);
        cursors_[i].reset(
            SDL_CreateColorCursor(surface, tip, tip)); // Where that fails, the system's arrow stays.
        SDL_FreeSurface(surface);
    }
    if (std::exchange(shown_, intent) != intent || isRescaled) {
        SDL_SetCursor(cursors_[static_cast<std::size_t>(intent)].get());
    }
}

} // namespace echelon
