#include "echelon/control/player_controls.hpp"

#include "echelon/control/clusters.hpp"

namespace echelon {

PlayerControls::PlayerControls(CommandSink& sink, const PlayerTunables& tunables, const KeyBindings& bindings,
                               glm::vec2 viewSize, bool isSandbox)
    : sink_(sink), tunables_(tunables), bindings_(bindings), viewSize_(viewSize),
      isSandbox_(isSandbox), scene_{sink.look()}, camera_(scene_.known.world, tunables),
      selecting_(scene_, tunables), ordering_(scene_, tunables, selecting_, sink),
      works_(scene_, selecting_, sink), editor_(scene_, sink), person_(sink, tunables, bindings, keyboard_),
      blockTool_(scene_, tunables, person_, sink), pointer_(viewSize / 2.0F)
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
        editor_.move(pointer_);
    } else if (const auto* turned = std::get_if<MouseTurned>(&event)) {
        person_.turn(holdsPointer() ? turned->counts : glm::vec2(0));
    } else if (const auto* button = std::get_if<ButtonEvent>(&event)) {
        handleButton(*button);
    } else if (const auto* wheel = std::get_if<WheelTurned>(&event)) {
        viewMode() == ViewMode::Overhead ? camera_.zoom(wheel->notches, pointer_, viewSize_)
                                         : blockTool_.turnWheel(wheel->notches);
    } else if (const auto* key = std::get_if<KeyEvent>(&event)) {
        return handleKey(*key);
    } else if (std::holds_alternative<PointerLeft>(event)) {
        pointerIsInside_ = false;
    } else if (std::holds_alternative<FocusLost>(event)) {
        keyboard_.releaseAll();
        dropGestures();
    }
    return std::nullopt;
}

void PlayerControls::handleButton(ButtonEvent event)
{
    refreshScene();
    if (holdsPointer()) {
        blockTool_.handle(event, time_);
    } else if (viewMode() != ViewMode::Overhead) {
        isPointerFreed_ = !event.isDown; // A click on the world only takes the pointer back.
    } else if (event.button == Button::Middle) {
        event.isDown ? camera_.grab(pointer_, viewSize_) : camera_.letGo();
    } else if (event.button == Button::Left) {
        handleLeftButton(event.isDown);
    } else if (!event.isDown) {
        ordering_.release(pointer_, modifiers(), time_);
    } else if (!selecting_.cancel() && !ordering_.cancel() && !works_.cancel()) {
        // One button cancels what the other has begun, and then does nothing more.
        ordering_.press(pointer_, modifiers(), time_);
    }
}

void PlayerControls::handleLeftButton(bool isDown)
{
    if (!isDown) {
        const bool wasSelecting = selecting_.isPressed();
        selecting_.release(pointer_, modifiers());
        if (wasSelecting && !selecting_.selection().isEmpty()) {
            sounds_.play(Sound::Select);
        }
        ordering_.endTargeting(pointer_, modifiers(), time_);
        works_.release(pointer_, modifiers());
        editor_.release();
    } else if (ordering_.isPressed()) {
        ordering_.cancel();
    } else if (ordering_.targeting()) {
        ordering_.target(pointer_, modifiers(), time_);
    } else if (works_.isInUse()) {
        works_.press(pointer_, modifiers());
    } else if (editor_.isOpen()) {
        editor_.press(pointer_, time_);
    } else {
        selecting_.press(pointer_, modifiers(), time_);
    }
}

std::optional<Action> PlayerControls::handleKey(KeyEvent event)
{
    keyboard_.set(event.key, event.isDown);
    if (!event.isDown) {
        return std::nullopt;
    }
    const bool isOnFoot = viewMode() != ViewMode::Overhead;
    const auto action =
        bindings_.actionFor(keyboard_.chordOf(event.key), isOnFoot ? KeyScope::OnFoot : KeyScope::Overhead);
    if (const auto digit = bindings_.actionFor({event.key});
        isOnFoot && !action && digit && isControlGroup(*digit)) {
        blockTool_.choose(static_cast<std::size_t>(*digit) - static_cast<std::size_t>(Action::ControlGroup1));
    } else if (isOnFoot && action && isHeld(*action)) {
        person_.notePress(*action);
    }
    return action && !isHeld(*action) && !perform(*action) ? action : std::nullopt;
}

