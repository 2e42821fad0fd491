#pragma once

#include "echelon/base/assets.hpp"
#include "echelon/base/result.hpp"
#include "echelon/nav/nav_layer.hpp"
#include "echelon/sim/ids.hpp"
#include "echelon/world/collision.hpp"

#include <filesystem>

namespace echelon {

/// Units stand in this order, from front to back.
enum class Role : std::uint8_t { Melee, Ranged, Support, Building };
inline constexpr std::array<std::string_view, 4> roleNames{"melee", "ranged", "support", "building"};

constexpr std::size_t choicesOf(Role /*any*/)
{
    return roleNames.size();
}

/// What a leader can do with a kind of soldier.
enum class Arm : std::uint8_t { Foot, Horse, Bows, Train };
inline constexpr std::array allArms{Arm::Foot, Arm::Horse, Arm::Bows, Arm::Train};

enum class TypeId : std::uint16_t {};
inline constexpr std::size_t mostTypes = 256;

constexpr std::size_t choicesOf(TypeId /*any*/)
{
    return mostTypes;
}

struct Weapon {
    static constexpr Fixed shortestPolearm = 1.2_fx; ///< Metres.

    int damage = 0; ///< 0 for none.
    Fixed reload;   ///< Seconds.
    Fixed range;    ///< Hand to hand it is from edge to edge.
    Fixed leastRange;
    Fixed missileSpeed;         ///< 0 hand to hand.
    Fixed blast;                ///< A radius. Such a missile knocks out blocks too.
    Fixed flanking = 1_fx;      ///< On top of what any blow gains from the flank or the rear.
    std::vector<Fixed> factors; ///< By the victim's type; 1 beyond its end.

    bool shoots() const { return missileSpeed > 0_fx; }
    /// Such a weapon reaches past a comrade's shoulder, and can be set against a charge.
    bool isPolearm() const { return !shoots() && range >= shortestPolearm; }
    int reloadTicks() const { return (reload * ticksPerSecond).round(); }
    Fixed against(TypeId victim) const
    {
        return static_cast<std::size_t>(victim) < factors.size() ? factors[static_cast<std::size_t>(victim)]
                                                                 : 1_fx;
    }
    void traverse(Archive& archive);
};

struct UnitType {
    static constexpr Fixed largestMobileRadius = 2.5_fx; ///< Metres.

    static constexpr Fixed tallest = 32_fx;      ///< Metres.
    static constexpr Fixed fastestOnFoot = 6_fx; ///< Metres a second.

    std::string name;
    std::string label;
    std::string plural;
    std::string help;
    std::string model;
    Role role = Role::Melee;
    Fixed radius; ///< For a building, half the side of its square.
    Fixed height;
    Fixed speed; ///< Metres a second.
    int health = 0;
    bool works = false; ///< He digs and builds.
    Fixed sight;
    Weapon weapon;

    int cost = 0;  ///< Supply, for each.
    int squad = 0; ///< How many are recruited at once; 0 if none can be.
    int stone = 0; ///< For a building that sappers can raise.
    bool recruits = false;
    bool isKeep = false;

    bool isBuilding() const { return role == Role::Building; }
    /// Whether he has a place in a battle line.
    bool fightsInRanks() const { return role == Role::Melee && weapon.damage > 0 && !weapon.shoots(); }
    bool isMounted() const { return speed > fastestOnFoot; }
    Arm arm() const
    {
        if (fightsInRanks()) {
            return isMounted() ? Arm::Horse : Arm::Foot;
        }
        return weapon.shoots() ? Arm::Bows : Arm::Train;
    }
    BodySize body() const { return BodySize::of(radius, height); }

    /// Half the side of the blocks that a building takes up.
    Fixed halfFootprint() const { return Fixed::fromInt(body().margin) + 0.5_fx; }

    /// What the blocks stop. It is a little slimmer than he is, so that the player need not aim at a doorway.
    UprightBox box() const { return {radius * 0.75_fx, height}; }
    /// The blocks that a building of this type takes up when it stands at `base`.
    BlockBox footprint(Vec3 base) const;

    void traverse(Archive& archive);
};

struct Rules {
    std::vector<UnitType> types;
    std::vector<std::string> rankNames;
    std::vector<std::string> titles;
    std::vector<std::string> leaderNames; ///< Without any, a leader is known by his number.

    const UnitType& operator[](TypeId type) const { return types[static_cast<std::size_t>(type)]; }
    bool hasBuilding(TypeId type) const
    {
        return static_cast<std::size_t>(type) < types.size() && (*this)[type].isBuilding();
    }
    std::vector<std::string_view> typeNames() const;
    Result<TypeId> findType(std::string_view name) const;

    void traverse(Archive& archive);
};

/// Reads `rules/units.toml` and `rules/ranks.toml`.
Result<Rules> loadRules(const Assets& assets);

} // namespace echelon
