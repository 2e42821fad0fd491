#include "captain.hpp"

#include "../movement/movement.hpp"
#include "advance.hpp"
#include "alarm.hpp"
#include "charges.hpp"
#include "drawing_up.hpp"
#include "facing.hpp"
#include "lookout.hpp"
#include "placing.hpp"
#include "reach.hpp"
#include "shocks.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

constexpr int fewestToMatter = 3; ///< Enemies behind it.

class Captain {
public:
    Captain(SimState& state, const EnemyGrid& grid, UnitGroup& group, const EngagementRules& rules,
            const Contact& contact, std::span<const UnitIndex> men, Frontage& frontage)
        : state_(state), units_(state.units), grid_(grid), group_(group), engagement_(group.engagement),
          posture_(group.engagement.posture), rules_(rules), contact_(contact), men_(men), frontage_(frontage)
    {
    }

    void run()
    {
        if (!rules_.mayFight() || men_.empty() || breaksOff()) {
            if (posture_.is(Posture::Melee) && !group_.morale.isBroken && !group_.isFallingBack()) {
                shakeByPullingOut(group_);
            }
            if (!rules_.mayFight()) {
                engagement_.breaksOffUntil = std::max(engagement_.breaksOffUntil, state_.tick);
            }
            dismiss(PostureCue::IsClear);
            return;
        }
        const auto encounter = findEncounter();
        if (!encounter || encounter->intent == CombatIntent::Skirmish) {
            constexpr int ticksOfLull = ticksPerSecond;
            engagement_.quietTicks += engagement_.line ? ticksBetweenGlances : 0;
            if (!engagement_.line || engagement_.quietTicks >= ticksOfLull) {
                dismiss(encounter ? PostureCue::Scatters : PostureCue::IsClear);
            }
            return;
        }
        if (!engagement_.line || !closeRanks(state_, group_, men_)) {
            drawUp(*encounter, engagement_.line ? engagement_.line->facing : frontOnMeeting(state_, group_));
        }
        engagement_.opponent = units_.handleAt(encounter->enemy);

        decide(*encounter);
        move(*encounter);
    }

private:
    Angle bearingOf(const Encounter& encounter) const
    {
        return headingOf(units_.positions.flat(encounter.enemy) - units_.positions.flat(encounter.foremost));
    }

    /// It has just been told to attack someone else, who is not through those that it fights.
    bool breaksOff()
    {
        constexpr std::uint32_t ticksToGetClear = 4 * ticksPerSecond;
        const UnitGroup& commander = state_.groups[state_.groups.commanderOf(group_.handle)];
        if (!posture_.is(Posture::Melee) || !rules_.preferred || !contact_.striker ||
            state_.tick - commander.engagement.orderedAt >= ticksBetweenGlances) {
            return false;
        }
        const Vec2 from = units_.positions.flat(*contact_.striker);
        const Fighter& fighter = units_.fighters[*contact_.striker];
        const Vec2 toTarget = units_.position(rules_.preferred).flat() - from;
        if (isOfTarget(state_, rules_, units_.indexOf(fighter.foe)) || isWithin(toTarget, alertRange) ||
            isWithin(headingOf(toTarget), headingOf(fighter.aim - from), frontArc)) {
            return false;
        }
        engagement_.breaksOffUntil = state_.tick + ticksToGetClear;
        return true;
    }

    void dismiss(PostureCue cue)
    {
        if (engagement_.line) {
            dismissLine(state_, group_);
            engagement_.vainTicks = 0;
        }
        engagement_.opponent = {};
        posture_.on(cue);
    }

    std::optional<Encounter> findEncounter() const
    {
        constexpr std::size_t menForEachDefender = 4;
        if (!contact_.striker || men_.size() < fewestForALine) {
            return lookOut(state_, grid_, group_, men_, rules_);
        }
        // At a building it does not form up again for every few who come out.
        if (posture_.is(Posture::Skirmishing) && rules_.preferred && units_.isBuilding(rules_.preferred)) {
            const UnitGroup* theirs = state_.groupOf(units_.fighters[*contact_.striker].foe);
            if (theirs == nullptr || theirs->members.size() * menForEachDefender < men_.size()) {
                return Encounter{};
            }
        }
        const bool stands = rules_.latitude != Latitude::Chases || engagement_.standsGround ||
                            (!rules_.isSentIn && !posture_.is(Posture::Advancing));
        return Encounter{stands ? CombatIntent::Stand : CombatIntent::Advance,
                         units_.indexOf(units_.fighters[*contact_.striker].foe), *contact_.striker};
    }

    void drawUp(const Encounter& encounter, Angle facing)
    {
        const bool hasStood = encounter.intent == CombatIntent::Stand && engagement_.stillTicks > 0;
        const auto narrows = hasStood ? std::nullopt : narrowsAt(state_, group_, encounter);
        engagement_.isCramped = narrows.has_value();
        drawUpLine(state_, group_, men_, encounter.foremost, narrows ? bearingOf(encounter) : facing,
                   narrows);
    }

