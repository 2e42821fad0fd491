#pragma once

#include "field.hpp"

namespace echelon::test {

/// A field with short words for fights.
class Arena : public Field {
public:
    explicit Arena(bool isWar = true, std::uint64_t randomSeed = 0) : Field(makeFlatWorld(256))
    {
        apply(Declare{.terms = {.isWar = isWar}, .randomSeed = randomSeed});
    }

    /// The player's face -z, and the enemy's +z, unless told otherwise.
    Men raise(int team, Vec2 point, int count, std::string_view type = "spearman",
              std::optional<int> facing = {})
    {
        return apply(Spawn{must(state().rules.findType(type)),
                           static_cast<Team>(team),
                           {point},
                           count,
                           0,
                           Angle::fromDegrees(facing.value_or(team * 180))})
            .units;
    }
    /// A group that has formed up, and so should be out of any enemy's way. `front` is in metres.
    GroupHandle drawUp(int team, Vec2 point, int count, Formation formation = Formation::Line,
                       std::string_view type = "spearman", std::optional<int> front = {})
    {
        const GroupHandle formed = group(raise(team, point, count, type));
        apply(SetFormation{formed, formation});
        apply(OrderGroup{formed,
                         {.goal = {point},
                          .facing = Angle::fromDegrees(team * 180),
                          .front = front ? std::optional(Fixed::fromInt(*front)) : std::nullopt}});
        runUntil(30, [&] { return (*this)[formed].orders.empty(); });
        run(1);
        return formed;
    }
    /// Enemy spearmen who hold fire.
    Men dummies(Vec2 point, int count)
    {
        Men men = raise(1, point, count);
        apply(SetStance{group(men), Stance::HoldFire});
        return men;
    }
    void hold(GroupHandle group) { apply(OrderGroup{group, {.kind = OrderKind::Hold}}); }
    void advance(GroupHandle group, Vec2 goal, bool queue = false)
    {
        apply(OrderGroup{group, Order::to(OrderKind::AttackMove, {goal}), queue});
    }
    bool feels(GroupHandle group, Influence influence) const
    {
        return (*this)[group].morale.influences().has(influence);
    }
    void runUntilMelee(GroupHandle group)
    {
        runUntil(40, [&] { return (*this)[group].engagement.posture.is(Posture::Melee); });
    }
    void attack(GroupHandle group, UnitHandle target, OrderKind kind = OrderKind::Attack)
    {
        apply(OrderGroup{group, {.kind = kind, .target = target}});
    }
    Men living(Men men) const
    {
        std::erase_if(men, [&](UnitHandle man) { return !state().units.contains(man); });
        return men;
    }
    /// Those who live, and have not fled.
    std::ptrdiff_t countSteady(const Men& men) const
    {
        const Units& units = state().units;
        return std::ranges::count_if(
            living(men), [&](UnitHandle man) { return !units.conditions[units.indexOf(man)].hasFled; });
    }
    int healthOf(const Men& men) const
    {
        int health = 0;
        for (const UnitHandle man : living(men)) {
            health += state().units.profile(man).health;
        }
        return health;
    }
    template <class Condition>
    void runUntil(double limit, Condition isMet)
    {
        for (int tick = 0; !isMet(); ++tick) {
            REQUIRE(tick < limit * ticksPerSecond);
            simulation.tick();
        }
        must(validate(state()));
    }
    bool isBeaten(GroupHandle group) const { return !has(group) || (*this)[group].morale.isBroken; }
    /// Until one of the two has broken; returns whether that is the second.
    bool beats(GroupHandle first, GroupHandle second)
    {
        runUntil(180, [&] { return isBeaten(first) || isBeaten(second); });
        return !isBeaten(first);
    }
};

} // namespace echelon::test
