// Input as the game sees it, whether it came from SDL or from the console. Positions are in points from the
// top left of the view. Events carry no modifiers: those are worked out from key events, in order.
#pragma once

#include "echelon/control/key.hpp"

#include <glm/vec2.hpp>

#include <chrono>

namespace echelon {

using Seconds = std::chrono::duration<double>;

enum class Button : std::uint8_t { Left, Right, Middle };

struct PointerMoved {
    glm::vec2 position{};
};

/// The mouse has moved while the pointer is hidden.
struct MouseTurned {
    glm::vec2 counts{};
};

/// The pointer has left the window.
struct PointerLeft {};

/// At the pointer's last position.
struct ButtonEvent {
    Button button = Button::Left;
    bool isDown = false;
};

struct WheelTurned {
    float notches = 0;      ///< Positive away from the player, whatever the system's setting.
    bool isNatural = false; ///< The system has lists follow the fingers, and so go the other way.
};

struct KeyEvent {
    Key key = Key::None;
    bool isDown = false;
    bool isRepeat = false; ///< Made by the system while the key is held.
};

struct TextTyped {
    std::string text;
};

struct FocusLost {};

using InputEvent = std::variant<PointerMoved, MouseTurned, PointerLeft, ButtonEvent, WheelTurned, KeyEvent,
                                TextTyped, FocusLost>;

} // namespace echelon
