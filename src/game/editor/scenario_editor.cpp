#include "../scenarios/forces.hpp"
#include "pieces.hpp"

#include "echelon/game/session.hpp"

namespace echelon {

ScenarioEditor::ScenarioEditor(Scenario draft, Session& sandbox, Editor& blocks, CommandSink& sink)
    : draft_(std::move(draft)), sandbox_(sandbox), blocks_(blocks), sink_(sink)
{
    const auto& types = rules().types;
    const auto firstThat = [&](bool isBuilding) {
        const auto found = std::ranges::find(types, isBuilding, &UnitType::isBuilding);
        return static_cast<TypeId>(found == types.end() ? 0 : found - types.begin());
    };
    soldier = firstThat(false);
    building = firstThat(true);
    blocks_.setPieceTool(this);
    if (const auto shown = show(); !shown) {
        sink_.notify(shown.error().message);
    }
}

const World& ScenarioEditor::ground() const
{
    return sandbox_.state().world;
}

const Rules& ScenarioEditor::rules() const
{
    return sandbox_.state().rules;
}

void ScenarioEditor::change(const std::function<void(Scenario&)>& edit)
{
    auto before = std::make_shared<std::pair<Scenario, std::optional<Piece>>>(draft_, chosen_);
    const auto exchange = [this, before] {
        before->first.script = draft_.script;
        std::swap(draft_, before->first);
        std::swap(chosen_, before->second);
        tool_ = tool_ == Tool::Order ? Tool::Select : tool_;
        isInGesture_ = false;
        ++changes_;
        std::ignore = show(); // He was told when he made the change.
    };
    edit(draft_);
    putParentsFirst(draft_, chosen_);
    if (const auto shown = show(); !shown) {
        sink_.notify(shown.error().message);
    }
    ++changes_;
    if (!std::exchange(isInGesture_, true)) {
        blocks_.rememberOther(exchange);
    }
}

Result<> ScenarioEditor::rename(std::string_view name)
{
    const Piece piece = chosen_.value();
    const bool isArea = piece.kind == Piece::Kind::Area;
    const std::string old = isArea ? draft_.areas[piece.index].name : draft_.forces[piece.index].group;
    const auto isTakenBy = [&](const Scenario::Force& force) {
        return force.group == name && force.team == draft_.forces[piece.index].team;
    };
    if (name == old) {
        return {};
    }
    if (name.empty() || name.size() > maxNameBytes || !isPrintable(name)) {
        return failure("a name is from 1 to {} bytes of plain text", maxNameBytes);
    }
    if (isArea ? std::ranges::count(draft_.areas, name, &Area::name) != 0
               : std::ranges::any_of(draft_.forces, isTakenBy)) {
        return failure("another has that name");
    }
    change([&](Scenario& draft) {
        (isArea ? draft.areas[piece.index].name : draft.forces[piece.index].group) = name;
        for (Scenario::Force& force : draft.forces) {
            if (!isArea && !old.empty() && force.parent == old &&
                force.team == draft.forces[piece.index].team) {
                force.parent = name;
            }
        }
    });
    return {};
}

void ScenarioEditor::retype(TypeId type)
{
    const std::size_t index = chosen_.value().index;
    const bool isNamedForType =
        isNumbered(draft_.forces[index].group, rules()[draft_.forces[index].type].plural);
    change([&](Scenario& draft) { draft.forces[index].type = type; });
    if (isNamedForType) {
        std::ignore = rename(unusedName(draft_, rules()[type].plural)); // Nobody else has it.
    }
}

void ScenarioEditor::removeChosen()
{
    if (chosen_) {
        isInGesture_ = false;
        change([&](Scenario& draft) { removePiece(draft, *std::exchange(chosen_, std::nullopt)); });
        release();
    }
}

void ScenarioEditor::useScript(const std::filesystem::path& script)
{
    draft_.script = script;
    ++changes_;
}

void ScenarioEditor::take(Tool tool)
{
    tool_ = tool;
    blocks_.brush().tool = Brush::Tool::Pieces;
}

void ScenarioEditor::aim(OrderKind kind)
{
    aimed_ = kind;
    take(Tool::Order);
}

void ScenarioEditor::press(Vec2 point)
{
    isInGesture_ = false;
    pressedAt_ = point;
    if (tool_ == Tool::Select) {
        chosen_ = pieceAt(point);
    } else if (tool_ == Tool::Order) {
        if (chosen_ && chosen_->kind == Piece::Kind::Force) {
            change([&](Scenario& draft) { draft.forces[chosen_->index].order = Order::to(aimed_, {point}); });
        }
        tool_ = Tool::Select;
        release();
    } else if ((tool_ == Tool::Flag && draft_.flagPlaces.size() == Flag::most) ||
               (tool_ == Tool::Area && draft_.areas.size() == Scenario::mostAreas)) {
        sink_.notify("a scenario can have no more of those");
        release();
    } else {
        change([&](Scenario& draft) { chosen_ = add(draft, point); });
    }
}

void ScenarioEditor::drag(Vec2 point)
{
    constexpr Fixed leastPull = 3_fx; ///< Metres.
    if (!chosen_ || pressedAt_.value_or(point) == point) {
        return;
    }
    const Vec2 by = point - *std::exchange(pressedAt_, point);
    const Vec2 pull = point - placeOf(draft_, *chosen_);
    change([&](Scenario& draft) {
        const std::size_t index = chosen_->index;
        if (tool_ == Tool::Area) {
            draft.areas[index].radius =
                Fixed::fromInt(std::clamp(length(pull), leastPull, Area::largestRadius).round());
        } else if (tool_ == Tool::Wall) {
            draft.works[index].to = point;
        } else if (tool_ == Tool::Force) {
            draft.forces[index].facing =
                isWithin(pull, leastPull) ? draft.forces[index].facing : headingOf(pull);
        } else {
            movePiece(draft, *chosen_, by);
        }
    });
}

void ScenarioEditor::release()
{
    pressedAt_.reset();
    isInGesture_ = false;
}

/// An area is taken only where nothing else is.
std::optional<Piece> ScenarioEditor::pieceAt(Vec2 point) const
{
    constexpr Fixed leastReach = 4_fx;   ///< Metres.
    constexpr Fixed halfAFile = 0.75_fx; ///< Metres.
    std::optional<std::pair<std::pair<bool, Fixed>, Piece>> best;
    for (const Piece piece : piecesOf(draft_)) {
        Vec2 nearest = placeOf(draft_, piece);
        Fixed reach = leastReach;
        if (piece.kind == Piece::Kind::Force) {
            const Scenario::Force& force = draft_.forces[piece.index];
            reach += rules()[force.type].radius + halfAFile * static_cast<int>(integerRoot(force.count));
        } else if (piece.kind == Piece::Kind::Area) {
            reach = draft_.areas[piece.index].radius;
        } else if (piece.kind == Piece::Kind::Work) {
            nearest = nearestOnSegment(point, draft_.works[piece.index].from, draft_.works[piece.index].to);
        }
        const std::pair rank(piece.kind == Piece::Kind::Area, length(point - nearest));
        if (rank.second <= reach && (!best || rank < best->first)) {
            best = {rank, piece};
        }
    }
    return best ? std::optional(best->second) : std::nullopt;
}

Piece ScenarioEditor::add(Scenario& draft, Vec2 point) const
{
    constexpr Vec2 shortWall{8_fx, 0_fx};
    constexpr int leadersRank = 3;
    const auto last = [](Piece::Kind kind, const auto& list) { return Piece{kind, list.size() - 1}; };
    if (tool_ == Tool::Camp) {
        const auto camp = std::ranges::find(draft.camps, team, &Scenario::Camp::team);
        const auto index = static_cast<std::size_t>(camp - draft.camps.begin());
        (camp == draft.camps.end() ? draft.camps.emplace_back(Scenario::Camp{team}) : *camp).at = point;
        return {Piece::Kind::Camp, index};
    }
    if (tool_ == Tool::Flag) {
        draft.flagPlaces.push_back(point);
        return last(Piece::Kind::Flag, draft.flagPlaces);
    }
    if (tool_ == Tool::Area) {
        draft.areas.push_back({unusedName(draft, "area"), point});
        return last(Piece::Kind::Area, draft.areas);
    }
    if (tool_ == Tool::Wall) {
        draft.works.push_back({{}, work, team, point, point + shortWall});
        return last(Piece::Kind::Work, draft.works);
    }
    const Vec2 middle = footOf(ground().bounds().middle()).flat();
    Scenario::Force force{
        .type = tool_ == Tool::Force ? soldier : building, .team = team, .at = point, .facing = Angle{}};
    if (const UnitType& type = rules()[force.type]; !type.isBuilding()) {
        force.facing = headingOf(middle - point);
        force.count = std::max(1, type.squad);
        force.leaderRank = leadersRank;
        force.group = unusedName(draft, type.plural);
    }
    draft.forces.push_back(force);
    return last(Piece::Kind::Force, draft.forces);
}

/// It shows all that it can, and fails with the first that it cannot.
Result<> ScenarioEditor::show()
{
    const SimState& state = sandbox_.state();
    Kill everyone;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        everyone.units.push_back(state.units.handleAt(unit));
    }
    std::ignore = sandbox_.apply(std::move(everyone)); // It fails only if there is nobody.
    Declare flags;
    for (const Vec2 place : draft_.flagPlaces) {
        flags.flags.push_back(onGround(state.world, place));
    }
    const auto declared = sandbox_.apply(flags);
    Result<> shown = declared ? Result<>() : declared.error();
    ForcePlacer placer(state, [&](const Command& command) { return sandbox_.apply(command); });
    for (Scenario::Force force : draft_.forces) {
        force.order.reset();
        if (const auto placed = placer.place(force); !placed && shown) {
            shown = failure("{}: {}", force.group.empty() ? rules()[force.type].label : force.group,
                            placed.error().message);
        }
    }
    sandbox_.info().title = draft_.title;
    return shown;
}

} // namespace echelon
