#pragma once

#include "echelon/game/input_queue.hpp"
#include "echelon/game/match.hpp"

namespace echelon {

/// Which match to play.
struct MatchChoice {
    std::string scenario = "skirmish"; ///< The name of one that ships, or a file.
    std::filesystem::path map;         ///< Replaces the scenario's terrain.
    std::optional<std::uint64_t> seed;
    std::optional<int> size; ///< Of a flat or an island.
    std::optional<IslandShape> shape;
    bool isSpectated = false; ///< The opponent plays every team, and there is no fog.
};

struct GameOptions {
    std::filesystem::path assets;
    std::filesystem::path settingsFile; ///< Empty: settings are neither read nor written.
    MatchChoice match;
    glm::vec2 viewSize{1280, 720};
    int threads = 1;
    bool interpolates = false; ///< Otherwise the picture always shows the last tick itself.
    std::vector<std::pair<std::string, double>> tunables; ///< For this run only.
    /// Asked once, when the settings have been read, for what is to follow every load.
    std::function<Progress(const Settings&)> progress;
};

struct TunableEntry {
    const TunableInfo* info = nullptr;
    double value = 0;
    bool belongsToMatch = false;
};

/// Among the simulation's tunables and the player's.
Result<const TunableInfo*> findAnyTunable(std::string_view name);

enum class FramePhase { Input, Ticks, Culling, Drawing, Panels };
inline constexpr std::array<std::string_view, 5> framePhaseNames{"input", "ticks", "culling", "drawing",
                                                                 "panels"};
using FrameTimes = PhaseTimes<FramePhase, framePhaseNames.size()>;

/// All of the program that needs no window: settings, the input queue and the match being played.
class Game {
public:
    static Result<std::unique_ptr<Game>> create(GameOptions options);

    /// If it fails, the match under way goes on.
    Result<> start(const MatchChoice& choice);

    /// Handles queued input, moves the camera, runs the ticks that are due and rebuilds `objectsOnScreen`.
    void runFrame(Seconds elapsed, bool runsClock = true);

    Match& match() { return *match_; }
    const Match& match() const { return *match_; }
    const MatchChoice& choice() const { return options_.match; }
    int matchesStarted() const { return matchesStarted_; }

    InputQueue& input() { return input_; }
    void setPanels(Panels* panels) { panels_ = panels; }
    /// Null without a picture.
    const Panels* panels() const { return panels_; }
    /// Whether the pointer is to be hidden, with the mouse turning the view.
    bool holdsPointer() const;
    void resize(glm::vec2 viewSize);
    void perform(Action action);
    Seconds time() const { return time_; }
    FrameTimes& frameTimes() { return frameTimes_; }

    const Settings& settings() const { return settings_; }
    const Settings& defaults() const { return defaults_; }
    /// It lasts until the next call.
    std::span<const TunableEntry> tunables() const;
    Result<TunableEntry> tunable(std::string_view name) const;

    /// For this run only.
    Result<> setTunable(std::string_view name, double value);

    /// Writes the present value of one of the player's tunables to the settings file.
    void remember(std::string_view name);

    /// These too are written at once.
    void setKeys(const KeyBindings& keys);

    /// What went wrong with the settings without stopping the game, since the last call.
    std::vector<std::string> takeWarnings() { return std::exchange(warnings_, {}); }

private:
    Game(GameOptions options, const Settings& defaults);

    std::vector<std::string> scenarioNames() const;
    Result<std::filesystem::path> findScenario(const std::string& nameOrFile) const;
    void loadSettings();
    void saveSettings();
    void warn(const std::string& text);

    GameOptions options_;
    Workers workers_;
    Progress progress_;
    Settings defaults_;
    Settings stored_; ///< As in the file: without what flags and the console have set.
    Settings settings_;
    InputQueue input_;
    Panels* panels_ = nullptr;
    std::unique_ptr<Match> match_;
    int matchesStarted_ = 0;
    Seconds time_{};
    FrameTimes frameTimes_;
    std::vector<std::string> warnings_;
    mutable std::vector<TunableEntry> entries_;
};

} // namespace echelon
