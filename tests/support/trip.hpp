#pragma once

#include "echelon/base/random.hpp"
#include "echelon/sim/simulation.hpp"

#include <map>
#include <set>

namespace echelon::test {

/// An army of random make-up that is sent, with one click, between two random points of a world whose blocks
/// are edited on the way.
class Trip {
public:
    Trip(Rules rules, World world, std::uint64_t seed);

    Simulation simulation;

    /// Who goes where.
    std::string describe() const;
    /// Every order has ended, and everyone is at rest.
    bool isOver() const;
    void tick();
    /// Who is not where he should be, or has been left without a word. Empty if all is well.
    std::string faults() const;

private:
    const SimState& state() const { return simulation.state(); }
    /// From 1 to `most`, with as many under 10 as between 10 and 100.
    int ofAnyMagnitude(int most);
    BlockPos placeOnMainland();
    std::vector<UnitHandle> spawn(std::string_view type, int count, Vec2 point);
    void raiseArmy();
    void edit();
    bool hasRoute(UnitIndex unit) const;

    Random random_;
    Component mainland_ = -1;
    BlockPos start_;
    BlockPos goal_;
    bool isTree_ = false;
    std::vector<std::uint32_t> editTicks_;
    std::vector<BlockBox> walls_;
    std::set<GroupHandle> whoSpoke_;
};

} // namespace echelon::test
