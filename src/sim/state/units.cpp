#include "echelon/sim/units.hpp"

namespace echelon {

void Profile::traverse(Archive& archive)
{
    archive.field("type", type);
    archive.field("team", team);
    archive.field("rank", rank, 0, highestRank);
    archive.field("health", health);
    archive.field("seenBy", seenBy);
    archive.field("isFinished", isFinished);
    archive.field("group", group);
}

void Body::traverse(Archive& archive)
{
    archive.field("velocity", velocity);
    archive.field("drift", drift);

    archive.field("facing", facing);
    archive.field("heldUp", heldUp);
    archive.field("gait", gait);
    archive.field("ticksFalling", ticksFalling);
    archive.field("effort", effort);
}

void Assignment::traverse(Archive& archive)
{
    archive.field("commander", commander);
    archive.field("slotDistance", slot.distance, 0_fx, 8000_fx);
    archive.field("slotAngle", slot.angle);
    archive.field("along", along, -8000_fx, 32000_fx);
    archive.field("fileUntil", fileUntil);
    archive.field("waypoint", waypoint);
    archive.field("approach", approach, -1, maxCount);
    archive.field("trail", trail);
    archive.field("postFacing", postFacing);
    archive.field("course", course);
    archive.field("passing", passing);
    archive.field("looksWaited", looksWaited);
    archive.field("secondsMilling", secondsMilling);
    archive.field("givesWay", givesWay);
    archive.field("mustLook", mustLook);
    archive.field("standsFirm", standsFirm);
}

template <class Visit>
void Units::forEachSavedArray(Visit visit)
{
    visit("x", positions.x);
    visit("y", positions.y);
    visit("z", positions.z);
    visit("heights", heights);
    visit("profiles", profiles);
    visit("bodies", bodies);
    visit("activities", activities);
    visit("posts", posts);
    visit("assignments", assignments);
    visit("fighters", fighters);
}

template <class Visit>
void Units::forEachArray(Visit visit)
{
    forEachSavedArray([&](std::string_view, auto& array) { visit(array); });
    visit(previous.x);
    visit(previous.y);
    visit(previous.z);
}

bool Units::isSenior(UnitHandle unit, UnitHandle other) const
{
    const int lead = profile(unit).rank - profile(other).rank;
    return lead != 0 ? lead > 0 : idOf(unit) < idOf(other);
}

UnitHandle Units::mostSenior(std::span<const UnitHandle> units) const
{
    const auto senior =
        std::ranges::min_element(units, [&](UnitHandle a, UnitHandle b) { return isSenior(a, b); });
    return senior == units.end() ? UnitHandle{} : *senior;
}

Vec2 Units::centreOf(std::span<const UnitHandle> units) const
{
    MeanPoint centre;
    for (const UnitHandle unit : units) {
        centre.add(position(unit).flat());
    }
    return centre.value();
}

UnitHandle Units::nearestTo(Vec2 point, std::span<const UnitHandle> units) const
{
    return std::ranges::min(units, {},
                            [&](UnitHandle unit) { return squared(position(unit).flat() - point); });
}

UnitHandle Units::add(const UnitType& type, const Profile& profile, Vec3 position, Angle facing)
{
    const UnitIndex unit = size();
    forEachArray([](auto& array) { array.emplace_back(); });
    positions.set(unit, position);
    previous.set(unit, position);
    heights[unit] = type.height;
    profiles[unit] = profile;
    bodies[unit].facing = facing;
    activities[unit] = type.isBuilding() ? Activity::Building : Activity::Asleep;
    posts[unit] = position;
    assignments[unit].postFacing = facing;
    return table_.add();
}

void Units::remove(UnitHandle unit)
{
    const UnitIndex index = table_.remove(unit);
    forEachArray([&](auto& array) { fillFromBack(array, index); });
}

void Units::traverse(Archive& archive)
{
    archive.field("table", table_);
    forEachSavedArray([&](std::string_view name, auto& array) {
        archive.field(name, array);
        if (array.size() != table_.size()) {
            archive.fail("the units' arrays differ in length");
        }
    });
    if (archive.isLoading()) {
        previous = positions;
    }
}

} // namespace echelon
