#include "echelon/game/match.hpp"

#include <glm/trigonometric.hpp>

namespace echelon {
namespace {

std::string describeUnit(const SimState& state, UnitHandle unit)
{
    return fmt::format("{} {} {}", state.rules.rankNames[state.units.profile(unit).rank],
                       state.typeOf(unit).label, state.units.idOf(unit));
}

} // namespace

Match::Match(const Scenario& scenario, Opening opening, const Settings& settings, glm::vec2 viewSize)
    : title_(scenario.title), isSandbox_(scenario.isSandbox), simulation_(std::move(opening.simulation)),
      controls_(*this, settings.tunables, settings.keys, viewSize, isSandbox_)
{
    if (scenario.terrain == Scenario::Terrain::Island) {
        island_ = {scenario.seed, scenario.size, {}, scenario.shape};
    }
    controls_.camera().lookAt({opening.focus.x.toFloat(), opening.focus.z.toFloat()}, scenario.cameraDistance,
                              glm::degrees(opening.facing.toRadians()), scenario.cameraPitch);
    controls_.refreshScene();
}

Result<Outcome> Match::apply(const Command& command)
{
    auto outcome = simulation_.apply(command);
    absorbChanges();
    return outcome;
}

void Match::tick()
{
    controls_.beforeTick();
    simulation_.tick();
    absorbChanges();
}

void Match::absorbChanges()
{
    controls_.absorbChanges();
    for (const Event& event : simulation_.takeEvents()) {
        if (event.kind == Event::Kind::JobOver && event.team == playerTeam) {
            notify(event.count == 0 ? "the sappers have finished"
                                    : fmt::format("the sappers have done what they can: {} {} out of reach",
                                                  event.count, event.count == 1 ? "block is" : "blocks are"));
            continue;
        }
        if (!state().groups.contains(event.group) || state().groups[event.group].team != playerTeam) {
            continue;
        }
        const UnitGroup& group = state().groups[event.group];
        if (event.kind == Event::Kind::LeaderFell) {
            notify(fmt::format("{}: the leader has fallen. {} takes over as {}", group.name,
                               describeUnit(state(), group.leader.unit), state().titleOf(group)));
        } else {
            notify("there is no way there: going as near as the ground allows");
        }
    }
}

void Match::notify(std::string text)
{
    constexpr std::size_t mostNotices = 4;
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') {
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    }
    std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
    if (notices_.size() == mostNotices) {
        notices_.erase(notices_.begin());
    }
    notices_.push_back({std::move(text)});
}

void Match::ageNotices(Seconds elapsed)
{
    for (Notice& notice : notices_) {
        notice.age += elapsed;
    }
    std::erase_if(notices_, [](const Notice& notice) { return notice.age > noticeLifetime; });
}

std::string describeLeader(const SimState& state, const UnitGroup& group)
{
    return fmt::format("{}, {}", state.titleOf(group), describeUnit(state, group.leader.unit));
}

std::string describeOrders(const SimState& state, const UnitGroup& group)
{
    constexpr std::array<std::string_view, orderKindNames.size()> doing{
        "marching", "patrolling", "guarding", "holding", "stopping", "digging", "building", "led on foot"};
    if (group.followsParent()) {
        return state.groups[state.groups.commanderOf(group.handle)].orders.empty() ? "in reserve"
                                                                                   : "following";
    }
    if (group.orders.empty()) {
        return group.isOnItsOwn ? "posted" : "idle";
    }
    const Order& order = group.orders.front();
    const std::string_view now = order.gathers ? "forming up" : doing[static_cast<std::size_t>(order.kind)];
    return group.orders.size() == 1 ? std::string(now) : fmt::format("{} +{}", now, group.orders.size() - 1);
}

} // namespace echelon
