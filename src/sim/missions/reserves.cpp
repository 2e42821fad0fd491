#include "headquarters.hpp"

namespace echelon {
namespace {

bool isUnder(const Companies& companies, std::size_t company, std::size_t leader)
{
    return company == leader || (company != 0 && isUnder(companies, companies[company].superior, leader));
}

/// The nearest leader at or above it whose own command is not itself in reserve.
std::size_t keeperOf(const Companies& companies, std::size_t reserve)
{
    return reserve == 0 || companies[reserve].part.commandRole == PlanRole::Centre
               ? reserve
               : keeperOf(companies, companies[reserve].superior);
}

/// Lower is more pressing. Nothing if it can do without.
std::optional<int> needOf(const Headquarters& headquarters, const Company& company)
{
    constexpr int shaken = 780;
    constexpr Fixed upon = 12_fx; ///< Metres.
    const Situation& situation = headquarters.situation;
    const Morale& morale = headquarters.groupOf(company).morale;
    const bool isHelped = std::ranges::any_of(situation.companies, [&](const Company& other) {
        return other.part.helps == company.group && !other.hasFled;
    });
    const bool isPressed = !isHelped && std::ranges::any_of(situation.enemies, [&](const Troop* enemy) {
        return enemy->strikes() && (company.strikes() || !enemy->isHandToHand || company.isHandToHand) &&
               gapBetween(company, *enemy) <= (company.strikes() ? upon : upon / 2);
    });
    const bool isInTrouble =
        !company.strikes() || morale.level < shaken || morale.influences().has(Influence::Flanked);
    return isPressed && isInTrouble ? std::optional(morale.level) : std::nullopt;
}

void commitFrom(Headquarters& headquarters, std::size_t leader, std::span<const std::size_t> reserves)
{
    // Men who are kept back to the end have been wasted.
    constexpr std::uint32_t longestKeptBack = 20 * ticksPerSecond;
    constexpr Fixed furthestHelped = 110_fx; ///< Metres. Further off, it would come too late.
    Companies& companies = headquarters.situation.companies;
    std::optional<std::pair<int, std::size_t>> worst;
    for (std::size_t i = 0; i < companies.size(); ++i) {
        const auto isNear = [&](std::size_t reserve) {
            return isWithin(companies[reserve].centre - companies[i].centre, furthestHelped);
        };
        if (const auto need = isUnder(companies, i, leader) && std::ranges::count(reserves, i) == 0 &&
                                      std::ranges::any_of(reserves, isNear)
                                  ? needOf(headquarters, companies[i])
                                  : std::nullopt) {
            worst = std::min(worst.value_or(std::pair(*need, i)), std::pair(*need, i));
        }
    }
    const std::uint32_t now = headquarters.state.tick;
    const bool isFighting = headquarters.plan.stage.is(Stage::Fighting);
    const bool isAllOrNothing = isFighting && headquarters.situation.isEnemyWithoutLine();
    const bool isTime = isAllOrNothing || (isFighting && headquarters.ticksInStage() >= longestKeptBack);
    if (leader == 0) {
        headquarters.mind.weigh("Send in a reserve", "a company is pressed, and in trouble",
                                worst.has_value());
        headquarters.mind.weigh("Send in a reserve", "it has been kept back long enough", isTime);
    }
    std::optional<std::uint32_t>& alarmedAt = companies[leader].part.alarmedAt;
    alarmedAt = worst || isTime ? std::optional(alarmedAt.value_or(now)) : std::nullopt;
    if (!alarmedAt ||
        (!isAllOrNothing && now - *alarmedAt < reactionTicksOf(headquarters.rankOf(companies[leader])))) {
        return;
    }
    alarmedAt.reset();
    const Vec2 place = worst ? companies[worst->second].centre : headquarters.situation.enemyHeart();
    Company& sent = companies[std::ranges::min(
        reserves, {}, [&](std::size_t i) { return squared(companies[i].centre - place); })];
    sent.part.isCommitted = true;
    sent.part.helps = worst ? companies[worst->second].group : GroupHandle{};
    sent.part.thinksAt = now;
    headquarters.report(Event::Kind::CommitsReserve, sent);
}

} // namespace

void commitReserves(Headquarters& headquarters)
{
    const Companies& companies = headquarters.situation.companies;
    if (headquarters.situation.enemies.empty() && headquarters.situation.buildings.empty()) {
        return;
    }
    std::vector<std::vector<std::size_t>> kept(companies.size());
    for (std::size_t i = 0; i < companies.size(); ++i) {
        const Company& company = companies[i];
        if (company.part.role == PlanRole::Reserve && !company.part.isCommitted &&
            !company.part.isInSupport && company.strikes() && headquarters.isAtHisOrders(company)) {
            kept[keeperOf(companies, i)].push_back(i);
        }
    }
    for (std::size_t leader = 0; leader < kept.size(); ++leader) {
        if (!kept[leader].empty()) {
            commitFrom(headquarters, leader, kept[leader]);
        }
    }
}

} // namespace echelon
