#include "echelon/game/tutorial.hpp"

namespace echelon {
namespace {

// These agree with assets/scenarios/tutorial.toml.
constexpr Vec2 drillGround{0_fx, -6_fx};
constexpr Vec2 nearBank{0_fx, -22_fx};
constexpr Vec2 farBank{0_fx, -34_fx};

constexpr Vec2 enemyGround{0_fx, -84_fx};
constexpr Fixed ringRadius = 6_fx;    ///< Metres.
constexpr Fixed shortestWalk = 12_fx; ///< Metres.
// Men.
constexpr std::size_t fewestBoxed = 3;
constexpr std::size_t fewestAlike = 5;
constexpr std::size_t fewestGrouped = 30;
constexpr std::size_t mostInRemnant = 10;

struct Pupil {
    const PlayerControls& controls;
    const PlayerView& known;
    std::optional<Gesture> gesture; ///< The last, if it was made during this lesson.
    Fixed walked;

    bool has(Gesture wanted, std::size_t selected) const
    {
        return gesture == wanted && controls.selecting().soldiers().size() >= selected;
    }
    template <class Predicate>
    bool hasGroup(Predicate predicate) const
    {
        return std::ranges::any_of(known.groups.all(), [&](const UnitGroup& group) {
            return known.controls(group) && predicate(group);
        });
    }
    bool hasWon() const
    {
        return std::ranges::all_of(known.groups.all(), [&](const UnitGroup& group) {
            return known.isFriendly(group.team) || group.morale.isBroken;
        });
    }
    bool canCross() const
    {
        const NavLayer& layer = known.navigation.layer();
        return layer.componentAt(nearestPlace(layer, {nearBank}).value_or(BlockPos{})) ==
               layer.componentAt(nearestPlace(layer, {farBank}).value_or(BlockPos{}));
    }
};

struct Lesson {
    std::string_view title;
    std::string_view text;
    bool (*isLearnt)(const Pupil&);
    std::optional<Vec2> pointsAt;
};

constexpr std::array<Lesson, 12> lessons{{
    {"Click", "Click one of your soldiers to select him. The wheel zooms, and the arrow keys move the view.",
     [](const Pupil& pupil) { return pupil.has(Gesture::Click, 1); }},
    {"Add", "Hold {add} and click another, to add him.",
     [](const Pupil& pupil) { return pupil.has(Gesture::AddingClick, 2); }},
    {"Box", "Drag a box round several soldiers.",
     [](const Pupil& pupil) { return pupil.has(Gesture::Box, fewestBoxed); }},
    {"Double click", "Double click a spearman, to take all the spearmen in view.",
     [](const Pupil& pupil) { return pupil.has(Gesture::DoubleClick, fewestAlike); }},
    {"Make a group",
     "With the spearmen selected, press {group}. The senior man takes the banner, and from now on a click on "
     "any of them selects them all.",
     [](const Pupil& pupil) {
         return pupil.hasGroup([](const UnitGroup& group) {
             return group.isStanding && group.members.size() >= fewestGrouped;
         });
     }},
    {"March", "Right click inside the golden ring. The leader finds the way and the rest keep their places.",
     [](const Pupil& pupil) {
         return pupil.hasGroup([&](const UnitGroup& group) {
             return isWithin(pupil.known.units.centreOf(group.members) - drillGround, ringRadius);
         });
     },
     drillGround},
    {"Formations",
     "Press {next-formation} to change formation. Or hold the right button and drag, to draw the front that "
     "they are to stand on.",
     [](const Pupil& pupil) {
         return pupil.hasGroup([](const UnitGroup& group) {
             return group.formation != Formation::Box ||
                    (!group.orders.empty() && group.orders.front().front);
         });
     }},
    {"Bridge the river",
     "Click the sappers, who carry picks. Press {bridge}, and drag from the ring to the far bank.",
     [](const Pupil& pupil) { return pupil.canCross(); }, nearBank},
    {"Flank",
     "Select your spearmen, and move the view over the river to the enemy: the red dot on the map. Press "
     "{flank} and click them. Your leader will hold their front, and send wings round their sides.",
     [](const Pupil& pupil) {
         return pupil.hasWon() ||
                pupil.hasGroup([](const UnitGroup& group) { return group.manoeuvre.has_value(); });
     },
     enemyGround},
    {"Break them",
     "Blows from the side and rear hurt more, and shake a group. Point at a banner to see what helps and "
     "hurts it. A white one has broken.",
     [](const Pupil& pupil) {
         return pupil.hasWon() ||
                !pupil.hasGroup([](const UnitGroup& group) { return group.members.size() > mostInRemnant; });
     }},
    {"Lead on foot",
     "Select a group and press {first-person} to step into its leader. Look with the mouse and walk with "
     "{walk-forward}. His men follow.",
     [](const Pupil& pupil) { return pupil.walked > shortestWalk; }},
    {"Step out", "Press {first-person} again to return to the command view.",
     [](const Pupil& pupil) { return pupil.known.avatar() == nullptr; }},
}};

} // namespace

std::size_t Tutorial::lessonCount()
{
    return lessons.size();
}

std::string_view Tutorial::title() const
{
    return lessons.at(lesson_).title;
}

std::string_view Tutorial::text() const
{
    return lessons.at(lesson_).text;
}

void Tutorial::update(PlayerControls& controls)
{
    if (isOver()) {
        return;
    }
    const PlayerView& known = controls.scene().known;
    const auto feet = known.avatar() != nullptr
                          ? std::optional(known.units.position(known.avatar()->unit).flat())
                          : std::nullopt;
    steppedInAt_ = feet ? steppedInAt_.value_or(*feet) : feet;

    const SelectionController& selecting = controls.selecting();
    const Pupil pupil{controls, known,
                      selecting.gestureCount() > gesturesBefore_ ? std::optional(selecting.lastGesture())
                                                                 : std::nullopt,
                      feet ? length(*feet - *steppedInAt_) : 0_fx};
    if (lessons[lesson_].isLearnt(pupil)) {
        ++lesson_;
        gesturesBefore_ = selecting.gestureCount();
    }
    controls.pointOut(isOver() ? std::nullopt : lessons[lesson_].pointsAt);
}

} // namespace echelon
