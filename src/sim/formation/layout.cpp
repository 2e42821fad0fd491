#include "layout.hpp"

#include "rows.hpp"

#include <cassert>

namespace echelon {
namespace {

int rootUp(std::size_t count)
{
    assert(count > 0);
    return static_cast<int>(integerRoot(static_cast<std::int64_t>(count) - 1)) + 1;
}

/// The soldiers' rows are given in metres, so that bands of small and large bodies come out equally wide.
RowPlan soldierRows(Formation formation, std::span<const RowItem> items, std::optional<Fixed> front)
{
    const int count = static_cast<int>(items.size());
    MeanPoint sizes;
    for (const RowItem& item : items) {
        sizes.add(item.size);
    }
    const auto files = [&](int number) { return RowPlan{.width = sizes.value().x * (number - 1)}; };
    if (formation == Formation::Wedge) {
        constexpr int moreFilesEachRank = 2; ///< One on each wing.
        return {.growth = moreFilesEachRank};
    }
    if (front) {
        constexpr int mostRanks = 500;
        return {.width = std::max(*front, Fixed::fromInt(count / mostRanks))};
    }
    if (formation == Formation::Line) {
        constexpr int mostFiles = 200;
        constexpr int lineFilesPerRank = 12;
        const int ranks =
            std::max(rootUp((count + lineFilesPerRank - 1) / lineFilesPerRank), 1 + count / mostFiles);
        return files((count + ranks - 1) / ranks);
    }
    if (formation == Formation::Column) {
        constexpr int columnRanksPerFile = 7;
        constexpr int mostInSingleFile = 4;
        return files(std::max(rootUp((count + columnRanksPerFile - 1) / columnRanksPerFile),
                              count > mostInSingleFile ? 2 : 1));
    }
    return files(rootUp(count));
}

RowPlan blockRows(Formation formation, std::size_t count, bool hasFront)
{
    constexpr int longestRow = 16; ///< Blocks of soldiers.
    if (formation == Formation::Wedge) {
        return {.growth = 1};
    }
    if (formation == Formation::Line || hasFront) {
        return {.firstRow = std::max(longestRow, rootUp(count))};
    }
    return {.firstRow =
                formation == Formation::Column ? 1 + static_cast<int>(count) / longestRow : rootUp(count)};
}

class Drill {
public:
    Drill(const Roster& roster, Vec2 forward, std::optional<Fixed> front) : roster_(roster), front_(front)
    {
        const Vec2 centre = roster.centre();
        for (const Roster::Soldier& soldier : roster.soldiers) {
            standing_.push_back(seenFacing(soldier.position - centre, forward));
        }
        offsets_ = standing_;
    }

    Layout run()
    {
        const Block all = arrangeCompany(roster_.top);
        MeanPoint mean;
        for (const Vec2 offset : offsets_) {
            mean.add(offset);
        }
        shift(all, -mean.value());
        const auto [low, high] = boundsOf(all);
        return {std::move(offsets_), low, high};
    }

private:
    /// A stretch of the soldiers.
    struct Block {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    Block arrangeCompany(const Roster::Company& company)
    {
        std::vector<Block> blocks;
        if (company.begin != company.end) { // All its own men may be cut off.
            blocks.push_back({company.begin, company.end});
            arrangeSoldiers(company);
        }
        for (const Roster::Company& follower : company.followers) {
            blocks.push_back(arrangeCompany(follower));
        }
        if (blocks.size() > 1) {
            arrangeBlocks(blocks, company.formation);
        }
        return {company.begin, blocks.back().end};
    }

    void arrangeSoldiers(const Roster::Company& company)
    {
        if (company.formation == Formation::Keep && !front_) {
            return;
        }
        std::vector<RowItem> items;
        for (std::size_t i = company.begin; i < company.end; ++i) {
            const Roster::Soldier& soldier = roster_.soldiers[i];
            const bool isTip = company.formation == Formation::Wedge && i == company.leader;
            items.push_back({standing_[i],
                             {soldier.spacing, soldier.spacing},
                             isTip ? -1 : static_cast<int>(soldier.role)});
        }
        std::optional<Fixed> share;
        if (front_) {
            share = *front_ * Fixed::ratio(std::ssize(items), std::ssize(roster_.soldiers));
        }
        std::ranges::copy(layOutRows(items, soldierRows(company.formation, items, share)),
                          &offsets_[company.begin]);
    }

    void arrangeBlocks(std::span<const Block> blocks, Formation formation)
    {
        const Fixed gap = roster_.blockGap + roster_.soldiers.front().spacing;
        std::vector<RowItem> items;
        for (const Block& block : blocks) {
            MeanPoint position;
            Role foremost = Role::Building;
            for (std::size_t i = block.begin; i < block.end; ++i) {
                position.add(standing_[i]);
                foremost = std::min(foremost, roster_.soldiers[i].role);
            }
            const auto [low, high] = boundsOf(block);
            shift(block, -mix(low, high, 0.5_fx));
            items.push_back({position.value(), high - low + Vec2{gap, gap}, static_cast<int>(foremost)});
        }
        if (formation == Formation::Wedge) {
            items.front().band = -1;
        }
        const auto middles = layOutRows(items, blockRows(formation, blocks.size(), front_.has_value()));
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            shift(blocks[i], formation == Formation::Keep && !front_ ? items[i].position : middles[i]);
        }
    }

    std::pair<Vec2, Vec2> boundsOf(Block block) const
    {
        Vec2 low = offsets_[block.begin];
        Vec2 high = low;
        for (std::size_t i = block.begin; i < block.end; ++i) {
            low = {std::min(low.x, offsets_[i].x), std::min(low.z, offsets_[i].z)};
            high = {std::max(high.x, offsets_[i].x), std::max(high.z, offsets_[i].z)};
        }
        return {low, high};
    }

    void shift(Block block, Vec2 by)
    {
        for (std::size_t i = block.begin; i < block.end; ++i) {
            offsets_[i] += by;
        }
    }

    const Roster& roster_;
    std::optional<Fixed> front_;
    std::vector<Vec2> standing_;
    std::vector<Vec2> offsets_;
};

} // namespace

Layout drawUp(const Roster& roster, Vec2 forward, std::optional<Fixed> front)
{
    assert(!roster.soldiers.empty());
    return Drill(roster, forward, front).run();
}

} // namespace echelon
