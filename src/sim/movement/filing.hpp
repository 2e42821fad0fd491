// Filing through a narrow place. A crowd that is left to push gets through at half the rate of one that is
// told when to go. So the formation flows like water in a pipe: where it is a third as wide it is three times
// as long and goes three times as fast, and the ranks that have room slow down to feed it. Each rank breaks
// off into the files, one man after another, so that no two want the same ground at once.
#pragma once

#include "trail_laying.hpp"

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Stations before a pass that have its files. Further out they are as many as fit there.
inline constexpr int longestFunnel = 8;

/// Lays the leader's trail along a march's route, square to each pass, with its passes and files.
void layLeadersTrail(const Going& going, March& march, Vec2 facing);

/// How far the formation is stretched where it is most so, which is what its pace is divided by.
Fixed greatestStretch(const March& march);

/// A man's place when more lanes than there are files fall into those files.
struct PlaceInFile {
    int file = 0;
    Fixed drop; ///< Metres of the formation's depth by which he falls back from his rank.
};
/// `fromEdge` is metres across a front that is `front` wide, for a man who has this slot.
inline PlaceInFile placeInFile(const March& march, Vec2 slot, Fixed fromEdge, Fixed front, int files)
{
    // Each file takes the men of a rank at even steps, and goes on at the same step into the next rank.
    const Fixed step = std::max(Fixed{1}, march.spacing * files / front);
    const Fixed rank = Fixed::fromInt(((slot.z + march.lead) / march.spacing).round());
    const Fixed hair = step / 16; // So that rounding cannot tip a whole step the wrong way.
    const Fixed carried = step - hair - Fixed::fromRaw((rank + step - hair).raw % step.raw);
    const Fixed place = step * (fromEdge / march.spacing) + carried + hair;
    return {std::clamp(place.floor(), 0, files - 1), place.fraction() * march.spacing};
}
inline PlaceInFile placeInFile(const March& march, Vec2 slot, int files)
{
    return placeInFile(march, slot, slot.x + march.halfWidth, march.halfWidth * 2 + march.spacing, files);
}

} // namespace echelon
