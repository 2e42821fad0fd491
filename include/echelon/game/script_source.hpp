#pragma once

#include "echelon/sim/rules.hpp"
#include "echelon/sim/story.hpp"

#include <filesystem>

namespace echelon {

/// A match carries its script's text, so that a save opens without the scenario's files.
struct ScriptSource {
    std::string fileName; ///< Without its folder.
    std::string text;
    std::vector<Area> areas;

    static Result<ScriptSource> read(const std::filesystem::path& path, std::vector<Area> areas);
    void traverse(Archive& archive);
};

/// An event that the script is to hear of before the next tick. A save keeps these, so that it misses none.
struct Happening {
    std::string kind;
    Team team{};
    Serial group = 0;
    Vec3 position;
    std::string type;

    void traverse(Archive& archive)
    {
        archive.fields("kind", kind, "team", team, "group", group, "position", position, "type", type);
    }
};

} // namespace echelon
