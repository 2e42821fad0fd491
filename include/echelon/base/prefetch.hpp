#pragma once

namespace echelon {

/// Starts to fetch something into the cache that is about to be needed, in an order that the processor could
/// not foresee.
template <class Value>
void prefetch([[maybe_unused]] const Value& value)
{
#ifdef __GNUC__
    __builtin_prefetch(&value);
#endif
}

} // namespace echelon
