#include "echelon/control/selection_controller.hpp"

#include "echelon/control/command_camera.hpp"

#include <glm/geometric.hpp>

namespace echelon {

void SelectionController::press(glm::vec2 pointer, Modifiers modifiers, Seconds time)
{
    press_ = {.start = pointer,
              .pointer = pointer,
              .ground = scene_.groundUnder(pointer),
              .view = scene_.view,
              .pick = pickAt(pointer, modifiers),
              .modifiers = modifiers,
              .time = time};
}

void SelectionController::move(glm::vec2 pointer)
{
    if (press_) {
        press_->pointer = pointer;
        const auto corner = firstCorner(*press_);
        press_->isDrag =
            press_->isDrag || !corner || glm::distance(*corner, pointer) > tunables_.dragThreshold;
    }
}

void SelectionController::release(glm::vec2 pointer, Modifiers modifiers)
{
    move(pointer);
    const auto press = std::exchange(press_, std::nullopt);
    if (!press) {
        return;
    }
    // Fingers are seldom exact about which comes first, so a modifier counts if it is down at either end.
    const Modifiers either{modifiers.add || press->modifiers.add, modifiers.remove || press->modifiers.remove,
                           modifiers.exact || press->modifiers.exact};
    ++gestureCount_;
    lastClicked_ = press->isDrag ? Pick{} : press->pick;
    lastGesture_ = press->isDrag ? Gesture::Box : (either.add ? Gesture::AddingClick : Gesture::Click);
    if (press->isDrag) {
        finishBox(*press, either);
    } else {
        finishClick(*press, either);
    }
    highlight_.clear();
}

bool SelectionController::cancel()
{
    lastClick_.reset();
    return std::exchange(press_, std::nullopt).has_value();
}

void SelectionController::updateHighlight(std::optional<glm::vec2> pointer, Modifiers modifiers)
{
    highlight_.clear();
    if (!press_) {
        takenByClick(pointer ? pickAt(*pointer, modifiers) : Pick{}, modifiers, highlight_);
        return;
    }
    move(press_->pointer);
    if (press_->isDrag) {
        takenByBox(*press_, modifiers, highlight_);
    } else {
        takenByClick(press_->pick, modifiers, highlight_);
    }
}

void SelectionController::forgetUnknown()
{
    selection_.removeDead(scene_.known.units);
    highlight_.removeDead(scene_.known.units);
}

void SelectionController::forgetGranted()
{
    if (selection_.size() > 1) {
        selection_.removeIf([&](UnitHandle unit) { return !isPlayers(unit); });
    }
}

std::optional<ScreenRect> SelectionController::box() const
{
    return press_ && press_->isDrag ? std::optional(drawnRect(*press_)) : std::nullopt;
}

ScreenRect SelectionController::drawnRect(const Press& press) const
{
    // A corner that has passed under the camera is drawn beyond the bottom of the screen, on its own side.
    const View& view = scene_.view;
    const glm::vec3 underPointer = scene_.groundUnder(press.pointer, press.ground.y);
    const bool isToTheLeft = glm::dot(press.ground - underPointer, view.right) < 0;
    const glm::vec2 behind{isToTheLeft ? -view.size.x : 2 * view.size.x, 2 * view.size.y};
    return ScreenRect::between(firstCorner(press).value_or(behind), press.pointer);
}

void SelectionController::select(std::span<const UnitHandle> units, bool add)
{
    if (!add || (!units.empty() && !selection_.isEmpty() && !isPlayers(selection_.all().front()))) {
        selection_.clear();
    }
    if (selection_.isEmpty() || (!units.empty() && isPlayers(units.front()))) {
        selection_.add(units);
    }
}

std::vector<UnitHandle> SelectionController::soldiers() const
{
    std::vector<UnitHandle> soldiers = selection_.all();
    std::erase_if(soldiers,
                  [&](UnitHandle unit) { return !isPlayers(unit) || scene_.known.units.isBuilding(unit); });
    return soldiers;
}

bool SelectionController::hasSoldiers() const
{
    return std::ranges::any_of(selection_.all(), [&](UnitHandle unit) {
        return isPlayers(unit) && !scene_.known.units.isBuilding(unit);
    });
}

Pick SelectionController::pickAt(glm::vec2 pointer, Modifiers modifiers) const
{
    return pickObject(scene_, pointer,
                      {tunables_.clickTolerance, !modifiers.exact || tunables_.selectsExactly});
}

void SelectionController::addWithGroup(UnitSet& set, UnitHandle unit, bool wholeGroup) const
{
    const UnitGroup* group = wholeGroup && !set.contains(unit) ? scene_.known.groupOf(unit) : nullptr;
    if (group != nullptr && group->isSelectedWhole()) {
        set.add(group->members);
    } else {
        set.add(unit);
    }
}

void SelectionController::takenByClick(Pick pick, Modifiers modifiers, UnitSet& taken) const
{
    if (scene_.known.units.contains(pick.unit)) {
        addWithGroup(taken, pick.unit,
                     isPlayers(pick.unit) && (pick.isBanner || takesWholeGroups(modifiers)));
    }
}

std::optional<glm::vec2> SelectionController::firstCorner(const Press& press) const
{
    return scene_.view == press.view ? press.start : scene_.view.project(press.ground);
}

/// Far off the screen, perspective would swing the box's edges away from the units that were beside its first
/// corner. So there it stands upright on the ground between that corner and the pointer.
Volume SelectionController::groundCovered(const Press& press) const
{
    const View& view = scene_.view;
    const glm::vec3 far = scene_.groundUnder(press.pointer, press.ground.y);
    const std::array<glm::vec3, 2> axes{view.right, glm::vec3(-view.right.z, 0, view.right.x)};
    Volume volume;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const auto [low, high] = std::minmax({glm::dot(axes[i], press.ground), glm::dot(axes[i], far)});
        volume.planes[2 * i] = {axes[i], -low};
        volume.planes[2 * i + 1] = {-axes[i], high};
    }
    return volume;
}

