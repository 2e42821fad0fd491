#include "dispositions.hpp"

#include "../formation/formation.hpp"

namespace echelon {
namespace {

constexpr std::int64_t fewestRanks = 2;
constexpr std::int64_t deepestLine = 14; ///< Ranks.

// Metres.
constexpr Fixed betweenCompanies = 1_fx;
constexpr Fixed betweenRows = 2.5_fx;
constexpr Fixed beforeReserve = 6_fx;

/// The arm of which the line is made: the foot, unless there is hardly any.
Arm armOfLine(const Companies& companies)
{
    constexpr std::size_t leastShare = 8; ///< One part in this many.
    std::array<std::size_t, allArms.size()> men{};
    std::size_t all = 0;
    for (const Company& company : companies) {
        men[static_cast<std::size_t>(company.arm)] += company.men.size();
        all += company.men.size();
    }
    return *std::ranges::find_if(
        allArms, [&](Arm arm) { return men[static_cast<std::size_t>(arm)] * leastShare >= all; });
}

std::int64_t usualRanksOf(std::int64_t men)
{
    constexpr std::int64_t filesForARank = 12;
    return std::clamp(integerRoot(men / filesForARank), fewestRanks, deepestLine);
}

Fixed frontOf(const SimState& state, std::int64_t men, std::int64_t ranks)
{
    return Fixed::fromRaw(
        std::min<std::int64_t>(Order::widestFront.raw, state.tunables.spacing.raw * men / ranks));
}

/// An army that is too large for the widest front stands in several lines, one behind another.
std::size_t countLines(const SimState& state, const Companies& companies, Arm arm)
{
    std::int64_t men = 0;
    for (const Company& company : companies) {
        men += company.arm == arm && !company.hasFled ? std::ssize(company.men) : 0;
    }
    const std::int64_t inALine = (Order::widestFront / state.tunables.spacing).floor() * deepestLine;
    return std::max<std::int64_t>(1, (men + inALine / 2) / inALine);
}

class Dispositions {
public:
    Dispositions(Situation& situation, Plan& plan)
        : state_(situation.state), companies_(situation.companies), plan_(plan),
          hasDrawnFront_(situation.order.front), frame_(plan.frame()),
          defends_(situation.order.kind != OrderKind::Assault), lineArm_(armOfLine(companies_)),
          lines_(countLines(state_, companies_, lineArm_)), below_(companies_.size())
    {
        for (std::size_t i = 1; i < companies_.size(); ++i) {
            below_[companies_[i].superior].push_back(i);
        }
    }

    void draw()
    {
        shareOutCentre(0, {true, true});
        companies_.front().part.commandRole = companies_.front().part.role;
        fitFront();
        const std::vector<std::vector<std::size_t>> supports = takeOutSupports();
        const Fixed lineDepth = layRow(line_, 0_fx, plan_.front, 0_fx);
        refuseFlanks();
        layWings();
        const Fixed missileDepth = layMissiles(lineDepth + betweenRows);
        Fixed back = lineDepth + betweenRows + missileDepth + beforeReserve;
        for (const std::vector<std::size_t>& row : supports) {
            back += layRow(row, 0_fx, plan_.front, back) + beforeReserve;
        }
        layReserves(back);
    }

private:
    /// A leader's own men, or all under one of those who answer to him.
    struct Body {
        std::size_t leader = 0;
        std::vector<std::size_t> companies;
        std::size_t line = 0; ///< Men who could stand in it.
        std::size_t horse = 0;
        std::size_t bows = 0;
        LinePoint middle;
    };

    /// Left and right.
    using Flanks = std::array<bool, 2>;

    Body bodyOf(std::size_t leader, bool isWhole) const
    {
        Body body{leader, {leader}};
        MeanPoint middle;
        for (std::size_t i = 0; i < body.companies.size(); ++i) {
            const Company& company = companies_[body.companies[i]];
            if (isWhole) {
                std::ranges::copy(below_[body.companies[i]], std::back_inserter(body.companies));
            }
            body.line += company.arm == lineArm_ && !company.hasFled ? company.men.size() : 0;
            body.horse += company.arm == Arm::Horse ? company.men.size() : 0;
            body.bows += company.shoots() ? company.men.size() : 0;
            middle.add(company.centre);
        }
        body.middle = frame_.seen(middle.value());
        return body;
    }

