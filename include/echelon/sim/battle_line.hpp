// A group as it fights: files side by side, each of men one behind another. A file keeps its lane and only
// goes forward or back, which is why a front stays a front.
#pragma once

#include "echelon/base/archive.hpp"
#include "echelon/sim/ids.hpp"

namespace echelon {

struct File {
    std::vector<UnitHandle> men; ///< From front to back.
    Fixed lead;                  ///< Metres ahead of the line's origin at which the first stands.
    Fixed home;                  ///< What that was when the group took its stand.

    void traverse(Archive& archive);
};

/// A point as a line sees it, in metres from its origin.
struct LinePoint {
    Fixed across; ///< To the right.
    Fixed ahead;
};

struct BattleLine {
    std::vector<File> files; ///< From left to right.
    Vec2 origin;             ///< In the lane of the first file.
    Angle facing;
    Fixed spacing = 1_fx;   ///< Metres between files, and between ranks.
    int ranks = 1;          ///< The depth that it means to keep.
    bool hasTurned = false; ///< Where it stood, so that its ranks have become files.

    int fileCount() const { return static_cast<int>(files.size()); }
    Fixed laneOf(int file) const { return spacing * file; }
    Fixed width() const { return laneOf(fileCount() - 1); }

    void traverse(Archive& archive);
};

/// Converts between the ground and what a line sees.
class LineFrame {
public:
    LineFrame(Vec2 origin, Angle facing) : origin_(origin), forward_(directionOf(facing)) {}
    explicit LineFrame(const BattleLine& line) : LineFrame(line.origin, line.facing) {}

    Vec2 forward() const { return forward_; }
    Vec2 right() const { return rightOf(forward_); }
    LinePoint seen(Vec2 point) const
    {
        return {dot(point - origin_, right()), dot(point - origin_, forward_)};
    }
    Vec2 onGround(LinePoint point) const { return origin_ + right() * point.across + forward_ * point.ahead; }

private:
    Vec2 origin_;
    Vec2 forward_;
};

/// Where a man who fights or flees is to be, and how he stands there.
struct Stand {
    Vec2 place;
    Fixed pace;    ///< Metres a tick at which he makes for it.
    Fixed leeway;  ///< Metres that he may go from it toward his foe.
    Fixed footing; ///< In the ranks, the height that his file fights from.
    Fixed run;     ///< Metres that he has just run, which is what a charge strikes with.
    std::uint32_t reelsUntil = 0;
    Angle facing; ///< The way that he turns.
    Angle front;  ///< In the ranks, the way that his file faces.

    std::uint16_t row = 0;   ///< How many of his file are ahead of him.
    std::uint8_t weight = 0; ///< How many of it push.
    bool isRanked = false;
    bool isBraced = false; ///< He has stood his ground since before the enemy came.
    bool barsWay = false;  ///< His group is going nowhere, so others of his side queue behind it.

    void traverse(Archive& archive);
};

} // namespace echelon
