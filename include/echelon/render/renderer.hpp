#pragma once

#include "echelon/control/palette.hpp"
#include "echelon/control/pass_times.hpp"
#include "echelon/control/player_controls.hpp"

#include <filesystem>

namespace echelon {

struct Picture {
    glm::ivec2 size{};
    std::vector<std::uint8_t> rowsFromBottom; ///< Red, green and blue.
};

/// Draws a match. An OpenGL 3.3 context must be current for as long as it lives.
class Renderer {
public:
    /// The shaders are in a folder beside the assets that ship.
    static Result<std::unique_ptr<Renderer>> create(const Assets& assets, const PlayerTunables& tunables);
    ~Renderer();

    /// Before drawing each new match. Returns what is wrong with any models.
    std::vector<Error> prepareFor(const PlayerView& known);
    /// Its part of that, for when the models or the types have changed.
    std::vector<Error> loadModels(const Rules& rules);

    /// The processor's part of a frame, which `draw` begins with: it works out what there is to draw.
    void gather(const PlayerControls& controls, const PlayerTunables& tunables, Seconds time);
    /// Leaves its picture as the one being drawn to, for the panels.
    void draw(const PlayerControls& controls, const PlayerTunables& tunables, glm::ivec2 pixels,
              Seconds time);

    const Palette& palette() const;
    /// Shaders are built again when their files change. This is why the last try failed, or empty.
    const std::string& shaderProblem() const;
    /// Of the last picture that has been finished.
    const std::optional<PassTimes>& passTimes();
    /// Keeps one square picture for the panels, and returns its texture.
    unsigned storePicture(std::span<const Colour> pixels, int side);

    void copyToWindow() const;
    Picture readPicture() const;

private:
    struct Parts;
    explicit Renderer(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

} // namespace echelon
