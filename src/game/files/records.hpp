#pragma once

#include "echelon/base/record_file.hpp"

namespace echelon {

/// Reads a record of any format that has been released.
Result<> loadRecord(const RecordFile& file, const Record& record, const Traversal& traversal);

} // namespace echelon
