#include "drawing_host.hpp"

#include "folders.hpp"
#include "options.hpp"
#include "png_file.hpp"
#include "sdl_input.hpp"
#include "system_fonts.hpp"

namespace echelon {
namespace {

Desktop sdlDesktop(Renderer& renderer, const Icons& icons)
{
    const auto readClipboard = [] {
        const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
        return std::string(text ? text.get() : "");
    };
    return {
        printedOn,
        readClipboard,
        SDL_SetClipboardText,
        renderer.palette(),
        icons,
        [&renderer]() -> const std::string& { return renderer.shaderProblem(); },
        [&renderer](std::span<const Colour> pixels, int side) { return renderer.storePicture(pixels, side); },
        fontFolder(),
        findSystemFont};
}

} // namespace

DrawingHost::DrawingHost(Game& game, Window& window, std::unique_ptr<Renderer> renderer, const Icons& icons,
                         bool isScripted)
    : Host(game), window_(window), renderer_(std::move(renderer)), icons_(icons),
      interface_(*this, sdlDesktop(*renderer_, icons), isScripted), watch_(game.assets())
{
    watch_.watchModelsOf(game.client().look().rules);
    // Twice, so that the panels are measured and in place before the first click.
    updatePanels({});
    updatePanels({});
}

WindowMetrics DrawingHost::metrics()
{
    return window_.metrics(game().settings().tunables.displayScale);
}

void DrawingHost::runFrame(Seconds elapsed, bool runsClock)
{
    takeUpSavedFiles();
    game().runFrame(elapsed, runsClock);
    game().frameTimes().measure(FramePhase::Panels, [&] { updatePanels(elapsed); });
    for (const std::string& warning : game().takeWarnings()) {
        logLine(warning);
    }
}

void DrawingHost::updatePanels(Seconds elapsed)
{
    interface_.update(elapsed, metrics().points(), metrics().pixelsPerPoint);
}

std::vector<Error> DrawingHost::prepare()
{
    const bool isNew = std::exchange(clientPrepared_, game().clientsMade()) != game().clientsMade();
    const PlayerView& known = game().client().look();
    if (!std::exchange(areModelsStale_, false) && !isNew && watch_.watchesModelsOf(known.rules)) {
        return {};
    }
    watch_.watchModelsOf(known.rules);
    return isNew ? renderer_->prepareFor(known) : renderer_->loadModels(known.rules);
}

Result<> DrawingHost::reload()
{
    Result<> reloaded = watch_.checkModels();
    reloaded = reloaded ? Host::reload() : reloaded;
    areModelsStale_ = areModelsStale_ || reloaded;
    game().ruleEditor().noteMistake(reloaded);
    return reloaded;
}

void DrawingHost::takeUpSavedFiles()
{
    const AssetWatch::Changes changes = watch_.poll(game().time());
    const auto tell = [&](const Result<>& reloaded, const char* what) {
        game().ruleEditor().noteMistake(reloaded);
        reloaded ? game().client().notify(fmt::format("The {} have been read again", what))
                 : game().warn(reloaded.error().message);
    };
    if (changes.ofModels) {
        const Result<> checked = watch_.checkModels();
        areModelsStale_ = areModelsStale_ || checked;
        tell(checked, "models");
    }
    if (changes.ofRules && game().checkMayTinker()) {
        tell(game().ruleEditor().reload(RuleEditor::Edits::AreKept), "rules");
    }
}

void DrawingHost::draw()
{
    for (const Error& problem : prepare()) {
        game().warn(problem.message);
    }
    // A panel or the console may have changed the match since the frame's own culling.
    PlayerControls& controls = game().client().controls();
    controls.refreshScene();
    renderer_->draw(controls, game().settings().tunables, metrics().pixels, game().time());
    interface_.draw();
    game().passTimes() = renderer_->passTimes();
    if (shaderProblem_ != renderer_->shaderProblem()) {
        shaderProblem_ = renderer_->shaderProblem();
        logLine(shaderProblem_.empty() ? "the shaders build again" : shaderProblem_);
    }
}

Result<> DrawingHost::screenshot(const std::filesystem::path& path)
{
    game().client().controls().refreshScene();
    updatePanels({});
    updatePanels({});
    draw();
    const Picture picture = renderer_->readPicture();
    game().passTimes() = renderer_->passTimes();
    return writePng(path, picture);
}

void WindowHost::openSpeakers(const SoundBank& bank)
{
    if (auto opened = Speakers::open(bank)) {
        speakers_ = std::move(*opened);
    } else {
        logLine(opened.error().message);
    }
}

void WindowHost::show()
{
    constexpr int iconSide = 64;
    window().setIcon(paintWindowIcon(icons(), iconSide), iconSide);
    window().show();
    game().resize(metrics().points());
    forgiveTime();
}

std::chrono::milliseconds WindowHost::rest()
{
    const bool isQuiet = window().isMinimised() || game().clock().isPaused();
    return std::chrono::milliseconds(isAtRest() ? 40 : (isQuiet ? 16 : 3));
}

void WindowHost::runFrame(Seconds elapsed, bool runsClock)
{
    if (!runsClock && !game().isConnected()) {
        forgiveTime(); // That which `tick` took.
    }
    pollEvents();
    DrawingHost::runFrame(elapsed, runsClock);
    window().acceptText(interface().textCursor(), metrics());
    window().hidePointer(game().holdsPointer());
    window().confinePointer(game().settings().tunables.confinePointer && !interface().isMenuOpen());
    window().setFullscreen(game().settings().tunables.isFullscreen);
    pointers_.show(icons(), game().client().controls().intent(),
                   static_cast<float>(metrics().units.x) / metrics().points().x);
    const Voices voices = game().client().controls().sounds().take(game().time(), game().clock().isPaused());
    if (speakers_) {
        speakers_->play(voices, game().settings().tunables.volume, elapsed);
    }

    // A picture at rest is still drawn now and then, to show a shader that has been edited.
    constexpr Seconds betweenPicturesAtRest{2};
    if (window().isMinimised() || (isAtRest() && game().time() - drawnAt_ < betweenPicturesAtRest)) {
        return;
    }
    drawnAt_ = game().time();
    viewDrawn_ = game().client().controls().scene().view;
    game().frameTimes().measure(FramePhase::Drawing, [&] {
        draw();
        renderer().copyToWindow();
        window().present(game().settings().tunables.vsync);
    });
}

bool WindowHost::isAtRest()
{
    constexpr Seconds timeToSettle{1};
    const Client& client = game().client();
    return game().clock().isPaused() && !game().isConnected() && !interface().isAwaitingResults() &&
           client.notices().empty() && client.controls().scene().view == viewDrawn_ &&
           game().time() - stirredAt_ > timeToSettle;
}

void WindowHost::pollEvents()
{
    for (SDL_Event event{}; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) {
            quit();
        }
        translate(event, metrics(), game().input());
        stir();
    }
    game().resize(metrics().points());
}

} // namespace echelon
