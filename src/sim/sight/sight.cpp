#include "sight.hpp"

#include "echelon/world/battlements.hpp"

#include <map>

namespace echelon {

namespace {

struct Watcher {
    Team alliance{};
    int row = 0;
    Eye eye;
    const Viewshed* viewshed = nullptr;

    auto key() const
    {
        return std::tuple(alliance, row, eye.position.x, eye.position.z, eye.position.y, eye.radius,
                          eye.isRoofed);
    }
};

/// On even ground all who stand in a cell are taken to be at its middle, both to see and to be seen. By a
/// wall or under a roof each man looks from his own block, and is seen only along a clear line.
class Watch {
public:
    explicit Watch(SimState& state)
        : state_(state), units_(state.units), world_(state.world), viewsheds_(state.viewsheds),
          cells_(state.sides.front().seen)
    {
    }

    void run()
    {
        viewsheds_.keepUp(world_);
        postWatchers();
        lightTheGround();
        for (UnitIndex unit = 0; unit < units_.size(); ++unit) {
            spot(unit);
        }
        for (const auto& [alliance, place] : buildingsSeen_) {
            const auto [column, row] = cells_.cellOf(place);
            state_.sideOf(alliance).seen.addRun(column, row, 1);
        }
    }

private:
    bool isUnderRoof(UnitIndex unit) const
    {
        return viewsheds_.skylineAt(units_.positions.flat(unit)) > units_.positions.y[unit] + 1_fx;
    }

    void postWatchers()
    {
        std::vector<int> lastPosted(static_cast<std::size_t>(cells_.across()) * cells_.down(), -1);
        isExact_.resize(units_.size());
        for (UnitIndex unit = 0; unit < units_.size(); ++unit) {
            const Vec3 feet = units_.positions[unit];
            const auto [column, row] = cells_.cellOf(feet.flat());
            const Team alliance = state_.allianceOf(unit);
            const auto post = [&, cellRow = row](Vec3 place, bool isRoofed) {
                watchers_.push_back({alliance, cellRow, Eye::of(state_.typeOf(unit), place, isRoofed)});
            };
            isExact_[unit] = viewsheds_.isBroken(world_, column, row) || isUnderRoof(unit);
            const int kind =
                static_cast<int>(units_.profiles[unit].type) * teamCount + static_cast<int>(alliance);
            if (isExact_[unit]) {
                post(footOf(blockAt(feet)), isUnderRoof(unit));
            } else if (std::exchange(lastPosted[row * cells_.across() + column], kind) != kind) {
                const Vec2 middle = Viewsheds::middleOfCell(world_, column, row);
                post(atHeight(middle, viewsheds_.skylineAt(middle)), false);
            }
            if (const auto embrasure = embrasureAt(world_, feet);
                embrasure && world_.bounds().contains(blockAt(atHeight(embrasure->lip, feet.y)))) {
                post(atHeight(embrasure->lip, feet.y), false);
                isExact_[unit] = true;
            }
        }
        std::ranges::sort(watchers_, {}, &Watcher::key);
        const auto isSame = [](const Watcher& one, const Watcher& other) { return one.key() == other.key(); };
        watchers_.erase(std::unique(watchers_.begin(), watchers_.end(), isSame), watchers_.end());
    }

    void lightTheGround()
    {
        constexpr int cellsKnownUnderground = 3;
        for (Side& side : state_.sides) {
            side.seen.clear();
            side.underground.clear();
        }
        for (Watcher& watcher : watchers_) {
            watcher.viewshed = &viewsheds_.of(world_, watcher.eye);
            watching_ |= bitOf(watcher.alliance);
            if (!watcher.eye.isRoofed) {
                watcher.viewshed->addTo(state_.sideOf(watcher.alliance).seen);
            }
        }
        for (const Watcher& watcher : watchers_) {
            if (Side& side = state_.sideOf(watcher.alliance); watcher.eye.isRoofed) {
                auto& inTheOpen = seenInTheOpen_[static_cast<std::size_t>(watcher.alliance)];
                inTheOpen = inTheOpen ? inTheOpen : side.seen;
                watcher.viewshed->addTo(side.seen);
                side.underground =
                    side.underground.coversSameAs(cells_) ? side.underground : GroundMask(world_.bounds());
                side.underground.addDisc(watcher.viewshed->column, watcher.viewshed->row,
                                         cellsKnownUnderground);
            }
        }
    }

    void spot(UnitIndex unit)
    {
        Profile& profile = state_.units.profiles[unit];
        const bool isBuilding = units_.states[unit].isBuilding();
        unsigned seenBy = isBuilding ? profile.seenBy : 0U;
        for (unsigned alliances = watching_; alliances != 0; alliances &= alliances - 1) {
            const auto alliance = static_cast<Team>(std::countr_zero(alliances));
            if (alliance == state_.allianceOf(unit) || isSeen(alliance, unit)) {
                seenBy |= members_[static_cast<std::size_t>(alliance)];
                if (isBuilding) {
                    buildingsSeen_.emplace_back(alliance, units_.positions.flat(unit));
                }
            }
        }
        profile.seenBy = static_cast<std::uint8_t>(seenBy);
    }

