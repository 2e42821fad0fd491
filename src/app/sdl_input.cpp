#include "sdl_input.hpp"

#include <optional>

namespace echelon {
namespace {

std::optional<Button> buttonOf(Uint8 button)
{
    switch (button) {
    case SDL_BUTTON_LEFT:
        return Button::Left;
    case SDL_BUTTON_RIGHT:
        return Button::Right;
    case SDL_BUTTON_MIDDLE:
        return Button::Middle;
    default:
        return std::nullopt;
    }
}

} // namespace

void translate(const SDL_Event& event, const WindowMetrics& metrics, InputQueue& queue)
{
    const bool isPointerHidden = SDL_GetRelativeMouseMode() == SDL_TRUE;
    switch (event.type) {
    case SDL_MOUSEMOTION:
        queue.push(isPointerHidden ? InputEvent(MouseTurned{{event.motion.xrel, event.motion.yrel}})
                                   : PointerMoved{metrics.toPoints({event.motion.x, event.motion.y})});
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (const auto button = buttonOf(event.button.button)) {
            if (!isPointerHidden) {
                queue.push(PointerMoved{metrics.toPoints({event.button.x, event.button.y})});
            }
            queue.push(ButtonEvent{*button, event.type == SDL_MOUSEBUTTONDOWN});
        }
        break;
    case SDL_MOUSEWHEEL: {
        // SDL's amount has already been turned round.
        const bool isNatural = event.wheel.direction == SDL_MOUSEWHEEL_FLIPPED;
        queue.push(WheelTurned{isNatural ? -event.wheel.preciseY : event.wheel.preciseY, isNatural});
        break;
    }
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (static_cast<std::size_t>(event.key.keysym.scancode) < keyCount) {
            queue.push(KeyEvent{static_cast<Key>(event.key.keysym.scancode), event.type == SDL_KEYDOWN,
                                event.key.repeat != 0});
        }
        break;
    case SDL_TEXTINPUT:
        queue.push(TextTyped{event.text.text});
        break;
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            queue.push(FocusLost{});
        } else if (event.window.event == SDL_WINDOWEVENT_LEAVE) {
            queue.push(PointerLeft{});
        }
        break;
    default:
        break;
    }
}

std::string printedOn(Key key)
{
    // The digit row is left out: AZERTY prints other signs first there, but its players call them digits too.
    const auto scancode = static_cast<SDL_Scancode>(key);
    const bool varies = (key >= Key::A && key <= Key::Z) ||
                        (scancode >= SDL_SCANCODE_MINUS && scancode <= SDL_SCANCODE_SLASH);
    return varies ? SDL_GetKeyName(SDL_GetKeyFromScancode(scancode)) : "";
}

} // namespace echelon
