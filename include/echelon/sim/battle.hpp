// The state of fighting: a unit's, a group's, and what is in the air.
#pragma once

#include "echelon/nav/nearest.hpp"
#include "echelon/sim/battle_line.hpp"
#include "echelon/sim/ids.hpp"
#include "echelon/sim/morale.hpp"
#include "echelon/sim/posture.hpp"
#include "echelon/sim/rules.hpp"

namespace echelon {

struct Fighter {
    UnitHandle foe;
    Vec2 aim;            ///< The nearest point of the foe.
    UnitHandle attacker; ///< Who last struck him, for as long as he remembers it.
    /// A tick. The blow may have been parried, or have hit a loose man beside him.
    std::uint32_t attackedAt = 0;
    std::uint32_t struckAt = 0; ///< When he was last wounded.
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

/// A group's part in a fight.
struct Engagement {
    bool isOn = false;
    bool isHandToHand = false; ///< At some time since it began.
    Angle front;               ///< The way that it faced then.
    Vec3 origin;               ///< Where it stood then. Nobody chases far from there.
    int quietTicks = 0;
    UnitHandle threat; ///< The last enemy who struck a member.
    std::uint32_t threatenedAt = 0;
    std::uint32_t chargesUntil = 0; ///< At the call of a leader on foot.

    PostureState posture;
    std::optional<BattleLine> line; ///< While the posture is one for which it is drawn up.
    UnitHandle opponent;            ///< The nearest man of those whom it fights.
    bool standsGround = false;      ///< It has not moved since before they came.
    bool isCramped = false;         ///< It has had to crowd into a narrow place.
    int ticksInDisorder = 0;        ///< Until the ranks that a charge has broken are whole again.
    std::uint8_t coveredEnds = 0;   ///< At how many of its two ends friends stand.
    std::optional<Fixed> width;     ///< Of its line when it was first drawn up.
    Angle turned;                   ///< How far it has got with facing an enemy on its flank or rear.
    int stillTicks = 0;             ///< For how long it has stood, as far as that matters.
    int vainTicks = 0;              ///< Spent in an advance that gets nowhere, or in pursuit.
    int helplessTicks = 0;          ///< Spent under fire that it cannot answer.
    std::uint32_t waryUntil = 0;    ///< After which it goes for nobody for a while.
    std::uint32_t caughtAt = 0;     ///< When one of its shooters was last struck hand to hand.
    std::uint32_t panickedAt = 0;   ///< When it was last shaken by friends who fled.
    std::uint32_t orderedAt = 0;    ///< When its present order began.
    /// It does not fight until then, nor go back for a blow from before then.
    std::uint32_t breaksOffUntil = 0;

    /// Only then do its men cover each other, strike from the second rank, push and lap.
    bool isInOrder() const { return line && !isCramped && ticksInDisorder == 0; }

    void traverse(Archive& archive);
};

/// A commander's march stands still while any who march with it fight.
struct Halt {
    bool isOn = false;
    int ticksLeft = 0;            ///< Until it goes on, if nobody is fighting by then.
    std::uint8_t groupsAhead = 0; ///< If it waits behind friends: how many groups, up to the one that fights.
    UnitHandle commonEnemy;       ///< The opponent of one of its groups.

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
    bool isAimedAtEmbrasure = false; ///< The parapet there does not stop it, but takes much of its force.

    Vec3 at(Fixed ticks) const
    {
        const Fixed share = ticks / flight;
        return atHeight(mix(from.flat(), to.flat(), share),
                        from.y + (to.y - from.y) * share + apex * 4 * share * (1_fx - share));
    }
    void traverse(Archive& archive);
};

} // namespace echelon
