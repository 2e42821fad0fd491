// What only the console, the editor and a scenario may do. Replays hold each under its `tag`.
#pragma once

#include "echelon/sim/sides.hpp"
#include "echelon/sim/story.hpp"
#include "echelon/world/changes.hpp"

#include <variant>

namespace echelon {

/// Loose units, in a square centred on the point.
struct Spawn {
    TypeId type{};
    Team team{};
    Destination at;
    int count = 1;
    int rank = 0;
    Angle facing;
    bool staysTogether = false; ///< Nobody is put where he could not walk to the point.

    static constexpr const char* tag = "spawn";
    void traverse(Archive& archive)
    {
        archive.fields("type", type, "team", team, "at", at, "count", count, "rank", rank, "facing", facing,
                       "staysTogether", staysTogether);
    }
};

struct Kill {
    std::vector<UnitHandle> units;

    static constexpr const char* tag = "kill";
    void traverse(Archive& archive) { archive.fields("units", units); }
};

/// For the editor. Blocks that cannot be changed are left out, and it fails only if that is all of them.
struct SetBlocks {
    static constexpr std::size_t mostChanges = 1 << 20;

    std::vector<BlockChange> changes;
    Water water = Water::Flows;
    bool liftsUnits = false; ///< Otherwise the blocks that they stand in are left out too.

    static constexpr const char* tag = "setBlocks";
    void traverse(Archive& archive)
    {
        archive.fields("changes", changes, "water", water, "liftsUnits", liftsUnits);
    }
};

/// Sets exactly these blocks, whatever is there. Units make way.
struct Fill {
    BlockBox box;
    Material material = Material::Air;

    static constexpr const char* tag = "fill";
    void traverse(Archive& archive) { archive.fields("box", box, "material", material); }
};

/// Sets the terms of the match, for the teams that have units now.
struct Declare {
    Terms terms;
    std::vector<Vec3> flags;
    int supply = 0;
    int stone = 0;
    std::uint64_t randomSeed = 0;

    static constexpr const char* tag = "declare";
    void traverse(Archive& archive)
    {
        archive.fields("terms", terms, "flags", flags, "supply", supply, "stone", stone, "randomSeed",
                       randomSeed);
    }
};

struct SetTunable {
    std::string name;
    double value = 0;

    static constexpr const char* tag = "setTunable";
    void traverse(Archive& archive) { archive.fields("name", name, "value", value); }
};

/// One number of a unit type.
struct SetRule {
    TypeId type{};
    std::string key;
    double value = 0;

    static constexpr const char* tag = "setRule";
    void traverse(Archive& archive) { archive.fields("type", type, "key", key, "value", value); }
};

/// They must have all the present types and upgrades, in the same places.
struct ReplaceRules {
    Rules rules;

    static constexpr const char* tag = "replaceRules";
    void traverse(Archive& archive) { rules.traverse(archive); }
};

/// A further player for a team, who controls nothing yet.
struct AddSeat {
    Team team{};

    static constexpr const char* tag = "addSeat";
    void traverse(Archive& archive) { archive.fields("team", team); }
};

/// Joins their alliances.
struct Ally {
    Team team{};
    Team other{};

    static constexpr const char* tag = "ally";
    void traverse(Archive& archive) { archive.fields("team", team, "other", other); }
};

/// Adds to a team's stores, or takes from them, as far as they go.
struct Provide {
    Team team{};
    int supply = 0;
    int stone = 0;

    static constexpr const char* tag = "provide";
    void traverse(Archive& archive) { archive.fields("team", team, "supply", supply, "stone", stone); }
};

/// It takes the place of any with the same key.
struct SetObjective {
    Objective objective;

    static constexpr const char* tag = "setObjective";
    void traverse(Archive& archive) { objective.traverse(archive); }
};

/// To every player.
struct Announce {
    std::string text;
    std::optional<Vec2> place;

    static constexpr const char* tag = "announce";
    void traverse(Archive& archive) { archive.fields("text", text, "place", place); }
};

/// Ends the match; without a winner, in a draw.
struct Decide {
    std::optional<Team> winner;
    std::string verdict;

    static constexpr const char* tag = "decide";
    void traverse(Archive& archive) { archive.fields("winner", winner, "verdict", verdict); }
};

/// Puts a script's variables and timers into the match, so that any copy of it can go on with the script.
struct Remember {
    std::string memory; ///< Empty stops the script.
    std::string fault;

    static constexpr const char* tag = "remember";
    void traverse(Archive& archive) { archive.fields("memory", memory, "fault", fault); }
};

using RefereeCommand = std::variant<Spawn, Kill, SetBlocks, Fill, Declare, SetTunable, SetRule, ReplaceRules,
                                    AddSeat, Ally, Provide, SetObjective, Announce, Decide, Remember>;

} // namespace echelon
