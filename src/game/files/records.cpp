#include "records.hpp"

#include "format_1/format_1.hpp"

namespace echelon {

Result<> loadRecord(const RecordFile& file, const Record& record, const Traversal& traversal)
{
    auto contents = file.unpack(record);
    if (!contents) {
        return contents.error();
    }
    if (file.version() == 1) {
        contents = importFormat1(record.kind, *contents);
    }
    const Result<> loaded = contents ? loadState(*contents, traversal) : contents.error();
    return loaded ? loaded : file.damaged(loaded.error().message);
}

} // namespace echelon
