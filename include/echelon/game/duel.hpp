#pragma once

#include "echelon/game/duel_scene.hpp"
#include "echelon/game/timeline.hpp"
#include "echelon/sim/simulation.hpp"

namespace echelon {

/// One seed of a row, with the sides formed up and their orders given.
class Duel {
public:
    /// `tuning` is carried out before anyone is raised.
    static Result<Duel> stage(const Rules& rules, const DuelRow& row, int seed,
                              std::span<const Command> tuning = {});

    Simulation simulation;
    CommandLog script; ///< What has been given since the first tick, for a leader on foot or an ambush.

    void tick();
    /// Lets the armies fight for a few seconds, has the first go back by a move or a withdrawal, and the
    /// other go after it.
    void beginRetreat(OrderKind how);
    /// When all of a side are dead or broken, or after five minutes.
    bool isOver() const;
    bool isWonByFirstSide() const { return (onlyHolds_ || isBeaten(1)) && !isBeaten(0); }
    double secondsSinceFirstBlow() const;
    int menLeft(int side) const;
    /// Where the first man fell, or if none has the middle of the field.
    Vec2 whereItWasFought() const { return firstDeath_.value_or(Vec2{}); }
    Angle frontOfFirstSide() const { return turn_; }

private:
    struct Body {
        std::vector<UnitHandle> men;
        GroupHandle group;
    };

    Duel(const Rules& rules, const DuelRow& row, int seed);

    void setUp(const DuelRow& row, int seed);
    /// After a refusal it does nothing more, and `problem_` has the reason.
    Outcome give(const Command& command);
    /// During the fight, where a refusal is no matter.
    void act(const Command& command);
    TypeId typeNamed(std::string_view name);
    int costOf(std::string_view name);
    Body raise(const DuelScene::Force& force, int size, LinePoint at);
    Body raiseArmy(const DuelScene::Force& force, int size);
    void formUp(const DuelScene::Force& force, const Body& body, Vec2 front);
    void giveOrder(const DuelScene::Force& force, const Body& body, const Body& enemy);
    void buildCastle(const DuelScene& scene);
    void leadOnFoot();
    void springAmbush();
    bool areLinesLocked() const;
    bool isBeaten(int side) const;

    std::optional<Error> problem_;
    LineFrame field_;
    Angle turn_;
    int firstTeam_;
    bool isOfArmies_;
    bool onlyHolds_;
    bool isSiege_;
    std::vector<GroupHandle> inAmbush_;
    std::array<std::vector<UnitHandle>, 2> sides_;
    std::array<GroupHandle, 2> armies_;
    std::uint32_t beganAt_ = 0;
    std::optional<std::uint32_t> firstBlowAt_;
    std::optional<Vec2> firstDeath_;
};

} // namespace echelon
