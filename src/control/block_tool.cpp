#include "echelon/control/block_tool.hpp"

#include <glm/geometric.hpp>

namespace echelon {

void BlockTool::handle(ButtonEvent event, Seconds time)
{
    if (!event.isDown) {
        held_ = held_ == event.button ? std::nullopt : held_;
    } else if (event.button == Button::Middle) {
        if (const auto hit = aim()) {
            choose(std::ranges::find(materials, scene_.known.world.at(hit->block)) - materials.begin());
        }
    } else {
        held_ = event.button;
        constexpr double firstRepeatFactor = 1.5;
        // The first repeat comes later than the others, so that an unhurried click is one block.
        nextRepeat_ = time + std::chrono::milliseconds(tunables_.repeatTime) * firstRepeatFactor;
        use(event.button, [this](const Result<Outcome>& used) {
            if (!used) {
                sink_.notify(used.error().message);
            }
        });
    }
}

void BlockTool::update(Seconds time)
{
    if (held_ && time >= nextRepeat_ && !std::exchange(awaitsRepeat_, true)) {
        use(*held_, [this, time](const Result<Outcome>& used) {
            awaitsRepeat_ = false;
            if (used) {
                nextRepeat_ = time + std::chrono::milliseconds(tunables_.repeatTime);
            }
        });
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
    const PlayerView& known = scene_.known;
    return known.avatar() != nullptr && known.terms.isWar && !known.typeOf(known.avatar()->unit).works;
}

std::optional<BlockHit> BlockTool::aim() const
{
    if (isWeapon()) {
        return std::nullopt;
    }
    constexpr int flyingReach = 5;
    const Fixed reach = scene_.known.tunables.editReach * (person_.mode() == ViewMode::Fly ? flyingReach : 1);
    const auto hit = castRay(scene_.known.world, scene_.view.rayThrough(scene_.view.size / 2.0F));
    return hit && hit->distance <= reach.toDouble() && hit->block != hit->adjacent ? hit : std::nullopt;
}

void BlockTool::use(Button button, const Reply& reply)
{
    if (isWeapon() && button == Button::Left) {
        constexpr double farOff = 80;
        const glm::vec2 middle = scene_.view.size / 2.0F;
        const UnitHandle unit = pickObject(scene_, middle, {.takesOnlyEnemies = true}).unit;
        const auto ground = scene_.blockUnder(middle, stopsClicks);
        const double distance =
            unit ? glm::distance(
                       glm::mix(scene_.baseOf(unit), scene_.topOf(scene_.known.units.indexOf(unit)), 0.5F),
                       scene_.view.eye)
                 : (ground ? ground->distance : farOff);
        sink_.submit(Strike{toFixed(scene_.view.rayThrough(middle).at(distance))}, reply);
        return;
    }
    const auto hit = aim();
    const bool places = button == Button::Right;
    if (!hit) {
        reply(Outcome{});
    } else if (person_.mode() == ViewMode::Walk) {
        sink_.submit(EditBlock{hit->block, hit->adjacent - hit->block, places ? material() : Material::Air},
                     reply);
    } else if (places && person_.room().contains(hit->adjacent)) {
        reply(failure("you are in the way"));
    } else {
        sink_.submitAsReferee(
            SetBlocks{{places ? BlockChange{hit->adjacent, material()} : BlockChange{hit->block}}}, reply);
    }
}

} // namespace echelon
