#include "alarm.hpp"

#include "blows.hpp"
#include "missiles.hpp"

namespace echelon {

void alarmThoseAhead(SimState& state, const BattleLine& line, const Frontage& frontage,
                     const Encounter& encounter)
{
    const UnitHandle attacker = state.units.handleAt(encounter.foremost);
    noteAttack(state, encounter.enemy, attacker);
    for (int file = 0; file < line.fileCount(); ++file) {
        if (frontage.lane(file).isOpposed) {
            noteAttack(state, frontage.lane(file).foe, attacker);
        }
    }
}

void alarmShooters(SimState& state, const EnemyGrid& grid, const UnitGroup& group)
{
    constexpr Fixed furthest = 45_fx; ///< Metres.
    const Vec3 leader = state.units.position(group.leader.unit);
    grid.forEnemies(leader.flat(), state.alliances.of(group.team), furthest,
                    [&](UnitIndex other, Vec2 apart) {
                        const UnitType& type = state.typeOf(other);
                        if (type.weapon.shoots() && !type.isBuilding() && !state.units.fighters[other].foe &&
                            isWithin(apart, rangeAgainst(state, other, leader.y))) {
                            noteAttack(state, other, group.leader.unit);
                        }
                        return furthest;
                    });
}

} // namespace echelon
