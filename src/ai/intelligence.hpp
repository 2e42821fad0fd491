#pragma once
#include "echelon/view/player_view.hpp"

namespace echelon {

/// A group without a parent, and all who march with it.
struct Force {
    enum class Kind { Foot, Horse, Siege, Sappers };

    GroupHandle group;
    Kind kind = Kind::Foot;
    Vec3 position; ///< Of the member nearest its middle.
    int men = 0;
    int strength = 0;
    Fixed fatigue; ///< Their mean.
};

struct Sighting {
    UnitHandle unit;
    Vec2 position;
    int strength = 0;
    bool isBuilding = false;
    bool isKeep = false;
    bool hasFled = false;
    bool isMounted = false;
    bool hasSpearFree = false; ///< He has a polearm, and is not fighting yet.
};

/// A view, summed up: the forces that he controls, and the enemies that he knows of.
struct Intelligence {
    explicit Intelligence(const PlayerView& view);

    std::optional<Vec2> home;
    std::vector<UnitHandle> barracks;
    std::vector<UnitHandle> towers;
    std::vector<UnitHandle> loose;
    std::vector<int> counts;   ///< By type.
    std::vector<Force> forces; ///< Strongest first.
    std::vector<Sighting> enemies;

    int enemyStrengthNear(Vec2 point, Fixed radius, bool withBuildings = true) const;
    /// The part of that which has this flag.
    int enemyStrengthNear(Vec2 point, Fixed radius, bool Sighting::*flag) const;
    int ownStrengthNear(Vec2 point, Fixed radius) const;
    /// Null if there is none within the radius. Fugitives do not count.
    const Sighting* nearestEnemy(Vec2 point, Fixed radius, bool isBuilding) const;
    /// The one nearest home, if he knows of several.
    const Sighting* enemyKeep() const;
};

/// A foot soldier at full health counts for about 10.
int strengthOf(const UnitType& type, int health);
Force::Kind kindOf(const UnitType& type);

} // namespace echelon
