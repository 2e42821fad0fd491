#pragma once

#include "echelon/base/random.hpp"
#include "echelon/sim/simulation.hpp"

namespace echelon {

enum class Difficulty { Easy, Normal, Hard };
inline constexpr std::array<std::string_view, 3> difficultyNames{"easy", "normal", "hard"};

constexpr std::size_t choicesOf(Difficulty /*any*/)
{
    return difficultyNames.size();
}

/// Plays one team with the commands that a player has, and no help from the rules. Of the enemy it reads only
/// what `Intelligence` passes on, which is what its team has seen.
class Commander {
public:
    Commander() = default;
    Commander(Team team, Difficulty difficulty, std::uint64_t seed)
        : team_(team), difficulty_(difficulty), memory_{Random(scramble(seed) + static_cast<unsigned>(team))}
    {
    }

    /// Before each tick. On most it does nothing.
    void think(Simulation& simulation);

    void traverse(Archive& archive);

    /// All that it carries from one thought to the next.
    struct Memory {
        Random random{0};
        int enemyStrength = 0;                ///< The most that it has seen at once, slowly forgotten.
        std::optional<Vec2> searchAt;         ///< Where it thinks the enemy's keep may be.
        std::optional<Vec2> barredGoal;       ///< Where a force wanted to go and found no way.
        std::vector<std::uint32_t> shunUntil; ///< By flag: a stronger enemy was there.
        std::optional<TypeId> nextRecruit;
        bool isAssaulting = false;
    };

private:
    Team team_{};
    Difficulty difficulty_{};
    Memory memory_;
};

} // namespace echelon
