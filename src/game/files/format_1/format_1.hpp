// The one importer of format 1, which stored values by position and without names.
//
// This folder is frozen. It uses nothing but `base`, so it needs no change when the state does: what it
// writes is a file of format 2 like any other, and a field that is renamed later keeps its former name.
#pragma once

#include "echelon/base/record_file.hpp"

namespace echelon {

/// Turns the unpacked contents of a summary, match, turns or terrain record into format 2. It checks only
/// their structure: the ranges of values are checked when the result is loaded.
Result<Bytes> importFormat1(RecordKind kind, std::span<const std::uint8_t> contents);

} // namespace echelon
