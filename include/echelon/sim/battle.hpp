// The state of fighting: a unit's, a group's, and what is in the air.
#pragma once

#include "echelon/nav/nearest.hpp"
#include "echelon/sim/ids.hpp"
#include "echelon/sim/rules.hpp"

namespace echelon {

struct Fighter {
    UnitHandle foe;
    Vec2 aim;                   ///< The nearest point of the foe.
    UnitHandle attacker;        ///< Who last struck him, for as long as he remembers it.
    std::uint32_t struckAt = 0; ///< A tick.
    std::uint32_t readyAt = 0;  ///< The tick of his next blow, at the soonest.
    int kills = 0;              ///< Since he last rose in rank.

    void traverse(Archive& archive);
};

enum class Stance : std::uint8_t { Aggressive, Defensive, HoldFire };
inline constexpr std::array<std::string_view, 3> stanceNames{"aggressive", "defensive", "hold-fire"};

constexpr std::size_t choicesOf(Stance /*any*/)
{
    return stanceNames.size();
}

/// Kept by the group that commands, for all who march with it.
struct Engagement {
    bool isOn = false;
    bool isHandToHand = false;
    Angle front; ///< The way the formation faces. Blows from elsewhere are on its flank or rear.
    Vec3 origin; ///< Where it stood when the fighting began. Nobody chases far from there.
    int quietTicks = 0;
    UnitHandle threat; ///< The last enemy that a member struck or was struck by.
    std::uint32_t threatenedAt = 0;
    std::uint32_t chargesUntil = 0;

    void traverse(Archive& archive);
};

struct Morale {
    static constexpr int full = 1000;
    static constexpr int breaking = 250;
    static constexpr int rallied = 650;

    int level = full;
    bool isBroken = false;
    std::uint32_t shakenAt = 0;

    void traverse(Archive& archive);
};

/// A leader's plan to hold the enemy's front and take him in the flank.
struct Manoeuvre {
    struct Wing {
        GroupHandle group;
        std::vector<Vec3> arrow; ///< Its way round, ending at the enemy.

        void traverse(Archive& archive);
    };
    std::vector<Wing> wings; ///< None if there was no room: the attack is then head on.
    Destination holdAt;
    std::uint32_t strikesBy = 0;
    bool hasStruck = false;

    void traverse(Archive& archive);
};

struct Missile {
    TypeId shooterType{};
    Team team{};
    UnitHandle shooter;
    int damage = 0;
    Vec3 from;
    Vec3 to;
    Fixed apex;     ///< Above the straight line.
    int flight = 1; ///< Ticks from `from` to `to`. It flies on if it finds nothing there.
    int age = 0;

    Vec3 at(Fixed ticks) const
    {
        const Fixed share = ticks / flight;
        return atHeight(mix(from.flat(), to.flat(), share),
                        from.y + (to.y - from.y) * share + apex * 4 * share * (1_fx - share));
    }
    void traverse(Archive& archive);
};

} // namespace echelon