void SelectionController::takenByBox(const Press& press, Modifiers modifiers, UnitSet& taken)
{
    const Units& units = scene_.known.units;
    const auto isIn = [&](const Volume& volume, UnitIndex unit) {
        return volume.touches(scene_.baseOf(unit), units.heights[unit].toFloat());
    };
    boxed_.clear();
    const Volume drawn = scene_.view.volumeOf(drawnRect(press));
    std::ranges::copy_if(scene_.objectsOnScreen, std::back_inserter(boxed_),
                         [&](UnitIndex unit) { return isIn(drawn, unit); });
    if (const auto corner = firstCorner(press);
        !corner || !ScreenRect{{}, scene_.view.size}.contains(*corner)) {
        const Volume screen = scene_.view.volume();
        inBox_.rebuild(units, groundCovered(press), scene_.blend);
        std::ranges::copy_if(inBox_, std::back_inserter(boxed_),
                             [&](UnitIndex unit) { return !isIn(screen, unit) && scene_.isShown(unit); });
    }
    for (const bool wantsBuildings : {false, true}) {
        for (const UnitIndex unit : boxed_) {
            if (isPlayers(units.handleAt(unit)) && units.states[unit].isBuilding() == wantsBuildings) {
                addWithGroup(taken, units.handleAt(unit), takesWholeGroups(modifiers));
            }
        }
        if (!taken.isEmpty()) {
            return;
        }
    }
}

void SelectionController::finishClick(const Press& press, Modifiers modifiers)
{
    const UnitHandle unit = press.pick.unit;
    auto last = std::exchange(lastClick_, std::nullopt);
    UnitSet taken;
    takenByClick(press.pick, modifiers, taken);
    if (!taken.isEmpty() && isPlayers(unit) && !press.pick.isBanner) {
        const Seconds longest =
            std::chrono::milliseconds(tunables_.doubleClickTime) + std::chrono::microseconds(1);
        if (last && last->unit == unit && press.time - last->time <= longest) {
            finishDoubleClick(unit, modifiers, std::move(last->selectionBefore));
            return;
        }
        lastClick_ = {unit, press.time, selection_.all()};
    }
    if (modifiers.add && selection_.containsAll(taken.all())) {
        selection_.removeIf([&](UnitHandle selected) { return taken.contains(selected); });
    } else {
        select(taken.all(), modifiers.add);
    }
}

void SelectionController::finishDoubleClick(UnitHandle unit, Modifiers modifiers,
                                            std::vector<UnitHandle> before)
{
    const Units& units = scene_.known.units;
    lastGesture_ = Gesture::DoubleClick;
    std::vector<UnitHandle> alike;
    const auto consider = [&](UnitIndex other) {
        if (units.profiles[other].type == units.profile(unit).type && isPlayers(units.handleAt(other))) {
            alike.push_back(units.handleAt(other));
        }
    };
    if (modifiers.remove) {
        for (UnitIndex other = 0; other < units.size(); ++other) {
            consider(other);
        }
    } else {
        std::ranges::for_each(scene_.objectsOnScreen, consider);
    }
    std::erase_if(before, [&](UnitHandle earlier) { return !units.contains(earlier); });
    select(before);
    select(alike, modifiers.add);
}

void SelectionController::finishBox(const Press& press, Modifiers modifiers)
{
    lastClick_.reset();
    UnitSet taken;
    takenByBox(press, modifiers, taken);
    if (modifiers.remove) {
        selection_.removeIf([&](UnitHandle selected) { return taken.contains(selected); });
    } else {
        select(taken.all(), modifiers.add);
    }
}

} // namespace echelon
