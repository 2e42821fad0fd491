#include "support/player.hpp"

namespace echelon::test {
namespace {

/// One panel over the left of the view.
struct Sidebar : Panels {
    bool isTyping = false;
    int buttonEvents = 0;
    std::string typed;

    bool covers(glm::vec2 point) const override { return point.x < 300; }
    bool wantsKeyboard() const override { return isTyping; }
    bool needsPointer() const override { return false; }
    bool isReady() const override { return true; }
    void dropKeyboard() override { isTyping = false; }
    void perform(Action /*action*/) override {}

    void receive(const InputEvent& event) override
    {
        buttonEvents += std::holds_alternative<ButtonEvent>(event) ? 1 : 0;
        if (const auto* text = std::get_if<TextTyped>(&event)) {
            typed += text->text;
        }
    }
};

struct Desk : Player {
    Sidebar sidebar;
    Men men = spawn(0, 0, 4);

    Desk() { game().setPanels(&sidebar); }
};

} // namespace

TEST_CASE("A drag from the world completes over a panel or outside the window")
{
    Desk desk;
    desk.say("mouse 800 500; press mouse-left; wait 10");
    desk.moveTo(GENERATE(glm::vec2(100, 100), glm::vec2(-50, -70)));
    desk.game().input().push(PointerLeft{});
    desk.say("wait 10; release mouse-left; wait 10");
    CHECK(desk.hasSelected(desk.men));
    CHECK(desk.sidebar.buttonEvents == 0);
}

TEST_CASE("A press on a panel never reaches the world even in the frame that the pointer got there")
{
    Desk desk;
    desk.click(desk.waistOf(desk.men[3]));
    desk.queueDrag({100, 100}, {900, 600});
    desk.queueClick({100, 100}, {}, Button::Right);
    desk.say("wheel 5; wait 500");
    CHECK(desk.sidebar.buttonEvents == 4);
    CHECK(desk.hasSelected({desk.men[3]}));
    CHECK(desk.state().groups.all().empty());
    CHECK(desk.controls().camera().distance() == 60);
}

TEST_CASE("Keys go to a text field alone and one held before it is still let go")
{
    Desk desk;
    desk.box(desk.boxRound(desk.men));
    desk.say("press left; wait 10");
    desk.sidebar.isTyping = true;
    desk.say("release left; press g; type g; release g; press up; wait 10");
    const glm::vec3 focus = desk.controls().camera().focus();
    desk.say("wait 200");
    CHECK(desk.sidebar.typed == "g");
    CHECK(desk.state().groups.all().empty());
    CHECK(desk.controls().camera().focus() == focus);
}

TEST_CASE("The clock gives twenty ticks a second at any frame rate and caps its catching up")
{
    for (const int framesPerSecond : {5, 50, 250}) {
        Clock clock;
        int ticks = 0;
        for (int frame = 0; frame < 3 * framesPerSecond; ++frame) {
            ticks += clock.advance(Seconds(1.0 / framesPerSecond), 1);
        }
        CHECK(ticks == 60);
    }
    Clock clock;
    CHECK(clock.advance(Seconds(60), 1) == 5);
    CHECK(clock.advance(Seconds(0.04), 2) == 1);
    CHECK(clock.blend() == Approx(0.6));
    clock.setPaused(true);
    CHECK(clock.advance(Seconds(0.2), 1) == 0);
}

} // namespace echelon::test
