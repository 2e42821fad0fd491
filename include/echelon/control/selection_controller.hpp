#pragma once

#include "echelon/control/input_event.hpp"
#include "echelon/control/player_tunables.hpp"
#include "echelon/control/scene.hpp"
#include "echelon/control/unit_set.hpp"

namespace echelon {

/// The modifier keys by what they mean, since they can be rebound.
struct Modifiers {
    bool add = false;
    bool remove = false;
    bool exact = false;
};

enum class Gesture { Click, AddingClick, DoubleClick, Box };

/// Turns the left button into a selection. It works from events alone and never from frames, so a gesture
/// that arrives all at once gives what a slow one would.
class SelectionController {
public:
    SelectionController(const Scene& scene, const PlayerTunables& tunables)
        : scene_(scene), tunables_(tunables)
    {
    }

    void press(glm::vec2 pointer, Modifiers modifiers, Seconds time);
    void move(glm::vec2 pointer);
    void release(glm::vec2 pointer, Modifiers modifiers);

    /// Drops the gesture under way and keeps the selection. Returns whether there was one.
    bool cancel();

    /// Once a frame: works out what a click or the box would take. No pointer means that it is not over the
    /// world.
    void updateHighlight(std::optional<glm::vec2> pointer, Modifiers modifiers);

    /// The dead, and an enemy who has passed into fog.
    void forgetUnknown();
    /// Those who have been handed to another player.
    void forgetGranted();

    Gesture lastGesture() const { return lastGesture_; }
    /// What was under the pointer in the last gesture, if that was a click.
    Pick lastClicked() const { return lastClicked_; }
    int gestureCount() const { return gestureCount_; }

    const UnitSet& selection() const { return selection_; }
    const UnitSet& highlight() const { return highlight_; }
    bool isPressed() const { return press_.has_value(); }

    /// The rectangle to draw, while one is being dragged.
    std::optional<ScreenRect> box() const;

    /// Replaces the selection, or adds to it. Another player's unit is only ever selected alone.
    void select(std::span<const UnitHandle> units, bool add = false);

    /// The player's units in the selection, which are those that take orders.
    std::vector<UnitHandle> soldiers() const;
    bool hasSoldiers() const;

private:
    struct Press {
        glm::vec2 start{};
        glm::vec2 pointer{};
        glm::vec3 ground{}; ///< Under `start`; the box's first corner stays on it when the view moves.
        View view;
        Pick pick;
        Modifiers modifiers;
        Seconds time{};
        bool isDrag = false;
    };

    struct Click {
        UnitHandle unit;
        Seconds time{};
        std::vector<UnitHandle> selectionBefore;
    };

    bool isPlayers(UnitHandle unit) const { return scene_.known.controls(unit); }
    bool takesWholeGroups(Modifiers modifiers) const { return modifiers.exact == tunables_.selectsExactly; }
    Pick pickAt(glm::vec2 pointer, Modifiers modifiers) const;
    void addWithGroup(UnitSet& set, UnitHandle unit, bool wholeGroup) const;
    void takenByClick(Pick pick, Modifiers modifiers, UnitSet& taken) const;
    void takenByBox(const Press& press, Modifiers modifiers, UnitSet& taken);
    ScreenRect drawnRect(const Press& press) const;
    Volume groundCovered(const Press& press) const;
    std::optional<glm::vec2> firstCorner(const Press& press) const;

    void finishClick(const Press& press, Modifiers modifiers);
    void finishDoubleClick(UnitHandle unit, Modifiers modifiers, std::vector<UnitHandle> before);
    void finishBox(const Press& press, Modifiers modifiers);

    const Scene& scene_;
    const PlayerTunables& tunables_;
    UnitSet selection_;
    UnitSet highlight_;
    CulledUnits inBox_;
    std::vector<UnitIndex> boxed_;
    std::optional<Press> press_;
    std::optional<Click> lastClick_;
    Gesture lastGesture_ = Gesture::Click;
    Pick lastClicked_;
    int gestureCount_ = 0;
};

} // namespace echelon
