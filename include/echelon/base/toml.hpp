// Reading never stops at a mistake: a bad value reads as a harmless one, and `TomlFile::finish` reports the
// first problem with its file and line. So a loader is a plain list of fields with one check at the end.
#pragma once

#include "echelon/base/tunable.hpp"

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace echelon {

struct TomlNode;
struct TomlSource;

template <class T>
struct Range {
    T low;
    T high;
};

/// A table of a `TomlFile`, which must outlive it. A key read without a fallback is required.
class TomlTable {
public:
    TomlTable(TomlSource& source, TomlNode& node) : source_(&source), node_(&node) {}

    bool has(std::string_view key) const;

    /// In the order of the file.
    std::vector<std::string> keys() const;

    double number(std::string_view key, Range<double> range, std::optional<double> fallback = {}) const;
    int integer(std::string_view key, Range<int> range, std::optional<int> fallback = {}) const;
    bool flag(std::string_view key, bool fallback) const;
    std::string text(std::string_view key, std::optional<std::string_view> fallback = {}) const;

    /// A tunable's value, if the table has it. Its dotted name may be written with quotes or without.
    /// Its former name counts if the present one is not there.
    std::optional<double> tunable(const TunableInfo& info) const;

    /// Exactly `count` numbers.
    std::vector<double> numbers(std::string_view key, std::size_t count, Range<double> range) const;

    /// From one to `most` lists of two numbers.
    std::vector<std::array<double, 2>> pairs(std::string_view key, std::size_t most,
                                             Range<double> range) const;

    /// A list of texts; a single one counts as a list of one.
    std::vector<std::string> texts(std::string_view key) const;

    /// The place in `names` of the text at this key.
    std::size_t choice(std::string_view key, std::span<const std::string_view> names,
                       std::optional<std::size_t> fallback = {}) const;

    /// An absent table reads as an empty one, and an absent list as no tables.
    TomlTable table(std::string_view key) const;
    std::vector<TomlTable> tables(std::string_view key) const;

    /// Records a problem that only the caller can see.
    void reject(std::string_view key, std::string_view why) const;

    /// "file:line" of this table, for problems that come to light later.
    std::string place() const;

private:
    TomlNode* take(std::string_view key, bool required) const;
    std::optional<double> tunableCalled(std::string_view name, const TunableInfo& info) const;

    TomlSource* source_;
    TomlNode* node_;
};

class TomlFile {
public:
    static Result<TomlFile> read(const std::filesystem::path& path);
    static Result<TomlFile> parse(std::string_view text, const std::string& fileName);

    TomlTable root() const;

    /// The first problem met, or a key that nobody asked for, with the nearest right name.
    Result<> finish() const;

private:
    std::shared_ptr<TomlSource> source_;
};

/// Any text, as a value in a TOML file.
std::string tomlQuoted(std::string_view text);

} // namespace echelon
