// Finds the steps of a patch's men, in batches of one for each lane.
#pragma once

#include "parting.hpp"

namespace echelon {
namespace {

class Batch {
public:
    Batch(Scrum& scrum, Patch& patch) : scrum_(scrum), patch_(patch) {}

    /// With fewer than there are lanes, those that are left over repeat the last.
    void solve(std::span<const Looker> lookers, const std::int32_t* neighbours)
    {
        size_ = lookers.size();
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            const Looker& looker = lookers[std::min(lane, size_ - 1)];
            places_[lane] = looker.place;
            counts_[lane] = looker.count;
            std::memcpy(neighbours_[lane], neighbours + looker.first, sizeof(neighbours_[0]));
        }
        solve();
    }

private:
    static constexpr std::size_t stride = mostNeighbours;

    UnitIndex unitAt(std::int32_t place) const { return static_cast<UnitIndex>(scrum_.units[place]); }

    void solve()
    {
        const Men self = loadMen(scrum_.agents.data(), places_);
        const auto counts = load<Ints>(counts_);
        Neighbour neighbours[mostNeighbours];
        ContactWriter contacts(patch_, places_);
        Mask isAmongOthers{};
        int most = 0;
        for (; any(counts > most); ++most) {
            Neighbour& neighbour = neighbours[most];
            neighbour.man = loadMen(scrum_.agents.data(), &neighbours_[0][0] + most, stride);
            neighbour.exists = counts > most;
            neighbour.apart = neighbour.man.position - self.position;
            neighbour.distance = lengthOf(neighbour.apart);
            neighbour.contact = contactDistance(self, neighbour.man);
            isAmongOthers = isAmongOthers || (neighbour.exists && mingles(self, neighbour.man));
            contacts.add(self, neighbour, &neighbours_[0][0] + most, stride);
        }
        contacts.finish();
        Stepper stepper(self, isAmongOthers);
        for (int number = 0; number < most; ++number) {
            stepper.notice(neighbours[number], number);
        }
        const Points end =
            self.position + heldBack(stepper.intended(scrum_.sidestep.toFloat()), neighbours, most);
        storeEnds(scrum_.ends[0].data(), places_, end);
        storeEnds(scrum_.ends[1].data(), places_, end);
        report(stepper);
    }

    void report(const Stepper& stepper)
    {
        std::int32_t findings[laneCount];
        std::int32_t disturbed[laneCount];
        std::int32_t blocker[laneCount];
        store(findings, stepper.findings());
        store(disturbed, stepper.disturbed());
        store(blocker, stepper.blocker());
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            scrum_.findings[unitAt(places_[lane])] = static_cast<Findings>(findings[lane]);
        }
        for (unsigned lanes = bitsOf(stepper.disturbed() != 0) & ((1U << size_) - 1); lanes != 0;
             lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            for (auto bits = static_cast<unsigned>(disturbed[lane]); bits != 0; bits &= bits - 1) {
                const int number = std::countr_zero(bits);
                patch_.nudges.push_back(
                    {unitAt(places_[lane]), unitAt(neighbours_[lane][number]), blocker[lane] == 1 << number});
            }
        }
    }

    Scrum& scrum_;
    Patch& patch_;
    std::size_t size_ = 0;
    std::int32_t places_[laneCount]{};
    std::int32_t counts_[laneCount]{};
    /// Beyond a man's count they are left from others, or 0: places all the same, and safe to load.
    std::int32_t neighbours_[laneCount][stride]{};
};

inline void chooseSteps(Scrum& scrum, Patch& patch)
{
    patch.nudges.clear();
    patch.contactsUsed = 0;
    Neighbourhood neighbourhood;
    neighbourhood.search(scrum, patch);
    Batch batch(scrum, patch);
    const std::span lookers = neighbourhood.bySize();
    for (std::size_t first = 0; first < lookers.size(); first += laneCount) {
        batch.solve(lookers.subspan(first, std::min(laneCount, lookers.size() - first)),
                    neighbourhood.neighbours());
    }
}

} // namespace
} // namespace echelon
