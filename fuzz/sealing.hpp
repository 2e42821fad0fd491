#pragma once

// A fuzzer cannot guess a checksum, and gets nowhere in compressed data. So it works on an unsealed form of
// the game's files, in which each record is a marker, its kind, its tick and its plain contents. The
// format comes before the first, so that the importer of an older one is tried too.

#include "echelon/base/record_file.hpp"

#include <cstring>

namespace echelon::fuzz {

inline constexpr std::string_view marker = "\xfe\xfd\xfc\xfb";

inline std::string_view textOf(const std::uint8_t* data, std::size_t size)
{
    return {reinterpret_cast<const char*>(data), size};
}

/// Input that has no marker after its first byte is taken as it is, which tests the envelope.
inline Result<RecordFile> seal(std::string_view input, FileKind kind)
{
    if (input.empty() || !input.substr(1).starts_with(marker)) {
        return RecordFile::parse(std::string(input), kind, "input");
    }
    constexpr std::size_t head = marker.size() + 1 + sizeof(std::uint32_t);
    std::string file = fileHeader(kind, static_cast<std::uint8_t>(input.front()));
    input.remove_prefix(1);
    while (input.size() >= head) {
        const std::string_view contents = input.substr(head, input.find(marker, head) - head);
        std::uint32_t tick = 0;
        std::memcpy(&tick, &input[marker.size() + 1], sizeof(tick));
        file += *packRecord(static_cast<RecordKind>(input[marker.size()]), tick,
                            Bytes(contents.begin(), contents.end()));
        input.remove_prefix(head + contents.size());
    }
    return RecordFile::parse(file, kind, "input");
}

} // namespace echelon::fuzz
