#pragma once

#include "widgets.hpp"

namespace echelon {

/// The whole world from above, with -z at the top. A click looks there, and a right click orders the
/// selection there.
class Minimap {
public:
    static constexpr float side = 164;

    void draw(const PanelContext& context);

private:
    static constexpr int pixelsAcross = 164;

    void paintRows(const PanelContext& context);
    glm::vec2 toMap(Vec2 point) const;
    Vec2 toWorld(glm::vec2 point) const;
    void drawMarks(const PanelContext& context) const;
    void drawView(const PanelContext& context) const;

    std::vector<Colour> picture_;
    int nextRow_ = 0;
    bool isPressAnOrder_ = false;
    glm::vec2 corner_{};      ///< On the screen.
    glm::vec2 worldCorner_{}; ///< Of the square that it shows.
    float metresAcross_ = 1;
};

} // namespace echelon
