#include "pieces.hpp"

namespace echelon {
namespace {

void addWithAllUnder(const Scenario& draft, std::size_t index, std::vector<Piece>& pieces)
{
    pieces.push_back({Piece::Kind::Force, index});
    const Scenario::Force& force = draft.forces[index];
    for (std::size_t other = index + 1; other < draft.forces.size() && !force.group.empty(); ++other) {
        if (draft.forces[other].parent == force.group && parentOf(draft, draft.forces[other]) == &force) {
            addWithAllUnder(draft, other, pieces);
        }
    }
}

std::string beforeNumber(std::string_view stem)
{
    return fmt::format("{} ", firstLetters(stem, maxNameBytes / 2));
}

} // namespace

const Scenario::Force* parentOf(const Scenario& draft, const Scenario::Force& force)
{
    const auto found = std::ranges::find_if(draft.forces, [&](const Scenario::Force& other) {
        return other.group == force.parent && other.team == force.team;
    });
    return force.parent.empty() || found == draft.forces.end() ? nullptr : &*found;
}

std::vector<Piece> piecesOf(const Scenario& draft)
{
    std::vector<Piece> pieces;
    for (std::size_t index = 0; index < draft.forces.size(); ++index) {
        if (draft.forces[index].parent.empty()) {
            addWithAllUnder(draft, index, pieces);
        }
    }
    for (const auto& [kind, count] : {std::pair{Piece::Kind::Camp, draft.camps.size()},
                                      {Piece::Kind::Flag, draft.flagPlaces.size()},
                                      {Piece::Kind::Area, draft.areas.size()},
                                      {Piece::Kind::Work, draft.works.size()}}) {
        for (std::size_t index = 0; index < count; ++index) {
            pieces.push_back({kind, index});
        }
    }
    return pieces;
}

Vec2 placeOf(const Scenario& draft, Piece piece)
{
    switch (piece.kind) {
    case Piece::Kind::Force:
        return draft.forces[piece.index].at;
    case Piece::Kind::Camp:
        return draft.camps[piece.index].at;
    case Piece::Kind::Flag:
        return draft.flagPlaces[piece.index];
    case Piece::Kind::Area:
        return draft.areas[piece.index].centre;
    case Piece::Kind::Work:
        break;
    }
    return mix(draft.works[piece.index].from, draft.works[piece.index].to, 0.5_fx);
}

void movePiece(Scenario& draft, Piece piece, Vec2 by)
{
    switch (piece.kind) {
    case Piece::Kind::Force:
        draft.forces[piece.index].at += by;
        break;
    case Piece::Kind::Camp:
        draft.camps[piece.index].at += by;
        break;
    case Piece::Kind::Flag:
        draft.flagPlaces[piece.index] += by;
        break;
    case Piece::Kind::Area:
        draft.areas[piece.index].centre += by;
        break;
    case Piece::Kind::Work:
        draft.works[piece.index].from += by;
        draft.works[piece.index].to += by;
    }
}

void removePiece(Scenario& draft, Piece piece)
{
    const auto erase = [&](auto& list) {
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(piece.index));
    };
    switch (piece.kind) {
    case Piece::Kind::Force:
        return erase(draft.forces);
    case Piece::Kind::Camp:
        return erase(draft.camps);
    case Piece::Kind::Flag:
        return erase(draft.flagPlaces);
    case Piece::Kind::Area:
        return erase(draft.areas);
    case Piece::Kind::Work:
        return erase(draft.works);
    }
}

int depthOf(const Scenario& draft, const Scenario::Force& force)
{
    int depth = 0;
    for (const auto* above = parentOf(draft, force); above != nullptr && depth <= maxGroupDepth;
         above = parentOf(draft, *above)) {
        ++depth;
    }
    return depth;
}

bool mayCommand(const Scenario& draft, const Scenario::Force& parent, const Scenario::Force& force)
{
    const Scenario::Force* above = &parent;
    for (int depth = 0; above != nullptr && above != &force && depth <= maxGroupDepth; ++depth) {
        above = parentOf(draft, *above);
    }
    return above == nullptr && parent.team == force.team && !parent.group.empty() && !force.group.empty();
}

bool isNumbered(std::string_view name, std::string_view stem)
{
    const std::string start = beforeNumber(stem);
    return name.starts_with(start) &&
           name.find_first_not_of("0123456789", start.size()) == std::string_view::npos;
}

std::string unusedName(const Scenario& draft, std::string_view stem)
{
    for (int number = 1;; ++number) {
        std::string name = beforeNumber(stem) + std::to_string(number);
        if (std::ranges::count(draft.forces, name, &Scenario::Force::group) == 0 &&
            std::ranges::count(draft.areas, name, &Area::name) == 0) {
            return name;
        }
    }
}

void putParentsFirst(Scenario& draft, std::optional<Piece>& followed)
{
    for (Scenario::Force& force : draft.forces) {
        force.parent = parentOf(draft, force) != nullptr ? force.parent : "";
    }
    std::vector<std::pair<int, std::size_t>> order; ///< The depth and the index of each.
    order.reserve(draft.forces.size());
    for (const Scenario::Force& force : draft.forces) {
        order.emplace_back(depthOf(draft, force), order.size());
    }
    std::ranges::sort(order);
    const std::optional<Piece> before = followed;
    std::vector<Scenario::Force> sorted;
    for (const auto& [depth, index] : order) {
        followed =
            before == Piece{Piece::Kind::Force, index} ? Piece{Piece::Kind::Force, sorted.size()} : followed;
        sorted.push_back(std::move(draft.forces[index]));
    }
    draft.forces = std::move(sorted);
}

} // namespace echelon
