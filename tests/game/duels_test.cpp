#include "support/catch.hpp"
#include "support/files.hpp"

#include "echelon/game/duel.hpp"

namespace echelon::test {
namespace {

struct Score {
    double wins = 0; ///< Percent.
    double shortest = 1e9;
    double longest = 0;
};

Score playDuels(const DuelRow& row, int seeds)
{
    const Rules rules = must(loadRules({sourceFolder() / "assets"}));
    Score score;
    for (int seed = 0; seed < seeds; ++seed) {
        Duel duel = must(Duel::stage(rules, row, seed));
        while (!duel.isOver()) {
            duel.tick();
        }
        must(validate(duel.simulation.state()));
        score.wins += duel.isWonByFirstSide() ? 1 : 0;
        score.shortest = std::min(score.shortest, duel.secondsSinceFirstBlow());
        score.longest = std::max(score.longest, duel.secondsSinceFirstBlow());
    }
    score.wins = score.wins * 100 / seeds;
    return score;
}

/// In percent.
double gainOfWithdrawal(const DuelRow& row, int seeds)
{
    constexpr int ticksOfRetreat = 45 * ticksPerSecond;
    const Rules rules = must(loadRules({sourceFolder() / "assets"}));
    const auto savedBy = [&](OrderKind how) {
        double men = 0;
        for (int seed = 0; seed < seeds; ++seed) {
            Duel duel = must(Duel::stage(rules, row, seed));
            duel.beginRetreat(how);
            for (int tick = 0; tick < ticksOfRetreat; ++tick) {
                duel.tick();
            }
            men += duel.menLeft(0);
        }
        return men;
    };
    return 100 * savedBy(OrderKind::Withdraw) / savedBy(OrderKind::Move) - 100;
}

std::vector<DuelRow> duelRows(std::string_view file = "companies.toml")
{
    return must(loadDuels(sourceFolder() / "assets/duels" / file));
}

void checkLength(const DuelRow& row, const Score& score)
{
    if (!row.lasts.empty()) {
        CHECK(score.shortest >= row.lasts[0]);
        CHECK(score.longest <= row.lasts[1]);
    }
}

} // namespace

TEST_CASE("Formations and leaders and ground decide the set fights", "[slow]")
{
    for (const DuelRow& row : duelRows()) {
        CAPTURE(row.name);
        const Score score = playDuels(row, 6);
        checkLength(row, score);
        // Six throws of a fair coin say little, except that it has two sides.
        const bool isEven = row.wins[0] > 0 && row.wins[1] < 100;
        CHECK(score.wins >= (isEven ? 1 : row.wins[0]));
        CHECK(score.wins <= (isEven ? 99 : row.wins[1]));
    }
}

TEST_CASE("Missions decide fights between small armies", "[slow]")
{
    for (const DuelRow& row : duelRows("armies.toml")) {
        CAPTURE(row.name);
        if (row.size == 200 && row.saves) {
            CHECK(gainOfWithdrawal(row, 5) >= *row.saves);
        } else if (row.size == 200) {
            CHECK(playDuels(row, 10).wins >= row.wins[0]);
        }
    }
}

TEST_CASE("Walls hold against men alone and fall to engines or mines and an ambush wins", "[slow]")
{
    for (const DuelRow& row : duelRows("sieges.toml")) {
        if (row.size <= 60) {
            CAPTURE(row.name);
            CHECK(playDuels(row, 9).wins > 50); // Three of each scene.
        }
    }
}

TEST_CASE("The table of fights between armies", "[.][long][duels]")
{
    for (const DuelRow& row : duelRows("armies.toml")) {
        CAPTURE(row.name);
        const int seeds = seedCount(row.size > 1000 ? 10 : 40);
        const double score = row.saves ? gainOfWithdrawal(row, seeds) : playDuels(row, seeds).wins;
        const double wanted = row.saves ? *row.saves : row.wins[0];
        fmt::print("{:<58}{:>4.0f}% {:<10}at least {:.0f}\n", row.name, score,
                   row.saves ? "more men" : "wins", wanted);
        CHECK(score >= wanted);
    }
}

TEST_CASE("The table of sieges and ambushes", "[.][long][duels]")
{
    for (const DuelRow& row : duelRows("sieges.toml")) {
        CAPTURE(row.name);
        const double wins = playDuels(row, seedCount(row.size ? 24 : 40)).wins;
        fmt::print("{:<58}{:>4.0f}% {:<10}at least {:.0f}\n", row.name, wins, "wins", row.wins[0]);
        CHECK(wins >= row.wins[0]);
    }
}

TEST_CASE("The table of set fights", "[.][long][duels]")
{
    fmt::print("{:<54}{:>6}  {:<12}{}\n", "the first side", "wins", "wanted", "seconds");
    for (const DuelRow& row : duelRows()) {
        CAPTURE(row.name);
        const Score score = playDuels(row, seedCount(40));
        fmt::print("{:<54}{:>5.0f}%  {:<12}{:.0f} to {:.0f}\n", row.name, score.wins,
                   fmt::format("{:.0f} to {:.0f}", row.wins[0], row.wins[1]), score.shortest, score.longest);
        checkLength(row, score);
        CHECK(score.wins >= row.wins[0]);
        CHECK(score.wins <= row.wins[1]);
    }
}

} // namespace echelon::test
