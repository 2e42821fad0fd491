// All that is drawn over the world to explain it, as plain lists that need no OpenGL to make or to test.
#pragma once

#include "echelon/control/palette.hpp"
#include "echelon/control/player_controls.hpp"
#include "echelon/render/quality.hpp"

namespace echelon {

inline constexpr Colour ink = Colour::hex(0x14141a);
inline constexpr Colour gold = Colour::hex(0xffd75e);

/// In the order of mark.frag.
enum class MarkShape : std::uint8_t { Shadow, Ring, Brackets, Diamond, Disc, Square, ThinRing };

/// A shape that lies on the ground.
struct Mark {
    glm::vec3 centre{};
    float radius = 0;
    Colour colour;
    MarkShape shape = MarkShape::Ring;
};

/// The edges of a block, seen faintly through whatever hides it.
struct Ghost {
    glm::vec3 corner{};
    float fill = 0; ///< How opaque its faces are, beside its edges.
    Colour colour;
};

struct FlatVertex {
    glm::vec2 position{};
    Colour colour;
    std::uint8_t glyph = 0;  ///< 0 for solid colour, or a digit plus one.
    std::uint8_t column = 0; ///< Of the glyph's dots.
    std::uint8_t row = 0;
};

class Overlay {
public:
    static constexpr Colour selectedColour = Colour::hex(0x5dff8a);
    static constexpr Colour buildingColour = Colour::hex(0xffe066);
    static constexpr Colour enemyColour = Colour::hex(0xff4d4d);
    static constexpr Colour highlightColour = Colour::hex(0xffffff);

    std::vector<Mark> shadows;
    std::vector<Mark> marks; ///< Seen faintly through whatever hides them.
    std::vector<Ghost> ghosts;
    std::vector<FlatVertex> triangles; ///< On the screen, over everything.

    void begin(const View& view);

    void line(glm::vec2 from, glm::vec2 to, float width, Colour colour);
    void line(glm::vec3 from, glm::vec3 to, float width, Colour colour);
    void dashedLine(glm::vec3 from, glm::vec3 to, float width, Colour colour);
    void rectangle(const ScreenRect& rect, Colour colour);
    /// A gauge that is `share` full.
    void bar(glm::vec2 middle, glm::vec2 size, float share, Colour colour);
    void triangle(glm::vec2 a, glm::vec2 b, glm::vec2 c, Colour colour);
    /// Digits that are 5 by 7 dots, each `dot` points across.
    void number(glm::vec2 middle, std::size_t value, float dot, Colour colour);

private:
    std::optional<std::array<glm::vec2, 2>> onScreen(glm::vec3 from, glm::vec3 to) const;

    View view_;
};

/// A blot of shadow under each building, and each unit who is drawn as a model.
void addBlots(Overlay& overlay, const Scene& scene, const Detail& detail);
/// The rings of those who are near and are selected or pointed at, and the rectangle being dragged.
void addSelection(Overlay& overlay, const PlayerControls& controls, const Detail& detail);

/// The selection's routes and queued orders, order markers, and the preview of a front.
void addOrders(Overlay& overlay, const PlayerControls& controls, Seconds time);

/// Lines of command for the selection, and every leader's banner.
void addChainOfCommand(Overlay& overlay, const PlayerControls& controls, const Palette& palette);

/// What the player's leaders mean to do, and would do on the mission that he is aiming.
void addPlans(Overlay& overlay, const PlayerControls& controls);

/// Health, the ground round flags, and rally points.
void addBattle(Overlay& overlay, const PlayerControls& controls, const Detail& detail, const Palette& palette,
               Seconds time);
/// Ghosts of the sappers' jobs, of the one being dragged out, and of the editor's brush.
void addWorks(Overlay& overlay, const PlayerControls& controls);
/// The crosshair, the outline of the block aimed at, and the bar of materials.
void addFirstPerson(Overlay& overlay, const PlayerControls& controls, const Palette& palette);
/// The man whom the debug panel inspects, and the ghosts of an earlier run.
void addWorkshop(Overlay& overlay, const Scene& scene, const Palette& palette);
void addDebugViews(Overlay& overlay, const PlayerControls& controls, const PlayerTunables& tunables);
void addTrafficViews(Overlay& overlay, const Scene& scene, const PlayerTunables& tunables);

} // namespace echelon
