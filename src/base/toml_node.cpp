#include "toml_node.hpp"

#include "echelon/base/toml.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace echelon {
namespace {

constexpr int maxNesting = 32;

/// The parser recurses once for each part of a dotted key, with no limit of its own.
std::optional<int> lineWithOverlongKey(std::string_view text)
{
    constexpr int maxDots = 256;
    int line = 1;
    int dots = 0;
    for (const char letter : text) {
        line += letter == '\n' ? 1 : 0;
        dots = letter == '\n' ? 0 : dots + (letter == '.' ? 1 : 0);
        if (dots > maxDots) {
            return line;
        }
    }
    return std::nullopt;
}

TomlNode copyOf(const toml::node& source, std::string_view key, int depth)
{
    TomlNode node{.kind = TomlNode::Kind::Other,
                  .key = std::string(key),
                  .line = static_cast<int>(source.source().begin.line)};
    if (depth > maxNesting) {
        return node;
    }
    if (const auto* table = source.as_table()) {
        node.kind = TomlNode::Kind::Table;
        for (const auto& [name, child] : *table) {
            node.children.push_back(copyOf(child, name.str(), depth + 1));
        }
        std::stable_sort(node.children.begin(), node.children.end(),
                         [](const TomlNode& a, const TomlNode& b) { return a.line < b.line; });
    } else if (const auto* list = source.as_array()) {
        node.kind = TomlNode::Kind::List;
        for (const auto& child : *list) {
            node.children.push_back(copyOf(child, key, depth + 1));
        }
    } else if (const auto* text = source.as_string()) {
        node.kind = TomlNode::Kind::Text;
        node.text = text->get();
    } else if (const auto* flag = source.as_boolean()) {
        node.kind = TomlNode::Kind::Flag;
        node.number = flag->get() ? 1 : 0;
    } else if (const auto* whole = source.as_integer()) {
        node.kind = TomlNode::Kind::Number;
        node.number = static_cast<double>(whole->get());
    } else if (const auto* decimal = source.as_floating_point()) {
        node.kind = TomlNode::Kind::Number;
        node.number = decimal->get();
    }
    return node;
}

} // namespace

std::string tomlQuoted(std::string_view text)
{
    std::ostringstream quoted;
    quoted << toml::toml_formatter(toml::value(std::string(text)), toml::format_flags::allow_unicode_strings);
    return quoted.str();
}

Result<TomlNode> parseTomlTree(std::string_view text, const std::string& fileName)
{
    if (const auto line = lineWithOverlongKey(text)) {
        return failure("{}:{}: the line has too many dots; split it", fileName, *line);
    }
    try {
        return copyOf(toml::parse(text), {}, 0);
    } catch (const toml::parse_error& error) {
        return failure("{}:{}:{}: {}", fileName, error.source().begin.line, error.source().begin.column,
                       error.description());
    }
}

} // namespace echelon
