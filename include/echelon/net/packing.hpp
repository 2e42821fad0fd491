// Messages are written by the same traversals as files, but far shorter. Both ends have one version, so there
// are values and no names; each number is the difference from the last of its field, which makes a list of
// units nearly all ones; a short message leaves out its zeros, and a long one is compressed.
#pragma once

#include "echelon/base/snapshot.hpp"

namespace echelon::net {

Bytes pack(const Traversal& message);
/// What it says that it takes uncompressed. For one that is damaged that may be anything.
std::uint64_t unpackedSize(std::span<const std::uint8_t> bytes);
/// One that would take more than `largest` bytes uncompressed is refused before any room is made for it.
Result<> unpack(std::span<const std::uint8_t> bytes, std::size_t largest, const Traversal& message);

} // namespace echelon::net
