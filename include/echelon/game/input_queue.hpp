#pragma once

#include "echelon/base/phrase.hpp"
#include "echelon/control/action.hpp"
#include "echelon/control/input_event.hpp"
#include "echelon/control/view.hpp"

#include <array>
#include <deque>
#include <functional>

namespace echelon {

/// Something that the panels drew in the last frame.
struct Widget {
    enum class Kind : std::uint8_t { Panel, Control, Text };

    Kind kind = Kind::Panel;
    Phrase label;
    ScreenRect area;
    bool isCut = false;
};

/// What lies over the world and may take input first.
class Panels {
public:
    virtual ~Panels() = default;

    virtual std::span<const Widget> widgets() const { return {}; }

    /// Judged from where the panels are, not from what the pointer was over last frame.
    virtual bool covers(glm::vec2 point) const = 0;
    virtual bool wantsKeyboard() const = 0;
    /// Even in first person, as a menu does.
    virtual bool needsPointer() const = 0;

    /// False while the panels need a frame or two to act on what they were given. The queue waits, because
    /// the answers above may be about to change: a click may have opened a text field.
    virtual bool isReady() const = 0;

    virtual void receive(const InputEvent& event) = 0;

    /// The player has clicked on the world, so no text field is in use any more.
    virtual void dropKeyboard() = 0;

    virtual void perform(Action action) = 0;
};

/// The one queue for all input, real or from the console. Each event goes to the panels, the world or both;
/// a button belongs to the side where it was pressed until it is released.
class InputQueue {
public:
    struct World {
        std::function<void(const InputEvent&)> receive;
        /// While it does, the pointer is hidden and no panel hears of it. Any event may change the answer.
        std::function<bool()> holdsPointer;
    };

    explicit InputQueue(glm::vec2 pointer) : pointer_(pointer) {}

    void push(InputEvent event) { events_.push_back(std::move(event)); }

    /// `panels` may be null.
    void deliver(Panels* panels, const World& world);

    bool isPointerOverPanel(const Panels* panels) const;

private:
    enum class Owner : std::uint8_t { Nobody, World, Panels };

    void route(const InputEvent& event, Panels& panels, const World& world);
    void routeButton(ButtonEvent event, Panels& panels, const World& world);
    bool isHeldBy(Owner owner) const;

    std::deque<InputEvent> events_;
    glm::vec2 pointer_;
    std::array<Owner, 3> owners_{};
    bool worldHeldPointer_ = false;
};

} // namespace echelon
