// Starts to fetch into the cache what is about to be needed, where the processor could not foresee it.
#pragma once

#include <span>

namespace echelon {

inline constexpr std::size_t bytesInACacheLine = 64;

template <class Value>
void prefetch([[maybe_unused]] const Value& value)
{
#ifdef __GNUC__
    __builtin_prefetch(&value);
    asm volatile(""); // Or GCC takes a function that only fetches to do nothing, and drops the call.
#endif
}

/// The same element of each array that has so many.
template <class... Arrays>
void prefetchAt(std::size_t index, const Arrays&... arrays)
{
    ((index < arrays.size() ? prefetch(arrays[index]) : void()), ...);
}

template <class Value>
void prefetchAll(std::span<Value> values)
{
    const auto bytes = std::as_bytes(values);
    for (std::size_t offset = 0; offset < bytes.size(); offset += bytesInACacheLine) {
        prefetch(bytes[offset]);
    }
    prefetchAt(bytes.size() - 1, bytes);
}

/// For something that may span several lines.
template <class Value>
void prefetchWhole(const Value& value)
{
    prefetchAll(std::span(&value, 1));
}

} // namespace echelon
