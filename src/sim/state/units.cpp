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
    archive.field("gate", gate);
    archive.field("group", group);
}

void Body::traverse(Archive& archive)
{
    archive.workingField("velocity", velocity);
    archive.workingField("drift", drift);

    archive.field("facing", facing);
    archive.workingField("heading", heading);
    archive.workingField("ticksFalling", ticksFalling);
    archive.workingField("isQueueing", isQueueing);
    archive.workingField("isJostled", isJostled);
    archive.workingField("ticksSettling", ticksSettling);
    archive.workingField("hasRoom", hasRoom);
}

void Headway::traverse(Archive& archive)
{
    archive.field("leastLeft", leastLeft);
    archive.field("lastLeft", lastLeft);
    archive.field("leftAtTrade", leftAtTrade);
    archive.field("ticksStalled", ticksStalled);
    archive.field("rung", rung);
    archive.field("timesLost", timesLost);
}

void Assignment::traverse(Archive& archive)
{
    archive.field("commander", commander);
    archive.field("slotDistance", slot.distance, 0_fx, 8000_fx);
    archive.field("slotAngle", slot.angle);
    archive.field("along", along, -8000_fx, 32000_fx);
    archive.field("fileUntil", fileUntil);
    archive.field("drop", drop);
    archive.field("toStripe", toStripe);
    archive.field("waypoint", waypoint);
    archive.field("headway", headway);
    archive.field("station", station, 0, 32000);
    archive.field("trail", trail);
    archive.field("postFacing", postFacing);
    archive.field("course", course);
    archive.field("passing", passing);

    archive.field("hindrance", hindrance);

    archive.field("isInFile", isInFile);
    archive.field("hasLeftTrail", hasLeftTrail);

    archive.field("posting", posting);
    archive.field("mustLook", mustLook);
    archive.field("standsFirm", standsFirm);
}

void Steering::traverse(Archive& archive)
{
    archive.field("velocityX", velocity.x, -longestStride, longestStride);
    archive.field("velocityZ", velocity.z, -longestStride, longestStride);
    archive.field("advance", advance, -longestStride * 2, longestStride * 2);
    archive.field("shortfall", shortfall);
    archive.field("manners", manners);
    archive.field("squeeze", squeeze);
    archive.field("march", march);
}

template <class Visit, class... Others>
void Units::forEachArray(Visit visit, Others&... others)
{
    visit(positions.x, others.positions.x...);
    visit(positions.y, others.positions.y...);
    visit(positions.z, others.positions.z...);
    visit(previous.x, others.previous.x...);
    visit(previous.y, others.previous.y...);
    visit(previous.z, others.previous.z...);
    visit(heights, others.heights...);
    visit(profiles, others.profiles...);
    visit(bodies, others.bodies...);
    visit(states, others.states...);
    visit(posts, others.posts...);
    visit(assignments, others.assignments...);
    visit(steerings, others.steerings...);
    visit(detours, others.detours...);
    visit(fighters, others.fighters...);
    visit(stands, others.stands...);
    visit(conditions, others.conditions...);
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

void Units::append(const UnitType& type, const Profile& profile, Vec3 position, Angle facing)
{
    const auto unit = static_cast<UnitIndex>(profiles.size());
    forEachArray([](auto& array) { array.emplace_back(); });
    positions.set(unit, position);
    previous.set(unit, position);
    heights[unit] = type.height;
    profiles[unit] = profile;
    bodies[unit].facing = facing;
    states[unit] = SoldierState::initial(type.isBuilding());
    posts[unit] = position;
    assignments[unit].postFacing = facing;
}

UnitHandle Units::add(const UnitType& type, const Profile& profile, Vec3 position, Angle facing)
{
    append(type, profile, position, facing);
    return table_.add();
}

void Units::beginExcerptOf(const Units& whole)
{
    table_.beginExcerptOf(whole.table_);
    forEachArray([](auto& array) { array.clear(); });
}

void Units::adopt(const Units& whole, UnitIndex unit)
{
    table_.adopt(whole.handleAt(unit), whole.idOf(whole.handleAt(unit)));
    forEachArray([&](auto& array, const auto& source) { array.push_back(source[unit]); }, whole);
}

void Units::adopt(UnitHandle unit, Serial id, bool hasDeparted, const UnitType& type, const Profile& profile,
                  Vec3 position, Angle facing)
{
    table_.adopt(unit, id, hasDeparted);
    append(type, profile, position, facing);
}

void Units::remove(UnitHandle unit)
{
    const UnitIndex index = table_.remove(unit);
    forEachArray([&](auto& array) { fillFromBack(array, index); });
}

void Units::rememberPositions(UnitIndex first, UnitIndex last)
{
    for (const auto axis : {&Positions::x, &Positions::y, &Positions::z}) {
        std::copy_n((positions.*axis).begin() + first, last - first, (previous.*axis).begin() + first);
    }
}

void Units::swapStorage(UnitIndex unit, UnitIndex other)
{
    table_.swap(unit, other);
    forEachArray([&](auto& array) { std::swap(array[unit], array[other]); });
}

void Units::traverse(Archive& archive)
{
    archive.field("table", table_);
    if (archive.isLoading()) {
        // An array that the file lacks is one of defaults.
        forEachArray([&](auto& array) { array.assign(table_.size(), {}); });
    }
    archive.fields("x", positions.x, "y", positions.y, "z", positions.z);
    archive.field("heights", heights);
    archive.field("profiles", profiles);
    archive.field("bodies", bodies);
    archive.workingField("states", states);
    archive.workingField("posts", posts);
    archive.workingField("assignments", assignments);
    archive.workingField("steerings", steerings);
    archive.workingField("detours", detours);
    archive.field("fighters", fighters);
    archive.workingField("stands", stands);
    archive.field("conditions", conditions);
    if (archive.isLoading()) {
        previous = positions;
    }
    forEachArray([&](const auto& array) {
        if (array.size() != table_.size()) {
            archive.fail("the units' arrays differ in length");
        }
    });
}

} // namespace echelon