    void face(const Encounter& encounter)
    {
        drawUp(encounter, turnedOnTheSpot(engagement_.line->facing, bearingOf(encounter)));
        engagement_.turned = {};
    }

    /// It has halted for an enemy who is not before it, and is still some way off.
    bool hasTimeToFace(const Encounter& encounter) const
    {
        return encounter.gap > alertRange && !contact_.striker && group_.formation != Formation::Box &&
               !isWithin(bearingOf(encounter), engagement_.line->facing, frontArc);
    }

    void decide(const Encounter& encounter)
    {
        constexpr int ticksToBrace = ticksPerSecond;
        if (posture_.is(Posture::Melee)) {
            return;
        }
        engagement_.quietTicks = 0;
        if (encounter.intent == CombatIntent::Stand) {
            posture_.on(PostureCue::Stands);
            if (hasTimeToFace(encounter)) {
                engagement_.standsGround = false;
                engagement_.stillTicks = 0;
                face(encounter);
            }

            engagement_.stillTicks += engagement_.standsGround ? 0 : ticksBetweenGlances;
            if (!engagement_.standsGround && engagement_.stillTicks >= ticksToBrace) {
                engagement_.standsGround = true;
                std::ranges::for_each(engagement_.line->files, [](File& file) { file.home = file.lead; });
            }
            return;
        }
        if (encounter.intent == CombatIntent::Pursue && !posture_.is(Posture::Pursuing)) {
            engagement_.vainTicks = 0;
        }
        posture_.on(encounter.intent == CombatIntent::Pursue ? PostureCue::Pursues : PostureCue::Advances);
        engagement_.standsGround = false;
        engagement_.stillTicks = 0;
        // One who is attacked has no time for it, and has to come round as in a fight.
        const bool isBeset = contact_.striker.has_value();
        if (!isBeset && !isWithin(bearingOf(encounter), engagement_.line->facing, frontArc)) {
            face(encounter);
        }
    }

    /// Metres a tick.
    Fixed paceToward(const Encounter& encounter, bool runs) const
    {
        constexpr Fixed lookAhead = 4_fx; ///< Metres.
        const UnitIndex slowest =
            std::ranges::min(men_, {}, [&](UnitIndex unit) { return state_.typeOf(unit).speed; });
        const Vec3 from = units_.positions[encounter.foremost];
        const Vec2 ahead = from.flat() + directionOf(engagement_.line->facing) * lookAhead;
        const auto height = heightAfterWalk(state_.navigation.layer(), from, ahead, 0_fx);
        return state_.typeOf(slowest).speed / ticksPerSecond *
               paceOverGround(state_, from, atHeight(ahead, height.value_or(from.y))) *
               (runs ? runningPace(state_.tunables, group_.morale.fatigue) : 1_fx);
    }

    /// A charge goes on until the last file has struck home.
    bool isCharging() const
    {
        return std::ranges::any_of(men_, [&](UnitIndex unit) {
            return units_.stands[unit].row == 0 && units_.stands[unit].run > 0_fx;
        });
    }

    bool runsAt(const Encounter& encounter) const
    {
        return encounter.gap <= chargeRangeOf(state_.typeOf(encounter.foremost));
    }

    Advance advanceFor(const Encounter& encounter) const
    {
        constexpr Fixed toGetWithinReach = 1.5_fx; ///< Metres.
        const bool goes = posture_.is(Posture::Advancing) || posture_.is(Posture::Pursuing);
        Advance advance{.pace = paceToward(encounter, (goes && runsAt(encounter)) || isCharging())};
        if (goes) {
            advance.toward = units_.positions.flat(encounter.enemy);
        } else if (engagement_.standsGround || rules_.latitude != Latitude::Chases) {
            advance.leash = rules_.latitude == Latitude::HoldsGround ? toGetWithinReach : fewSteps;
        }
        return advance;
    }

    void move(const Encounter& encounter)
    {
        constexpr Fixed beyondHim = 9_fx; ///< Metres, which is far enough to see how deep he stands.
        constexpr Fixed furthest = 32_fx;
        const bool fights = posture_.is(Posture::Melee);
        const Fixed wing = fights ? engagement_.line->width() / 2 : 0_fx;
        frontage_.survey(state_, grid_, group_,
                         std::min(furthest, std::max(encounter.gap + beyondHim, wing)));
        const Advance advance = advanceFor(encounter);
        if (!state_.terms.isWar && posture_.is(Posture::Advancing) && runsAt(encounter)) {
            alarmThoseAhead(state_, *engagement_.line, frontage_, encounter);
        }
        const LineProgress progress = moveLine(state_, group_, frontage_, advance);
        if (progress.touches || contact_.striker) {
            posture_.on(PostureCue::Touches);
        }
        const bool laps = placeMen(state_, group_, frontage_, advance.pace,
                                   !advance.toward || progress.isBarred || progress.touches);
        noteInfluences(advance, progress, laps);
        // Nobody can mend his ranks while he is being driven back.
        if (progress.filesPushedBack == 0) {
            engagement_.ticksInDisorder = std::max(0, engagement_.ticksInDisorder - ticksBetweenGlances);
        }
        fillGaps(state_, group_, frontage_);
        if (posture_.is(Posture::Melee)) {
            keepFighting(encounter, progress);
        } else {
            giveUpIfVain(progress);
        }
    }

