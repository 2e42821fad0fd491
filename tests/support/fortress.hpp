#pragma once

#include "field.hpp"

namespace echelon::test {

/// A field in time of war, where what is built can fall. Team 1 holds the north.
class Fortress : public Field {
public:
    explicit Fortress(bool hasCosts = false) : Field(makeFlatWorld(120))
    {
        apply(Declare{{.isWar = true, .hasCosts = hasCosts}, {}, 1000, 1000});
    }

    TypeId type(std::string_view name) const { return must(state().rules.findType(name)); }
    Material materialAt(BlockPos block) const { return state().world.at(block); }

    /// At once, with its steps to the north. Returns its gate, if it has one.
    UnitHandle build(Work work, BlockPos from, BlockPos to)
    {
        const Job job = must(layOut(state().world, work, from, to, at(0, -60)));
        apply(SetBlocks{job.changesIn(state().world)});
        return job.gate
                   ? apply(Spawn{type("gate"), Team{1}, Destination::at(footOf(*job.gate))}).units.front()
                   : UnitHandle{};
    }

    /// From the south edge to the north.
    bool isOpenTo(int team) const
    {
        const NavLayer& layer = state().layerFor(static_cast<Team>(team));
        return layer.componentAt({0, 0, 56}) == layer.componentAt({0, 0, -56});
    }

    /// Runs until that happens, for at most so long.
    bool awaits(Event::Kind kind, int seconds)
    {
        for (int second = 0; second < seconds; ++second) {
            run(1);
            if (std::ranges::count(simulation.takeEvents(), kind, &Event::kind) > 0) {
                return true;
            }
        }
        return false;
    }
};

} // namespace echelon::test
