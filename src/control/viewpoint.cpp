#include "echelon/control/player_controls.hpp"

namespace echelon {

void Viewpoint::traverse(Archive& archive)
{
    constexpr float furthest = 2 * maxCoordinate;
    archive.field("selection", selection);
    archive.field("controlGroups", controlGroups);
    archive.field("focusX", focus.x, -furthest, furthest);
    archive.field("focusY", focus.y, -furthest, furthest);
    archive.field("focusZ", focus.z, -furthest, furthest);
    archive.field("distance", distance, CommandCamera::nearest, CommandCamera::furthest);
    archive.field("yaw", yaw, -36000, 36000);
    archive.field("pitch", pitch, 0, 90);
    archive.field("cutaway", cutaway);
    archive.field("flyingAt", flyingAt);
    archive.field("lookYaw", lookYaw, -180, 180);
    archive.field("lookPitch", lookPitch, -90, 90);
}

Viewpoint PlayerControls::viewpoint() const
{
    return {selecting_.selection().all(),
            controlGroups_,
            camera_.focus(),
            camera_.distance(),
            camera_.yawDegrees(),
            camera_.pitchDegrees(),
            cutaway_,
            viewMode() == ViewMode::Fly ? std::optional(person_.feet()) : std::nullopt,
            person_.yawDegrees(),
            person_.pitchDegrees()};
}

void PlayerControls::restore(const Viewpoint& viewpoint)
{
    absorbChanges();
    std::vector<UnitHandle> living = viewpoint.selection;
    std::erase_if(living, [&](UnitHandle unit) { return !scene_.known.units.contains(unit); });
    selecting_.select(living);
    selecting_.forgetGranted();
    controlGroups_ = viewpoint.controlGroups;
    camera_.place(viewpoint.focus, viewpoint.distance, viewpoint.yaw, viewpoint.pitch);
    setCutaway(viewpoint.cutaway);
    if (viewpoint.flyingAt && isSandbox_ && viewMode() == ViewMode::Overhead) {
        person_.flyAt(*viewpoint.flyingAt);
    }
    person_.look(viewpoint.lookYaw, viewpoint.lookPitch);
    refreshScene();
}

} // namespace echelon