void PlayerControls::moveCamera(Seconds elapsed)
{
    if (viewMode() != ViewMode::Overhead) {
        person_.fly(elapsed);
        return;
    }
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
    std::erase_if(marks_, [&](const MapMark& mark) { return time - mark.madeAt > MapMark::lifetime; });
    // A blend of 1 shows the last tick itself: the game is paused, or has no clock of its own.
    person_.predict(blend < 1 ? blend : 0, time - std::exchange(lastUpdate_, time));
    refreshScene();

    const bool pointsAtWorld = pointerIsInside_ && !pointerIsOverPanel && viewMode() == ViewMode::Overhead;
    const auto pointerFor = [&](bool isInUse) {
        return pointsAtWorld && isInUse ? std::optional(pointer_) : std::nullopt;
    };
    selecting_.updateHighlight(pointerFor(!works_.isInUse() && !editor_.isOpen()), modifiers());
    ordering_.update(pointer_, modifiers(), time);
    works_.update(pointerFor(true));
    editor_.update(pointerFor(!works_.isInUse()), time);
    blockTool_.update(time);
    previewSight(pointsAtWorld);
    intent_ = pointsAtWorld && !isWatching_ ? intentAtPointer() : Intent::None;
    // Metres.
    constexpr float leastEarshot = 8;
    constexpr float earshotOnFoot = 10;
    if (viewMode() == ViewMode::Overhead) {
        sounds_.listenAt(camera_.focus(), leastEarshot + camera_.distance() / 2);
    } else {
        sounds_.listenAt(scene_.view.eye, earshotOnFoot);
    }
}

void PlayerControls::previewSight(bool pointsAtWorld)
{
    const PlayerView& known = scene_.known;
    const auto goal =
        pointsAtWorld && selecting_.hasSoldiers() ? ordering_.placeInMind(pointer_) : std::nullopt;
    if (works_.building() && works_.preview() && known.rules[*works_.building()].weapon.shoots()) {
        sightPreview_.lookFrom(known, *works_.building(), works_.preview()->to);
    } else if (const auto place = goal ? nearestPlace(known.ground(), *goal) : std::nullopt) {
        sightPreview_.lookFrom(known, keenestOf(known, selecting_.soldiers()), *place);
    } else {
        sightPreview_.clear();
    }
}

Intent PlayerControls::intentAtPointer() const
{
    if (works_.isInUse()) {
        return works_.preview() && works_.preview()->problem.empty() ? Intent::Work : Intent::Refused;
    }
    if (editor_.isOpen() && !ordering_.targeting()) {
        return Intent::Edit;
    }
    const Intent order =
        selecting_.box() || scene_.known.isObserver() ? Intent::None : ordering_.intentAt(pointer_);
    return order == Intent::None && !selecting_.highlight().isEmpty() ? Intent::Select : order;
}

void PlayerControls::poseAsBackdrop()
{
    constexpr glm::vec2 aside{-5, -9}; ///< Metres.
    constexpr float distance = 58;     ///< Metres.
    constexpr float turn = -52;        ///< Degrees.
    constexpr float pitch = 19;        ///< Degrees.
    camera_.lookAt(glm::vec2(camera_.focus().x, camera_.focus().z) + aside, distance,
                   camera_.yawDegrees() + turn, pitch);
}

void PlayerControls::refreshScene()
{
    const bool isInCommand = viewMode() == ViewMode::Overhead;
    scene_.ceiling = isInCommand ? cutaway_.value_or(noCeiling) : noCeiling;
    scene_.viewer =
        scene_.known.avatar() != nullptr && !isWatching_ ? scene_.known.avatar()->unit : UnitHandle{};
    scene_.refresh(isInCommand ? camera_.view(viewSize_) : person_.view(viewSize_));
}

