#pragma once

#include "files.hpp"
#include "player.hpp"

#include <nlohmann/json.hpp>

namespace echelon::test {

/// A flat field, with a keep in the south-west for team 0 and in the north-east for team 1, and no opponent.
class War : TempFolder, public Player {
public:
    explicit War(bool hasFog = true);

    nlohmann::json answerTo(std::string_view line) { return nlohmann::json::parse(ask(line).json); }
    std::string refusalOf(std::string_view line) { return ask(line).error; }

    std::filesystem::path fileNamed(const char* name) const { return path() / name; }
};

} // namespace echelon::test
