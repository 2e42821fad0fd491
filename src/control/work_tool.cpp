#include "echelon/control/work_tool.hpp"

namespace echelon {

bool WorkTool::hasSappers() const
{
    return std::ranges::any_of(selection_.selection().all(), [&](UnitHandle unit) {
        return scene_.known.typeOf(unit).works && scene_.known.controls(unit);
    });
}

bool WorkTool::checkSappers()
{
    if (!hasSappers()) {
        sink_.notify("select some sappers first");
    }
    return hasSappers();
}

void WorkTool::choose(Work work)
{
    if (checkSappers()) {
        work_ = work;
        building_.reset();
    }
}

void WorkTool::choose(TypeId building)
{
    if (checkSappers()) {
        building_ = building;
        work_.reset();
    }
}

bool WorkTool::cancel()
{
    preview_.reset();
    isPressed_ = awaitsSecondClick_ = false;
    return std::exchange(start_, std::nullopt) || std::exchange(work_, std::nullopt) ||
           std::exchange(building_, std::nullopt);
}

void WorkTool::press(glm::vec2 pointer, Modifiers modifiers)
{
    if (const auto site = building_ ? footUnder(pointer) : std::nullopt) {
        const Order order{
            .kind = OrderKind::Erect, .goal = Destination::at(footOf(*site)), .building = *building_};
        give(order, modifiers);
        return;
    }
    start_ = awaitsSecondClick_ ? start_ : footUnder(pointer);
    isPressed_ = true;
}

void WorkTool::release(glm::vec2 pointer, Modifiers modifiers)
{
    const auto end = footUnder(pointer);
    if (!std::exchange(isPressed_, false) || !work_ || !start_ || !end) {
        return;
    }
    if (end == start_ && work_ != Work::Gate && !std::exchange(awaitsSecondClick_, true)) {
        return;
    }
    auto job = scene_.known.layOut(*work_, *start_, *end, selection_.soldiers());
    cancel();
    if (!job) {
        sink_.notify(job.error().message);
    } else {
        give(Order::toWork(std::move(*job)), modifiers);
    }
}

void WorkTool::give(const Order& order, Modifiers modifiers)
{
    const auto takeUpAgain = [this, work = work_, building = building_](bool isDone) {
        if (!isDone && !isInUse()) {
            work_ = work;
            building_ = building;
        }
    };
    if (!modifiers.add) {
        work_.reset();
        building_.reset();
    }
    sink_.attempt(OrderUnits{selection_.soldiers(), order, modifiers.add}, takeUpAgain);
}

void WorkTool::update(std::optional<glm::vec2> pointer)
{
    if (isInUse() && !hasSappers()) {
        while (cancel()) {
        }
    }
    const auto end = isInUse() && pointer ? footUnder(*pointer) : std::nullopt;
    if (!end) {
        preview_.reset();
        return;
    }
    const auto causes = std::tuple(*end, start_, work_, building_, scene_.known.world.revision(),
                                   scene_.known.navigation.obstacles().size());
    if (std::exchange(previewed_, causes) == causes && preview_) {
        return;
    }
    if (building_) {
        const UnitType& type = scene_.known.rules[*building_];
        const BlockBox plot = type.footprint(footOf(*end));
        preview_ = {
            *end, *end, {}, scene_.known.hasRoomFor(type, *end) ? "" : "this needs clear, level ground"};
        forBlocksIn({plot.low, {plot.high.x, plot.low.y + 1, plot.high.z}}, [&](BlockPos block) {
            preview_->changes.push_back({block, preview_->problem.empty() ? Material::Stone : Material::Air});
        });
        return;
    }
    const BlockPos start = start_.value_or(*end);
    const auto job = scene_.known.layOut(*work_, start, *end, selection_.soldiers());
    preview_ = job ? WorkPreview{start, *end, job->changesIn(scene_.known.world)}
                   : WorkPreview{start, *end, {}, start_ ? job.error().message : ""};
}

std::optional<BlockPos> WorkTool::footUnder(glm::vec2 pointer) const
{
    const auto hit = scene_.blockUnder(pointer, isSurface);
    if (!hit) {
        return std::nullopt;
    }
    const World& world = scene_.known.world;
    BlockPos foot = hit->adjacent;
    while (foot.y > world.bounds().low.y && !isSurface(world.at(foot - BlockPos{0, 1, 0}))) {
        --foot.y;
    }
    return world.bounds().coversColumn(foot.x, foot.z) ? std::optional(foot) : std::nullopt;
}

} // namespace echelon
