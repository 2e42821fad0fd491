#pragma once

#include "delay.hpp"
#include "field.hpp"

#include "echelon/game/console.hpp"
#include "echelon/game/session.hpp"

#include <nlohmann/json.hpp>

namespace echelon::test {

/// A headless game, played through its console and its input queue.
class Player {
public:
    explicit Player(const MatchChoice& choice = {.scenario = "flat"},
                    const std::filesystem::path& playersFolder = {},
                    const std::filesystem::path& customFolder = {});

    Game& game() const { return *game_; }
    Session& session() const { return game_->session(); }
    Client& client() const { return game_->client(); }
    PlayerControls& controls() const { return client().controls(); }
    const SimState& state() const { return session().state(); }

    void useHost(Host& host) { host_ = &host; }

    Answer ask(std::string_view line);

    /// Runs lines that are parted by semicolons, and after each waits for any answer that is still due. The
    /// test
    /// ends if one fails.
    void say(std::string_view lines);
    void awaitAnswers();
    /// The answer to one line, which must not fail.
    nlohmann::json query(std::string_view line);

    Men spawn(double x, double z, int count = 1, std::string_view type = "spearman", int team = 0);
    GroupHandle group(const Men& men) const { return must(session().apply(FormGroup{men})).group; }

    glm::vec2 screenOf(glm::vec3 point) const;
    glm::vec2 waistOf(UnitHandle unit) const;
    glm::vec2 groundAt(double x, double z) const { return screenOf({x, 0, z}); }
    ScreenRect boxRound(const Men& men) const;

    // These only queue events: `frame` handles them. `held` is keys to keep down meanwhile, such as
    // "ctrl+shift".
    void moveTo(glm::vec2 point) const;
    void queueClick(glm::vec2 point, std::string_view held = {}, Button button = Button::Left) const;
    void queueDrag(glm::vec2 from, glm::vec2 to, std::string_view held = {}) const;
    void frame() { say("wait 10"); }

    // These also let enough time pass that the next is no double click.
    void click(glm::vec2 point, std::string_view held = {}, Button button = Button::Left);
    void rightClick(glm::vec2 point, std::string_view held = {}) { click(point, held, Button::Right); }
    void box(const ScreenRect& rect, std::string_view held = {});
    void doubleClick(glm::vec2 point, std::string_view held = {});

    /// Such as "ctrl+1".
    void tap(std::string_view chord);

    bool hasSelected(const Men& men) const;
    Vec2 where(UnitHandle unit) const { return state().units.position(unit).flat(); }
    std::string lastNotice() const
    {
        return client().notices().empty() ? "" : client().notices().back().text;
    }

    std::string lastReport() const
    {
        return controls().reports().all().empty() ? "" : controls().reports().all().back().text;
    }

private:
    void setKeys(std::string_view keys, bool isDown) const;

    std::unique_ptr<Game> game_;
    Host headless_;
    Host* host_ = &headless_;
};

Men unitsOf(const Player& player, std::string_view type, int team = 0);

} // namespace echelon::test