    void noteInfluences(const Advance& advance, const LineProgress& progress, bool laps)
    {
        Morale& morale = group_.morale;
        morale.note(engagement_.isInOrder()
                        ? Influence::Ranks
                        : (engagement_.isCramped ? Influence::Cramped : Influence::RanksBroken));
        if (engagement_.standsGround) {
            morale.note(group_.facesAllRound() ? Influence::AllRound : Influence::Braced);
        }
        if (advance.toward && !progress.isBarred && isCharging()) {
            morale.note(Influence::Charging);
        }
        engagement_.coveredEnds = static_cast<std::uint8_t>(frontage_.coveredEnds());
        if (engagement_.coveredEnds > 0) {
            morale.note(Influence::Neighbours);
        }
        if (laps) {
            morale.note(Influence::Laps);
        }
        if (progress.filesPushedBack > 0) {
            morale.note(Influence::PushedBack);
        }
        // To give ground in the middle while the wings close in is no defeat.
        if (progress.filesPushedBack > 0 && !laps) {
            shakeByGivingGround(group_,
                                Fixed::ratio(progress.filesPushedBack, engagement_.line->fileCount()));
        }
        if (frontage_.enemiesBehind() >= fewestToMatter) {
            morale.note(Influence::Flanked);
            shakeByEnemiesBehind(state_, group_, frontage_.enemiesBehind());
        }
    }

    void keepFighting(const Encounter& encounter, const LineProgress& progress)
    {
        constexpr int ticksOutOfTouch = 3 * ticksBetweenGlances;
        engagement_.isHandToHand = true;
        engagement_.stillTicks = 0;
        engagement_.vainTicks = 0;
        engagement_.quietTicks = contact_.striker ? 0 : engagement_.quietTicks + ticksBetweenGlances;
        if (engagement_.quietTicks >= ticksOutOfTouch ||
            (encounter.intent == CombatIntent::Pursue && !progress.touches)) {
            posture_.on(PostureCue::LosesTouch);
            engagement_.isCramped = false;
            return;
        }
        if (engagement_.isCramped) {
            shakeByCrush(group_);
        } else if (!engagement_.standsGround && tickOf(state_, group_) % ticksPerSecond == 0) {
            engagement_.isCramped = narrowsAt(state_, group_, encounter).has_value();
        }
        if (!progress.touches && !group_.facesAllRound()) {
            if (comeRound(state_, group_, bearingOf(encounter), frontage_.enemies().size(),
                          isOfTarget(state_, rules_, encounter.enemy))) {
                face(encounter);
            }
            return;
        }
        engagement_.turned = {};
        if (tickOf(state_, group_) % ticksPerSecond == 0 && frontage_.enemiesBehind() < fewestToMatter) {
            if (const auto square = squaredUp(state_, group_, encounter.enemy)) {
                drawUp(encounter, *square);
            }
        }
    }

    void giveUpIfVain(const LineProgress& progress)
    {
        constexpr int longestStall = 3 * ticksPerSecond;
        constexpr int longestPursuitOnFoot = 6 * ticksPerSecond;
        constexpr int longestPursuit = 15 * ticksPerSecond;
        constexpr std::uint32_t ticksWary = 8 * ticksPerSecond;
        const bool pursues = posture_.is(Posture::Pursuing);
        const bool isVain =
            pursues || (posture_.is(Posture::Advancing) && !progress.getsOn && !progress.isBarred);
        engagement_.vainTicks = isVain ? engagement_.vainTicks + ticksBetweenGlances : 0;
        const int limit =
            pursues ? (state_.typeOf(men_.front()).isMounted() ? longestPursuit : longestPursuitOnFoot)
                    : longestStall;
        if (engagement_.vainTicks >= limit) {
            engagement_.waryUntil = state_.tick + ticksWary;
            dismiss(PostureCue::IsClear);
        }
    }

    SimState& state_;
    Units& units_;
    const EnemyGrid& grid_;
    UnitGroup& group_;
    Engagement& engagement_;
    PostureState& posture_;
    const EngagementRules& rules_;
    const Contact& contact_;
    std::span<const UnitIndex> men_;
    Frontage& frontage_;
};

} // namespace

void commandInFight(SimState& state, const EnemyGrid& grid, UnitGroup& group, const EngagementRules& rules,
                    const Contact& contact, std::span<const UnitIndex> men, Frontage& frontage)
{
    Captain(state, grid, group, rules, contact, men, frontage).run();
}

} // namespace echelon
