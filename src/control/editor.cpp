#include "echelon/control/editor.hpp"

namespace echelon {
namespace {

using Tool = Brush::Tool;

constexpr Seconds firstRepeat{0.35};
constexpr Seconds laterRepeats{0.12};

/// Such a tool works on for as long as the button is down.
bool shapesGround(Tool tool)
{
    return tool == Tool::Raise || tool == Tool::Lower || tool == Tool::Hill || tool == Tool::Level;
}

/// The highest solid block, under any trees and water.
BlockPos topOfColumn(const World& world, BlockPos top)
{
    top.y = world.groundAt(top.x, top.z) - 1;
    while (top.y >= world.bounds().low.y && !isSolid(world.at(top))) {
        --top.y;
    }
    return top;
}

/// Ground that is raised only there keeps to a slope of one in two, which anyone can walk.
bool isLowestNearby(const World& world, BlockPos top)
{
    constexpr BlockPos reach{2, 0, 2};
    bool isLowest = true;
    forBlocksIn({top - reach, top + reach}, [&](BlockPos other) {
        const bool isCorner = std::abs((other.x - top.x) * (other.z - top.z)) == reach.x * reach.z;
        isLowest = isLowest && (isCorner || topOfColumn(world, other).y >= top.y);
    });
    return isLowest;
}

/// The top block moves up or down, so that turf stays on top.
void shiftColumn(const World& world, BlockPos top, bool isUp, std::vector<BlockChange>& changes)
{
    constexpr BlockPos up{0, 1, 0};
    const Material surface = world.at(top);
    if (!isSolid(surface)) {
        return;
    }
    changes.push_back({isUp ? top + up : top, isUp ? surface : Material::Air});
    if (surface == Material::Grass && (isUp || isSolid(world.at(top - up)))) {
        changes.push_back(isUp ? BlockChange{top, Material::Dirt} : BlockChange{top - up, surface});
    }
}

} // namespace

void Editor::setOpen(bool isOpen)
{
    isOpen_ = isOpen;
    release();
    preview_.clear();
}

void Editor::press(glm::vec2 pointer, Seconds time)
{
    const auto centre = centreUnder(pointer);
    if (centre && brush_.tool == Tool::Units) {
        putDownUnits(*centre);
    } else if (centre && brush_.tool == Tool::Pieces && pieceTool_ != nullptr) {
        isDraggingPiece_ = true;
        pieceTool_->press(footOf(*centre).flat());
    } else if (centre) {
        stroke_ = {*centre, scene_.groundUnder(pointer).y, time + firstRepeat, ++lastStroke_};
        dab(true);
        stroke_ = brush_.tool == Tool::Stamp ? std::nullopt : stroke_;
    }
}

void Editor::release()
{
    stroke_.reset();
    if (std::exchange(isDraggingPiece_, false)) {
        pieceTool_->release();
    }
}

void Editor::move(glm::vec2 pointer)
{
    constexpr double furthest = 1000;     ///< Metres.
    constexpr Fixed closeEnough = 0.8_fx; ///< Metres: a little more than to the corner of a block.
    if (const auto centre = isDraggingPiece_ ? centreUnder(pointer) : std::nullopt) {
        pieceTool_->drag(footOf(*centre).flat());
    }
    const Ray ray = scene_.view.rayThrough(pointer);
    const double distance =
        stroke_ && ray.direction.y != 0 ? (stroke_->height - ray.origin.y) / ray.direction.y : 0;
    if (distance <= 0 || distance > furthest) {
        return;
    }
    // Block by block toward the pointer, so that a quick stroke has no gaps.
    const Vec2 target = toFixed(ray.at(distance)).flat();
    for (BlockPos& centre = stroke_->centre; !isWithin(target - footOf(centre).flat(), closeEnough);) {
        const Vec2 way = target - footOf(centre).flat();
        const bool isAlongX = abs(way.x) > abs(way.z);
        (isAlongX ? centre.x : centre.z) += (isAlongX ? way.x : way.z) > 0_fx ? 1 : -1;
        if (!shapesGround(brush_.tool) && (centre.x + centre.z) % std::max(1, brush_.radius / 2) == 0) {
            dab(false); // A stroke may well pass over blocks that hold.
        }
    }
}

void Editor::update(std::optional<glm::vec2> pointer, Seconds time)
{
    if (stroke_ && shapesGround(brush_.tool) && time >= stroke_->nextRepeat) {
        stroke_->nextRepeat = time + laterRepeats;
        dab(false);
    }
    const auto centre = isOpen_ && pointer && !stroke_ ? centreUnder(*pointer) : std::nullopt;
    preview_.clear();
    if (centre) {
        addChangesAt(*centre, preview_);
    }
    std::erase_if(preview_, [&](const BlockChange& change) {
        return brush_.tool != Tool::Paint && isSolid(change.material) &&
               isSolid(scene_.known.world.at(change.block));
    });
    // Of a large stamp, a sample shows where it goes.
    constexpr std::size_t mostShown = 20'000;
    std::erase_if(preview_, [step = preview_.size() / mostShown + 1, seen = std::size_t{0}](
                                const BlockChange&) mutable { return seen++ % step != 0; });
}

std::optional<BlockPos> Editor::centreUnder(glm::vec2 pointer) const
{
    const auto hit = scene_.blockUnder(pointer, brush_.tool >= Tool::Units ? stopsClicks : isSolid);
    return hit ? std::optional(brush_.tool == Tool::Remove ? hit->block : hit->adjacent) : std::nullopt;
}

void Editor::addChangesAt(BlockPos centre, std::vector<BlockChange>& changes) const
{
    if (brush_.tool >= Tool::Units) {
        changes.push_back({centre, Material::Stone});
        return;
    }
    if (brush_.tool == Tool::Stamp) {
        changes = brush_.stamp ? stampOf(*brush_.stamp, centre, brush_.quarterTurns) : changes;
        return;
    }
    const World& world = scene_.known.world;
    const int radius = std::clamp(brush_.radius, 0, Brush::largestRadius);
    const BlockPos reach{radius, shapesGround(brush_.tool) || brush_.tool == Tool::Paint ? 0 : radius,
                         radius};
    forBlocksIn({centre - reach, centre + reach}, [&](BlockPos block) {
        const BlockPos apart = block - centre;
        if (apart.x * apart.x + apart.y * apart.y + apart.z * apart.z > radius * radius + radius) {
            return;
        }
        if (brush_.tool == Tool::Paint) {
            changes.push_back({topOfColumn(world, block), brush_.material});
        } else if (brush_.tool == Tool::Level) {
            if (const BlockPos top = topOfColumn(world, block); top.y + 1 != centre.y) {
                shiftColumn(world, top, top.y < centre.y, changes);
            }
        } else if (brush_.tool == Tool::Hill) {
            if (const BlockPos top = topOfColumn(world, block); isLowestNearby(world, top)) {
                shiftColumn(world, top, true, changes);
            }
        } else if (shapesGround(brush_.tool)) {
            shiftColumn(world, topOfColumn(world, block), brush_.tool == Tool::Raise, changes);
        } else if (isSolid(world.at(block)) == (brush_.tool == Tool::Remove) && block.y < scene_.ceiling) {
            changes.push_back({block, brush_.tool == Tool::Place ? brush_.material : Material::Air});
        }
    });
}

void Editor::edit(Command command, bool tellsOfRefusal, std::function<void(const Outcome&)> use)
{
    ++editsAwaited_;
    sink_.submitAsReferee(std::move(command),
                          [this, tellsOfRefusal, use = std::move(use)](const Result<Outcome>& outcome) {
                              --editsAwaited_;
                              if (outcome) {
                                  use(*outcome);
                              } else if (tellsOfRefusal) {
                                  sink_.notify(outcome.error().message);
                              }
                              while (editsAwaited_ == 0 && !reversalsDue_.empty()) {
                                  const Direction direction = reversalsDue_.front();
                                  reversalsDue_.pop_front();
                                  reverse(direction);
                              }
                          });
}

void Editor::dab(bool tellsOfRefusal)
{
    SetBlocks command{{}, Water::Flows, brush_.tool >= Tool::Raise};
    addChangesAt(stroke_->centre, command.changes);
    edit(std::move(command), tellsOfRefusal, [this, stroke = stroke_->number](const Outcome& outcome) {
        if (outcome.undoing.empty()) {
            return;
        }
        if (strokeOfLastStep_ != stroke) {
            remember({});
        }
        std::vector<BlockChange>& blocks = done_.back().blocks;
        blocks.insert(blocks.begin(), outcome.undoing.begin(), outcome.undoing.end());
        // A step must fit in one command.
        strokeOfLastStep_ = blocks.size() < SetBlocks::mostChanges / 2 ? stroke : 0;
    });
}

void Editor::putDownUnits(BlockPos place)
{
    const bool isBuilding = scene_.known.rules[brush_.type].isBuilding();
    const Spawn spawn{brush_.type,
                      brush_.team,
                      Destination::at(footOf(place)),
                      isBuilding ? 1 : brush_.count,
                      0,
                      headingOf(toFixed(scene_.view.forward + scene_.view.up).flat())};
    edit(spawn, true,
         [this, spawn](const Outcome& outcome) { remember({.spawn = spawn, .spawned = outcome.units}); });
}

void Editor::remember(Step step)
{
    strokeOfLastStep_ = 0;
    undone_.clear();
    done_.push_back(std::move(step));
    if (done_.size() > mostSteps) {
        done_.pop_front();
    }
}

void Editor::reverse(Direction direction)
{
    release();
    if (editsAwaited_ > 0) {
        reversalsDue_.push_back(direction);
        return;
    }
    std::deque<Step>& from = direction == Direction::Undo ? done_ : undone_;
    std::deque<Step>& to = direction == Direction::Undo ? undone_ : done_;
    if (from.empty()) {
        sink_.notify(fmt::format("there is nothing to {}", direction == Direction::Undo ? "undo" : "redo"));
        return;
    }
    Step step = std::move(from.back());
    from.pop_back();
    strokeOfLastStep_ = 0;
    if (step.exchange) {
        step.exchange();
        to.push_back(std::move(step));
        return;
    }
    Command command = SetBlocks{step.blocks, Water::Stays, true};
    if (step.spawn && step.spawned.empty()) {
        command = *step.spawn;
    } else if (step.spawn) {
        std::erase_if(step.spawned, [&](UnitHandle unit) { return !scene_.known.units.contains(unit); });
        command = step.spawned.empty() ? command : Kill{step.spawned};
    }
    edit(std::move(command), true, [&to, spawn = step.spawn](const Outcome& outcome) {
        to.push_back({outcome.undoing, spawn, outcome.units});
    });
}

} // namespace echelon
