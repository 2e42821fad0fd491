// A light copy of toml++'s tree, which keeps that library's heavy header inside one source file.
#pragma once

#include "echelon/base/result.hpp"

#include <optional>
#include <vector>

namespace echelon {

struct TomlNode {
    enum class Kind { Table, List, Text, Number, Flag, Other };

    Kind kind = Kind::Table;
    std::string key;
    int line = 1;
    std::string text;
    double number = 0;
    std::vector<TomlNode> children;

    bool wasRead = false;
    std::vector<std::string> keysAskedFor;
};

struct TomlSource {
    std::string fileName;
    TomlNode root;
    TomlNode absentTable;
    std::optional<Error> badValue;
    std::optional<Error> missingKey;
};

Result<TomlNode> parseTomlTree(std::string_view text, const std::string& fileName);

} // namespace echelon
