#include "inroads.hpp"

#include "../movement/movement.hpp"
#include "underpass.hpp"
#include "way.hpp"

namespace echelon {
namespace {

class Reconnaissance {
public:
    Reconnaissance(const SimState& state, const UnitGroup& holder)
        : state_(state), layer_(state.layerFor(holder.team)), team_(holder.team),
          goal_(holder.mission->order.goal),
          men_(state.groups.membersOf(state.groups.commandOf(holder.handle))),
          from_(state.units.position(state.units.nearestTo(state.units.centreOf(men_), men_))),
          own_(layer_.componentAt(blockAt(from_)))
    {
        for (const UnitHandle man : men_) {
            sappers_ += state.typeOf(man).works ? 1 : 0;
            engines_ += state.typeOf(man).isEngine() ? 1 : 0;
        }
    }

    std::vector<Inroad> run()
    {
        constexpr Fixed longWayRound = 120_fx; ///< Metres more than the straight line.
        if (own_ < 0) {
            return {};
        }
        isShutOut_ = isShutOut();
        if (!isShutOut_) {
            if (const auto underpass = findUnderpass(state_.world, layer_, from_, goal_)) {
                return {*underpass};
            }
            if (sappers_ + engines_ == 0 || wayBetween(layer_, from_, goal_).detour < longWayRound) {
                return {};
            }
        }
        std::vector<Inroad> inroads = sappers_ + engines_ > 0 ? findWorks() : std::vector<Inroad>();
        if (const auto gate = inroads.empty() && isShutOut_ ? findGate() : std::nullopt) {
            inroads.push_back(*gate);
        }
        return inroads;
    }

private:
    /// The goal may be on a roof or a rock, so it is the ground round it that counts.
    bool isShutOut() const
    {
        constexpr int roomToStand = 2; ///< As a clearance.
        constexpr int nearEnough = 12; ///< Blocks.
        std::optional<std::pair<std::int64_t, bool>> nearest;
        const BlockPos middle = blockAt(atHeight(goal_.point, 0_fx));
        layer_.forPlacesIn(
            BlockBox{middle, middle}.grownBy(nearEnough),
            [&](BlockPos block, const Place& place, Component component) {
                const std::pair found(squared(footOf(block).flat() - goal_.point), component != own_);
                nearest = place.clearance >= roomToStand ? std::min(nearest.value_or(found), found) : nearest;
            });
        return nearest && nearest->second;
    }

    std::vector<Inroad> findWorks() const
    {
        constexpr int mostInroads = 6;
        constexpr int sappersForAMine = 6;
        // Metres.
        constexpr int betweenLanes = 2;
        constexpr int furthestAside = 30;
        const int wanted =
            std::clamp(engines_ > 0 ? engines_ + 1 : sappers_ / sappersForAMine, 1, mostInroads);
        const Vec2 right = rightOf(normalised(goal_.point - from_.flat()));
        std::vector<Inroad> inroads;
        for (int aside = 0; aside <= furthestAside && std::ssize(inroads) < wanted;
             aside = aside > 0 ? -aside : betweenLanes - aside) {
            const auto inroad = findBarrier(from_.flat() + right * aside, goal_.point + right * aside);
            if (inroad && (inroads.empty() || (goesWith(*inroad, inroads) && hasRoomBehind(*inroad)))) {
                inroads.push_back(*inroad);
            }
        }
        return inroads;
    }

    /// A breach at a corner leads only onto the next wall.
    bool hasRoomBehind(const Inroad& inroad) const
    {
        constexpr Fixed elbowRoom = 3_fx; ///< Metres.
        return std::ranges::all_of(std::array{-1, 1}, [&](int side) {
            const Vec2 point = insideOf(inroad) + rightOf(directionOf(inroad.heading)) * (elbowRoom * side);
            const auto place = placeFor(layer_, {point});
            return place && !isMasonry(state_.world.at(*place - BlockPos{0, 1, 0})) &&
                   (!isShutOut_ || !ownGroundAt(point));
        });
    }

    /// It is in the same wall as the others, and clear of them.
    static bool goesWith(const Inroad& inroad, std::span<const Inroad> others)
    {
        // Metres.
        constexpr Fixed nearest = 7_fx;
        constexpr Fixed furthest = 60_fx;
        return inroad.kind == Inroad::Kind::Wall && std::ranges::all_of(others, [&](const Inroad& other) {
                   const Vec2 between = footOf(inroad.foot).flat() - footOf(other.foot).flat();
                   return other.kind == Inroad::Kind::Wall && !isWithin(between, nearest) &&
                          isWithin(between, furthest);
               });
    }

    std::optional<BlockPos> ownGroundAt(Vec2 point) const
    {
        const auto place = placeFor(layer_, {point});
        return place && layer_.componentAt(*place) == own_ && !isWading(state_, footOf(*place))
                   ? place
                   : std::nullopt;
    }

