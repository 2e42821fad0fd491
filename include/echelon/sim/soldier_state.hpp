// What a soldier is doing. He is in one state, and only a cue changes it, by the table below; a cue that has
// no row for his state leaves it as it is.
//
//     Asleep <-> Posted -> Waiting -> Marching -> Homing -> Posted
//                                      |   |        |
//                                 Halted   Lost <---+
//                                           `-> Detouring -> Marching or Homing
//
// Fighting, falling and being possessed interrupt any of these. An order that comes meanwhile only marks him
// as en route, which is how he knows afterwards whether to go on or to go back to his post.
#pragma once

#include "echelon/base/archive.hpp"
#include "echelon/base/enum_set.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace echelon {

enum class Activity : std::uint8_t {
    Building,  ///< Never moves.
    Defending, ///< A building that has a mark to shoot at.
    Asleep,    ///< Still, with nobody near who moves. He costs next to nothing.
    Posted,    ///< Has a post, steps aside for others, and goes back to it.
    Settling,  ///< Has stopped, and makes wherever he finds room his post.
    Waiting,   ///< Sets off while his leader's route is being planned.
    Marching,  ///< Follows a trail.
    Halted,    ///< Stands in the ranks until his group's turn at a pass.
    Homing,    ///< Has left the trail, and walks straight to his post.
    Lost,      ///< Sees no way on, and waits for a search.
    Detouring, ///< Follows a way of his own, to his post or back to the trail.
    OnErrand,  ///< Makes for his waypoint, at a worksite.
    Ranked,    ///< Keeps his place in a battle line, with nobody to strike.
    Closing,   ///< Goes for his foe, or to where he can shoot him.
    Striking,
    Reeling, ///< Is off his guard: thrown back by a charge, or turning away from a fight.
    Fleeing, ///< By himself. A group flees by marching.
    Falling,
    Possessed,
};
inline constexpr std::array<std::string_view, 19> activityNames{
    "building", "defending", "asleep",  "posted",    "settling",  "waiting",      "marching",
    "halted",   "homing",    "lost",    "detouring", "on errand", "in the ranks", "closing",
    "striking", "reeling",   "fleeing", "falling",   "possessed"};
constexpr std::size_t choicesOf(Activity /*any*/)
{
    return activityNames.size();
}
constexpr std::string_view nameOf(Activity activity)
{
    return activityNames[static_cast<std::size_t>(activity)];
}

/// What can happen to a soldier.
enum class Cue : std::uint8_t {
    IsOrdered,
    SetsOff,
    IsSentOnErrand,
    Halts,
    LosesWay,
    FindsWay,
    SeesPost,
    Arrives,
    Stops,
    IsPosted,
    Rests,
    IsDisturbed,
    FallsIn,
    Closes,
    Strikes,
    Reels,
    Flees,
    StandsDown,
    Falls,
    IsPossessed,
    IsOnHisFeet,
};
inline constexpr std::size_t cueCount = static_cast<std::size_t>(Cue::IsOnHisFeet) + 1;

class SoldierState {
public:
    SoldierState() = default;
    static constexpr SoldierState initial(bool isBuilding)
    {
        return SoldierState(isBuilding ? Activity::Building : Activity::Asleep);
    }

    void on(Cue cue);

    constexpr Activity activity() const { return activity_; }
    constexpr bool is(Activity activity) const { return activity_ == activity; }
    /// He has somewhere to get to, whatever he is doing at the moment.
    constexpr bool isEnRoute() const { return isEnRoute_; }
    constexpr bool isBuilding() const { return buildings.has(activity_); }
    constexpr bool isAwake() const { return activity_ > Activity::Asleep; }
    /// His `Stand` steers him, and not his march or his post.
    constexpr bool fights() const { return fighting.has(activity_) || is(Activity::Defending); }
    constexpr bool strikes() const { return is(Activity::Striking) || is(Activity::Defending); }
    /// Only then does the crowd move him, and is he sure to be on a place to stand.
    constexpr bool isOnHisFeet() const { return !offHisFeet.has(activity_); }

