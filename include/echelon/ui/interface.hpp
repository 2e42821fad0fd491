#pragma once

#include "echelon/control/palette.hpp"
#include "echelon/game/console.hpp"
#include "echelon/ui/icons.hpp"

namespace echelon {

struct PanelContext;

struct FontFile {
    std::filesystem::path path;
    int faceIndex = 0; ///< A file may hold several.

    friend auto operator<=>(const FontFile&, const FontFile&) = default;
};

/// What the panels need from the system, through `app`.
struct Desktop {
    std::function<std::string(Key)> printedOn; ///< Empty where the key's own name will do.
    std::function<std::string()> readClipboard;
    std::function<void(const char*)> writeClipboard;
    Palette palette;
    Icons icons;
    std::function<const std::string&()> shaderProblem;
    /// Takes the minimap's square picture, and returns its texture.
    std::function<unsigned(std::span<const Colour>, int side)> storePicture;
    std::filesystem::path fontFolder; ///< With the game's own.
    std::function<std::optional<FontFile>(char32_t letter)> findFont;
};

/// The HUD, the menu and the panels. An OpenGL context must be current for as long as it lives.
class Interface final : public Panels {
public:
    /// When `isScripted`, a sandbox opens no panel by itself, so that scripts find the view clear.
    Interface(Host& host, Desktop desktop, bool isScripted);
    ~Interface() override;

    /// Lays the panels out and acts on their input.
    void update(Seconds elapsed, glm::vec2 viewSize, float pixelsPerPoint);
    void draw() const;

    /// Runs what was typed in the console. Call it between frames.
    void runTypedLines();

    void openStartMenu();
    bool isMenuOpen() const;
    /// Of a search for games on the local network, or of duels, which the picture has to show.
    bool isAwaitingResults() const;
    /// Where the next letter would go, while a text field has the keyboard or is about to.
    std::optional<ScreenRect> textCursor() const;

    std::span<const Widget> widgets() const override;
    bool covers(glm::vec2 point) const override;
    bool wantsKeyboard() const override;
    bool needsPointer() const override;
    bool isReady() const override;
    void receive(const InputEvent& event) override;
    void dropKeyboard() override;
    void perform(Action action) override;

private:
    struct State;

    void drawPanels();
    float drawTopRight(PanelContext& context);
    void drawHud(PanelContext& context);

    std::unique_ptr<State> state_;
};

} // namespace echelon
