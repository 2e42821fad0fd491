// What the tutorial teaches. The places here agree with assets/scenarios/tutorial*.toml.
#include "lessons.hpp"

namespace echelon {
namespace {

constexpr Vec2 drillGround{0_fx, -6_fx};
constexpr Vec2 nearBank{0_fx, -22_fx};
constexpr Vec2 farBank{0_fx, -34_fx};
constexpr Vec2 enemyGround{0_fx, -84_fx};
constexpr Vec2 nearFlag{-18_fx, -14_fx};
constexpr Vec2 farFlag{14_fx, -56_fx};
constexpr Vec2 outcrop{-26_fx, 4_fx};
constexpr Fixed ringRadius = 6_fx;    ///< Metres.
constexpr Fixed shortestWalk = 12_fx; ///< Metres.
// Men.
constexpr std::size_t fewestBoxed = 3;
constexpr std::size_t fewestAlike = 5;
constexpr std::size_t fewestGrouped = 30;
constexpr std::size_t mostInRemnant = 10;

bool hasSelected(const Pupil& pupil, Gesture gesture, std::size_t fewest)
{
    return pupil.gesture == gesture && pupil.controls.selecting().soldiers().size() >= fewest;
}

template <class Predicate>
bool hasGroup(const Pupil& pupil, Predicate predicate)
{
    return std::ranges::any_of(pupil.known.groups.all(), [&](const UnitGroup& group) {
        return pupil.known.controls(group) && predicate(group);
    });
}

template <class Predicate>
bool hasOrder(const Pupil& pupil, Predicate predicate)
{
    return hasGroup(pupil, [&](const UnitGroup& group) {
        return group.mission ? predicate(group.mission->order) : std::ranges::any_of(group.orders, predicate);
    });
}

template <OrderKind Kind>
bool hasOrdered(const Pupil& pupil)
{
    return hasOrder(pupil, [](const Order& order) { return order.kind == Kind; });
}

bool hasWon(const Pupil& pupil)
{
    return std::ranges::all_of(pupil.known.groups.all(), [&](const UnitGroup& group) {
        return pupil.known.isFriendly(group.team) || group.morale.isBroken;
    });
}

/// One who loses has learnt something too, and is not kept waiting.
bool hasFoughtItOut(const Pupil& pupil)
{
    return hasWon(pupil) ||
           !hasGroup(pupil, [](const UnitGroup& group) { return group.members.size() > mostInRemnant; });
}

bool holdsFlags(const Pupil& pupil, int count)
{
    return std::ranges::count(pupil.known.flags, std::optional(pupil.known.team), &Flag::holder) >= count;
}

bool hasBridged(const Pupil& pupil)
{
    const NavLayer& layer = pupil.known.navigation.layer();
    return layer.componentAt(nearestPlace(layer, {nearBank}).value_or(BlockPos{})) ==
           layer.componentAt(nearestPlace(layer, {farBank}).value_or(BlockPos{}));
}

bool isHolding(const Pupil& pupil)
{
    return pupil.known.avatar() != nullptr && pupil.known.avatar()->holdsGroup;
}

constexpr std::array<Lesson, 6> onSelecting{{
    {"Click", "Click one of your soldiers to select him. The wheel zooms, and the arrow keys move the view.",
     [](const Pupil& pupil) { return hasSelected(pupil, Gesture::Click, 1); }},
    {"Add", "Hold {add} and click another, to add him.",
     [](const Pupil& pupil) { return hasSelected(pupil, Gesture::AddingClick, 2); }},
    {"Box", "Drag a box round several soldiers.",
     [](const Pupil& pupil) { return hasSelected(pupil, Gesture::Box, fewestBoxed); }},
    {"Double click", "Double click a spearman, to take all the spearmen in view.",
     [](const Pupil& pupil) { return hasSelected(pupil, Gesture::DoubleClick, fewestAlike); }},
    {"Make a group",
     "With the spearmen selected, press {group}. The senior man takes the banner, and from now on a click on "
     "any of them selects them all.",
     [](const Pupil& pupil) {
         return hasGroup(pupil, [](const UnitGroup& group) {
             return group.isStanding && group.members.size() >= fewestGrouped;
         });
     }},
    {"March", "Right click inside the golden ring. The leader finds the way and the rest keep their places.",
     [](const Pupil& pupil) {
         return hasGroup(pupil, [&](const UnitGroup& group) {
             return isWithin(pupil.known.units.centreOf(group.members) - drillGround, ringRadius);
         });
     },
     drillGround},
}};

constexpr std::array<Lesson, 4> onFormations{{
    {"Formations",
     "Click your spearmen, and press {next-formation} to change their formation. A line fights best, a "
     "column marches best, and a box stands against riders.",
     [](const Pupil& pupil) {
         return hasGroup(pupil, [](const UnitGroup& group) { return group.formation != Formation::Box; });
     }},
    {"Draw a front",
     "Hold the right button well to the left of the ring, and drag as far to its right. They will stand on "
     "that line, facing away from you. Men ward off only the blows that they face.",
     [](const Pupil& pupil) {
         return hasOrder(pupil, [](const Order& order) { return order.front.has_value(); });
     },
     drillGround},
    {"Flank",
     "Move the view to the enemy: the red dot on the map. Press {flank} and click them. Your leader will "
     "hold their front, and send wings round their sides.",
     [](const Pupil& pupil) {
         return hasWon(pupil) ||
                hasGroup(pupil, [](const UnitGroup& group) { return group.manoeuvre.has_value(); });
     },
     enemyGround},
    {"Break them",
     "Blows from the side and rear hurt more, and shake a group. Point at a banner to see what helps and "
     "hurts it. A white one has broken.",
     hasFoughtItOut},
}};

constexpr std::array<Lesson, 9> onCommand{{
    {"Split off a subgroup",
     "Hold {exact} and drag a box round some of the spearmen, which takes those men alone. Then press "
     "{subgroup}. They get a leader of their own, under the first.",
     [](const Pupil& pupil) {
         return hasGroup(pupil, [](const UnitGroup& group) { return group.isStanding && group.parent; });
     }},
    {"Send it away",
     "A subgroup marches with its parent until it has an order of its own. Click the new banner, and right "
     "click the ground to one side.",
     [](const Pupil& pupil) {
         return hasGroup(pupil, [](const UnitGroup& group) { return group.parent && group.isOnItsOwn; });
     }},
    {"Call it back", "Press {recall}. It returns to its place, and follows its parent again.",
     [](const Pupil& pupil) {
         return !hasGroup(pupil, [](const UnitGroup& group) { return group.parent && group.isOnItsOwn; });
     }},
    {"Make an army",
     "Press {select-army} to select everyone, and {organise} to put them under one general. The tree on the "
     "left shows who answers to whom.",
     [](const Pupil& pupil) {
         return hasGroup(pupil, [&](const UnitGroup& group) {
             return std::cmp_equal(pupil.known.groups.strengthOf(group.handle),
                                   pupil.known.armyOf(group.team));
         });
     }},
    {"Defend",
     "A mission says what, and the general works out how. Press {defend} and point at the ring: his plan is "
     "drawn on the ground. Click to give it.",
     hasOrdered<OrderKind::Defend>, drillGround},
    {"Assault", "Move the view to the enemy, press {assault}, and click among them.",
     [](const Pupil& pupil) { return hasOrdered<OrderKind::Assault>(pupil) || hasWon(pupil); }, enemyGround},
    {"Let him work",
     "He forms line, shoots, sends his riders round, and goes in. He reports at the bottom right. An order "
     "of yours to any part comes before his plan.",
     hasFoughtItOut},
    {"Withdraw",
     "With the army selected, press {withdraw} and click the ground that they came from. Men who withdraw "
     "keep their guard up. Men who merely march off are cut down.",
     hasOrdered<OrderKind::Withdraw>},
    {"See them off",
     "A rearguard stays for a moment, if any enemy is near. When all have arrived, the general reports it.",
     [](const Pupil& pupil) { return !hasOrdered<OrderKind::Withdraw>(pupil); }},
}};

constexpr std::array<Lesson, 6> onFlags{{
    {"Take a flag",
     "Click your spearmen's banner, and right click the flag. Each flag that you hold adds to your supply, "
     "which is at the top left.",
     [](const Pupil& pupil) { return holdsFlags(pupil, 1); }, nearFlag},
    {"Recruit",
     "Click the barracks, the long low building, and then one of its buttons. Supply pays for a squad.",
     [](const Pupil& pupil) {
         return std::ranges::any_of(pupil.known.productionQueues,
                                    [](const ProductionQueue& queue) { return !queue.batches.empty(); });
     }},
    {"Rally point",
     "With the barracks selected, right click the ground by your flag. New squads will march there.",
     [](const Pupil& pupil) {
         return std::ranges::any_of(pupil.known.productionQueues,
                                    [](const ProductionQueue& queue) { return queue.rally.has_value(); });
     },
     nearFlag},
    {"Attack-move",
     "Men on a plain march do not fight, whatever happens. Select your soldiers, press {attack-move} and "
     "click the far flag: now they fight whoever they meet.",
     [](const Pupil& pupil) {
         return hasOrdered<OrderKind::AttackMove>(pupil) || hasOrdered<OrderKind::Attack>(pupil) ||
                holdsFlags(pupil, 2);
     },
     farFlag},
    {"Take the second flag",
     "A flag is yours when you stand in its ring and no enemy does: once they have run, right click it. In a "
     "skirmish you win by holding four fifths of them, or by destroying the enemy's keep.",
     [](const Pupil& pupil) { return holdsFlags(pupil, 2); }, farFlag},
    {"Buy an upgrade",
     "Click your keep, the tall building, and buy one of its upgrades. It serves your whole army.",
     [](const Pupil& pupil) { return pupil.known.side().upgrades != 0; }},
}};

constexpr std::array<Lesson, 4> onWorks{{
    {"Bridge the river",
     "Click the sappers, who carry picks. Press {bridge}, and drag from the ring to the far bank.",
     hasBridged, nearBank},
    {"Quarry",
     "Each block that they lay costs a stone. Press {quarry}, and drag over the rock in the ring to get "
     "more.",
     hasOrdered<OrderKind::Dig>, outcrop},
    {"Raise a rampart",
     "Press {rampart}, and drag a short line on open ground. Archers who are sent on to it shoot further, "
     "and are hard to hit. Hold {add} as you drag, and the quarry is dug first.",
     [](const Pupil& pupil) {
         return hasOrder(pupil, [](const Order& order) { return !order.job.parapets.empty(); });
     }},
    {"Raise a tower",
     "Press {raise-tower}, and click beside the bridge, with {add} to queue it. The dots show what it will "
     "see and reach. To make time pass quicker, press {faster}",
     [](const Pupil& pupil) {
         return std::ranges::any_of(pupil.known.units.profiles, [&](const Profile& profile) {
             return pupil.known.rules[profile.type].isBuilding() && profile.isFinished;
         });
     }},
}};

constexpr std::array<Lesson, 6> onLeading{{
    {"Lead on foot",
     "Select your company and press {first-person} to step into its leader. Look with the mouse and walk "
     "with {walk-forward}. His men follow.",
     [](const Pupil& pupil) { return pupil.walked > shortestWalk; }},
    {"Hold here", "Press {hold-here}. They stand, and you can go on alone to see what lies ahead.",
     isHolding},
    {"Follow me", "Press {follow-me}, and they come after you again.",
     [](const Pupil& pupil) { return !isHolding(pupil); }},
    {"Charge", "Walk on until you are near the enemy, put the crosshair on one of them, and press {charge}.",
     [](const Pupil& pupil) {
         return hasWon(pupil) || hasOrder(pupil, [](const Order& order) { return order.isCalled; }) ||
                hasGroup(pupil, [&](const UnitGroup& group) { return group.engagement.isOn; });
     },
     enemyGround},
    {"Stay with them",
     "Men within 16 m of you strike faster, and are hard to shake. The left button strikes, and the right "
     "one parries.",
     hasFoughtItOut},
    {"Step out", "Press {first-person} again to return to the command view.",
     [](const Pupil& pupil) { return pupil.known.avatar() == nullptr; }},
}};

} // namespace

std::span<const Lesson> lessonsOf(Chapter chapter)
{
    const std::array<std::span<const Lesson>, chapterNames.size()> all{onSelecting, onFormations, onCommand,
                                                                       onFlags,     onWorks,      onLeading};
    return all[static_cast<std::size_t>(chapter)];
}

const ChapterInfo& infoOf(Chapter chapter)
{
    static constexpr std::array<ChapterInfo, chapterNames.size()> all{{
        {"Selecting", "Clicks, boxes, a first group and its march."},
        {"Formations and facing", "Lines, fronts, and what a flank is worth."},
        {"The chain of command", "Subgroups, a general, and his missions."},
        {"Flags and recruiting", "Supply, a barracks, and the attack-move."},
        {"Works", "A bridge, a quarry, a rampart and a tower."},
        {"Leading on foot", "Step into a captain, and lead his charge."},
    }};
    return all[static_cast<std::size_t>(chapter)];
}

} // namespace echelon
