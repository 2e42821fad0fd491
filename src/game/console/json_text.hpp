#pragma once

#include "echelon/base/vec.hpp"

#include <nlohmann/json.hpp>

#include <charconv>

namespace echelon {

/// JSON that is written straight out. A bot asks for every unit in every tick, and building a tree of them
/// first would take ten times as long.
class JsonText {
public:
    const std::string& text() const { return text_; }

    template <class Value>
    JsonText& field(std::string_view name, const Value& value)
    {
        key(name);
        put(value);
        return *this;
    }

    /// `describe` writes the fields of each item's object.
    template <class Items, class Describe>
    JsonText& objects(std::string_view name, const Items& items, Describe describe)
    {
        key(name);
        list(items, [&](const auto& item) { enclose(item, describe); });
        return *this;
    }

    /// The same for one item, or null.
    template <class Item, class Describe>
    JsonText& object(std::string_view name, const std::optional<Item>& item, Describe describe)
    {
        key(name);
        item ? enclose(*item, describe) : put(nullptr);
        return *this;
    }

    /// A field's value, which is written with so many places at most.
    struct Decimal {
        std::int64_t scaled = 0; ///< In ten thousandths.
    };

private:
    void key(std::string_view name)
    {
        text_.append(text_.empty() || text_.back() == '{' ? "\"" : ",\"").append(name).append("\":");
    }

    template <class Item, class Describe>
    void enclose(const Item& item, Describe& describe)
    {
        text_ += '{';
        describe(item);
        text_ += '}';
    }

    template <class Items, class Write>
    void list(const Items& items, Write write)
    {
        text_ += '[';
        for (const auto& item : items) {
            if (text_.back() != '[') {
                text_ += ',';
            }
            write(item);
        }
        text_ += ']';
    }

    void putWhole(std::int64_t value)
    {
        std::array<char, 24> digits{};
        text_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
    }

    void put(std::nullptr_t) { text_ += "null"; }
    void put(bool value) { text_ += value ? "true" : "false"; }
    void put(std::integral auto value) { putWhole(value); }
    void put(Vec2 point) { put(std::array{point.x, point.z}); }
    void put(Vec3 point) { put(std::array{point.x, point.y, point.z}); }
    void put(const std::string& words) { put(std::string_view(words)); }
    /// Rounded down, so that a point never seems to be in the block next to its own.
    void put(Fixed value)
    {
        put(Decimal{static_cast<std::int64_t>(std::floor(value.toDouble() * 1e4 + 0.1))});
    }

    void put(Decimal value)
    {
        constexpr std::int64_t scale = 10000;
        const std::int64_t size = std::abs(value.scaled);
        if (value.scaled < 0) {
            text_ += '-';
        }
        putWhole(size / scale);
        text_ += '.';
        std::int64_t rest = size % scale;
        for (std::int64_t place = scale / 10; place == scale / 10 || rest > 0; rest %= place, place /= 10) {
            text_ += static_cast<char>('0' + rest / place);
        }
    }

    void put(std::string_view words)
    {
        if (std::ranges::all_of(
                words, [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; })) {
            text_.append("\"").append(words).append("\"");
        } else {
            text_ += nlohmann::json(words).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
        }
    }

    template <class Value>
    void put(const std::optional<Value>& value)
    {
        value ? put(*value) : put(nullptr);
    }

    template <class Value>
    void put(const std::vector<Value>& values)
    {
        list(values, [&](const Value& value) { put(value); });
    }

    template <class Value, std::size_t Count>
    void put(const std::array<Value, Count>& values)
    {
        list(values, [&](const Value& value) { put(value); });
    }

    std::string text_;
};

} // namespace echelon
