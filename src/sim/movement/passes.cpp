#include "passes.hpp"

namespace echelon {
namespace {

/// Ticks. It keeps sums of waits from overflowing, at the slowest pace that an order can ask for.
constexpr int longestWait = 3600 * ticksPerSecond;

} // namespace

std::vector<Pass> findPasses(const Trail& trail, int strength)
{
    constexpr int throatSpan = 8;       ///< Stations to either side, within which a throat is the narrowest.
    constexpr Fixed flare = 1.25_fx;    ///< A pass goes on while it is at most this many times as wide,
    constexpr Fixed roughness = 0.5_fx; ///< and this many metres more.
    const auto isNarrowerThan = [&](int station, Fixed width) {
        return station >= 0 && station <= trail.lastStation() && trail.stations[station].width > 0_fx &&
               trail.stations[station].width < width;
    };
    std::vector<Pass> passes;
    for (int throat = 0; throat <= trail.lastStation(); ++throat) {
        const Fixed width = trail.stations[throat].width;
        bool isThroat = width > 0_fx;
        for (int other = throat - throatSpan; isThroat && other <= throat + throatSpan; ++other) {
            isThroat = !isNarrowerThan(other, width);
        }
        if (!isThroat) {
            continue;
        }
        Pass pass{
            .entrance = throat, .exit = throat, .width = width, .menBefore = strength, .menNotOut = strength};
        const int earliest = passes.empty() ? 0 : passes.back().exit + 1;
        while (pass.entrance > earliest && isNarrowerThan(pass.entrance - 1, width * flare + roughness)) {
            --pass.entrance;
        }
        while (isNarrowerThan(pass.exit + 1, width * flare + roughness) &&
               !isNarrowerThan(pass.exit + 1, (width - roughness) / flare)) {
            ++pass.exit;
        }
        passes.push_back(pass);
        throat = pass.exit;
    }
    return passes;
}

int ticksToFile(const March& march, const Pass& pass, int men)
{
    const Fixed length = march.lead + march.rear + march.spacing;
    const std::int64_t own = std::int64_t{length.raw} * men / std::max(1, march.strength) *
                             march.trails.front().stations[pass.entrance].stretch.raw / Fixed::one;
    return static_cast<int>(std::min<std::int64_t>(own / std::max(1, march.pace.raw), longestWait));
}

int ticksToReach(const March& march, const Pass& pass)
{
    const std::int64_t distance = std::max(0_fx, Fixed::fromInt(pass.entrance) - march.head).raw;
    return static_cast<int>(std::min<std::int64_t>(distance / std::max(1, march.pace.raw), longestWait));
}

} // namespace echelon
