// The words in which the layouts of format 1 are written down. The order is that of the old file, and the
// names are those of format 2.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <vector>

namespace echelon::format1 {

/// How a value was stored, as a row of zigzag varints.
enum class Encoding {
    Number,    ///< Itself. That covers switches, enumerators, `Fixed`, angles and the bits of a double.
    Float,     ///< Its 32 bits.
    Text,      ///< The count, and each byte.
    List,      ///< The count, and each element.
    Pairs,     ///< The count, and two numbers for each. It becomes one list of numbers.
    Array,     ///< Each element.
    Optional,  ///< 0; or 1 and the value.
    Structure, ///< Each part.
    OneOf,     ///< The index of a part, and that part. It becomes a structure with that one field.
    Tunables,  ///< The count, and a name and a double for each. It becomes a structure.
    Constant,  ///< Not stored at all.
};

struct Layout {
    /// A bare name is a number.
    Layout(const char* fieldName) : name(fieldName) {}
    Layout(const char* fieldName, Encoding storedAs, std::initializer_list<Layout> itsParts = {},
           std::size_t itsFigure = 0);

    const char* name; ///< A literal, which outlives the writer. That of an element is empty.
    Encoding encoding = Encoding::Number;
    std::vector<Layout> parts; ///< Its fields, alternatives or known tunables, or its one kind of element.
    std::size_t figure = 0;    ///< The size of an array, or the value of a constant.
};

inline constexpr const char* number = "";

Layout float32(const char* name);
Layout text(const char* name = "");
Layout list(const char* name, const Layout& element);
Layout pairs(const char* name);
Layout array(const char* name, std::size_t size, const Layout& element);
Layout optional(const char* name, const Layout& value);
Layout structure(const char* name, std::initializer_list<Layout> fields);
Layout structure(std::initializer_list<Layout> fields);
Layout oneOf(std::initializer_list<Layout> alternatives);
Layout tunables(const char* name, std::initializer_list<Layout> known);
Layout constant(const char* name, std::size_t value);

} // namespace echelon::format1