    /// `open` says at which ends of his stretch of the line there is nobody beyond him.
    void shareOutCentre(std::size_t leader, Flanks open)
    {
        std::vector<Body> bodies{bodyOf(leader, false)};
        for (const std::size_t below : below_[leader]) {
            bodies.push_back(bodyOf(below, true));
        }
        std::ranges::stable_sort(bodies, {}, [](const Body& body) { return body.middle.across; });
        std::vector<Body> line;
        std::vector<Body> horse;
        for (Body& body : bodies) {
            if (body.line > 0) {
                line.push_back(std::move(body));
            } else if (body.horse > body.bows && (open[0] || open[1])) {
                horse.push_back(std::move(body));
            } else {
                give(body, leader, body.bows > body.horse ? PlanRole::Missile : PlanRole::Reserve);
            }
        }
        if (lines_ == 1) {
            keepReserve(leader, line);
        }
        const Flanks covered = shareOutHorse(leader, horse, open);
        constexpr std::size_t fewestForWings = 3;
        const bool hasWings =
            line.size() >= fewestForWings || leader != 0 ||
            std::ranges::any_of(line, [](const Body& body) { return body.companies.size() > 1; });
        for (std::size_t i = 0; i < line.size(); ++i) {
            const Flanks ends{open[0] && !covered[0] && i == 0 && hasWings,
                              open[1] && !covered[1] && i + 1 == line.size() && hasWings};
            if (line[i].companies.size() > 1) {
                shareOutCentre(line[i].leader, ends);
                companies_[line[i].leader].part.commandRole = PlanRole::Centre;
            } else {
                const PlanRole role = ends[0] != ends[1] ? PlanRole::Wing : PlanRole::Centre;
                companies_[line[i].leader].part = {role, role};
                line_.push_back(line[i].leader);
            }
        }
    }

    /// His own men first, and then the rearmost, but only if that leaves a line.
    void keepReserve(std::size_t leader, std::vector<Body>& line)
    {
        constexpr std::size_t fewestLeftInLine = 2;
        constexpr std::size_t mostPercentInASmallArmy = 36;
        constexpr std::size_t mostPercentOtherwise = 26;
        constexpr std::size_t enoughPercent = 8;
        std::size_t all = 0;
        for (const Body& body : line) {
            all += body.line;
        }
        for (std::size_t kept = 0; line.size() > fewestLeftInLine && kept * 100 < all * enoughPercent;) {
            const auto best = std::ranges::min_element(line, {}, [&](const Body& body) {
                return std::tuple(companies_[body.leader].isHandToHand, body.leader != leader,
                                  body.middle.ahead);
            });
            kept += best->line;
            const std::size_t mostPercent =
                leader == 0 && best->companies.size() == 1 ? mostPercentInASmallArmy : mostPercentOtherwise;
            if (kept * 100 > all * mostPercent || companies_[best->leader].isHandToHand) {
                return;
            }
            give(*best, leader, PlanRole::Reserve);
            line.erase(best);
        }
    }

    /// Returns the flanks that now have riders.
    Flanks shareOutHorse(std::size_t leader, std::span<const Body> horse, Flanks open)
    {
        std::size_t all = 0;
        for (const Body& body : horse) {
            all += body.horse;
        }
        Flanks covered{};
        std::size_t before = 0;
        for (const Body& body : horse) {
            const bool prefersLeft =
                horse.size() == 1 ? body.middle.across < 0_fx : 2 * before + body.horse <= all;
            const std::size_t side = open[0] && (prefersLeft || !open[1]) ? 0 : 1;
            give(body, leader, PlanRole::Wing, side);
            covered[side] = true;
            before += body.horse;
        }
        return covered;
    }

    /// Shooters and the train among them keep to their own work.
    void give(const Body& body, std::size_t superior, PlanRole role, std::size_t side = 0)
    {
        for (const std::size_t i : body.companies) {
            Company& company = companies_[i];
            const bool canServe = company.strikes() && role != PlanRole::Missile;
            const PlanRole own = company.shoots() ? PlanRole::Missile : (canServe ? role : PlanRole::Reserve);
            company.part = {own, below_[i].empty() ? own : role};
            if (own == PlanRole::Wing) {
                wings_[side].push_back(i);
            } else if (own == PlanRole::Missile) {
                missiles_.push_back(i);
            } else {
                reserves_.emplace_back(i, superior);
            }
        }
    }

    Fixed spacingIn(std::size_t company) const
    {
        return spacingOf(state_, state_.units.indexOf(companies_[company].men.front()));
    }

    /// Metres, in a single rank. It saturates far beyond any front.
    Fixed lengthOf(std::span<const std::size_t> row) const
    {
        constexpr std::int64_t longest = std::int64_t{30000} * Fixed::one;
        std::int64_t length = 0;
        for (const std::size_t i : row) {
            length += spacingIn(i).raw * std::ssize(companies_[i].men);
        }
        return Fixed::fromRaw(std::min(length, longest));
    }

