// Each piece of state lists its fields once, in `traverse(Archive&)`. That one list saves it, loads it,
// hashes it and names what differs between two copies, so the four cannot drift apart.
#pragma once

#include "echelon/base/angle.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace echelon {

class Archive {
public:
    enum class Purpose { Save, Load, Compare };

    explicit Archive(Purpose purpose) : purpose_(purpose) {}
    virtual ~Archive() = default;

    bool isLoading() const { return purpose_ == Purpose::Load; }

    /// When hashing or comparing, a digest may stand for bulky data.
    bool acceptsDigests() const { return purpose_ == Purpose::Compare; }

    /// Keeps the first reason. From then on a load reads zeros and empty lists.
    void fail(std::string_view reason)
    {
        if (problem_.empty()) {
            problem_ = reason;
        }
    }

    bool hasFailed() const { return !problem_.empty(); }
    const std::string& problem() const { return problem_; }

    template <class T>
    void field(std::string_view name, T& value)
    {
        enterField(name);
        visit(value);
        leave();
    }

protected:
    virtual void number(std::int64_t& value) = 0;

    /// The length of a list. A loader refuses one that the rest of its input could not fill.
    virtual void count(std::int64_t& value) { number(value); }

    virtual void enterField(std::string_view /*name*/) {}
    virtual void enterElement(std::size_t /*index*/) {}
    virtual void leave() {}

private:
    template <class T>
    void visit(T& value)
    {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            auto wide = static_cast<std::int64_t>(value);
            number(wide);
            if (isLoading()) {
                value = static_cast<T>(wide);
                if (static_cast<std::int64_t>(value) != wide) {
                    fail("a number is out of range");
                }
            }
        } else {
            value.traverse(*this);
        }
    }

    /// Whether `char` has a sign differs from one processor to the next.
    void visit(char& letter) { visit(reinterpret_cast<unsigned char&>(letter)); }
    void visit(Fixed& value) { visit(value.raw); }
    void visit(Angle& value) { visit(value.raw); }
    void visit(std::string& text) { visitList(text); }

    void visit(Vec2& value)
    {
        field("x", value.x);
        field("z", value.z);
    }

    void visit(Vec3& value)
    {
        field("x", value.x);
        field("y", value.y);
        field("z", value.z);
    }

    template <class T>
    void visit(std::vector<T>& list)
    {
        visitList(list);
    }

    template <class T>
    void visit(std::optional<T>& value)
    {
        bool present = value.has_value();
        field("present", present);
        if (isLoading()) {
            value = present ? std::optional<T>(T{}) : std::nullopt;
        }
        if (value) {
            visit(*value);
        }
    }

    template <class List>
    void visitList(List& list)
    {
        auto size = static_cast<std::int64_t>(list.size());
        enterField("size");
        count(size);
        leave();
        if (isLoading()) {
            list.clear();
        }
        for (std::size_t i = 0; i < static_cast<std::size_t>(size) && !hasFailed(); ++i) {
            if (isLoading()) {
                list.push_back({}); // Grows as data arrives, never on the word of the count alone.
            }
            enterElement(i);
            visit(list[i]);
            leave();
        }
    }

    Purpose purpose_;
    std::string problem_;
};

} // namespace echelon