    bool isSeen(Team alliance, UnitIndex unit)
    {
        const Vec3 feet = units_.positions[unit];
        const bool isCellSeen = state_.sees(alliance, feet.flat());
        // A keep shows over a wall, and a man in a tunnel may be seen where the ground over him is not.
        const bool standsOut = units_.states[unit].isBuilding() || (isExact_[unit] && isUnderRoof(unit));
        if (!isCellSeen && !standsOut) {
            return false;
        }
        const auto& inTheOpen = seenInTheOpen_[static_cast<std::size_t>(alliance)];
        if (isCellSeen && (units_.states[unit].isBuilding() ||
                           (!isExact_[unit] && (!inTheOpen || inTheOpen->has(feet.flat()))))) {
            return true;
        }
        const Fixed head = feet.y + state_.typeOf(unit).height * Eye::heightShare;
        return std::ranges::any_of(
            likeliestToSee(alliance, feet.flat(), standsOut), [&](const Watcher* watcher) {
                const Vec3 eye = watcher->eye.position;
                const auto embrasure = embrasureAt(world_, feet, eye.flat());
                return isInPlainView(world_, eye, atHeight(embrasure ? embrasure->lip : feet.flat(), head));
            });
    }

    /// The nearest few who have its cell in sight, or only in range, and then the highest.
    const std::vector<const Watcher*>& likeliestToSee(Team alliance, Vec2 place, bool needsOnlyRange)
    {
        constexpr std::size_t nearest = 8;
        constexpr std::size_t highest = 4;
        const auto [column, row] = cells_.cellOf(place);
        const auto [entry, isNew] = likeliest_.try_emplace({alliance, column, row, needsOnlyRange});
        std::vector<const Watcher*>& found = entry->second;
        if (!isNew) {
            return found;
        }
        const auto rowOf = [](const Watcher& watcher) { return std::pair(watcher.alliance, watcher.row); };
        for (auto watcher = std::ranges::lower_bound(watchers_, std::pair(alliance, row - Eye::longestRadius),
                                                     {}, rowOf);
             watcher != watchers_.end() && rowOf(*watcher) <= std::pair(alliance, row + Eye::longestRadius);
             ++watcher) {
            if (needsOnlyRange ? watcher->viewshed->reaches(column, row)
                               : watcher->viewshed->has(column, row)) {
                found.push_back(&*watcher);
            }
        }
        const Vec2 middle = Viewsheds::middleOfCell(world_, column, row);
        if (found.size() > nearest + highest) {
            // Those under a roof see least, unless it is along their own tunnel.
            std::ranges::partial_sort(found, found.begin() + nearest, {}, [&](const Watcher* watcher) {
                return std::tuple(watcher->eye.isRoofed != needsOnlyRange,
                                  squared(watcher->eye.position.flat() - middle), watcher);
            });
            std::ranges::partial_sort(
                found.begin() + nearest, found.begin() + nearest + highest, found.end(), {},
                [](const Watcher* watcher) { return std::pair(-watcher->eye.position.y, watcher); });
            found.resize(nearest + highest);
        }
        return found;
    }

    static std::array<std::uint8_t, teamCount> membersOfEach(const Alliances& alliances)
    {
        std::array<std::uint8_t, teamCount> members{};
        for (int team = 0; team < teamCount; ++team) {
            members[team] = alliances.membersWith(static_cast<Team>(team));
        }
        return members;
    }

    SimState& state_;
    const Units& units_;
    const World& world_;
    Viewsheds& viewsheds_;
    const GroundMask& cells_; ///< Only for their numbering.
    std::array<std::uint8_t, teamCount> members_ = membersOfEach(state_.alliances);
    std::vector<Watcher> watchers_;
    std::vector<bool> isExact_; ///< By unit.
    unsigned watching_ = 0;
    /// By alliance, if it has anyone under a roof: what it sees without those.
    std::array<std::optional<GroundMask>, teamCount> seenInTheOpen_;
    std::map<std::tuple<Team, int, int, bool>, std::vector<const Watcher*>> likeliest_;
    std::vector<std::pair<Team, Vec2>> buildingsSeen_;
};

} // namespace

void shareDiscoveries(SimState& state, Team team)
{
    const std::uint8_t members = state.alliances.membersWith(team);
    for (Profile& profile : state.units.profiles) {
        profile.seenBy |= (profile.seenBy & members) != 0 ? members : std::uint8_t{0};
    }
    for (int other = 0; other < teamCount; ++other) {
        if (state.alliances.areAllied(team, static_cast<Team>(other))) {
            state.sideOf(state.alliances.of(team)).explored.add(state.sides[other].explored);
        }
    }
    updateSight(state);
}

void updateSight(SimState& state)
{
    if (!state.terms.hasFog) {
        return;
    }
    Watch(state).run();

    // What an alliance sees has been drawn on the map of its lowest team, which comes first here.
    for (int team = 0; team < teamCount; ++team) {
        const Side& lowest = state.sideOf(state.alliances.of(static_cast<Team>(team)));
        Side& side = state.sides[team];
        side.seen = lowest.seen;
        side.underground = lowest.underground;
        side.explored.add(lowest.explored);
        side.explored.add(side.seen);
    }
}

} // namespace echelon
