#include "echelon/control/order_controller.hpp"

#include "echelon/control/command_camera.hpp"

#include <glm/geometric.hpp>

namespace echelon {
namespace {

constexpr float leastDragPoints = 20;
constexpr Seconds leastDragTime{0.1499};

Vec3 groundOf(const PlayerView& known, const Destination& goal)
{
    return atHeight(goal.point, goal.height.value_or(Fixed::fromInt(
                                    known.world.groundAt(goal.point.x.floor(), goal.point.z.floor()))));
}

} // namespace

void OrderController::press(glm::vec2 pointer, Modifiers modifiers, Seconds time)
{
    press_ = {pointer, groundAt(pointer), destinationUnder(pointer), unitUnder(pointer), flagUnder(pointer),
              time,    modifiers.add};
}

/// An enemy's banner stands for him, and so do the gaps in his ranks. A friend's are looked through.
UnitHandle OrderController::unitUnder(glm::vec2 pointer) const
{
    constexpr float acrossAGap = 0.9F;
    const Pick pick = pickObject(scene_, pointer, {tunables_.clickTolerance, true});
    if (!pick.unit) {
        const UnitHandle near = pickObject(scene_, pointer, {.leastRadius = acrossAGap}).unit;
        return isEnemy(near) ? near : UnitHandle{};
    }
    return pick.isBanner && !isEnemy(pick.unit) ? pickObject(scene_, pointer, {tunables_.clickTolerance}).unit
                                                : pick.unit;
}

Intent OrderController::intentOf(UnitHandle unit, bool isOnFlag) const
{
    if (isEnemy(unit) || canMend(unit)) {
        return isEnemy(unit) ? Intent::Attack : Intent::Mend;
    }
    return isOnFlag ? Intent::Capture : (canGuard(unit) ? Intent::Guard : Intent::Move);
}

Intent OrderController::intentAt(glm::vec2 pointer) const
{
    if (!selection_.hasSoldiers()) {
        const bool rallies = std::ranges::any_of(selection_.selection().all(),
                                                 [&](UnitHandle unit) { return canRally(unit); });
        return rallies ? Intent::Rally : Intent::None;
    }
    if (targeting_ == OrderKind::Breach) {
        return !breachPreview_.empty() || isEnemy(unitUnder(pointer)) ? Intent::Attack : Intent::Refused;
    }
    if (targeting_ == OrderKind::Flank) {
        return isEnemy(unitUnder(pointer)) ? Intent::Flank : Intent::Refused;
    }
    if (targeting_ == OrderKind::Defend || targeting_ == OrderKind::Withdraw) {
        return targeting_ == OrderKind::Defend ? Intent::Guard : Intent::Move;
    }
    if (targeting_) {
        return targeting_ == OrderKind::Patrol ? Intent::Patrol : Intent::Attack;
    }
    return preview_ ? Intent::Move : intentOf(unitUnder(pointer), flagUnder(pointer).has_value());
}

void OrderController::release(glm::vec2 pointer, Modifiers modifiers, Seconds time)
{
    preview_.reset();
    const auto press = std::exchange(press_, std::nullopt);
    if (!press) {
        return;
    }
    const bool queue = modifiers.add || press->queues;
    const Intent intent = intentOf(press->unit, press->flag.has_value());
    if (!selection_.hasSoldiers()) {
        rallyOn(press->goal, hostFor(press->unit), time);
    } else if (isDrag(*press, pointer, time)) {
        issue(frontOrder(*press, groundAt(pointer)), queue, glm::mix(press->ground, groundAt(pointer), 0.5F),
              time);
    } else if (intent == Intent::Attack || intent == Intent::Mend) {
        issue(
            {.kind = intent == Intent::Attack ? OrderKind::Attack : OrderKind::Erect, .target = press->unit},
            queue, scene_.baseOf(press->unit), time);
    } else if (intent == Intent::Capture) {
        issue(Order::to(OrderKind::AttackMove, Destination::at(*press->flag)), queue, toGlm(*press->flag),
              time);
    } else if (intent == Intent::Guard) {
        issue({.kind = OrderKind::Guard, .target = press->unit}, queue, scene_.baseOf(press->unit), time);
    } else {
        issue(Order::to(OrderKind::Move, press->goal), queue, press->ground, time);
    }
}

void OrderController::orderTo(const Destination& goal, bool queue, Seconds time)
{
    if (!selection_.hasSoldiers()) {
        rallyOn(goal, {}, time);
        return;
    }
    const OrderKind kind = isTargetingGround() ? targeting_.value_or(OrderKind::Move) : OrderKind::Move;
    targeting_.reset();
    issue(Order::to(kind, goal), queue, toGlm(groundOf(scene_.known, goal)), time);
}

void OrderController::rallyOn(const Destination& goal, GroupHandle host, Seconds time)
{
    const Vec3 ground = groundOf(scene_.known, goal);
    for (const UnitHandle unit : selection_.selection().all()) {
        if (canRally(unit)) {
            sink_.attempt(SetRally{unit, Destination::at(ground), host},
                          marking({toGlm(ground), OrderKind::Guard, time}));
        }
    }
}

/// The whole command that one of the player's own men belongs to.
GroupHandle OrderController::hostFor(UnitHandle unit) const
{
    const PlayerView& known = scene_.known;
    GroupHandle host =
        known.units.contains(unit) && known.controls(unit) ? known.units.profile(unit).group : GroupHandle{};
    while (host && known.groups[host].answersToParent()) {
        host = known.groups[host].parent;
    }
    return host && known.groups[host].isStanding ? host : GroupHandle{};
}

bool OrderController::isEnemy(UnitHandle unit) const
{
    return scene_.known.units.contains(unit) && scene_.known.isEnemy(unit);
}

bool OrderController::canRally(UnitHandle unit) const
{
    return scene_.known.typeOf(unit).raisesAnyone() && scene_.known.controls(unit);
}

bool OrderController::canMend(UnitHandle unit) const
{
    const PlayerView& known = scene_.known;
    return known.units.contains(unit) && known.units.isBuilding(unit) &&
           known.units.profile(unit).team == known.team &&
           known.units.profile(unit).health < known.typeOf(unit).health &&
           std::ranges::all_of(selection_.selection().all(), [&](UnitHandle selected) {
               return known.typeOf(selected).works || known.typeOf(selected).isBuilding();
           });
}

/// On its pole or its cloth, or the ground at its foot.
std::optional<Vec3> OrderController::flagUnder(glm::vec2 pointer) const
{
    constexpr float leastPointsPerMetre = 5;
    // In metres as it is drawn.
    constexpr float poleHeight = 7;
    constexpr glm::vec2 beyondFoot{-2, 1.5F};
    constexpr glm::vec2 beyondTop{3.6F, 0};
    for (const Flag& flag : scene_.known.flags) {
        const glm::vec3 foot = toGlm(flag.position);
        const float metre = std::max(leastPointsPerMetre,
                                     scene_.view.focalLength / std::max(1.0F, scene_.view.depthOf(foot)));
        const auto pole = scene_.view.projectSegment(
            foot,
            foot + glm::vec3(0, poleHeight * metre * scene_.view.depthOf(foot) / scene_.view.focalLength, 0));
        if (pole && ScreenRect::between(pole->front() + beyondFoot * metre, pole->back() + beyondTop * metre)
                        .contains(pointer)) {
            return flag.position;
        }
    }
    return std::nullopt;
}

void OrderController::update(glm::vec2 pointer, Modifiers modifiers, Seconds time)
{
    std::erase_if(markers_,
                  [&](const OrderMarker& marker) { return time - marker.givenAt > OrderMarker::lifetime; });
    if (selection_.selection().isEmpty()) {
        targeting_.reset();
    }
    previewMission(pointer, time);
    previewBreach(pointer);
    if (!press_ || !isDrag(*press_, pointer, time) || !selection_.hasSoldiers()) {
        preview_.reset();
        return;
    }
    const glm::vec3 to = groundAt(pointer);
    if (!preview_ || preview_->to != to) {
        const Order order = frontOrder(*press_, to);
        preview_ = {press_->ground, to, order.facing.value_or(Angle{}),
                    scene_.known.preview({selection_.soldiers(), order, modifiers.add})};
    }
}

Order OrderController::aimedMission(glm::vec2 pointer, Seconds time) const
{
    Order order = aim_ && isDrag(*aim_, pointer, time)
                      ? frontOrder(*aim_, groundAt(pointer))
                      : Order{.goal = aim_ ? aim_->goal : destinationUnder(pointer)};
    order.kind = targeting_.value_or(OrderKind::Defend);
    return order;
}

void OrderController::previewMission(glm::vec2 pointer, Seconds time)
{
    constexpr Seconds longestKept{0.5}; ///< The armies move, though the pointer does not.
    constexpr Fixed samePlace = 0.5_fx; ///< Metres.
    if (!targeting_ || !Order{.kind = *targeting_}.isMission() || !selection_.hasSoldiers()) {
        missionPreview_.reset();
        aim_.reset();
        return;
    }
    const Order order = aimedMission(pointer, time);
    if (!missionPreview_ || time - missionPreview_->madeAt > longestKept ||
        missionPreview_->order.kind != order.kind ||
        !isWithin(missionPreview_->order.goal.point - order.goal.point, samePlace)) {
        missionPreview_ = {order, scene_.known.previewPlan({selection_.soldiers(), order}), time};
    }
}

void OrderController::endTargeting(glm::vec2 pointer, Modifiers modifiers, Seconds time)
{
    if (aim_ && targeting_ == OrderKind::Defend && selection_.hasSoldiers()) {
        issue(aimedMission(pointer, time), modifiers.add || aim_->queues,
              glm::mix(aim_->ground, groundAt(pointer), 0.5F), time);
        targeting_ = modifiers.add ? targeting_ : std::nullopt;
    }
    aim_.reset();
}

bool OrderController::cancel()
{
    preview_.reset();
    aim_.reset();
    return std::exchange(press_, std::nullopt) || std::exchange(targeting_, std::nullopt);
}

void OrderController::give(OrderKind kind, Modifiers modifiers)
{
    if (auto soldiers = selection_.soldiers(); !soldiers.empty()) {
        sink_.attempt(
            OrderUnits{std::move(soldiers), {.kind = kind}, modifiers.add && kind != OrderKind::Stop});
    }
}

void OrderController::beginTargeting(OrderKind kind)
{
    if (selection_.hasSoldiers()) {
        targeting_ = kind;
    }
}

void OrderController::target(glm::vec2 pointer, Modifiers modifiers, Seconds time)
{
    const UnitHandle unit = unitUnder(pointer);
    if (targeting_ == OrderKind::Flank && !isEnemy(unit)) {
        sink_.notify("click the enemy to flank");
        return;
    }
    if (targeting_ == OrderKind::Breach) {
        if (const auto order = breachUnder(pointer)) {
            issue(*order, modifiers.add, groundAt(pointer), time);
            targeting_ = modifiers.add ? targeting_ : std::nullopt;
        } else {
            sink_.notify(order.error().message);
        }
        return;
    }
    if (targeting_ == OrderKind::Defend) {
        aim_ = {pointer, groundAt(pointer), destinationUnder(pointer), {}, {}, time, modifiers.add};
        return;
    }
    const bool takesEnemy = targeting_ == OrderKind::AttackMove || targeting_ == OrderKind::Flank;
    if (takesEnemy && isEnemy(unit) && selection_.hasSoldiers()) {
        issue({.kind = targeting_ == OrderKind::Flank ? OrderKind::Flank : OrderKind::Attack, .target = unit},
              modifiers.add, scene_.baseOf(unit), time);
    } else if (targeting_ && selection_.hasSoldiers()) {
        issue(Order::to(*targeting_, destinationUnder(pointer)), modifiers.add, groundAt(pointer), time);
    }
    if (!modifiers.add) {
        targeting_.reset();
    }
}

Result<Order> OrderController::breachUnder(glm::vec2 pointer) const
{
    if (const UnitHandle unit = unitUnder(pointer); isEnemy(unit) && scene_.known.units.isBuilding(unit)) {
        return Order{.kind = OrderKind::Attack, .target = unit};
    }
    const auto hit = scene_.blockUnder(pointer, stopsClicks);
    return hit ? scene_.known.breachAt(hit->block, scene_.known.team) : failure("click the wall to breach");
}

void OrderController::previewBreach(glm::vec2 pointer)
{
    const auto hit = targeting_ == OrderKind::Breach ? scene_.blockUnder(pointer, stopsClicks) : std::nullopt;
    const auto block = hit ? std::optional(hit->block) : std::nullopt;
    if (std::exchange(breachPreviewedAt_, block) != block) {
        const auto order = block ? breachUnder(pointer) : Error{};
        breachPreview_ = order ? order->job.changesIn(scene_.known.world) : std::vector<BlockChange>();
    }
}

std::optional<Destination> OrderController::placeInMind(glm::vec2 pointer) const
{
    if (preview_) {
        return Destination{toFixed(glm::mix(preview_->from, preview_->to, 0.5F)).flat()};
    }
    const bool isSentThere = isTargetingGround() && targeting_ != OrderKind::Bombard;
    return isSentThere ? std::optional(destinationUnder(pointer)) : std::nullopt;
}

glm::vec3 OrderController::groundAt(glm::vec2 pointer) const
{
    return scene_.groundUnder(pointer);
}

Destination OrderController::destinationUnder(glm::vec2 pointer) const
{
    const Ray ray = scene_.view.rayThrough(pointer);
    const auto hit = scene_.blockUnder(pointer, stopsClicks);
    if (!hit) {
        return {toFixed(groundAt(pointer)).flat()};
    }
    // A click on the side of a wall or a trunk means the ground in front of it.
    const Place* ground = scene_.known.navigation.layer().placeUnder(hit->adjacent);
    constexpr double shortOfFace = 0.01; ///< Metres.
    const Vec2 point = toFixed(ray.at(hit->distance - shortOfFace)).flat();
    return {point, Fixed::fromInt(ground != nullptr ? ground->y : hit->adjacent.y)};
}

bool OrderController::isDrag(const Press& press, glm::vec2 pointer, Seconds time) const
{
    return glm::distance(press.pointer, pointer) > leastDragPoints && time - press.time >= leastDragTime;
}

/// A click among those who are being ordered means the ground under them.
bool OrderController::canGuard(UnitHandle unit) const
{
    const PlayerView& known = scene_.known;
    if (!known.units.contains(unit) || known.isEnemy(unit) || selection_.selection().contains(unit)) {
        return false;
    }
    for (const UnitGroup* group = known.groupOf(unit); group != nullptr && group->answersToParent();) {
        group = &known.groups[group->parent];
        if (selection_.selection().containsAll(group->members)) {
            return false;
        }
    }
    return true;
}

/// The line is centred on the formation, which faces away from where the selection is: so it makes no
/// difference which end the drag began at.
Order OrderController::frontOrder(const Press& press, glm::vec3 to) const
{

    const Vec2 first = toFixed(press.ground).flat();
    const Vec2 last = toFixed(to).flat();
    const Vec2 middle = mix(first, last, 0.5_fx);
    const Vec2 normal = normalised(rightOf(last - first));

    // From on the line itself, they face away from the camera.
    Fixed ahead = dot(middle - scene_.known.units.centreOf(selection_.soldiers()), normal);
    if (abs(ahead) < 1_fx) {
        ahead = dot(toFixed(scene_.view.forward + scene_.view.up).flat(), normal);
    }
    const Fixed height = toFixed(glm::mix(press.ground, to, 0.5F)).y;
    const bool isLevel = placeFor(scene_.known.navigation.layer(), {middle, height}).has_value();
    return {.goal = {middle, isLevel ? std::optional(height) : std::nullopt},
            .facing = headingOf(ahead < 0_fx ? -normal : normal),
            .front = std::min(length(last - first), Order::widestFront)};
}

CommandSink::Sequel OrderController::marking(const OrderMarker& marker)
{
    markers_.push_back(marker);
    return [this, marker](bool isDone) {
        if (!isDone) {
            std::erase_if(markers_, [&](const OrderMarker& shown) {
                return shown.givenAt == marker.givenAt && shown.position == marker.position;
            });
            lastOrdered_.clear();
        }
    };
}

void OrderController::issue(const Order& order, bool queue, glm::vec3 where, Seconds time)
{
    constexpr float samePlace = 2.5F; ///< Metres.
    const std::vector<UnitHandle> soldiers = selection_.soldiers();
    const bool isRepeat = !queue && soldiers == lastOrdered_ &&
                          time - lastOrder_.givenAt <= OrderMarker::lifetime &&
                          glm::distance(lastOrder_.position, where) < samePlace;
    lastOrdered_ = soldiers;
    lastOrder_ = {where, order.kind, time};
    sink_.attempt(OrderUnits{soldiers, order, queue, !isRepeat}, marking(lastOrder_));
}

} // namespace echelon
