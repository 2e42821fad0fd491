// One look round by a leader with a mission, and the means by which he acts on it.
#pragma once

#include "../groups/groups.hpp"
#include "situation.hpp"

namespace echelon {

/// It works on copies of the plan and the parts, because a detachment moves the groups. `finish` puts them
/// back.
class Headquarters {
public:
    Headquarters(SimState& match, Reorganisation& reorganisation, GroupHandle holder, Muster& muster,
                 std::span<const Troop> inSight);

    const SimState& state;
    Situation situation;
    Plan plan;
    mutable Deliberation mind;  ///< It only takes notes.
    bool hasLatecomers = false; ///< Who were elsewhere when the plan was drawn, and have just come.

    const UnitGroup& groupOf(const Company& company) const { return state.groups[company.group]; }
    int rankOf(const Company& company) const
    {
        return state.units.profile(groupOf(company).leader.unit).rank;
    }
    /// It is not in flight, nor following a player on foot.
    bool isAtHisOrders(const Company& company) const;
    bool isInPlace(const Company& company) const;
    /// Whether nearly all are in their places, or nearly.
    bool isLineFormed() const;
    bool hasEveryoneArrived() const;
    std::uint32_t ticksInStage() const { return state.tick - plan.stageBeganAt; }

    /// The cue, once there has been cause for it for as long as he takes to react.
    std::optional<StageCue> heed(std::optional<StageCue> cue);
    void enter(StageCue cue);

    /// Leads everyone toward the goal in column for as long as there is room to. Returns whether he is to
    /// deploy now.
    bool approach();
    /// Draws the plan on this line, with detachments where a company will not do as it is.
    void deployOn(const Plan& line);
    /// Parts some men from a company, and gives them its part.
    Company& detach(std::size_t from, std::vector<UnitHandle> men);

    /// Each does nothing if the company is doing that already.
    void sendTo(Company& company, Order order);
    void sendToSector(Company& company, OrderKind how);
    void attack(Company& company, const Troop& enemy);
    void stand(Company& company);
    /// In place of whatever it is doing.
    void direct(const Company& company, std::optional<Order> order);

    void report(Event::Kind kind, const Company& about);
    /// Ends the mission, with a report of how.
    void complete(std::optional<Event::Kind> outcome);
    void finish();

private:
    void setOut();
    bool isNews(const Company& company, const Order& order) const;
    void drawOn(const Plan& line);
    void formDetachment(Company& company);

    SimState& state_;
    Reorganisation& reorganisation_;
    GroupHandle holder_;
    bool isComplete_ = false;
};

// One for each mission: what stage it is at, and what that asks of the whole.
void conductAssault(Headquarters& headquarters);
void conductDefence(Headquarters& headquarters);
void conductWithdrawal(Headquarters& headquarters);

/// The part of an assault that opens a way. Returns whether that is what he is busy with.
bool conductSiege(Headquarters& headquarters);
bool isAtSiegeWork(const Headquarters& headquarters, const Company& company);

/// Each leader who keeps a reserve sends it where the line under him needs it.
void commitReserves(Headquarters& headquarters);
/// Each company whose leader is due to take stock does what its role asks at this stage.
void playParts(Headquarters& headquarters);

} // namespace echelon
