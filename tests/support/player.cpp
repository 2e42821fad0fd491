#include "player.hpp"

#include "files.hpp"

namespace echelon::test {
namespace {

template <class Visit>
void forParts(std::string_view text, char separator, Visit visit)
{
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        visit(text.substr(start, end - start));
        start = end + 1;
    }
}

} // namespace

Player::Player(const MatchChoice& choice, const std::filesystem::path& playersFolder,
               const std::filesystem::path& customFolder)
    : game_(must(Game::create({.assets = {sourceFolder() / "assets", customFolder},
                               .playersFolder = playersFolder,
                               .match = choice,
                               .commandDelay = commandDelayOfTests()}))),
      headless_(*game_)
{
}

Answer Player::ask(std::string_view line)
{
    return must(runConsoleLine(*host_, line));
}

nlohmann::json Player::query(std::string_view line)
{
    const Answer answer = ask(line);
    if (!answer.isOk) {
        FAIL(line << ": " << answer.error);
    }
    return nlohmann::json::parse(answer.json);
}

void Player::say(std::string_view lines)
{
    forParts(lines, ';', [&](std::string_view line) {
        if (const Answer answer = ask(line); !answer.isOk) {
            FAIL(line << ": " << answer.error);
        }
        awaitAnswers();
    });
}

void Player::awaitAnswers()
{
    // A held button goes on submitting, so this waits only for what has been submitted so far.
    const bool isAnyDue = session().hasPendingCommands();
    for (int tick = 0; tick < commandDelayOfTests() && session().hasPendingCommands(); ++tick) {
        game_->tick();
    }
    if (isAnyDue) {
        host_->runFrame({}, false);
    }
}

Men Player::spawn(double x, double z, int count, std::string_view type, int team)
{
    return must(session().apply(
                    Spawn{must(state().rules.findType(type)), static_cast<Team>(team), {at(x, z)}, count}))
        .units;
}

glm::vec2 Player::screenOf(glm::vec3 point) const
{
    controls().refreshScene();
    return must(controls().scene().view.project(point));
}

glm::vec2 Player::waistOf(UnitHandle unit) const
{
    return screenOf(toGlm(state().units.position(unit)) +
                    glm::vec3(0, state().typeOf(unit).height.toFloat() / 2, 0));
}

ScreenRect Player::boxRound(const Men& men) const
{
    constexpr float spare = 4;
    ScreenRect rect{waistOf(men.front()), waistOf(men.front())};
    for (const UnitHandle man : men) {
        rect = {glm::min(rect.low, waistOf(man)), glm::max(rect.high, waistOf(man))};
    }
    return {rect.low - spare, rect.high + spare};
}

void Player::setKeys(std::string_view keys, bool isDown) const
{
    forParts(keys, '+', [&](std::string_view name) {
        game_->input().push(KeyEvent{must(keyNamed(name)), isDown});
    });
}

void Player::moveTo(glm::vec2 point) const
{
    game_->input().push(PointerMoved{point});
}

void Player::queueClick(glm::vec2 point, std::string_view held, Button button) const
{
    setKeys(held, true);
    moveTo(point);
    game_->input().push(ButtonEvent{button, true});
    game_->input().push(ButtonEvent{button, false});
    setKeys(held, false);
}

void Player::queueDrag(glm::vec2 from, glm::vec2 to, std::string_view held) const
{
    setKeys(held, true);
    moveTo(from);
    game_->input().push(ButtonEvent{Button::Left, true});
    moveTo(to);
    game_->input().push(ButtonEvent{Button::Left, false});
    setKeys(held, false);
}

void Player::click(glm::vec2 point, std::string_view held, Button button)
{
    queueClick(point, held, button);
    say("wait 600");
}

void Player::box(const ScreenRect& rect, std::string_view held)
{
    queueDrag(rect.low, rect.high, held);
    say("wait 600");
}

void Player::doubleClick(glm::vec2 point, std::string_view held)
{
    queueClick(point, held);
    say("wait 200");
    click(point, held);
}

void Player::tap(std::string_view chord)
{
    setKeys(chord, true);
    setKeys(chord, false);
    frame();
}

bool Player::hasSelected(const Men& men) const
{
    const UnitSet& selection = controls().selecting().selection();
    UNSCOPED_INFO(selection.size() << " are selected, and " << men.size() << " should be");
    return selection.size() == men.size() && selection.containsAll(men);
}

Men unitsOf(const Player& player, std::string_view type, int team)
{
    Men men;
    for (UnitIndex unit = 0; unit < player.state().units.size(); ++unit) {
        if (player.state().typeOf(unit).name == type &&
            player.state().units.profiles[unit].team == static_cast<Team>(team)) {
            men.push_back(player.state().units.handleAt(unit));
        }
    }
    return men;
}

} // namespace echelon::test
