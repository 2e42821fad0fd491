#include "../terrain/terrain.hpp"
#include "commands.hpp"

namespace echelon {
namespace {

bool isMaterial(Material material)
{
    return static_cast<std::size_t>(material) < materialNames.size();
}

Result<> checkReach(const SimState& state, UnitHandle unit, BlockPos block)
{
    const Vec3 base = state.units.position(unit);
    const Vec3 eye = atHeight(base.flat(), base.y + state.typeOf(unit).height * eyeShare);
    const auto gap = [](Fixed from, int cell) {
        return squared(std::clamp(from, Fixed::fromInt(cell), Fixed::fromInt(cell + 1)) - from);
    };
    // The camera is up to a tick ahead of him.
    const Fixed reach = state.tunables.editReach + longestStride;
    return gap(eye.x, block.x) + gap(eye.y, block.y) + gap(eye.z, block.z) <= squared(reach)
               ? Result<>()
               : failure("that is out of reach");
}

/// The last check, because it takes the payment.
Result<> payAsSapper(SimState& state, UnitIndex unit, const BlockChange& change)
{
    const bool places = isSolid(change.material);
    int& stone = state.sideOf(state.units.profiles[unit].team).stone;
    if (!state.typeOf(unit).works) {
        return failure("only a sapper digs and builds");
    }
    if (state.units.fighters[unit].readyAt > state.tick) {
        return failure("a sapper can work no faster");
    }
    if (places && stone == 0 && state.terms.hasCosts) {
        return failure("there is no stone: dig some rock");
    }
    stone += stoneGainedBy(state, change);
    state.units.fighters[unit].readyAt =
        state.tick + ticksToMake(state, state.units.profiles[unit].team, change);
    return {};
}

Result<> checkRoom(const SimState& state, BlockPos block)
{
    if (isSolid(state.world.at(block))) {
        return failure("there is a block there already");
    }
    return Occupants(state, {block, block}).at(block) ? failure("someone is in the way") : Result<>();
}

} // namespace

Result<Outcome> execute(SimState& state, const Fill& command)
{
    if (const auto checked = state.world.checkInside(command.box); !checked) {
        return checked.error();
    }
    state.world.fill(command.box, command.material);
    state.world.compact(command.box);
    state.navigation.repair(state.world, command.box);
    const bool isBuilt = isMasonry(command.material) || command.material == Material::Planks;
    noteBuilt(state, command.box, isBuilt ? command.material : Material::Air);
    if (!isSolid(command.material)) {
        unsettle(state, command.box);
    }
    reactToEdit(state, command.box);
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const SetBlocks& command)
{
    if (command.changes.size() > SetBlocks::mostChanges) {
        return failure("at most {} blocks can be changed at once", SetBlocks::mostChanges);
    }
    std::vector<BlockChange> allowed = command.changes;
    Result<> lastRefusal;
    const auto drop = [&](auto check) {
        std::erase_if(allowed, [&](const BlockChange& change) {
            Result<> checked = check(change);
            lastRefusal = checked ? lastRefusal : checked;
            return !checked;
        });
    };
    drop([&](const BlockChange& change) {
        return isMaterial(change.material) ? checkChangeable(state, change.block)
                                           : failure("there is no such material");
    });
    if (!command.liftsUnits && !allowed.empty()) {
        const Occupants occupants(state, boundsOf(allowed));
        drop([&](const BlockChange& change) {
            return isSolid(change.material) && occupants.at(change.block) ? failure("someone is in the way")
                                                                          : Result<>();
        });
    }
    if (allowed.empty() && !lastRefusal) {
        return lastRefusal.error();
    }
    return Outcome{.undoing = editBlocks(state, allowed, command.water)};
}

Result<Outcome> execute(SimState& state, const EditBlock& command, PlayerId player)
{
    const Avatar* avatar = state.avatarOf(player);
    if (avatar == nullptr) {
        return failure("nobody is possessed");
    }
    if (!isSolid(state.world.at(command.block)) || std::ranges::count(faceSteps, command.face) == 0) {
        return failure("that is not a face of a block");
    }
    const bool places = command.material != Material::Air;
    if (places && !(isMaterial(command.material) && isSolid(command.material))) {
        return failure("only a solid block can be placed");
    }
    const BlockChange change{places ? command.block + command.face : command.block, command.material};
    for (const Result<>& checked :
         {checkReach(state, avatar->unit, command.block), checkChangeable(state, change.block),
          places ? checkRoom(state, change.block) : Result<>()}) {
        if (!checked) {
            return checked.error();
        }
    }
    if (const auto paid =
            state.terms.isWar ? payAsSapper(state, state.units.indexOf(avatar->unit), change) : Result<>();
        !paid) {
        return paid.error();
    }
    state.events.push_back(
        Event::ofEdit(state.units.profile(avatar->unit).team, change, state.world.at(change.block)));
    return Outcome{.undoing = editBlocks(state, {&change, 1}, Water::Flows)};
}

} // namespace echelon
