#pragma once

#include "asset_watch.hpp"
#include "pointers.hpp"
#include "speakers.hpp"
#include "window.hpp"

#include "echelon/render/renderer.hpp"
#include "echelon/ui/interface.hpp"

namespace echelon {

/// A host with a picture and panels. As it stands it is the offscreen one: panels run in every frame, but
/// nothing is rasterised until a screenshot asks for it.
class DrawingHost : public Host {
public:
    DrawingHost(Game& game, Window& window, std::unique_ptr<Renderer> renderer, const Icons& icons,
                bool isScripted);

    /// Loads what the present match needs, if that has not been done. Returns what is wrong with any models.
    std::vector<Error> prepare();
    void runFrame(Seconds elapsed, bool runsClock) override;
    Result<> screenshot(const std::filesystem::path& path) override;
    Result<> reload() override;

    Interface& interface() { return interface_; }

protected:
    WindowMetrics metrics();
    Window& window() { return window_; }
    Renderer& renderer() { return *renderer_; }
    const Icons& icons() const { return icons_; }

    void draw();

private:
    void updatePanels(Seconds elapsed);
    void takeUpSavedFiles();

    Window& window_;
    std::unique_ptr<Renderer> renderer_;
    Icons icons_;
    Interface interface_;
    std::string shaderProblem_; ///< As last logged.
    AssetWatch watch_;
    int clientPrepared_ = 0;
    bool areModelsStale_ = false;
};

/// The real thing: real input, real time, and a picture in every frame.
class WindowHost final : public DrawingHost {
public:
    using DrawingHost::DrawingHost;

    /// Without an audio device it stays silent.
    void openSpeakers(const SoundBank& bank);
    void show();
    /// Something has happened that the picture may have to show.
    void stir() { stirredAt_ = game().time(); }

    void runFrame(Seconds elapsed, bool runsClock) override;

private:
    bool isInRealTime() const override { return true; }
    std::chrono::milliseconds rest() override;
    void pollEvents();
    bool isAtRest();

    std::unique_ptr<Speakers> speakers_;
    Pointers pointers_;
    Seconds stirredAt_{};
    Seconds drawnAt_{};
    View viewDrawn_;
};

} // namespace echelon
