#include "echelon/game/input_queue.hpp"

#include <algorithm>

namespace echelon {

void InputQueue::deliver(Panels* panels, const World& world)
{
    while (!events_.empty() && (panels == nullptr || panels->isReady())) {
        const InputEvent event = std::move(events_.front());
        events_.pop_front();
        const bool isOfPointer =
            std::holds_alternative<PointerMoved>(event) || std::holds_alternative<MouseTurned>(event) ||
            std::holds_alternative<ButtonEvent>(event) || std::holds_alternative<WheelTurned>(event);
        if (panels != nullptr && !(isOfPointer && world.holdsPointer())) {
            route(event, *panels, world);
        } else {
            world.receive(event);
        }
        if (const auto* moved = std::get_if<PointerMoved>(&event)) {
            pointer_ = moved->position;
        }
    }
    if (const bool isHeld = world.holdsPointer();
        std::exchange(worldHeldPointer_, isHeld) != isHeld && panels != nullptr) {
        owners_ = {};
        panels->dropKeyboard();
        panels->receive(FocusLost{});
    }
}

bool InputQueue::isPointerOverPanel(const Panels* panels) const
{
    return panels != nullptr && !isHeldBy(Owner::World) &&
           (isHeldBy(Owner::Panels) || panels->covers(pointer_));
}

bool InputQueue::isHeldBy(Owner owner) const
{
    return std::ranges::count(owners_, owner) != 0;
}

void InputQueue::route(const InputEvent& event, Panels& panels, const World& world)
{
    if (const auto* button = std::get_if<ButtonEvent>(&event)) {
        routeButton(*button, panels, world);
        return;
    }
    bool toWorld = true;
    bool toPanels = true;
    if (std::holds_alternative<PointerMoved>(event)) {
        toPanels = !isHeldBy(Owner::World);
    } else if (std::holds_alternative<MouseTurned>(event)) {
        toPanels = false;
    } else if (std::holds_alternative<WheelTurned>(event)) {
        toPanels = isPointerOverPanel(&panels);
        toWorld = !toPanels;
    } else if (std::holds_alternative<TextTyped>(event)) {
        toPanels = panels.wantsKeyboard();
    } else if (const auto* key = std::get_if<KeyEvent>(&event);
               key != nullptr && key->isDown && !isModifier(key->key)) {
        // Releases and modifiers go to both, so that neither side is left with a key held.
        toPanels = panels.wantsKeyboard();
        toWorld = !toPanels && !key->isRepeat;
    } else if (std::holds_alternative<FocusLost>(event)) {
        owners_ = {};
    }
    if (toWorld) {
        world.receive(event);
    }
    if (toPanels) {
        panels.receive(event);
    }
}

void InputQueue::routeButton(ButtonEvent event, Panels& panels, const World& world)
{
    Owner& owner = owners_[static_cast<std::size_t>(event.button)];
    if (event.isDown) {
        owner = isPointerOverPanel(&panels) ? Owner::Panels : Owner::World;
    }
    const Owner receiver = event.isDown ? owner : std::exchange(owner, Owner::Nobody);
    if (receiver == Owner::Panels) {
        panels.receive(PointerMoved{pointer_});
        panels.receive(event);
    } else if (receiver == Owner::World) {
        panels.dropKeyboard();
        world.receive(event);
    }
}

} // namespace echelon
