#include "echelon/control/block_tool.hpp"

#include <glm/geometric.hpp>

namespace echelon {

void BlockTool::handle(ButtonEvent event, Seconds time)
{
    if (!event.isDown) {
        held_ = held_ == event.button ? std::nullopt : held_;
    } else if (event.button == Button::Middle) {
        if (const auto hit = aim()) {
            choose(std::ranges::find(materials, scene_.state.world.at(hit->block)) - materials.begin());
        }
    } else {
        held_ = event.button;
        // The first repeat comes later than the others, so that an unhurried click is one block.
        nextRepeat_ = time + std::chrono::milliseconds(tunables_.repeatTime) * 1.5;
        if (const auto used = use(event.button); !used) {
            sink_.notify(used.error().message);
        }
    }
}

void BlockTool::update(Seconds time)
{
    if (held_ && time >= nextRepeat_ && use(*held_)) {
        nextRepeat_ = time + std::chrono::milliseconds(tunables_.repeatTime);
    }
}

void BlockTool::turnWheel(float notches)
{
    wheelLeft_ -= notches;
    const auto whole = static_cast<int>(wheelLeft_);
    wheelLeft_ -= static_cast<float>(whole);
    constexpr auto count = static_cast<int>(materials.size());
    slot_ = (static_cast<int>(slot_) + whole % count + count) % count;
}

bool BlockTool::isWeapon() const
{
    const SimState& state = scene_.state;
    return state.avatar && state.terms.isWar && !state.typeOf(state.avatar->unit).works;
}

std::optional<BlockHit> BlockTool::aim() const
{
    if (isWeapon()) {
        return std::nullopt;
    }
    constexpr int flyingReach = 5;
    const Fixed reach = scene_.state.tunables.editReach * (person_.mode() == ViewMode::Fly ? flyingReach : 1);
    const auto hit = castRay(scene_.state.world, scene_.view.rayThrough(scene_.view.size / 2.0F));
    return hit && hit->distance <= reach.toDouble() && hit->block != hit->adjacent ? hit : std::nullopt;
}

Result<Outcome> BlockTool::use(Button button)
{
    if (isWeapon() && button == Button::Left) {
        constexpr double farOff = 80;
        const glm::vec2 middle = scene_.view.size / 2.0F;
        const UnitHandle unit = pickObject(scene_, middle, {}).unit;
        const auto ground = scene_.blockUnder(middle, stopsClicks);
        const double distance =
            unit ? glm::distance(scene_.baseOf(unit), scene_.view.eye) : (ground ? ground->distance : farOff);
        return sink_.apply(Strike{toFixed(scene_.view.rayThrough(middle).at(distance))});
    }
    const auto hit = aim();
    if (!hit) {
        return Outcome{};
    }
    const bool places = button == Button::Right;
    if (person_.mode() == ViewMode::Walk) {
        return sink_.apply(
            EditBlock{hit->block, hit->adjacent - hit->block, places ? material() : Material::Air});
    }
    if (places && person_.room().contains(hit->adjacent)) {
        return failure("you are in the way");
    }
    return sink_.apply(
        SetBlocks{{places ? BlockChange{hit->adjacent, material()} : BlockChange{hit->block}}});
}

} // namespace echelon
