#include "layout.hpp"

namespace echelon::format1 {

Layout::Layout(const char* fieldName, Encoding storedAs, std::initializer_list<Layout> itsParts,
               std::size_t itsFigure)
    : name(fieldName), encoding(storedAs), parts(itsParts), figure(itsFigure)
{
}

Layout float32(const char* name)
{
    return {name, Encoding::Float};
}

Layout text(const char* name)
{
    return {name, Encoding::Text};
}

Layout list(const char* name, const Layout& element)
{
    return {name, Encoding::List, {element}};
}

Layout pairs(const char* name)
{
    return {name, Encoding::Pairs, {number}};
}

Layout array(const char* name, std::size_t size, const Layout& element)
{
    return {name, Encoding::Array, {element}, size};
}

Layout optional(const char* name, const Layout& value)
{
    return {name, Encoding::Optional, {value}};
}

Layout structure(const char* name, std::initializer_list<Layout> fields)
{
    return {name, Encoding::Structure, fields};
}

Layout structure(std::initializer_list<Layout> fields)
{
    return {"", Encoding::Structure, fields};
}

Layout oneOf(std::initializer_list<Layout> alternatives)
{
    return {"", Encoding::OneOf, alternatives};
}

Layout tunables(const char* name, std::initializer_list<Layout> known)
{
    return {name, Encoding::Tunables, known};
}

Layout constant(const char* name, std::size_t value)
{
    return {name, Encoding::Constant, {}, value};
}

} // namespace echelon::format1
