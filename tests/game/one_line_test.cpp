#include "support/player.hpp"

namespace echelon::test {
namespace {

/// What a player does with his army while there is nobody to flank.
struct Habit {
    std::string_view name;
    bool takesFlags = false;
    std::size_t stormsWith = 0; ///< Men.
};

/// A player who keeps his whole army in one line and flanks whatever is nearest. He sees only what his team
/// does.
class OneLine {
public:
    OneLine(Session& session, Habit habit) : session_(session), habit_(habit) {}

    void think()
    {
        recruit();
        gather();
        const PlayerView view = look();
        if (!view.groups.contains(army_) || view.groups[army_].manoeuvre || view.groups[army_].halt.isOn) {
            return;
        }
        constexpr Fixed worthFlanking = 60_fx; ///< Metres.
        const UnitGroup& army = view.groups[army_];
        const Vec2 here = view.units.position(army.leader.unit).flat();
        const Men enemies = unitsWhere([&](UnitHandle unit) {
            return view.isEnemy(unit) && isWithin(view.units.position(unit).flat() - here, worthFlanking) &&
                   !view.units.conditions[view.units.indexOf(unit)].hasFled;
        });
        if (!enemies.empty() && (army.orders.empty() || !army.orders.front().isAttack())) {
            const UnitHandle nearest = view.units.nearestTo(here, enemies);
            give(OrderGroup{army_,
                            {.kind = view.units.isBuilding(nearest) ? OrderKind::Attack : OrderKind::Flank,
                             .target = nearest}});
        } else if (army.orders.empty()) {
            give(OrderGroup{army_, Order::to(OrderKind::AttackMove, {nextGoalFrom(here)})});
        }
    }

private:
    static constexpr Issuer himself{firstPlayerOf(defaultTeam), Rights::Player};

    PlayerView look() const { return session_.look(himself); }
    /// What is refused he tries again.
    void give(const Command& command) const { session_.submit(himself, Submission{{command}}); }

    template <class Condition>
    Men unitsWhere(Condition isMet) const
    {
        const PlayerView view = look();
        Men found;
        for (UnitIndex unit = 0; unit < view.units.size(); ++unit) {
            if (isMet(view.units.handleAt(unit))) {
                found.push_back(view.units.handleAt(unit));
            }
        }
        return found;
    }

    void recruit()
    {
        const PlayerView view = look();
        const TypeId type = must(view.rules.findType(squads_ % 3 == 2 ? "archer" : "spearman"));
        const Men barracks =
            unitsWhere([&](UnitHandle unit) { return view.controls(unit) && view.typeOf(unit).recruits; });
        if (!barracks.empty() &&
            view.side().supply.floor() >= view.rules[type].cost * view.rules[type].squad) {
            give(Recruit{barracks.front(), type});
            ++squads_;
        }
    }

    /// Whenever he is not fighting, and enough are outside the line.
    void gather()
    {
        constexpr std::size_t worthGathering = 40;
        const PlayerView view = look();
        const Men soldiers = unitsWhere([&](UnitHandle unit) {
            return view.controls(unit) && !view.units.isBuilding(unit) && !view.typeOf(unit).works;
        });
        const bool hasArmy = view.groups.contains(army_);
        if (soldiers.empty() ||
            (hasArmy && (view.groups[army_].halt.isOn || view.groups[army_].manoeuvre ||
                         soldiers.size() < view.groups.strengthOf(army_) + worthGathering))) {
            return;
        }
        army_ = must(session_.apply(FormGroup{soldiers}, himself)).group;
        give(SetFormation{army_, Formation::Line});
    }

    Vec2 nextGoalFrom(Vec2 here) const
    {
        const PlayerView view = look();
        std::optional<Vec2> goal;
        for (const Flag& flag : view.flags) {
            if (flag.holder != view.team &&
                (!goal || squared(flag.position.flat() - here) < squared(*goal - here))) {
                goal = flag.position.flat();
            }
        }
        const Men keeps =
            unitsWhere([&](UnitHandle unit) { return view.controls(unit) && view.typeOf(unit).isKeep; });
        const bool storms =
            (habit_.takesFlags && !goal) || view.groups.strengthOf(army_) >= habit_.stormsWith;
        if (storms && !keeps.empty()) {
            return -view.units.position(keeps.front()).flat();
        }
        return habit_.takesFlags ? goal.value_or(here) : here;
    }

    Session& session_;
    Habit habit_;
    GroupHandle army_;
    int squads_ = 0;
};

} // namespace

TEST_CASE("Hard beats a player who keeps one line and flanks what is nearest nine times in ten",
          "[.][long][one-line]")
{
    constexpr std::uint32_t longest = 30 * 60 * ticksPerSecond;
    const int seeds = seedCount(10);
    const Habit habit = GENERATE(Habit{"takes flags", true, 250}, Habit{"rushes", false, 0},
                                 Habit{"waits at home", false, 250});
    CAPTURE(habit.name);
    int wins = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        Player player;
        player.say("set opponent.level 2");
        must(player.game().start({.seed = seed}));
        OneLine script(player.session(), habit);
        while (!player.state().isOver() && player.state().tick < longest) {
            script.think();
            player.say("tick 40");
        }
        fmt::print("one who {}, seed {}: {} after {} s, {} fallen against {}\n", habit.name, seed,
                   player.state().winner == Team{1} ? "won" : "not won", player.state().tick / ticksPerSecond,
                   player.session().info().fallen[1], player.session().info().fallen[0]);
        wins += player.state().winner == Team{1} ? 1 : 0;
    }
    CHECK(wins * 10 >= seeds * 9);
}

} // namespace echelon::test
