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
enum class Arm : std::uint8_t { Foot, Horse, Bows, Engines, Train };
inline constexpr std::array allArms{Arm::Foot, Arm::Horse, Arm::Bows, Arm::Engines, Arm::Train};

enum class TypeId : std::uint16_t {};
inline constexpr std::size_t mostTypes = 256;

constexpr std::size_t choicesOf(TypeId /*any*/)
{
    return mostTypes;
}

struct Weapon {
    static constexpr Fixed shortestPolearm = 1.2_fx; ///< Metres.
    static constexpr Fixed longestMeleeRange = 4_fx; ///< Metres.
    static constexpr Fixed slowestMissile = 5_fx;    ///< Metres a second.
    static constexpr Fixed largestFactor = 20_fx;    ///< Times the usual damage.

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
    /// From a great height.
    Fixed longestRange() const { return range + range / 2; }
    /// For a shooter who is so many metres above his mark, each of which gives him `gain`.
    Fixed rangeFrom(Fixed above, Fixed gain) const
    {
        return std::clamp(range + above * gain, range - range / 4, longestRange());
    }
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
    bool isGate = false;
    bool fortifies = false; ///< It is bought with supply for a flag, which cannot be taken while it stands.

    bool isBuilding() const { return role == Role::Building; }
    /// Whether he has a place in a battle line.
    bool fightsInRanks() const { return role == Role::Melee && weapon.damage > 0 && !weapon.shoots(); }
    bool isMounted() const { return speed > fastestOnFoot; }
    /// Its missiles knock out blocks.
    bool isEngine() const { return weapon.shoots() && weapon.blast > 0_fx && !isBuilding(); }
    /// A keep raises sappers, so that a lost barracks can be built again.
    bool canRaise(const UnitType& soldier) const
    {
        return soldier.squad > 0 && (recruits || (isKeep && soldier.works));
    }
    bool raisesAnyone() const { return recruits || isKeep; }
    Arm arm() const
    {
        if (fightsInRanks()) {
            return isMounted() ? Arm::Horse : Arm::Foot;
        }
        return isEngine() ? Arm::Engines : (weapon.shoots() ? Arm::Bows : Arm::Train);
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

/// Bought once at a keep, for all of a team. Each factor is 1 if it has nothing to do with that.
struct Upgrade {
    static constexpr std::size_t most = 16;

    std::string name;
    std::string label;
    std::string help;
    int cost = 0; ///< Supply.
    Fixed blows = 1_fx;
    Fixed missiles = 1_fx;
    Fixed wounds = 1_fx;
    Fixed workTime = 1_fx;

    void traverse(Archive& archive);
};

struct Rules {
    std::vector<UnitType> types;
    std::vector<Upgrade> upgrades;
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
    /// The first that has this mark, such as `isGate`.
    std::optional<TypeId> typeThat(bool UnitType::*mark) const;

    void traverse(Archive& archive);
};

/// Reads `units.toml`, `ranks.toml` and `upgrades.toml` in `rules/`.
Result<Rules> loadRules(const Assets& assets);

} // namespace echelon
