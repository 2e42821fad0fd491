// A group's queue of orders: taking them, starting them, and going on to the next.
#pragma once

#include "../movement/movement.hpp"

#include "echelon/nav/route_finder.hpp"

namespace echelon {

/// The groups that men may have joined, sorted. Without a list, any may have been.
using Changed = std::optional<std::span<const GroupHandle>>;

/// Whether `giveOrder` would find room in the queue.
bool hasRoomFor(const UnitGroup& group, const Order& order, bool queue);

/// Only changes the queue: `alignWithOrders` sets the units going. It waits behind a mission, so one that is
/// to replace that needs `takeOverFromPlan` first.
void giveOrder(SimState& state, GroupHandle group, const Order& order, bool queue);

/// After a change to a tree or its orders, has each unit in it do what his commander's first order asks.
void alignWithOrders(SimState& state, GroupHandle root, Changed changed = {});

/// Drops the march under way, and has the leader plan afresh for the first order.
void requestPlan(SimState& state, GroupHandle commander);

/// The same for one group's own march, if its tree marches apart; the others go on.
void replanMarch(SimState& state, GroupHandle handle);
/// Ends a group's march, or its wait for one. It does nothing about the men.
void dropMarch(UnitGroup& group);

/// Where some men stand, as a goal.
Destination placeOf(const SimState& state, std::span<const UnitHandle> men);
/// Has a commander who is standing still form up at a place, so that those who are away have a route to it.
void gatherAt(UnitGroup& commander, const Destination& place);

class Reorganisation;

/// The groups that are away rejoin. If `home` is standing still, it forms up where it is with them.
void callBack(SimState& state, Reorganisation& reorganisation, std::span<const GroupHandle> away,
              GroupHandle home);

/// Has a unit stand where he is.
void stop(Units& units, UnitIndex unit);
/// Takes a unit from whatever he does, for a fight. He keeps a march or a post to go back to.
void interrupt(Units& units, UnitIndex unit, Cue cue);
/// Takes a unit off his march, if he is on one. He stops where he is.
void release(SimState& state, UnitIndex unit);

/// The order whose goal comes after the present one, if the group is to march straight on to it.
std::optional<Order> nextLeg(const UnitGroup& group);

/// Whether its march is to a flag, which it is to take before it goes on to its next order.
bool awaitsFlag(const SimState& state, const UnitGroup& group);

/// Moves the anchors on, and ends the orders that are done.
void advanceOrders(SimState& state, RouteFinder& finder, std::span<const Tally> tallies);

} // namespace echelon
