#include "inroads.hpp"

#include "../movement/movement.hpp"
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
        isShutOut_ = isShutOut();
        if (own_ < 0 || (!isShutOut_ && (sappers_ + engines_ == 0 ||
                                         wayBetween(layer_, from_, goal_).detour < longWayRound))) {
            return {};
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
        constexpr int menForAnInroad = 70;
        constexpr int mostInroads = 4;
        constexpr int sappersForAMine = 8;
        constexpr Fixed between = 12_fx; ///< Metres.
        const int wanted =
            std::clamp(static_cast<int>(men_.size()) / menForAnInroad + 1, 1,
                       engines_ > 0 ? mostInroads : std::clamp(sappers_ / sappersForAMine, 1, mostInroads));
        const Vec2 aside = rightOf(normalised(goal_.point - from_.flat())) * between;
        std::vector<Inroad> inroads;
        for (const int lane : {0, 1, -1, 2, -2, 3, -3}) {
            const auto inroad = std::ssize(inroads) < wanted
                                    ? findBarrier(from_.flat() + aside * lane, goal_.point + aside * lane)
                                    : std::nullopt;
            if (inroad &&
                (inroads.empty() || isLike(*inroad, inroads.front(), between * (std::abs(lane) + 4)))) {
                inroads.push_back(*inroad);
            }
        }
        return inroads;
    }

    static bool isLike(const Inroad& inroad, const Inroad& first, Fixed furthest)
    {
        return inroad.kind == Inroad::Kind::Wall && first.kind == Inroad::Kind::Wall &&
               isWithin(footOf(inroad.foot).flat() - footOf(first.foot).flat(), furthest);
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
        constexpr int clearOfBuildings = 6;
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

Plan siegeLineOf(std::span<const Inroad> inroads)
{
    // Metres.
    constexpr Fixed outOfBowshot = 44_fx;
    constexpr Fixed behindTheBridgehead = 14_fx;
    const Inroad& first = inroads.front();
    const Fixed distance = first.kind == Inroad::Kind::Gap ? behindTheBridgehead : outOfBowshot;
    return {.origin = footOf(first.foot).flat() - directionOf(first.heading) * distance,
            .facing = first.heading};
}

} // namespace echelon