    /// What an enemy can tell by looking at him.
    constexpr SoldierState outward() const
    {
        return SoldierState(isAwake() && !fights() ? Activity::Posted : activity_);
    }

    void traverse(Archive& archive)
    {
        archive.field("activity", activity_);
        archive.field("isEnRoute", isEnRoute_);
    }

private:
    using enum Activity;
    using Activities = EnumSet<Activity>;

    static constexpr Activities buildings{Building, Defending};
    static constexpr Activities fighting{Ranked, Closing, Striking, Reeling, Fleeing};
    static constexpr Activities offHisFeet{Falling, Possessed};
    static constexpr Activities undisturbed = ~(buildings | fighting | offHisFeet);

    struct Transition {
        Cue cue;
        Activities from;
        Activity enRoute;
        Activity otherwise;
    };

    // clang-format off
    static constexpr std::array<Transition, 23> transitions{{
        // cue                from                                        en route   otherwise
        {Cue::IsOrdered,      undisturbed,                                Waiting,   Waiting},
        {Cue::SetsOff,        undisturbed,                                Marching,  Marching},
        {Cue::IsSentOnErrand, undisturbed,                                OnErrand,  OnErrand},
        {Cue::Halts,          {Marching},                                 Halted,    Halted},
        {Cue::LosesWay,       {Marching, Homing, Detouring, Posted},      Lost,      Lost},
        {Cue::FindsWay,       {Lost},                                     Detouring, Detouring},
        {Cue::SeesPost,       {Marching, Detouring},                      Homing,    Posted},
        {Cue::Arrives,        undisturbed,                                Posted,    Posted},
        {Cue::Stops,          undisturbed,                                Settling,  Settling},
        {Cue::IsPosted,       {Asleep, Settling},                         Halted,    Posted},
        {Cue::Rests,          {Posted, Settling, Halted},                 Asleep,    Asleep},
        {Cue::IsDisturbed,    {Asleep},                                   Halted,    Posted},
        {Cue::FallsIn,        undisturbed | fighting,                     Ranked,    Ranked},
        {Cue::Closes,         undisturbed | fighting,                     Closing,   Closing},
        {Cue::Strikes,        undisturbed | fighting,                     Striking,  Striking},
        {Cue::Strikes,        buildings,                                  Defending, Defending},
        {Cue::Reels,          undisturbed | fighting,                     Reeling,   Reeling},
        {Cue::Flees,          undisturbed | fighting,                     Fleeing,   Fleeing},
        {Cue::StandsDown,     fighting,                                   Waiting,   Posted},
        {Cue::StandsDown,     buildings,                                  Building,  Building},
        {Cue::Falls,          ~buildings,                                 Falling,   Falling},
        {Cue::IsPossessed,    ~buildings,                                 Possessed, Possessed},
        {Cue::IsOnHisFeet,    offHisFeet,                                 Waiting,   Settling},
    }};
    // clang-format on

    explicit constexpr SoldierState(Activity activity) : activity_(activity) {}

    Activity activity_ = Asleep;
    bool isEnRoute_ = false;
};

inline void SoldierState::on(Cue cue)
{
    // By cue, activity, and whether he is en route.
    static constexpr auto outcomes = [] {
        std::array<std::array<std::array<Activity, 2>, activityNames.size()>, cueCount> table{};
        for (std::size_t from = 0; from < activityNames.size(); ++from) {
            const auto activity = static_cast<Activity>(from);
            for (auto& row : table) {
                row[from] = {activity, activity};
            }
            for (const Transition& transition : transitions) {
                if (transition.from.has(activity)) {
                    table[static_cast<std::size_t>(transition.cue)][from] = {transition.otherwise,
                                                                             transition.enRoute};
                }
            }
        }
        return table;
    }();
    isEnRoute_ = cue == Cue::IsOrdered || cue == Cue::SetsOff || cue == Cue::IsSentOnErrand ||
                 (isEnRoute_ && cue != Cue::Arrives && cue != Cue::Stops);
    activity_ =
        outcomes[static_cast<std::size_t>(cue)][static_cast<std::size_t>(activity_)][isEnRoute_ ? 1 : 0];
}

} // namespace echelon
