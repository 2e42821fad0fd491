#pragma once

#include "echelon/base/result.hpp"
#include "echelon/nav/nav_layer.hpp"
#include "echelon/sim/ids.hpp"
#include "echelon/world/collision.hpp"

#include <filesystem>

namespace echelon {

/// Units stand in this order, from front to back.
enum class Role : std::uint8_t { Melee, Ranged, Support, Building };
inline constexpr std::array<std::string_view, 4> roleNames{"melee", "ranged", "support", "building"};

enum class TypeId : std::uint16_t {};

struct UnitType {
    std::string name;
    std::string label;
    std::string plural;
    std::string model;
    Role role = Role::Melee;
    Fixed radius; ///< For a building, half the side of its square.
    Fixed height;
    Fixed speed; ///< Metres a second.
    int health = 0;
    bool works = false; ///< He digs and builds.

    bool isBuilding() const { return role == Role::Building; }
    BodySize body() const { return BodySize::of(radius, height); }

    /// What the blocks stop. It is a little slimmer than he is, so that the player need not aim at a doorway.
    UprightBox box() const { return {radius * 0.75_fx, height}; }
    /// The blocks that a building of this type takes up when it stands at `base`.
    BlockBox footprint(Vec3 base) const;

    void traverse(Archive& archive);
};

struct Rules {
    std::vector<UnitType> types;
    std::vector<std::string> rankNames;
    std::vector<std::string> titles;

    const UnitType& operator[](TypeId type) const { return types[static_cast<std::size_t>(type)]; }
    std::vector<std::string_view> typeNames() const;
    Result<TypeId> findType(std::string_view name) const;

    void traverse(Archive& archive);
};

/// Reads `units.toml` and `ranks.toml` from a folder.
Result<Rules> loadRules(const std::filesystem::path& folder);

} // namespace echelon
