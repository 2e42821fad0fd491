// The avatar's own physics: walking, stepping up, jumping, falling and swimming.
#include "footwork.hpp"

#include "../terrain/terrain.hpp"

namespace echelon {
namespace {

class Footwork {
public:
    Footwork(const SimState& state, UnitHandle unit, const Footfall& from)
        : state_(state),
          type_(state.typeOf(unit)), barriers_{state.world, state.barriersTo(state.units.profile(unit).team)},
          box_(type_.box()), start_(from.position), velocity_(from.velocity),
          isOnGround_(moved(start_, {0_fx, -0.01_fx, 0_fx}) == start_), isAfloat_(isWaterAt(1.05_fx))
    {
    }

    Footfall take(const Stride& stride)
    {
        accelerate(stride);
        Vec3 end = moved(start_, velocity_);
        const Vec3 reached = end;
        if (end.flat() != start_.flat() + velocity_.flat() && (isOnGround_ || isAfloat_)) {
            end = steppedUp(end);
        }
        const bool isStopped = end != reached || end.y != start_.y + velocity_.y;
        return {end, atHeight(end.flat() - start_.flat(), isStopped ? 0_fx : velocity_.y)};
    }

private:
    Vec3 moved(Vec3 from, Vec3 by) const { return sweep(barriers_, box_, from, by); }
    bool isWaterAt(Fixed aboveFeet) const
    {
        return state_.world.at(blockAt(atHeight(start_.flat(), start_.y + aboveFeet))) == Material::Water;
    }

    void accelerate(const Stride& stride)
    {
        const SimTunables& tunables = state_.tunables;
        const Fixed effort = isAfloat_ ? 0.5_fx : (stride.sprints ? tunables.sprint : 1_fx);
        const Fixed speed = type_.speed * effort / ticksPerSecond;
        const Vec2 way = turnedTo({Fixed::fromInt(stride.right), Fixed::fromInt(-stride.forward)},
                                  directionOf(stride.heading));
        const Vec2 change = withLength(way, speed) - velocity_.flat();

        const Fixed gravity = gravityPerTick(tunables);
        Fixed rise = std::max(velocity_.y - gravity, -fastestFall);
        if (isAfloat_) {
            const Fixed buoyancy = isWaterAt(1.3_fx) ? 0.08_fx : (isWaterAt(1.15_fx) ? 0.02_fx : 0_fx);
            rise = (velocity_.y + buoyancy) / 2;
        } else if (isOnGround_ && stride.jumps) {
            // The half tick of gravity makes up for rising in whole ticks.
            rise = Fixed::fromRaw(integerRoot(std::int64_t{2} * gravity.raw * tunables.jumpHeight.raw)) -
                   gravity / 2;
        }
        velocity_ = atHeight(velocity_.flat() + limited(change, speed / (isOnGround_ ? 2 : 5)), rise);
    }

    /// Tries the same move from the top of the next block up, or for a swimmer from the top of the water.
    Vec3 steppedUp(Vec3 blocked) const
    {
        const Fixed ledge = Fixed::fromInt((start_.y + (isAfloat_ ? 0.9_fx : 0_fx)).floor() + 1);
        const Vec3 raised = moved(start_, {0_fx, ledge - start_.y, 0_fx});
        const Vec3 over = moved(raised, atHeight(velocity_.flat(), 0_fx));
        const bool getsFurther =
            squared(over.flat() - start_.flat()) > squared(blocked.flat() - start_.flat());
        return getsFurther ? moved(over, {0_fx, start_.y - raised.y, 0_fx}) : blocked;
    }

    const SimState& state_;
    const UnitType& type_;
    Barriers barriers_;
    UprightBox box_;
    Vec3 start_;
    Vec3 velocity_;
    bool isOnGround_;
    bool isAfloat_;
};

} // namespace

Footfall nextFootfall(const SimState& state, UnitHandle unit, const Footfall& from, const Stride& stride)
{
    return Footwork(state, unit, from).take(stride);
}

void moveAvatars(SimState& state)
{
    for (Avatar& avatar : state.avatars) {
        const UnitIndex unit = state.units.indexOf(avatar.unit);
        const Footfall next = nextFootfall(
            state, avatar.unit, {state.units.position(avatar.unit), avatar.velocity}, avatar.stride);
        avatar.velocity = next.velocity;
        state.units.positions.set(unit, next.position);
        state.units.bodies[unit].velocity = next.velocity.flat();
        state.units.bodies[unit].facing = avatar.stride.heading;
    }
}

} // namespace echelon