    /// With neither too few ranks nor too many, unless the player has drawn it.
    void fitFront()
    {
        std::int64_t men = 0;
        for (const std::size_t i : line_) {
            men += std::ssize(companies_[i].men);
        }
        const std::int64_t ranks = usualRanksOf(men);
        const Fixed gaps = betweenCompanies * static_cast<int>(line_.size());
        if (!hasDrawnFront_) {
            plan_.front = std::clamp(plan_.front - gaps, frontOf(state_, men, ranks + 1),
                                     frontOf(state_, men, std::max(fewestRanks, ranks / 2))) +
                          gaps;
        }
        plan_.front = std::min(plan_.front, Order::widestFront);
    }

    /// The foremost companies stay in the first line. Returns the others, each line from left to right.
    std::vector<std::vector<std::size_t>> takeOutSupports()
    {
        const std::size_t lines = std::min(lines_, line_.size());
        if (lines < 2) {
            return {};
        }
        // Each stretch of the front is filled from those who are behind it already.
        constexpr std::size_t abreastInAStretch = 4;
        const auto across = [&](std::size_t i) { return acrossOf(i); };
        std::ranges::stable_sort(line_, {}, across);
        std::vector<std::vector<std::size_t>> rows(lines);
        for (std::size_t first = 0; first < line_.size(); first += lines * abreastInAStretch) {
            const auto stretch =
                std::span(line_).subspan(first, std::min(lines * abreastInAStretch, line_.size() - first));
            std::ranges::stable_sort(stretch, std::greater<>(), [&](std::size_t i) {
                return std::pair(i != 0,
                                 frame_.seen(companies_[i].centre).ahead); // The commander stays back.
            });
            for (std::size_t place = 0; place < stretch.size(); ++place) {
                rows[place * lines / stretch.size()].push_back(stretch[place]);
            }
        }
        for (std::vector<std::size_t>& row : rows) {
            std::ranges::stable_sort(row, {}, across);
        }
        line_ = std::move(rows.front());
        rows.erase(rows.begin());
        for (const std::vector<std::size_t>& row : rows) {
            for (const std::size_t i : row) {
                Part& part = companies_[i].part;
                part = {.commandRole = below_[i].empty() ? PlanRole::Reserve : part.commandRole,
                        .isInSupport = true};
            }
        }
        return rows;
    }

    /// Side by side and equally deep, with their first rank `back` behind the line's. Returns their depth.
    Fixed layRow(std::span<const std::size_t> row, Fixed middle, Fixed front, Fixed back)
    {
        const Fixed whole = std::max(1_fx, lengthOf(row));
        Fixed edge = middle - front / 2;
        Fixed deepest;
        for (const std::size_t i : row) {
            const Fixed length = lengthOf({&i, 1});
            const Fixed share = front * (length / whole);
            const Fixed own = std::clamp(share - betweenCompanies, spacingIn(i), Order::widestFront);
            const Fixed depth = std::min(Order::widestFront, spacingIn(i) * (length / own).ceil());
            companies_[i].part.sector = {{edge + share / 2, -back - depth / 2}, own, depth};
            edge += share;
            deepest = std::max(deepest, depth);
        }
        return deepest;
    }

    /// In a defence, foot at the end of the line is bent back.
    void refuseFlanks()
    {
        constexpr Angle refusal = Angle::fromDegrees(35);
        for (const std::size_t i : line_) {
            if (Part& part = companies_[i].part; defends_ && part.role == PlanRole::Wing) {
                Sector& sector = part.sector;
                const int outward = part.isOnTheLeft() ? -1 : 1;
                const Vec2 along = rightOf(directionOf(refusal)) * (sector.front / 2);
                sector.turn = Angle::fromRaw(refusal.raw * outward);
                sector.middle.across += (along.x - sector.front / 2) * outward;
                sector.middle.ahead -= along.z;
            }
        }
    }

    void layWings()
    {
        constexpr Fixed besideLine = 5_fx; ///< Metres.
        const Fixed setBack = defends_ ? 12_fx : 4_fx;
        for (const int outward : {-1, 1}) {
            std::vector<std::size_t>& wing = wings_[outward < 0 ? 0 : 1];
            std::ranges::stable_sort(wing, {}, [&](std::size_t i) { return acrossOf(i) * outward; });
            const auto abreast = static_cast<std::size_t>(integerRoot(std::ssize(wing) * 2));
            LinePoint corner{plan_.front / 2 + besideLine, -setBack};
            Fixed deepest;
            for (std::size_t placed = 0; placed < wing.size(); ++placed) {
                // A wedge is twice as wide as it is deep.
                const Fixed depth =
                    spacingIn(wing[placed]) *
                    static_cast<int>(integerRoot(std::ssize(companies_[wing[placed]].men)) + 1);
                if (placed % abreast == 0 && placed > 0) {
                    corner = {plan_.front / 2 + besideLine,
                              corner.ahead - std::exchange(deepest, 0_fx) - betweenRows};
                }
                companies_[wing[placed]].part.sector = {
                    {(corner.across + depth) * outward, corner.ahead - depth / 2}, depth * 2, depth};
                corner.across += depth * 2 + betweenRows;
                deepest = std::max(deepest, depth);
            }
        }
    }

