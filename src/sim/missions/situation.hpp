// What a leader with a mission has to go on: his companies, and the enemies who stand in his way.
#pragma once

#include "troops.hpp"
#include "way.hpp"

namespace echelon {

/// One group's own men, or some who are to be detached from it.
struct Company : Troop {
    std::size_t superior = 0; ///< Among the companies. The first is his own superior.
    Part part;
};

/// Parents come before those under them.
using Companies = std::vector<Company>;

/// Those who answer to a leader, as they are.
Companies companiesUnder(Muster& muster, GroupHandle leader);

/// Parts each company that is of several arms, or too large for the force. Those that it adds have no group.
void splitCompanies(const SimState& state, Companies& companies);

/// The nearest that a group can get to a place, if that is not about the place itself.
std::optional<Vec2> shortOf(const SimState& state, const UnitGroup& group, const Destination& goal);

class Situation {
public:
    Situation(const SimState& match, Order mission, Companies own, std::span<const Troop> inSight);

    const SimState& state;
    Order order;
    Companies companies;
    /// The nearest enemy who is steady and in the way, and all who stand with him.
    std::vector<const Troop*> enemies;
    std::vector<const Troop*> buildings;   ///< The enemy's, at the goal.
    std::vector<const Troop*> beyondReach; ///< Steady soldiers, behind a wall or a river.
    bool isPlaceHeldOutOfReach = false;
    Way way; ///< To the nearest of the enemy's foot, or to the goal if they are slight.

    Team team() const { return state.units.profile(companies.front().men.front()).team; }
    const NavLayer& ground() const { return state.layerFor(team()); }
    /// The middle of the foot who have not fled, or of everyone if there are none.
    Vec2 heart() const;
    /// Where the man nearest to that stands.
    Vec3 footing() const;
    Vec2 enemyHeart() const;
    /// What a line is to face: the enemy or else the goal, as if it lay straight along the way to it.
    Vec2 aim() const;
    Extent ownExtent(const LineFrame& frame) const;
    Extent enemyExtent(const LineFrame& frame) const;
    /// Metres between the two sides' foremost foot, by the way round if need be. There must be enemies.
    Fixed gap() const;
    /// Whether most of them are on their way here.
    bool isEnemyComing() const;
    /// Whether they are too few to deploy for.
    bool isEnemySlight() const;
    bool isAnyHandToHand() const;
    bool has(Arm arm) const;
    bool isEnemyMostlyHorse() const;
    int countMen() const;
    /// Of his own, the enemies and their buildings together.
    std::int64_t strengthOfAll() const;
    /// Whether to stand within bowshot would cost him far more than the enemy.
    bool isOutshot() const;
    /// Whether the enemy has too few who fight hand to hand for a reserve to be needed.
    bool isEnemyWithoutLine() const;

private:
    std::pair<const Troop*, const Troop*> foremostOfEachSide() const;
    Way findWay() const;
    bool canBeReached(const Troop& enemy) const;
    bool isOutOfTheWay(const Troop& enemy, const Company& closest, Fixed gap, Vec2 here) const;
    void findEnemies(std::span<const Troop> inSight);
};

} // namespace echelon
