#pragma once

#include "echelon/base/random.hpp"
#include "echelon/sim/deliberation.hpp"
#include "echelon/view/connection.hpp"

namespace echelon {

enum class Difficulty { Easy, Normal, Hard };
inline constexpr std::array<std::string_view, 3> difficultyNames{"easy", "normal", "hard"};

constexpr std::size_t choicesOf(Difficulty /*any*/)
{
    return difficultyNames.size();
}

/// What went into the opponent's last thought, for the debug panel.
struct Reasoning {
    struct OfForce {
        std::string name;
        int men = 0;
        Deliberation deliberation;
    };

    std::uint32_t tick = 0;
    std::string_view plan; ///< A literal.
    Deliberation ofWar;
    std::vector<OfForce> forces; ///< Strongest first.
};

/// Plays one team as a person does: he looks at his view and submits commands, with no help from the rules.
class Commander {
public:
    Commander() = default;
    Commander(Team team, Difficulty difficulty, std::uint64_t seed, bool usesWorks = true)
        : team_(team), difficulty_(difficulty),
          usesWorks_(usesWorks), memory_{Random(scramble(seed) + static_cast<unsigned>(team))}
    {
    }

    Team team() const { return team_; }
    Difficulty difficulty() const { return difficulty_; }
    /// Before each tick. On most it does nothing, and does not even look. It must stay where it is until it
    /// has heard of all that it submitted.
    void think(Connection& connection, std::uint32_t tick);
    const Reasoning& reasoning() const { return reasoning_; }
    void traverse(Archive& archive);

    /// All that it carries from one thought to the next.
    struct Memory {
        static constexpr int mostStrength = maxCount / 100; ///< More than any army has, and safe to multiply.

        Random random{0};
        int enemyStrength = 0;                ///< The most that it has seen at once, slowly forgotten.
        std::optional<Vec2> searchAt;         ///< Where it thinks the enemy's keep may be.
        std::optional<Vec2> barredGoal;       ///< Where a force wanted to go and found no way.
        std::vector<std::uint32_t> shunUntil; ///< By flag: a stronger enemy was there.
        std::optional<TypeId> nextRecruit;
        bool isAssaulting = false;
        bool needsSiegeTrain =
            false; ///< What bars its way is a wall, which is for its leaders to get through.
        bool hasBegunRampart = false;
        std::optional<std::uint32_t> hardPressedSince;
    };

private:
    /// A thought organises first, a step at a time, because each step needs to see what came of the last.
    enum class Stage { Resting, Organising, AwaitingOutcome, Directing };

    void takeStep(Connection& connection);

    Stage stage_ = Stage::Resting;
    std::uint32_t thoughtBeganAt_ = 0; ///< A tick.
    Team team_{};
    Difficulty difficulty_{};
    bool usesWorks_ = true;
    Memory memory_;
    Reasoning reasoning_;
};

} // namespace echelon
