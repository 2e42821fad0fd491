// The set fights of `assets/duels`, whose files explain the fields.
#pragma once

#include "echelon/base/result.hpp"
#include "echelon/sim/battle_line.hpp"
#include "echelon/sim/formation.hpp"
#include "echelon/world/material.hpp"

#include <filesystem>

namespace echelon {

struct DuelScene {
    enum class Conduct { None, Hold, Attack, AttackMove, Assault, Defend, OnFoot, Ambush };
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
        Conduct task = Conduct::Attack;
        std::vector<double> mix; ///< For an army: its shares of spearmen, archers and cavalry.
        Structure structure = Structure::Organised;
        // Shares of an army's cost.
        double catapults = 0;
        double sappers = 0;
        std::optional<int> count; ///< In place of a share of the cost.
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

Result<std::vector<DuelRow>> loadDuels(const std::filesystem::path& path);

} // namespace echelon
