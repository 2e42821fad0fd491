#include "rows.hpp"

#include <cassert>
#include <numeric>

namespace echelon {
namespace {

using Cursor = std::vector<std::size_t>::iterator;

/// Ties go to the lower index. Each is sorted with its key in one word, which is several times as quick as
/// looking the keys up.
template <class KeyOf>
void sortBy(std::span<std::size_t> indices, KeyOf keyOf)
{
    constexpr int indexBits = 32;
    std::vector<std::int64_t> keyed(indices.size());
    std::ranges::transform(indices, keyed.begin(), [&](std::size_t i) {
        return std::int64_t{keyOf(i).raw} << indexBits | static_cast<std::int64_t>(i);
    });
    std::ranges::sort(keyed);
    std::ranges::transform(keyed, indices.begin(),
                           [](std::int64_t word) { return static_cast<std::uint32_t>(word); });
}

/// A row that is made up from part of the rank behind takes that rank's outer men. Those left are then
/// already in the middle, where a short row stands, so nobody has to cross when a formation turns about.
void fillFromTheWings(std::span<const RowItem> items, Cursor first, Cursor cut, Cursor end)
{
    constexpr int levelDivisor = 4; ///< Two stand level within one part in this many of a rank's depth.
    assert(first <= cut && cut < end);
    const RowItem& next = items[*cut];
    const auto isLevel = [&](std::size_t i) {
        return items[i].band == next.band &&
               abs(items[i].position.z - next.position.z) < next.size.z / levelDivisor;
    };
    const auto rankBegin = std::find_if(first, cut, isLevel);
    if (rankBegin == first || rankBegin == cut) {
        return;
    }
    const std::span rank(rankBegin, std::find_if_not(cut, end, isLevel));
    const auto [left, right] =
        std::ranges::minmax(rank, {}, [&](std::size_t i) { return items[i].position.x; });
    const Fixed middle = (items[left].position.x + items[right].position.x) / 2;
    std::ranges::sort(rank, {},
                      [&](std::size_t i) { return std::pair(-abs(items[i].position.x - middle), i); });
}

} // namespace

std::vector<Vec2> layOutRows(std::span<const RowItem> items, const RowPlan& plan)
{
    std::vector<std::size_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    sortBy(order, [&](std::size_t i) { return items[i].position.z; });
    if (std::ranges::any_of(items, [&](const RowItem& item) { return item.band != items.front().band; })) {
        std::ranges::stable_sort(order, {}, [&](std::size_t i) { return items[i].band; });
    }

    std::vector<Vec2> offsets(items.size());
    Fixed front;
    int capacity = plan.firstRow;
    for (auto first = order.begin(); first != order.end(); capacity += plan.growth) {
        Fixed width;
        Fixed depth;
        const auto measureRow = [&] {
            width = depth = 0_fx;
            auto last = first;
            const auto fits = [&] {
                return plan.width ? width <= *plan.width + items[*last].size.x / 2 : last - first < capacity;
            };
            for (; last != order.end() && items[*last].band == items[*first].band && fits(); ++last) {
                width += items[*last].size.x;
                depth = std::max(depth, items[*last].size.z);
            }
            return last;
        };
        auto last = measureRow();
        if (last != order.end()) {
            fillFromTheWings(items, first, last, order.end());
            last = measureRow();
        }
        sortBy({first, last}, [&](std::size_t i) { return items[i].position.x; });
        for (Fixed left = -width / 2; first != last; ++first) {
            const Vec2 size = items[*first].size;
            offsets[*first] = {left + size.x / 2, front + size.z / 2};
            left += size.x;
        }
        front += depth;
    }
    return offsets;
}

} // namespace echelon
