#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>
#include <variant>

namespace echelon {

/// Why something could not be done, in words for the player.
struct Error {
    std::string message;
};

template <class... Args>
Error failure(fmt::format_string<Args...> format, Args&&... args)
{
    return {fmt::format(format, std::forward<Args>(args)...)};
}

/// A value or an error, which the caller cannot ignore. `Result<>` carries success alone.
template <class T = std::monostate>
class [[nodiscard]] Result {
public:
    Result() = default;
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() { return std::get<0>(state_); }
    const T& operator*() const { return std::get<0>(state_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

} // namespace echelon
