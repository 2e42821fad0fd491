#pragma once

#include "echelon/control/block_tool.hpp"
#include "echelon/control/calls.hpp"
#include "echelon/control/command_camera.hpp"
#include "echelon/control/control_groups.hpp"
#include "echelon/control/editor.hpp"
#include "echelon/control/group_actions.hpp"
#include "echelon/control/key_bindings.hpp"
#include "echelon/control/order_controller.hpp"
#include "echelon/control/reports.hpp"
#include "echelon/control/sight_preview.hpp"
#include "echelon/control/soundscape.hpp"
#include "echelon/control/viewpoint.hpp"
#include "echelon/control/work_tool.hpp"

namespace echelon {

struct Alarm {
    Vec3 position;
    Seconds raisedAt{};
};

/// A place that an ally has pointed out.
struct MapMark {
    static constexpr Seconds lifetime{6};

    Vec3 position;
    Seconds madeAt{};
};

/// The player's hands in a match: hands each input event to the camera, the selection, the orders or a tool.
class PlayerControls {
public:
    PlayerControls(CommandSink& sink, const PlayerTunables& tunables, const KeyBindings& bindings,
                   glm::vec2 viewSize, bool isSandbox);

    /// Returns an action that is not the match's to do, such as opening a panel.
    std::optional<Action> handle(const InputEvent& event, Seconds time);

    /// Does what the action's key would. Returns false if that is nothing here.
    bool perform(Action action);
    void perform(const Result<CommandPlan>& plan);

    /// Once a frame, after the events.
    void moveCamera(Seconds elapsed);

    /// Once a frame, after the ticks: rebuilds `objectsOnScreen`, and all that the picture shows of gestures.
    void update(float blend, Seconds time, bool pointerIsOverPanel);

    /// Rebuilds `objectsOnScreen` alone, for a change between frames.
    void refreshScene();

    void beforeTick() { person_.steer(blockTool_.isParrying()); }
    /// After every command and tick, so that nothing here ever names a dead unit or looks through the wrong
    /// eyes.
    void absorbChanges();

    void resize(glm::vec2 viewSize);
    void goTo(std::span<const UnitHandle> units);
    void goTo(const Report& report);

    void orderTo(Vec2 point) { ordering_.orderTo({point}, modifiers().add, time_); }
    /// For a replay: whoever was possessed is seen from above like the rest.
    void watchOnly() { isWatching_ = true; }
    bool onlyWatches() const { return isWatching_; }
    Viewpoint viewpoint() const;
    void restore(const Viewpoint& viewpoint);
    /// Looks out low over the player's camp, for the first screen.
    void poseAsBackdrop();
    void showRemnant(const Event& event, Remnant::Kind kind);
    /// The soldiers of an earlier run who were not where they are now; or with null, none.
    void showGhosts(const PlayerView* then);
    void showInspected(UnitHandle unit) { scene_.inspected = unit; }
    /// Returns whether it is news: away from the other recent ones, and from where the player is looking.
    bool raiseAlarm(Vec3 position);
    const std::vector<Alarm>& alarms() const { return alarms_; }
    void showMark(Vec2 point);
    const std::vector<MapMark>& marks() const { return marks_; }
    /// Under the pointer, on the minimap too, or on foot under the crosshair.
    std::optional<Vec2> pointedGround() const;
    void pointAtMinimap(std::optional<Vec2> point) { pointOnMinimap_ = point; }
    void pointOut(std::optional<Vec2> point) { pointedOut_ = point; }
    std::optional<Vec2> pointedOut() const { return pointedOut_; }

    Result<> takeOff();
    /// Returns whether the view was another.
    bool returnToCommand();
    void setCutaway(std::optional<int> height);

    ViewMode viewMode() const { return person_.mode(); }
    /// Whether the pointer is hidden, and the mouse turns the view.
    bool holdsPointer() const { return viewMode() != ViewMode::Overhead && !isPointerFreed_; }
    std::optional<int> cutaway() const { return cutaway_; }
    FirstPerson& person() { return person_; }
    const BlockTool& blockTool() const { return blockTool_; }
    const WorkTool& works() const { return works_; }
    const SightPreview& sightPreview() const { return sightPreview_; }
    const Calls& calls() const { return calls_; }
    Editor& editor() { return editor_; }
    const Editor& editor() const { return editor_; }
    const Scene& scene() const { return scene_; }
    CommandCamera& camera() { return camera_; }
    const CommandCamera& camera() const { return camera_; }
    SelectionController& selecting() { return selecting_; }
    const SelectionController& selecting() const { return selecting_; }
    const OrderController& ordering() const { return ordering_; }
    const ControlGroups& controlGroups() const { return controlGroups_; }
    Reports& reports() { return reports_; }
    Soundscape& sounds() { return sounds_; }
    Intent intent() const { return intent_; }
    glm::vec2 pointer() const { return pointer_; }
    Modifiers modifiers() const;
    UnitSet selectedSoldiers() const;

private:
    void handleButton(ButtonEvent event);
    std::optional<Action> handleKey(KeyEvent event);
    void handleLeftButton(bool isDown);
    void dropGestures();
    Intent intentAtPointer() const;
    void previewSight(bool pointsAtWorld);
    void noteNewView();
    bool performInCommand(Action action);
    bool performOnGround(Action action);
    void goToNews();
    void stepIn();
    int usefulCutaway() const;
    void useControlGroup(int slot);
    void selectArmy();
    glm::vec2 edgeScroll() const;

    CommandSink& sink_;
    const PlayerTunables& tunables_;
    const KeyBindings& bindings_;
    glm::vec2 viewSize_;
    bool isSandbox_;
    bool isWatching_ = false;
    Scene scene_;
    CommandCamera camera_;
    SelectionController selecting_;
    OrderController ordering_;
    ControlGroups controlGroups_;

    WorkTool works_;
    Editor editor_;
    SightPreview sightPreview_;
    Soundscape sounds_{scene_};
    Intent intent_ = Intent::None;
    std::optional<int> cutaway_;
    std::vector<Alarm> alarms_; ///< The last few, oldest first.
    std::vector<MapMark> marks_;
    std::optional<Vec2> pointOnMinimap_;
    Reports reports_;
    std::pair<std::uint32_t, Serial> lastReportShown_;
    std::optional<Vec2> pointedOut_;

    Keyboard keyboard_;
    FirstPerson person_;
    BlockTool blockTool_;
    Calls calls_{scene_};
    bool isPointerFreed_ = false;
    glm::vec2 pointer_;
    bool pointerIsInside_ = true;
    Seconds time_{};
    Seconds lastUpdate_{};
    std::size_t deathsSeen_ = 0;
    int lastRecalled_ = -1;
    Seconds lastRecalledAt_{};

    /// Going to the same units again, with the camera where it was left, shows the next body of them.
    struct Shown {
        UnitHandle anyOfThem;
        std::size_t cluster = 0;
        glm::vec2 focus{};
    };
    std::optional<Shown> lastShown_;
};

} // namespace echelon
