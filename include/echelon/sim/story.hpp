// What a scenario's script has told the players. It is part of the match, and changes only by commands.
#pragma once

#include "echelon/base/archive.hpp"
#include "echelon/base/result.hpp"
#include "echelon/sim/ids.hpp"

namespace echelon {

/// A round piece of ground that a scenario has named.
struct Area {
    static constexpr Fixed largestRadius = 1500_fx; ///< Metres.

    std::string name;
    Vec2 centre;
    Fixed radius = 10_fx;

    friend bool operator==(const Area&, const Area&) = default;
    bool contains(Vec2 point) const { return isWithin(point - centre, radius); }
    void traverse(Archive& archive)
    {
        archive.fields("name", name, "centre", centre);
        archive.field("radius", radius, 0_fx, largestRadius);
    }
};

struct Objective {
    enum class State : std::uint8_t { Open, Done, Failed };
    static constexpr std::array<std::string_view, 3> stateNames{"open", "done", "failed"};
    friend constexpr std::size_t choicesOf(State /*any*/) { return stateNames.size(); }

    std::string key; ///< The script's name for it.
    std::string text;
    State state = State::Open;
    std::optional<Area> area;           ///< Marked on the ground while it is open.
    std::optional<std::uint32_t> dueAt; ///< A tick, which the panel counts down to.

    friend bool operator==(const Objective&, const Objective&) = default;
    void traverse(Archive& archive)
    {
        archive.fields("key", key, "text", text, "state", state, "area", area, "dueAt", dueAt);
    }
};

struct Announcement {
    std::uint32_t tick = 0;
    std::string text;
    std::optional<Vec2> place;

    void traverse(Archive& archive) { archive.fields("tick", tick, "text", text, "place", place); }
};

struct Story {
    static constexpr std::size_t mostObjectives = 12;
    static constexpr std::size_t mostAnnouncements = 16;    ///< Older ones are dropped.
    static constexpr std::size_t longestText = 400;         ///< Bytes.
    static constexpr std::size_t largestMemory = 128 << 10; ///< Bytes.

    std::vector<Objective> objectives;
    std::vector<Announcement> announcements; ///< Oldest first.
    std::string verdict;                     ///< Why the match has ended, if the script has ended it.
    std::string fault;                       ///< The script's last mistake, with its file and line.

    static Result<> checkText(std::string_view text);
    /// Null if there is none.
    const Objective* find(std::string_view key) const;
    void traverse(Archive& archive);
};

} // namespace echelon
