#include "engagements.hpp"

#include "../groups/groups.hpp"
#include "alarm.hpp"
#include "answering.hpp"
#include "bodyguard.hpp"
#include "captain.hpp"
#include "facing.hpp"
#include "halting.hpp"
#include "reach.hpp"

namespace echelon {
namespace {

void followGroup(SimState& state, UnitGroup& group, const Contact& contact)
{
    Engagement& engagement = group.engagement;
    const bool isFighting = engagement.line || contact.meleeFighting > 0 || contact.shootersShooting > 0;
    if (isFighting && !engagement.isOn) {
        engagement.isOn = true;
        engagement.front = frontOf(state, group);
        engagement.origin =
            atHeight(state.units.centreOf(group.members), state.units.position(group.leader.unit).y);
    }
    if (!engagement.line) {
        engagement.isHandToHand = engagement.isHandToHand || contact.meleeFighting > 0;
        engagement.quietTicks = isFighting || !engagement.isOn ? 0 : engagement.quietTicks + 1;
        engagement.isOn = engagement.isOn && engagement.quietTicks <= ticksToDisengage;
        engagement.isHandToHand = engagement.isHandToHand && (engagement.isOn || !group.followsParent());
    }
}

/// An army does not wait for those of it who are at the heels of a retreat.
bool ridesAhead(const SimState& state, const UnitGroup& group, const UnitGroup& commander)
{
    const UnitHandle opponent = group.engagement.opponent;
    // One who has just fallen tells nothing until the next glance.
    return opponent && !commander.subgroups.empty() && !commander.orders.empty() &&
           commander.orders.front().kind == OrderKind::AttackMove &&
           (!state.units.contains(opponent) ||
            isRetreatingFrom(state, state.units.indexOf(opponent), group.engagement.origin.flat()));
}

} // namespace

void Contact::count(const SimState& state, UnitIndex unit)
{
    const Units& units = state.units;
    const bool fights = units.states[unit].fights();
    if (state.typeOf(unit).weapon.shoots()) {
        ++shootersAiming;
        shootersShooting += fights ? 1 : 0;
        return;
    }
    meleeFighting += fights ? 1 : 0;
    const bool isBetter = !striker || (units.stands[unit].row == 0 && units.stands[*striker].row != 0);
    if (isBetter && units.states[unit].strikes() && state.typeOf(unit).fightsInRanks()) {
        const UnitIndex foe = units.indexOf(units.fighters[unit].foe);
        striker = units.states[foe].isBuilding() || units.conditions[foe].hasFled ? striker : unit;
    }
}

void Engagements::follow(SimState& state, const EnemyGrid& grid, std::span<const EngagementRules> rules,
                         std::span<const Contact> contacts)
{
    const std::span<UnitGroup> groups = state.groups.all();
    Reorganisation reorganisation(state);
    sums_.assign(groups.size(), {});
    for (std::size_t i = 0; i < groups.size(); ++i) {
        UnitGroup& group = groups[i];
        const bool looks = tickOf(state, group) % ticksBetweenGlances == 0;
        if (looks || (group.engagement.line && !rules[i].mayFight())) {
            men_.clear();
            for (const UnitHandle member :
                 rules[i].mayFight() ? std::span(group.members) : std::span<UnitHandle>()) {
                const UnitIndex unit = state.units.indexOf(member);
                if (wardOf(state, unit)) {
                    state.units.stands[unit].isRanked = false;
                } else if (state.typeOf(unit).fightsInRanks() && state.units.states[unit].isOnHisFeet()) {
                    men_.push_back(unit);
                }
            }
            // A stone may since have knocked the ground from under him, and a bodyguard's fight is his own.
            Contact contact = contacts[i];
            if (contact.striker &&
                (!state.units.states[*contact.striker].isOnHisFeet() || wardOf(state, *contact.striker))) {
                contact.striker.reset();
            }
            commandInFight(state, grid, group, rules[i], contact, men_, frontage_);
        }
        if (!state.terms.isWar && rules[i].isSentIn && tickOf(state, group) % ticksPerSecond == 0) {
            alarmShooters(state, grid, group);
        }
        followGroup(state, group, contacts[i]);
        UnitGroup& commander = state.groups[state.groups.commanderOf(group.handle)];
        Contact& sum = sums_[state.groups.indexOf(commander.handle)];
        if (!ridesAhead(state, group, commander)) {
            sum.meleeFighting += contacts[i].meleeFighting + (group.engagement.line ? 1 : 0);
        }
        sum.shootersAiming += contacts[i].shootersAiming;
        if (looks && group.engagement.opponent) {
            commander.halt.commonEnemy = group.engagement.opponent;
        }
        if (looks && rules[i].preferred && commander.state.is(Phase::Deployed) && !commander.halt.isOn &&
            !group.engagement.isOn) {
            group.morale.note(Influence::OutOfReach);
        }
        if (looks && rules[i].mayFight() && answerFire(state, group, rules[i])) {
            reorganisation.touch(commander.handle);
        }
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (groups[i].followsParent()) {
            groups[i].halt = {};
        } else if (haltOrMarchOn(state, grid, groups[i], sums_[i])) {
            reorganisation.touch(groups[i].handle);
        }
    }
    reorganisation.finish();
}

} // namespace echelon
