#include "organisation.hpp"

#include "delegation.hpp"

#include <map>

namespace echelon {
namespace {

void cutInto(const Units& units, std::span<UnitHandle> men, std::size_t bodies,
             std::vector<std::vector<UnitHandle>>& cut)
{
    if (bodies <= 1) {
        cut.emplace_back(men.begin(), men.end());
        return;
    }
    const auto spreadAlong = [&](Fixed Vec3::*axis) {
        const auto [low, high] =
            std::ranges::minmax(men, {}, [&](UnitHandle man) { return units.position(man).*axis; });
        return units.position(high).*axis - units.position(low).*axis;
    };
    Fixed Vec3::*const axis = spreadAlong(&Vec3::x) >= spreadAlong(&Vec3::z) ? &Vec3::x : &Vec3::z;
    std::ranges::sort(men, {}, [&](UnitHandle man) { return std::pair(units.position(man).*axis, man); });
    const std::size_t first = men.size() * (bodies / 2) / bodies;
    cutInto(units, men.first(first), bodies / 2, cut);
    cutInto(units, men.subspan(first), bodies - bodies / 2, cut);
}

std::size_t dividedUp(std::size_t count, std::size_t by)
{
    return (count + by - 1) / by;
}

/// A company is known here by its leader, who stands for its place and its arm.
class Organiser {
public:
    Organiser(SimState& state, std::span<const UnitHandle> units)
        : state_(state), groups_(state.groups), reorganisation_(state), units_(units)
    {
    }

    GroupHandle run()
    {
        const GroupHandle root = putUnderSenior(formCompanies(), {});
        reorganisation_.finish();
        return root;
    }

private:
    using Companies = std::vector<UnitHandle>;

    bool servesAsCompany(GroupHandle handle, const std::map<GroupHandle, std::size_t>& chosen) const
    {
        const auto isWhole = [&](GroupHandle group) {
            return chosen.contains(group) && chosen.at(group) == groups_[group].members.size();
        };
        if (!handle || !groups_[handle].isStanding || !std::ranges::all_of(groups_.treeOf(handle), isWhole)) {
            return false;
        }
        const UnitGroup& group = groups_[handle];
        const TypeId type = state_.units.profile(group.leader.unit).type;
        const std::size_t size = companySizeFor(units_.size(), state_.rules[type].arm());
        return group.members.size() * 3 >= size && group.members.size() * 2 <= size * 3 &&
               std::ranges::all_of(group.members,
                                   [&](UnitHandle man) { return state_.units.profile(man).type == type; });
    }

    Companies formCompanies()
    {
        std::map<GroupHandle, std::size_t> chosen;
        for (const UnitHandle unit : units_) {
            ++chosen[state_.units.profile(unit).group];
        }
        std::vector<GroupHandle> kept;
        for (const auto& [group, count] : chosen) {
            if (servesAsCompany(group, chosen)) {
                kept.push_back(group);
            }
        }
        std::map<TypeId, std::vector<UnitHandle>> pools;
        for (const UnitHandle unit : units_) {
            if (!std::ranges::binary_search(kept, state_.units.profile(unit).group)) {
                pools[state_.units.profile(unit).type].push_back(unit);
            }
        }
        Companies companies;
        for (const GroupHandle group : kept) {
            relieve(groups_[group]);
            companies.push_back(groups_[group].leader.unit);
        }
        for (const auto& [type, men] : pools) {
            const std::size_t size = companySizeFor(units_.size(), state_.rules[type].arm());
            for (const auto& company : cutByPosition(state_.units, men, (men.size() + size / 2) / size)) {
                fresh_.push_back(reorganisation_.form(company, true));
                companies.push_back(groups_[fresh_.back()].leader.unit);
            }
        }
        return companies;
    }

    void relieve(UnitGroup& group)
    {
        reorganisation_.attach(group.handle, {});
        group.mission.reset();
        group.part.reset();
        group.orders.clear();
    }

