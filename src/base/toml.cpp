#include "echelon/base/toml.hpp"

#include "toml_node.hpp"

#include "echelon/base/files.hpp"
#include "echelon/base/text.hpp"

#include <algorithm>
#include <cmath>

namespace echelon {
namespace {

using Kind = TomlNode::Kind;

TomlNode* childOf(TomlNode& table, std::string_view key)
{
    const auto found = std::ranges::find(table.children, key, &TomlNode::key);
    return found == table.children.end() ? nullptr : &*found;
}

bool isNumberIn(const TomlNode& node, Range<double> range)
{
    return node.kind == Kind::Number && node.number >= range.low && node.number <= range.high;
}

bool isListOf(const TomlNode& node, Kind kind)
{
    return node.kind == Kind::List &&
           std::ranges::all_of(node.children, [&](const TomlNode& child) { return child.kind == kind; });
}

std::optional<Error> findUnknownKey(const TomlNode& node, const std::string& fileName)
{
    for (const TomlNode& child : node.children) {
        if (node.kind == Kind::Table && !child.wasRead) {
            const std::vector<std::string_view> known(node.keysAskedFor.begin(), node.keysAskedFor.end());
            return failure("{}:{}: unknown key {}{}", fileName, child.line, inQuotes(child.key),
                           suggestion(child.key, known));
        }
        if (auto error = findUnknownKey(child, fileName)) {
            return error;
        }
    }
    return std::nullopt;
}

} // namespace

TomlNode* TomlTable::take(std::string_view key, bool required) const
{
    TomlNode* child = has(key) ? childOf(*node_, key) : nullptr;
    if (child != nullptr) {
        child->wasRead = true;
    } else if (required && !source_->missingKey) {
        source_->missingKey = failure("{}: '{}' is missing", place(), key);
    }
    return child;
}

bool TomlTable::has(std::string_view key) const
{
    if (std::ranges::find(node_->keysAskedFor, key) == node_->keysAskedFor.end()) {
        node_->keysAskedFor.emplace_back(key);
    }
    return childOf(*node_, key) != nullptr;
}

std::vector<std::string> TomlTable::keys() const
{
    constexpr std::size_t maxKeys = 1000;
    std::vector<std::string> names;
    for (const TomlNode& child : node_->children) {
        if (names.size() == maxKeys) {
            reject(child.key, fmt::format("a table holds at most {} keys", maxKeys));
            break;
        }
        names.push_back(child.key);
    }
    return names;
}

double TomlTable::number(std::string_view key, Range<double> range, std::optional<double> fallback) const
{
    if (const TomlNode* node = take(key, !fallback)) {
        if (isNumberIn(*node, range)) {
            return node->number;
        }
        reject(key, fmt::format("must be a number from {} to {}", range.low, range.high));
    }
    return fallback.value_or(range.low);
}

int TomlTable::integer(std::string_view key, Range<int> range, std::optional<int> fallback) const
{
    if (const TomlNode* node = take(key, !fallback)) {
        if (isNumberIn(*node, {1.0 * range.low, 1.0 * range.high}) &&
            node->number == std::floor(node->number)) {
            return static_cast<int>(node->number);
        }
        reject(key, fmt::format("must be a whole number from {} to {}", range.low, range.high));
    }
    return fallback.value_or(range.low);
}

bool TomlTable::flag(std::string_view key, bool fallback) const
{
    if (const TomlNode* node = take(key, false)) {
        if (node->kind == Kind::Flag) {
            return node->number != 0;
        }
        reject(key, "must be true or false");
    }
    return fallback;
}

std::string TomlTable::text(std::string_view key, std::optional<std::string_view> fallback) const
{
    if (const TomlNode* node = take(key, !fallback)) {
        if (node->kind == Kind::Text) {
            return node->text;
        }
        reject(key, "must be text in quotes");
    }
    return std::string(fallback.value_or(""));
}

std::optional<double> TomlTable::tunable(const TunableInfo& info) const
{
    // Both are read, so that a file with both has no unknown key.
    const auto present = tunableCalled(info.name, info);
    const auto former = info.formerly.empty() ? std::nullopt : tunableCalled(info.formerly, info);
    return present ? present : former;
}

std::optional<double> TomlTable::tunableCalled(std::string_view name, const TunableInfo& info) const
{
    const std::size_t dot = name.find('.');
    const bool isQuoted = has(name);
    const TomlTable holder = isQuoted ? *this : table(name.substr(0, dot));
    const std::string_view key = isQuoted ? name : name.substr(dot + 1);
    const TomlNode* node = holder.take(key, false);
    if (node == nullptr) {
        return std::nullopt;
    }
    const bool isNumber =
        node->kind == Kind::Number || (node->kind == Kind::Flag && info.kind == TunableKind::Switch);
    const auto value = info.parse(isNumber ? fmt::format("{}", node->number) : node->text);
    if (!value) {
        holder.reject(key, value.error().message);
        return std::nullopt;
    }
    return *value;
}

std::vector<double> TomlTable::numbers(std::string_view key, std::size_t count, Range<double> range) const
{
    std::vector<double> values(count, std::clamp(0.0, range.low, range.high));
    if (const TomlNode* node = take(key, true)) {
        if (node->kind == Kind::List && node->children.size() == count &&
            std::ranges::all_of(node->children,
                                [&](const TomlNode& child) { return isNumberIn(child, range); })) {
            std::ranges::transform(node->children, values.begin(), &TomlNode::number);
        } else {
            reject(key,
                   fmt::format("must be a list of {} numbers from {} to {}", count, range.low, range.high));
        }
    }
    return values;
}

std::vector<std::array<double, 2>> TomlTable::pairs(std::string_view key, std::size_t most,
                                                    Range<double> range) const
{
    const auto isPair = [&](const TomlNode& node) {
        return node.kind == Kind::List && node.children.size() == 2 && isNumberIn(node.children[0], range) &&
               isNumberIn(node.children[1], range);
    };
    const TomlNode* node = take(key, true);
    if (node == nullptr || node->kind != Kind::List || node->children.empty() ||
        node->children.size() > most || !std::ranges::all_of(node->children, isPair)) {
        if (node != nullptr) {
            reject(key, fmt::format("must be a list of 1 to {} places, such as [[0, 0], [40, -10]]", most));
        }
        return {{}};
    }
    std::vector<std::array<double, 2>> values;
    values.reserve(node->children.size());
    for (const TomlNode& pair : node->children) {
        values.push_back({pair.children[0].number, pair.children[1].number});
    }
    return values;
}

std::vector<std::string> TomlTable::texts(std::string_view key) const
{
    std::vector<std::string> values;
    if (const TomlNode* node = take(key, true)) {
        if (node->kind == Kind::Text) {
            values.push_back(node->text);
        } else if (isListOf(*node, Kind::Text)) {
            for (const TomlNode& child : node->children) {
                values.push_back(child.text);
            }
        } else {
            reject(key, "must be text in quotes, or a list of such");
        }
    }
    return values;
}

std::size_t TomlTable::choice(std::string_view key, std::span<const std::string_view> names,
                              std::optional<std::size_t> fallback) const
{
    if (take(key, !fallback) != nullptr) {
        const std::string name = text(key);
        if (const auto index = enumNamed<std::size_t>(name, names)) {
            return *index;
        }
        reject(key, fmt::format("{} is unknown{}", inQuotes(name), suggestion(name, names)));
    }
    return fallback.value_or(0);
}

TomlTable TomlTable::table(std::string_view key) const
{
    if (TomlNode* node = take(key, false)) {
        if (node->kind == Kind::Table) {
            return {*source_, *node};
        }
        reject(key, "must be a table");
    }
    return {*source_, source_->absentTable};
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const
{
    std::vector<TomlTable> found;
    if (TomlNode* node = take(key, false)) {
        if (isListOf(*node, Kind::Table)) {
            for (TomlNode& child : node->children) {
                found.emplace_back(*source_, child);
            }
        } else {
            reject(key, fmt::format("must be a list of tables, each under [[{}]]", key));
        }
    }
    return found;
}

void TomlTable::reject(std::string_view key, std::string_view why) const
{
    const TomlNode* node = take(key, false);
    auto& problem = node != nullptr ? source_->badValue : source_->missingKey;
    if (!problem) {
        problem = failure("{}:{}: {}: {}", source_->fileName, (node != nullptr ? node : node_)->line,
                          inQuotes(key), why);
    }
}

std::string TomlTable::place() const
{
    return fmt::format("{}:{}", source_->fileName, node_->line);
}

Result<TomlFile> TomlFile::read(const std::filesystem::path& path)
{
    const auto text = readTextFile(path, 4 * mebibyte);
    if (!text) {
        return text.error();
    }
    return parse(*text, path.string());
}

Result<TomlFile> TomlFile::parse(std::string_view text, const std::string& fileName)
{
    auto tree = parseTomlTree(text, fileName);
    if (!tree) {
        return tree.error();
    }
    TomlFile file;
    file.source_ = std::make_shared<TomlSource>(TomlSource{.fileName = fileName, .root = std::move(*tree)});
    return file;
}

TomlTable TomlFile::root() const
{
    return {*source_, source_->root};
}

Result<> TomlFile::finish() const
{
    if (source_->badValue) {
        return *source_->badValue;
    }
    // A misspelt key is also a missing one, and the misspelling is the better thing to tell.
    if (auto unknown = findUnknownKey(source_->root, source_->fileName)) {
        return *unknown;
    }
    if (source_->missingKey) {
        return *source_->missingKey;
    }
    return {};
}

} // namespace echelon
