#include "echelon/control/reports.hpp"

namespace echelon {
namespace {

using Kind = Event::Kind;
using Urgency = Report::Urgency;

std::optional<Urgency> urgencyOf(const Event& event, const UnitGroup& group)
{
    switch (event.kind) {
    case Kind::Broke:
    case Kind::MissionOutOfReach:
    case Kind::MissionGivenUp:
        return Urgency::Grave;
    case Kind::LeaderFell:
        return !group.parent && !group.subgroups.empty()
                   ? Urgency::Grave
                   : (group.subgroups.empty() ? Urgency::Routine : Urgency::Notable);
    case Kind::Wavers:
    case Kind::Attacks:
    case Kind::Besieges:
    case Kind::MissionDone:
        return Urgency::Notable;
    case Kind::Rallied:
    case Kind::Deploys:
    case Kind::CommitsReserve:
        return Urgency::Routine;
    default:
        return std::nullopt;
    }
}

/// Its place in a plan, or else the command that it is in.
std::string subjectOf(const PlayerView& known, const UnitGroup& group, Kind kind)
{
    // Those who rally have no place in the line yet.
    if (known.groups.playsPart(group.handle) && kind != Kind::Rallied &&
        (group.parent || !group.subgroups.empty())) {
        std::string role(describeRole(group.part->role, *group.part));
        role.front() = static_cast<char>(role.front() - 'a' + 'A');
        return role;
    }
    return group.parent && group.subgroups.empty() ? known.groups[group.parent].name : std::string();
}

bool resumes(const UnitGroup& group)
{
    return group.answersToParent() || group.mission ||
           std::ranges::any_of(group.orders, [](const Order& order) {
               return !order.gathers && order.kind != OrderKind::Hold;
           });
}

std::string wordsForOne(const PlayerView& known, const Event& event, const UnitGroup& group,
                        std::string_view subject)
{
    // The name of a group with subgroups is that of the whole command.
    const std::string name =
        group.subgroups.empty() ? group.name : fmt::format("{}'s company", nameOfLeader(known, group));
    const std::string_view who = group.part && !subject.empty() ? subject : name;
    switch (event.kind) {
    case Kind::Wavers:
        return fmt::format("{} {} wavering", who, who.ends_with('s') || who.ends_with("men") ? "are" : "is");
    case Kind::Broke:
        return fmt::format("{}: broken, and falling back", name);
    case Kind::Rallied:
        return fmt::format("{}: rallied, and {}", name,
                           resumes(group) ? "going on with its orders" : "waiting for orders");
    case Kind::LeaderFell:
        return fmt::format("{}: the leader has fallen. {} takes over", group.name,
                           nameOfLeader(known, group));
    case Kind::CommitsReserve:
        return fmt::format("The reserve goes in: {}", name);
    case Kind::Deploys:
        return fmt::format("{}: deploying for battle", nameOfLeader(known, group));
    case Kind::Besieges:
        return fmt::format("{}: the way is barred, and we will open one", nameOfLeader(known, group));
    case Kind::Attacks:
        return fmt::format("{}: going in", nameOfLeader(known, group));
    case Kind::MissionOutOfReach:
        return fmt::format("{}: there is no way further", nameOfLeader(known, group));
    case Kind::MissionGivenUp:
        return fmt::format("{}: we are too few, and break off the assault", nameOfLeader(known, group));
    default:
        return fmt::format("{}: {}", nameOfLeader(known, group),
                           static_cast<OrderKind>(event.count) == OrderKind::Assault ? "the place is ours"
                                                                                     : "we have fallen back");
    }
}

std::string wordsForMany(Kind kind, std::string_view subject, std::size_t count)
{
    if (kind == Kind::CommitsReserve) {
        return fmt::format("The reserve goes in: {} companies", count);
    }
    const std::string_view what = kind == Kind::Wavers    ? "are wavering"
                                  : kind == Kind::Broke   ? "have broken"
                                  : kind == Kind::Rallied ? "have rallied"
                                                          : "have lost their leaders";
    return fmt::format("{}{}{} companies {}", subject, subject.empty() ? "" : ": ", count, what);
}

} // namespace

void Reports::hear(const PlayerView& known, const Event& event)
{
    constexpr std::uint32_t ticksOfOneStory = 15 * ticksPerSecond;
    constexpr Fixed samePlace = 80_fx; ///< Metres.
    const UnitGroup* group = known.groups.contains(event.group) ? &known.groups[event.group] : nullptr;
    if (event.kind == Kind::DiggingHeard) {
        // It may be a tower's sentry who hears it, and it is the place that matters.
        keep({.tick = known.tick,
              .team = event.team,
              .group = group != nullptr ? known.groups.idOf(event.group) : 0,
              .position = event.position,
              .text = "We hear digging under the ground: the enemy is mining",
              .urgency = Urgency::Grave,
              .kind = event.kind});
        return;
    }
    const auto urgency = group != nullptr ? urgencyOf(event, *group) : std::nullopt;
    if (!urgency) {
        return;
    }
    const Serial id = known.groups.idOf(event.group);
    Report report{.tick = known.tick,
                  .team = event.team,
                  .group = id,
                  .position = known.units.position(group->leader.unit),
                  .urgency = *urgency,
                  .kind = event.kind,
                  .subject = subjectOf(known, *group, event.kind)};
    const bool isOfTheWhole = event.kind == Kind::Deploys || event.kind == Kind::Besieges ||
                              event.kind == Kind::Attacks || event.kind >= Kind::MissionDone;
    const auto earlier = std::ranges::find_if(reports_, [&](const Report& other) {
        const bool isAlike = other.team == report.team && other.kind == report.kind &&
                             other.urgency == report.urgency && report.tick - other.tick <= ticksOfOneStory;
        return isAlike &&
               (isOfTheWhole ? other.group == id
                             : other.subject == report.subject &&
                                   (!report.subject.empty() ||
                                    isWithin(other.position.flat() - report.position.flat(), samePlace)));
    });
    if (earlier != reports_.end()) {
        report.groups = std::move(earlier->groups);
        reports_.erase(earlier);
    }
    if (std::ranges::count(report.groups, id) == 0) {
        report.groups.push_back(id);
    }
    report.text = report.groups.size() == 1 ? wordsForOne(known, event, *group, report.subject)
                                            : wordsForMany(report.kind, report.subject, report.groups.size());
    keep(std::move(report));
}

void Reports::keep(Report report)
{
    if (reports_.size() == mostKept) {
        reports_.erase(reports_.begin());
    }
    reports_.push_back(std::move(report));
}

std::array<const Report*, Reports::mostShown> Reports::pressing(std::uint32_t now) const
{
    constexpr std::uint32_t ticksShown = 12 * ticksPerSecond;
    std::array<const Report*, mostShown> shown{};
    std::size_t count = 0;
    for (const Urgency urgency : {Urgency::Grave, Urgency::Notable, Urgency::Routine}) {
        for (auto report = reports_.rbegin();
             report != reports_.rend() && now - report->tick <= ticksShown && count < mostShown; ++report) {
            if (report->urgency == urgency) {
                shown[count++] = &*report;
            }
        }
    }
    return shown;
}

Phrase nameOfLeader(const PlayerView& known, const UnitGroup& group)
{
    const std::vector<std::string>& names = known.rules.leaderNames;
    const Serial id = known.units.idOf(group.leader.unit);
    return names.empty() ? Phrase("{} {}", known.titleOf(group), id)
                         : Phrase("{} {}", known.titleOf(group), names[id % names.size()]);
}

std::string_view describeRole(PlanRole role, const Part& part)
{
    if (part.fallsBack) {
        return part.isCommitted ? "rearguard" : "main body";
    }
    constexpr std::array<std::string_view, planRoleNames.size()> words{"centre", "right wing", "shooters",
                                                                       "reserve"};
    return role == PlanRole::Wing && part.isOnTheLeft() ? "left wing" : words[static_cast<std::size_t>(role)];
}

} // namespace echelon