    /// Returns the group that leads them.
    GroupHandle putUnderSenior(Companies companies, GroupHandle parent)
    {
        const UnitHandle senior = state_.units.mostSenior(companies);
        const GroupHandle top = state_.units.profile(senior).group;
        std::erase(companies, senior);
        reorganisation_.attach(top, parent);
        if (!companies.empty() && std::ranges::count(fresh_, top) != 0) {
            constexpr std::array<std::string_view, allArms.size()> divisions{"Foot", "Horse", "Bows",
                                                                             "Engines", "Train"};
            reorganisation_.rename(
                top, parent ? divisions[static_cast<std::size_t>(state_.typeOf(senior).arm())] : "Army");
        }
        for (Companies& division : divide(companies)) {
            putUnderSenior(std::move(division), top);
        }
        return top;
    }

    /// Each arm apart, and into no more than one leader can direct.
    std::vector<Companies> divide(const Companies& companies) const
    {
        constexpr std::size_t fewestWorthDividing = 4;
        if (companies.size() <= mostUnderALeader) {
            return cutByPosition(state_.units, companies, companies.size());
        }
        std::array<Companies, allArms.size()> byArm;
        for (const UnitHandle leader : companies) {
            byArm[static_cast<std::size_t>(state_.typeOf(leader).arm())].push_back(leader);
        }
        std::array<std::size_t, allArms.size()> divisions{};
        for (std::size_t made = 0; made < mostUnderALeader; ++made) {
            // Riders are wanted on both wings, so they count double.
            const auto load = [&](Arm arm) {
                const auto i = static_cast<std::size_t>(arm);
                const std::size_t each = dividedUp(byArm[i].size(), std::max<std::size_t>(1, divisions[i]));
                return std::pair(divisions[i] == 0 && each > 0,
                                 arm == Arm::Horse && divisions[i] == 1 && each > 1 ? 2 * each + 1 : each);
            };
            const Arm heaviest = std::ranges::max(allArms, {}, load);
            if (load(heaviest).first || load(heaviest).second > fewestWorthDividing) {
                ++divisions[static_cast<std::size_t>(heaviest)];
            }
        }
        std::vector<Companies> all;
        for (std::size_t arm = 0; arm < byArm.size(); ++arm) {
            std::ranges::move(cutByPosition(state_.units, byArm[arm], divisions[arm]),
                              std::back_inserter(all));
        }
        return all;
    }

    SimState& state_;
    Groups& groups_;
    Reorganisation reorganisation_;
    std::span<const UnitHandle> units_;
    std::vector<GroupHandle> fresh_;
};

} // namespace

std::size_t companySizeFor(std::size_t force, Arm arm)
{
    // It grows with the root of the force, so that 200 make about seven companies and 10,000 about fifty.
    constexpr std::int64_t smallest = 24;
    constexpr std::int64_t largest = 200;
    constexpr std::int64_t squareForEachMan = 5;
    const auto onFoot = static_cast<std::size_t>(
        std::clamp(integerRoot(squareForEachMan * static_cast<std::int64_t>(force)), smallest, largest));
    return arm == Arm::Horse ? onFoot / 2 : onFoot;
}

std::vector<std::vector<UnitHandle>> cutByPosition(const Units& units, std::vector<UnitHandle> men,
                                                   std::size_t bodies)
{
    std::vector<std::vector<UnitHandle>> cut;
    if (!men.empty()) {
        cutInto(units, men, std::min(bodies, men.size()), cut);
    }
    return cut;
}

GroupHandle organise(SimState& state, std::span<const UnitHandle> units)
{
    return Organiser(state, units).run();
}

GroupHandle superiorFor(const SimState& state, GroupHandle command, Arm arm)
{
    std::vector<GroupHandle> below = state.groups[command].subgroups;
    std::erase_if(below, [&](GroupHandle handle) { return !state.groups[handle].isStanding; });
    if (below.size() < mostUnderALeader) {
        return command;
    }
    const auto unfitness = [&](GroupHandle handle) {
        const UnitGroup& group = state.groups[handle];
        return std::tuple(!group.answersToParent(), state.typeOf(group.leader.unit).arm() != arm,
                          state.groups.treeOf(handle).size());
    };
    return superiorFor(state, std::ranges::min(below, {}, unfitness), arm);
}

} // namespace echelon
