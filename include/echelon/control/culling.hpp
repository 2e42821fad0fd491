#pragma once

#include "echelon/base/instructions.hpp"
#include "echelon/control/view.hpp"
#include "echelon/sim/units.hpp"

namespace echelon {

/// Where a unit is drawn: `blend` runs from 0 at the last tick but one to 1 at the last.
inline glm::vec3 drawnPosition(const Units& units, UnitIndex unit, float blend)
{
    const glm::vec3 now = toGlm(units.positions[unit]);
    return now + (toGlm(units.previous[unit]) - now) * (1 - blend);
}

/// The units and buildings whose base-to-top segment touches a volume, in no particular order.
class CulledUnits {
public:
    void rebuild(const Units& units, const Volume& volume, float blend,
                 Instructions instructions = bestInstructions());

    const UnitIndex* begin() const { return storage_.data(); }
    const UnitIndex* end() const { return storage_.data() + count_; }
    std::size_t size() const { return count_; }
    void clear() { count_ = 0; }
    template <class Predicate>
    void removeIf(Predicate shouldGo)
    {
        count_ = std::remove_if(storage_.data(), storage_.data() + count_, shouldGo) - storage_.data();
    }

private:
    // Both are kept at full length, so that the vector loop can write eight at a time without checking.
    std::vector<UnitIndex> storage_;
    std::vector<UnitIndex> doubtful_;
    std::size_t count_ = 0;
};

} // namespace echelon
