#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace echelon {

/// What a key can be bound to.
enum class Action : std::uint8_t {
    PanLeft,
    PanRight,
    PanForward,
    PanBack,
    RotateLeft,
    RotateRight,
    TiltUp,
    TiltDown,
    GoToSelection,
    GoToAlarm,
    Add,
    Remove,
    Exact,
    Widen,
    SelectArmy,
    Cancel,
    AttackMove,
    Flank,
    Assault,
    Defend,
    Withdraw,
    Breach,
    Bombard,
    Stop,
    Hold,
    Patrol,
    Recall,
    NextFormation,
    MatchSpeed,
    CancelOrder,
    NextStance,
    Tactics,
    Refill,
    TrainLeader,
    Group,
    Subgroup,
    Unite,
    Organise,
    Disband,
    Appoint,
    Wall,
    Trench,
    Ramp,
    Bridge,
    Tunnel,
    Rampart,
    Gate,
    Quarry,
    Mine,
    RaiseTower,
    RaiseBarracks,
    Recruit1,
    Recruit5 = Recruit1 + 4,
    Repeat,
    Fortify,

    Cutaway,
    CutLower,
    CutHigher,
    Editor,
    Undo,
    Redo,

    WalkForward,
    WalkBack,
    WalkLeft,
    WalkRight,
    Jump,
    Sprint,
    Sink,
    FollowMe,
    HoldHere,
    Charge,
    CallFormation,
    NextSubgroup,
    SendSubgroup,
    FreePointer,

    ControlGroup1,
    ControlGroup0 = ControlGroup1 + 9,
    FirstPerson,
    Help,
    DebugPanel,
    OrderOfBattle,
    Chat,
    MarkMap,
    Fullscreen,
    QuickSave,
    QuickLoad,
    Pause,
    Step,
    Slower,
    Faster,
};

inline constexpr std::size_t actionCount = static_cast<std::size_t>(Action::Faster) + 1;

struct ActionInfo {
    std::string_view name; ///< In the settings file.
    std::string_view section;
    std::string_view label;
    std::string_view help;
};

const ActionInfo& infoOf(Action action);
std::span<const Action> allActions();

constexpr bool isControlGroup(Action action)
{
    return action >= Action::ControlGroup1 && action <= Action::ControlGroup0;
}

/// It lasts while its key is down, where the others happen once at the press.
constexpr bool isHeld(Action action)
{
    return action <= Action::TiltDown || (action >= Action::Add && action <= Action::Exact) ||
           (action >= Action::WalkForward && action <= Action::Sink);
}

/// A key can mean one thing in the command view and another on foot.
enum class KeyScope { Overhead, OnFoot };

constexpr bool worksIn(KeyScope scope, Action action)
{
    const bool isOnFoot = action >= Action::WalkForward && action <= Action::FreePointer;
    return action == Action::Cancel || action >= Action::FirstPerson ||
           isOnFoot == (scope == KeyScope::OnFoot);
}

} // namespace echelon