void PlayerControls::absorbChanges()
{
    const PlayerView& known = scene_.known;
    if (std::exchange(deathsSeen_, known.units.deaths()) != known.units.deaths() || known.hasFog()) {
        selecting_.forgetUnknown();
        scene_.objectsOnScreen.clear();
    }
    if (known.players.size() > teamCount) {
        selecting_.forgetGranted();
    }
    std::erase_if(scene_.remnants, [&](const Remnant& remnant) {
        return scene_.secondsSince(remnant.tick) > Remnant::lifetime;
    });
    if (!isWatching_ && person_.noticeAvatar()) {
        noteNewView();
    }
}

void PlayerControls::showGhosts(const PlayerView* then)
{
    constexpr Fixed samePlace = 0.4_fx; ///< Metres.
    const Units& now = scene_.known.units;
    scene_.ghosts.clear();
    for (UnitIndex unit = 0; then != nullptr && unit < then->units.size(); ++unit) {
        const UnitHandle handle = then->units.handleAt(unit);
        const bool isAsNow =
            now.contains(handle) &&
            isWithin(now.position(handle).flat() - then->units.positions.flat(unit), samePlace);
        if (const UnitType& type = then->typeOf(unit); !type.isBuilding() && !isAsNow) {
            scene_.ghosts.push_back({toGlm(then->units.positions[unit]), toGlm(then->units.previous[unit]),
                                     type.radius.toFloat(), type.height.toFloat(),
                                     then->units.profiles[unit].team});
        }
    }
}

void PlayerControls::showRemnant(const Event& event, Remnant::Kind kind)
{
    if (scene_.known.sees(event.position.flat())) {
        scene_.remnants.push_back(
            {kind, toGlm(event.position), event.type, event.team, scene_.known.tick, event.material});
    }
}

bool PlayerControls::raiseAlarm(Vec3 position)
{
    constexpr Seconds quietTime{15};
    constexpr std::size_t mostKept = 16;
    constexpr Fixed samePlace = 50_fx; ///< Metres.
    if (std::ranges::any_of(alarms_, [&](const Alarm& alarm) {
            return time_ - alarm.raisedAt < quietTime &&
                   isWithin(alarm.position.flat() - position.flat(), samePlace);
        })) {
        return false;
    }
    if (alarms_.size() == mostKept) {
        alarms_.erase(alarms_.begin());
    }
    alarms_.push_back({position, time_});
    return !scene_.view.volume().touches(toGlm(position), 2);
}

void PlayerControls::showMark(Vec2 point)
{
    const World& world = scene_.known.world;
    if (world.bounds().coversColumn(point.x.floor(), point.z.floor())) {
        marks_.push_back(
            {atHeight(point, Fixed::fromInt(world.topAt(point.x.floor(), point.z.floor()))), time_});
        sounds_.play(Sound::Gain);
    }
}

std::optional<Vec2> PlayerControls::pointedGround() const
{
    if (pointOnMinimap_ && !holdsPointer()) {
        return pointOnMinimap_;
    }
    const auto hit = scene_.blockUnder(holdsPointer() ? viewSize_ / 2.0F : pointer_, stopsClicks);
    return hit ? std::optional(footOf(hit->block).flat()) : std::nullopt;
}

void PlayerControls::noteNewView()
{
    dropGestures();
    isPointerFreed_ = false;
    if (viewMode() == ViewMode::Overhead) {
        camera_.lookAt({person_.feet().x.toFloat(), person_.feet().z.toFloat()});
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
    const std::vector<Vec2> clusters = clustersOf(scene_.known.units, units);
    if (clusters.empty()) {
        return;
    }
    const auto focus = [&] { return glm::vec2(camera_.focus().x, camera_.focus().z); };
    const bool isAgain = lastShown_ && lastShown_->anyOfThem == units.front() && lastShown_->focus == focus();
    const std::size_t next = isAgain ? (lastShown_->cluster + 1) % clusters.size() : 0;
    camera_.lookAt({clusters[next].x.toFloat(), clusters[next].z.toFloat()});
    lastShown_ = {units.front(), next, focus()};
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

void PlayerControls::dropGestures()
{
    selecting_.cancel();
    ordering_.cancel();
    works_.cancel();
    editor_.release();
    blockTool_.letGo();
    camera_.letGo();
    pointerIsInside_ = false;
}

} // namespace echelon
