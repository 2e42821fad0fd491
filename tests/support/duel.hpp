// The set fights of fixtures/duels.toml, which explains the fields.
#pragma once

#include "echelon/sim/simulation.hpp"

#include <filesystem>

namespace echelon::test {

struct DuelScene {
    enum class Task { None, Hold, Attack, AttackMove, Assault, Defend, OnFoot, Ambush };
    enum class Structure { Organised, OneGroup };

    struct Force {
        int side = 0;
        std::string type;
        double cost = 1;
        std::optional<Formation> formation;
        std::optional<Fixed> front;
        int leaderRank = 0;
        LinePoint at;
        double wings = 0;
        Angle facing;
        Task task = Task::Attack;
        std::vector<double> mix; ///< For an army: its shares of spearmen, archers and cavalry.
        Structure structure = Structure::Organised;
        // Shares of an army's cost.
        double catapults = 0;
        double sappers = 0;
    };

    struct Band {
        LinePoint low;
        LinePoint high;
        std::array<Fixed, 2> heights;
        Material material = Material::Grass;
    };

    std::vector<Force> forces;
    std::vector<Band> ground;
    bool hasFog = false;
    std::optional<std::array<LinePoint, 2>> castle; ///< Two corners. Its gate is in the side of the second.
    int castleSide = 0;

    bool isOfArmies() const { return !forces.front().mix.empty(); }
};

struct DuelRow {
    std::string name;
    std::vector<double> wins;  ///< The least and the most, in percent.
    std::vector<double> lasts; ///< The same in seconds, if that matters.
    std::optional<int> size;
    bool onlyHolds = false; ///< The first side wins by not being beaten.
    /// For a row that compares a withdrawal with a move: how many percent more men it is to save.
    std::optional<double> saves;
    std::vector<DuelScene> scenes;
};

std::vector<DuelRow> loadDuels(const std::filesystem::path& path);

/// One seed of a row, with the sides formed up and their orders given.
class Duel {
public:
    Duel(const Rules& rules, const DuelRow& row, int seed);

    Simulation simulation;

    void tick();
    /// Lets the armies fight for a few seconds, has the first go back by a move or a withdrawal, and the
    /// other go after it.
    void beginRetreat(OrderKind how);
    /// When all of a side are dead or broken, or after five minutes.
    bool isOver() const;
    bool isWonByFirstSide() const { return (onlyHolds_ || isBeaten(1)) && !isBeaten(0); }
    double secondsSinceFirstBlow() const;
    /// The share of its health that a side has left.
    double healthLeft(int side) const;
    int menLeft(int side) const;

private:
    struct Body {
        std::vector<UnitHandle> men;
        GroupHandle group;
    };

    Body raise(const DuelScene::Force& force, int size, LinePoint at);
    Body raiseArmy(const DuelScene::Force& force, int size);
    void formUp(const DuelScene::Force& force, const Body& body, Vec2 front);
    void giveOrder(const DuelScene::Force& force, const Body& body, const Body& enemy);
    void buildCastle(const DuelScene& scene);
    void leadOnFoot();
    void springAmbush();
    bool areLinesLocked() const;
    bool isBeaten(int side) const;

    LineFrame field_;
    Angle turn_;
    int firstTeam_;
    bool isOfArmies_;
    bool onlyHolds_;
    bool isSiege_;
    std::vector<GroupHandle> inAmbush_;
    std::array<std::vector<UnitHandle>, 2> sides_;
    std::array<GroupHandle, 2> armies_;
    std::array<int, 2> health_{};
    std::uint32_t beganAt_ = 0;
    std::optional<std::uint32_t> firstBlowAt_;
};

} // namespace echelon::test
