#pragma once

#include "echelon/base/record_file.hpp"

namespace echelon {

/// The first record of every file, so that a list of them need not read the rest.
struct Summary {
    std::string name;  ///< The player's.
    std::string title; ///< Of the scenario.
    std::uint32_t tick = 0;
    std::int64_t writtenAt = 0; ///< Milliseconds since 1970.

    static Summary of(std::string_view name, std::string_view title, std::uint32_t tick);
    /// The file's header and this record.
    Result<std::string> beginFile(FileKind kind) const;
    void traverse(Archive& archive);
};

} // namespace echelon
