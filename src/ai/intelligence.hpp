#pragma once
#include "echelon/ai/commander.hpp"

namespace echelon {

/// The rules allow men so strong that a sum of them would not fit.
inline void addStrength(int& sum, int more)
{
    sum = std::min(sum + more, Commander::Memory::mostStrength);
}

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
    bool hasSpearFree = false; ///< He has a polearm, and is not fighting yet.
};

/// One of his own.
struct Tower {
    Vec2 position;
    Fixed range;      ///< Metres.
    int strength = 0; ///< None until it is finished.
};

/// A view, summed up: the forces that he controls, and the enemies that he knows of.
struct Intelligence {
    explicit Intelligence(const PlayerView& view);

    std::optional<Vec2> home;
    UnitHandle keep;
    std::vector<UnitHandle> gates;
    std::vector<UnitHandle> barracks;
    std::vector<Tower> towers; ///< Redoubts too.
    std::vector<UnitHandle> loose;
    std::vector<int> counts;   ///< By type.
    std::vector<Force> forces; ///< Strongest first.
    std::vector<Sighting> enemies;

    /// Which enemies a question is about.
    using Filter = bool (*)(const Sighting&);
    static bool isAny(const Sighting& /*enemy*/) { return true; }
    static bool isBuilding(const Sighting& enemy) { return enemy.isBuilding; }
    static bool isSoldier(const Sighting& enemy) { return !enemy.isBuilding; }
    static bool isSteadySoldier(const Sighting& enemy) { return !enemy.isBuilding && !enemy.hasFled; }
    static bool hasSpearFree(const Sighting& enemy) { return enemy.hasSpearFree; }

    int enemyStrengthNear(Vec2 point, Fixed radius, Filter filter = isAny) const;
    int ownStrengthNear(Vec2 point, Fixed radius) const;
    /// Of his towers that can shoot at a fight there.
    int towerStrengthAt(Vec2 point) const;
    /// Null if there is none within the radius.
    const Sighting* nearestEnemy(Vec2 point, Fixed radius, Filter filter) const;
    /// The one nearest home, if he knows of several.
    const Sighting* enemyKeep() const;
    /// His strongest force of foot. Null if he has none.
    const Force* mainBody() const;
};

/// A foot soldier at full health counts for about 10.
int strengthOf(const UnitType& type, int health);
Force::Kind kindOf(const UnitType& type);

} // namespace echelon
