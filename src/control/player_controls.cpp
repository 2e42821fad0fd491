#include "echelon/control/player_controls.hpp"

namespace echelon {

PlayerControls::PlayerControls(CommandSink& sink, const PlayerTunables& tunables, const KeyBindings& bindings,
                               glm::vec2 viewSize)
    : sink_(sink), tunables_(tunables), bindings_(bindings),
      viewSize_(viewSize), scene_{sink.simulation().state()}, camera_(scene_.state.world, tunables),
      selecting_(scene_, tunables), ordering_(scene_, tunables, selecting_, sink), pointer_(viewSize / 2.0F)
{
}

std::optional<Action> PlayerControls::handle(const InputEvent& event, Seconds time)
{
    time_ = time;
    if (const auto* moved = std::get_if<PointerMoved>(&event)) {
        pointer_ = moved->position;
        pointerIsInside_ = true;
        camera_.drag(pointer_, viewSize_);
        selecting_.move(pointer_);
    } else if (const auto* button = std::get_if<ButtonEvent>(&event)) {
        handleButton(*button);
    } else if (const auto* wheel = std::get_if<WheelTurned>(&event)) {
        camera_.zoom(wheel->notches, pointer_, viewSize_);
    } else if (const auto* key = std::get_if<KeyEvent>(&event)) {
        return handleKey(*key);
    } else if (std::holds_alternative<PointerLeft>(event)) {
        pointerIsInside_ = false;
    } else if (std::holds_alternative<FocusLost>(event)) {
        letGoOfEverything();
    }
    return std::nullopt;
}

void PlayerControls::handleButton(ButtonEvent event)
{
    refreshScene();
    if (event.button == Button::Middle) {
        event.isDown ? camera_.grab(pointer_, viewSize_) : camera_.letGo();
    } else if (!event.isDown) {
        event.button == Button::Left ? selecting_.release(pointer_, modifiers())
                                     : ordering_.release(pointer_, modifiers(), time_);
    } else if (event.button == Button::Right) {
        // One button cancels what the other has begun, and then does nothing more.
        if (!selecting_.cancel() && !ordering_.cancel()) {
            ordering_.press(pointer_, modifiers(), time_);
        }
    } else if (ordering_.isPressed()) {
        ordering_.cancel();
    } else if (ordering_.targeting()) {
        ordering_.target(pointer_, modifiers(), time_);
    } else {
        selecting_.press(pointer_, modifiers(), time_);
    }
}

std::optional<Action> PlayerControls::handleKey(KeyEvent event)
{
    keyboard_.set(event.key, event.isDown);
    const auto action = event.isDown ? bindings_.actionFor(keyboard_.chordOf(event.key)) : std::nullopt;
    return action && !isHeld(*action) && !perform(*action) ? action : std::nullopt;
}

bool PlayerControls::perform(Action action)
{
    if (isControlGroup(action)) {
        useControlGroup(static_cast<int>(action) - static_cast<int>(Action::ControlGroup1));
        return true;
    }
    switch (action) {
    case Action::Cancel:
        return selecting_.cancel() || ordering_.cancel();
    case Action::GoToSelection:
        goTo(selecting_.selection().all());
        return true;
    case Action::Widen:
        selecting_.select(widened(scene_.state, selecting_.selection()));
        return true;
    case Action::SelectArmy:
        selectArmy();
        return true;
    case Action::Stop:
    case Action::Hold:
        ordering_.give(action == Action::Stop ? OrderKind::Stop : OrderKind::Hold, modifiers());
        return true;
    case Action::Patrol:
        ordering_.beginTargeting(OrderKind::Patrol);
        return true;
    default:
        if (action >= Action::Recall && action <= Action::Appoint) {
            perform(deedFor(action, scene_.state, selectedSoldiers()));
            return true;
        }
        return false;
    }
}

void PlayerControls::perform(const Result<Deed>& deed)
{
    if (!deed) {
        sink_.notify(deed.error().message);
    } else if (std::ranges::all_of(deed->commands,
                                   [&](const Command& command) { return sink_.attempt(command); })) {
        sink_.notify(deed->report);
    }
}

void PlayerControls::moveCamera(Seconds elapsed)
{
    const auto axis = [&](Action less, Action more) {
        return (keyboard_.isHeld(bindings_, more) ? 1.0F : 0.0F) -
               (keyboard_.isHeld(bindings_, less) ? 1.0F : 0.0F);
    };
    const glm::vec2 byKeys{axis(Action::PanLeft, Action::PanRight),
                           axis(Action::PanForward, Action::PanBack)};
    camera_.update(elapsed,
                   {byKeys + edgeScroll(), axis(Action::RotateLeft, Action::RotateRight),
                    axis(Action::TiltUp, Action::TiltDown)},
                   viewSize_);
}

glm::vec2 PlayerControls::edgeScroll() const
{
    if (!tunables_.edgeScroll || !(pointerIsInside_ || selecting_.isPressed()) || camera_.isGrabbed()) {
        return {};
    }
    const auto push = [&](float position, float size) {
        return (position >= size - tunables_.edgeWidth ? 1.0F : 0.0F) -
               (position < tunables_.edgeWidth ? 1.0F : 0.0F);
    };
    return {push(pointer_.x, viewSize_.x), push(pointer_.y, viewSize_.y)};
}

void PlayerControls::update(float blend, Seconds time, bool pointerIsOverPanel)
{
    time_ = time;
    scene_.blend = blend;
    refreshScene();
    selecting_.updateHighlight(
        pointerIsInside_ && !pointerIsOverPanel ? std::optional(pointer_) : std::nullopt, modifiers());
    ordering_.update(pointer_, modifiers(), time);
}

void PlayerControls::refreshScene()
{
    scene_.refresh(camera_.view(viewSize_));
}

void PlayerControls::forgetDead()
{
    if (deathsSeen_ != scene_.state.units.deaths()) {
        deathsSeen_ = scene_.state.units.deaths();
        selecting_.forgetDead();
        scene_.objectsOnScreen = {};
    }
}

void PlayerControls::resize(glm::vec2 viewSize)
{
    if (viewSize != viewSize_) {
        // A pointer that has not moved is not pushing at an edge that has come to it.
        pointerIsInside_ = false;
        viewSize_ = viewSize;
    }
}

void PlayerControls::goTo(std::span<const UnitHandle> units)
{
    if (!units.empty()) {
        const Vec2 centre = scene_.state.units.centreOf(units);
        camera_.lookAt({centre.x.toFloat(), centre.z.toFloat()});
    }
}

Modifiers PlayerControls::modifiers() const
{
    return {keyboard_.isHeld(bindings_, Action::Add), keyboard_.isHeld(bindings_, Action::Remove),
            keyboard_.isHeld(bindings_, Action::Exact)};
}

UnitSet PlayerControls::selectedSoldiers() const
{
    UnitSet soldiers;
    soldiers.add(selecting_.soldiers());
    return soldiers;
}

void PlayerControls::letGoOfEverything()
{
    keyboard_.releaseAll();
    selecting_.cancel();
    ordering_.cancel();
    camera_.letGo();
    pointerIsInside_ = false;
}

void PlayerControls::useControlGroup(int slot)
{
    const int digit = (slot + 1) % ControlGroups::count;
    const int previous = std::exchange(lastRecalled_, -1);
    if (modifiers().remove || modifiers().add) {
        if (modifiers().add) {
            controlGroups_.add(slot, scene_.state, selecting_.selection());
        } else {
            controlGroups_.set(slot, scene_.state, selecting_.selection());
        }
        sink_.notify(fmt::format("control group {} holds {}", digit,
                                 controlGroups_.recall(slot, scene_.state).size()));
        return;
    }
    const UnitSet stored = controlGroups_.recall(slot, scene_.state);
    if (stored.isEmpty()) {
        return;
    }
    selecting_.select(stored.all());
    if (previous == slot && time_ - lastRecalledAt_ <= std::chrono::milliseconds(tunables_.doubleClickTime)) {
        goTo(stored.all());
    }
    lastRecalled_ = slot;
    lastRecalledAt_ = time_;
}

void PlayerControls::selectArmy()
{
    const Units& units = scene_.state.units;
    std::vector<UnitHandle> army;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        if (units.profiles[unit].team == playerTeam && units.activities[unit] != Activity::Building) {
            army.push_back(units.handleAt(unit));
        }
    }
    selecting_.select(army);
}

} // namespace echelon
