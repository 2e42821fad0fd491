#pragma once

#include "echelon/base/text.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>

namespace echelon {

/// Formatted text that lives on the stack, for what is written afresh in every frame. What does not fit is
/// cut off.
class Phrase {
public:
    static constexpr std::size_t capacity = 511;

    Phrase() { letters_[0] = '\0'; }

    template <class... Args>
    explicit Phrase(fmt::format_string<Args...> format, Args&&... args)
    {
        add(format, std::forward<Args>(args)...);
    }

    template <class... Args>
    Phrase& add(fmt::format_string<Args...> format, Args&&... args)
    {
        size_ +=
            fmt::format_to_n(&letters_[size_], capacity - size_, format, std::forward<Args>(args)...).size;
        if (size_ > capacity) {
            size_ = firstLetters({letters_.data(), capacity}, capacity).size();
        }
        letters_[size_] = '\0';
        return *this;
    }

    operator std::string_view() const { return {letters_.data(), size_}; }
    const char* terminated() const { return letters_.data(); }

private:
    std::array<char, capacity + 1> letters_;
    std::size_t size_ = 0;
};

} // namespace echelon

// From version 10, fmt takes whatever converts to a string view for one, and passes this formatter that view.
template <>
struct fmt::formatter<echelon::Phrase> : fmt::formatter<fmt::string_view> {
    auto format(std::string_view words, fmt::format_context& context) const
    {
        return fmt::formatter<fmt::string_view>::format(words, context);
    }
};
