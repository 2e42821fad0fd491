#include "desktop_scale.hpp"

#include "echelon/base/text.hpp"

#include <SDL.h>

#include <algorithm>
#include <memory>

namespace echelon {
namespace {

/// X11's desktops publish their scale as the resource Xft.dpi. SDL2 reports only the dots of the glass.
/// Xlib is opened as SDL opens it, so that the game does not need it where there is no X11.
std::optional<double> readXftDpi()
{
    const std::unique_ptr<void, decltype(&SDL_UnloadObject)> xlib(SDL_LoadObject("libX11.so.6"),
                                                                  SDL_UnloadObject);
    if (!xlib) {
        return std::nullopt;
    }
    struct Connection;
    const auto function = [&](const char* name) { return SDL_LoadFunction(xlib.get(), name); };
    const auto open = reinterpret_cast<Connection* (*)(const char*)>(function("XOpenDisplay"));
    const auto close = reinterpret_cast<int (*)(Connection*)>(function("XCloseDisplay"));
    const auto resource =
        reinterpret_cast<char* (*)(Connection*, const char*, const char*)>(function("XGetDefault"));

    const std::unique_ptr<Connection, decltype(close)> connection(open(nullptr), close);
    const char* dots = connection ? resource(connection.get(), "Xft", "dpi") : nullptr;
    return dots != nullptr ? parseNumber(trimmed(dots)) : std::nullopt;
}

} // namespace

std::optional<float> desktopScale()
{
    constexpr double unscaledDpi = 96;
    // Wayland, Windows and macOS count in points already, and give the window more pixels, display by
    // display.
    if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11") {
        return 1;
    }
    const auto dots = readXftDpi();
    return dots > 0 ? std::optional(static_cast<float>(std::clamp(*dots / unscaledDpi, 0.75, 4.0)))
                    : std::nullopt;
}

} // namespace echelon
