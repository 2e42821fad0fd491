#include "rows.hpp"

#include <numeric>
#include <tuple>

namespace echelon {

std::vector<Vec2> layOutRows(std::span<const RowItem> items, const RowPlan& plan)
{
    std::vector<std::size_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](std::size_t i) { return std::tuple(items[i].band, items[i].position.z, i); });

    std::vector<Vec2> offsets(items.size());
    Fixed front;
    int capacity = plan.firstRow;
    for (auto first = order.begin(); first != order.end(); capacity += plan.growth) {
        Fixed width;
        Fixed depth;
        auto last = first;
        const auto fits = [&] {
            return plan.width ? width <= *plan.width + items[*last].size.x / 2 : last - first < capacity;
        };
        for (; last != order.end() && items[*last].band == items[*first].band && fits(); ++last) {
            width += items[*last].size.x;
            depth = std::max(depth, items[*last].size.z);
        }
        std::ranges::sort(first, last, {}, [&](std::size_t i) { return std::pair(items[i].position.x, i); });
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
