// The four uses of a traversal.
#pragma once

#include "echelon/base/archive.hpp"
#include "echelon/base/result.hpp"
#include "echelon/base/varint.hpp"

#include <functional>

namespace echelon {

using Traversal = std::function<void(Archive&)>;

/// For the uses that only read. `traverse` cannot be const, because loading shares it.
template <class T>
Traversal reading(const T& state)
{
    return [&state](Archive& archive) { const_cast<T&>(state).traverse(archive); };
}

template <class T>
Traversal writingTo(T& state)
{
    return [&state](Archive& archive) { state.traverse(archive); };
}

Bytes saveState(const Traversal& state);
Result<> loadState(std::span<const std::uint8_t> bytes, const Traversal& state);
std::uint64_t hashState(const Traversal& state);

/// The first field that differs, such as "units.x[3]: 65536 against 70000", or nothing.
std::optional<std::string> firstDifference(const Traversal& left, const Traversal& right);

std::uint64_t hashBytes(std::span<const std::uint8_t> bytes);

} // namespace echelon
