#pragma once

#include <array>
#include <memory_resource>

namespace echelon {

/// Memory for a function's own lists, so that the usual tick leaves the heap alone. A longer list spills onto
/// it.
template <std::size_t Bytes>
class StackArena {
public:
    template <class T>
    std::pmr::vector<T> list()
    {
        return std::pmr::vector<T>(&resource_);
    }

private:
    alignas(std::max_align_t) std::array<std::byte, Bytes> room_;
    std::pmr::monotonic_buffer_resource resource_{room_.data(), room_.size()};
};

} // namespace echelon