    Fixed acrossOf(std::size_t company) const { return frame_.seen(companies_[company].centre).across; }

    Fixed layMissiles(Fixed back)
    {
        constexpr int mostRanks = 10;
        std::ranges::stable_sort(missiles_, {}, [&](std::size_t i) { return acrossOf(i); });
        const Fixed length = lengthOf(missiles_);
        const Fixed front = std::clamp(plan_.front * 0.8_fx, length / mostRanks, length / int{fewestRanks});
        return layRow(missiles_, 0_fx, std::min(front, Order::widestFront), back);
    }

    /// Each leader's behind the middle of his own stretch, and the commander's behind theirs.
    void layReserves(Fixed back)
    {
        std::ranges::stable_sort(reserves_, {}, [&](const auto& reserve) {
            return std::tuple(reserve.second == 0, reserve.second, acrossOf(reserve.first));
        });
        Fixed deepest;
        for (auto first = reserves_.begin(); first != reserves_.end();) {
            const std::size_t leader = first->second;
            std::vector<std::size_t> row;
            for (; first != reserves_.end() && first->second == leader; ++first) {
                row.push_back(first->first);
            }
            const auto ranks = static_cast<int>(integerRoot(lengthOf(row).ceil() / 4)) + 1;
            const Fixed behind = leader == 0 && deepest > 0_fx ? back + deepest + betweenRows : back;
            const Fixed front = std::min(
                Order::widestFront, lengthOf(row) / ranks + betweenCompanies * static_cast<int>(row.size()));
            deepest = std::max(deepest, layRow(row, middleOfStretch(leader), front, behind));
        }
    }

    Fixed middleOfStretch(std::size_t leader) const
    {
        Extent stretch;
        for (const std::size_t i : bodyOf(leader, true).companies) {
            if (std::ranges::count(line_, i) != 0) {
                stretch.take(companies_[i].part.sector.middle);
            }
        }
        return stretch.middle().across;
    }

    const SimState& state_;
    Companies& companies_;
    Plan& plan_;
    bool hasDrawnFront_;
    LineFrame frame_;
    bool defends_;
    Arm lineArm_;
    std::size_t lines_;
    std::vector<std::vector<std::size_t>> below_; ///< By company.

    std::vector<std::size_t> line_; ///< From left to right.
    std::array<std::vector<std::size_t>, 2> wings_;
    std::vector<std::size_t> missiles_;
    std::vector<std::pair<std::size_t, std::size_t>> reserves_; ///< Each with the leader who keeps it.
};

} // namespace

Fixed usualFrontOf(const Situation& situation)
{
    constexpr std::int64_t percentInLine = 80;
    const Arm arm = armOfLine(situation.companies);
    std::int64_t men = 0;
    for (const Company& company : situation.companies) {
        men += company.arm == arm && !company.hasFled ? std::ssize(company.men) : 0;
    }
    men = men * percentInLine / 100 + 1;
    return frontOf(situation.state, men, usualRanksOf(men));
}

void drawDispositions(Situation& situation, Plan& plan)
{
    Dispositions(situation, plan).draw();
    for (Company& company : situation.companies) {
        company.part.givenAt = plan.drawnAt;
    }
}

Part latePartFor(const Company& company, const Plan& plan, std::uint32_t tick)
{
    constexpr Fixed behindLine = 24_fx; ///< Metres.
    constexpr Fixed behindLineToShoot = 12_fx;
    const bool shoots = company.shoots();
    const PlanRole role = shoots ? PlanRole::Missile : PlanRole::Reserve;
    const Fixed across =
        std::clamp(plan.frame().seen(company.centre).across, -plan.front / 2, plan.front / 2);
    const Fixed side = Fixed::fromInt(integerRoot(std::ssize(company.men)) + 1);
    return {.role = role,
            .commandRole = role,
            .sector = {{across, shoots ? -behindLineToShoot : -behindLine}, side * 2, side / 2},
            .givenAt = tick};
}

} // namespace echelon