    /// Where the line last leaves his own ground; or if there is a way round, where it first meets masonry.
    std::optional<Inroad> findBarrier(Vec2 from, Vec2 to) const
    {
        const Vec2 forward = normalised(to - from);
        const int metres = length(to - from).floor();
        std::optional<BlockPos> foot;
        int footAt = 0;
        for (int along = 0; along <= metres; ++along) {
            const Vec2 point = from + forward * along;
            if (!isShutOut_ && foot &&
                isMasonry(state_.world.at(blockAt(atHeight(point, footOf(*foot).y + 1_fx))))) {
                return lookBeyond(*foot, from + forward * footAt, forward);
            }
            if (const auto ground = ownGroundAt(point)) {
                foot = ground;
                footAt = along;
            }
        }
        return isShutOut_ && foot && footAt < metres ? lookBeyond(*foot, from + forward * footAt, forward)
                                                     : std::nullopt;
    }

    std::optional<Inroad> lookBeyond(BlockPos foot, Vec2 from, Vec2 forward) const
    {
        // Metres.
        constexpr int atTheFoot = 3;
        constexpr int longestBridge = 60;
        constexpr int clearOfBuildings = 5;
        for (int along = 1; along <= longestBridge; ++along) {
            const Vec2 point = from + forward * along;
            const BlockPos chest = blockAt(atHeight(point, footOf(foot).y + 1_fx));
            const bool isByBuilding =
                std::ranges::any_of(state_.navigation.obstacles(), [&](const Obstacle& building) {
                    return building.box.grownBy(clearOfBuildings).coversColumn(chest.x, chest.z);
                });
            if (isByBuilding && along <= atTheFoot) {
                return std::nullopt;
            }
            const bool isWall = stopsClicks(state_.world.at(chest));
            if (isWall && (along <= atTheFoot || sappers_ == 0)) {
                return along <= atTheFoot
                           ? std::optional(Inroad{Inroad::Kind::Wall, foot, chest, headingOf(forward)})
                           : std::nullopt;
            }
            const auto bank = placeFor(layer_, {point});
            if (sappers_ > 0 && along > 1 &&
                (isWall || (bank && bank->y >= foot.y - 1 && !isWading(state_, footOf(*bank))))) {
                return Inroad{Inroad::Kind::Gap, foot, isWall ? chest - BlockPos{0, 1, 0} : *bank,
                              headingOf(forward)};
            }
        }
        return std::nullopt;
    }

    /// The nearest that his side has seen, and that he can get to.
    std::optional<Inroad> findGate() const
    {
        std::optional<std::pair<std::int64_t, Inroad>> nearest;
        for (UnitIndex unit = 0; unit < state_.units.size(); ++unit) {
            const UnitHandle gate = state_.units.handleAt(unit);
            if (!state_.typeOf(unit).isGate || state_.allianceOf(unit) == state_.alliances.of(team_) ||
                !state_.isSeenBy(team_, gate)) {
                continue;
            }
            const Vec3 middle = state_.units.positions[unit];
            const auto foot = nearestPlace(layer_, Destination::at(middle), own_);
            const std::int64_t distance =
                squared(middle.flat() - from_.flat()) + squared(middle.flat() - goal_.point);
            if (foot && isWithin(footOf(*foot).flat() - middle.flat(), state_.typeOf(unit).radius + 2_fx) &&
                (!nearest || distance < nearest->first)) {
                nearest = {distance,
                           {Inroad::Kind::Gate, *foot, blockAt(middle),
                            headingOf(middle.flat() - footOf(*foot).flat()), gate}};
            }
        }
        return nearest ? std::optional(nearest->second) : std::nullopt;
    }

    const SimState& state_;
    const NavLayer& layer_;
    Team team_;
    Destination goal_;
    std::vector<UnitHandle> men_;
    Vec3 from_;
    Component own_;
    int sappers_ = 0;
    int engines_ = 0;
    bool isShutOut_ = false;
};

} // namespace

std::vector<Inroad> chooseInroads(const SimState& state, const UnitGroup& holder)
{
    constexpr int mostSieges = 5;
    return holder.mission->plan.sieges < mostSieges ? Reconnaissance(state, holder).run()
                                                    : std::vector<Inroad>();
}

Vec2 insideOf(const Inroad& inroad)
{
    return footOf(inroad.beyond).flat() + directionOf(inroad.heading) * clearOfTheWall;
}

Plan siegeLineOf(std::span<const Inroad> inroads)
{
    // Metres.
    constexpr Fixed outOfBowshot = 44_fx;
    constexpr Fixed behindTheBridgehead = 14_fx;
    const Inroad& first = inroads.front();
    const bool isAtAWall = first.kind == Inroad::Kind::Wall || first.kind == Inroad::Kind::Gate;
    const Fixed distance = isAtAWall ? outOfBowshot : behindTheBridgehead;
    return {.origin = footOf(first.foot).flat() - directionOf(first.heading) * distance,
            .facing = first.heading};
}

} // namespace echelon
