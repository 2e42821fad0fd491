// The commands that stand in for the player: his camera, his hands, his settings and the passing of time.
#include "command_table.hpp"

#include "echelon/base/text.hpp"

namespace echelon {
namespace {

constexpr Range<double> screenPoints{-1e6, 1e6};

template <class Event>
Effect queueing(Caller& caller, Event event)
{
    return doing([&caller, event = std::move(event)] { caller.game().input().push(event); });
}

Effect readPressOrRelease(Caller& caller, Arguments& arguments, bool isDown)
{
    constexpr std::array<std::string_view, 3> buttons{"mouse-left", "mouse-right", "mouse-middle"};
    const std::string name = lowercase(arguments.word("NAME"));
    if (const auto button = enumNamed<Button>(name, buttons)) {
        return queueing(caller, ButtonEvent{*button, isDown});
    }
    const auto key = keyNamed(name);
    if (!key) {
        arguments.fail(name.starts_with("mouse")
                           ? failure("there is no button {}{}", inQuotes(name), suggestion(name, buttons))
                           : key.error());
    }
    return queueing(caller, KeyEvent{key ? *key : Key::None, isDown});
}

Effect readMouse(Caller& caller, Arguments& arguments)
{
    const glm::dvec2 position{arguments.number("X", screenPoints), arguments.number("Y", screenPoints)};
    return queueing(caller, PointerMoved{position});
}

std::span<const Widget> widgetsOf(Caller& caller)
{
    return caller.game().panels() != nullptr ? caller.game().panels()->widgets() : std::span<const Widget>();
}

Effect readClick(Caller& caller, Arguments& arguments)
{
    return [&caller, label = arguments.rest("LABEL")]() -> Result<Fields> {
        std::vector<std::string_view> labels;
        for (const Widget& widget : widgetsOf(caller)) {
            if (widget.kind != Widget::Kind::Control) {
                continue;
            }
            if (labels.emplace_back(widget.label) == label) {
                caller.game().input().push(PointerMoved{(widget.area.low + widget.area.high) / 2.0F});
                caller.host().runFrame({}, false);
                caller.game().input().push(ButtonEvent{Button::Left, true});
                caller.game().input().push(ButtonEvent{Button::Left, false});
                for (int frame = 0; frame < 6; ++frame) {
                    caller.host().runFrame({}, false);
                }
                return Fields{};
            }
        }
        return failure("no panel shows a control {}{}", inQuotes(label), suggestion(label, labels));
    };
}

Effect readWidgets(Caller& caller, Arguments& /*arguments*/)
{
    return [&caller]() -> Result<Fields> {
        constexpr std::array kindNames{"panel", "control", "text"};
        Json widgets = Json::array();
        for (const auto& [kind, label, area, isCut] : widgetsOf(caller)) {
            widgets.push_back(Fields{}
                                  .with("kind", kindNames[static_cast<std::size_t>(kind)])
                                  .with("label", std::string_view(label))
                                  .with("area", {area.low.x, area.low.y, area.high.x, area.high.y})
                                  .with("cut", isCut)
                                  .json);
        }
        return Fields{}.with("widgets", widgets);
    };
}

Effect readCamera(Caller& caller, Arguments& arguments)
{
    const Vec2 point = arguments.point();
    const double distance = arguments.number("DISTANCE", {CommandCamera::nearest, CommandCamera::furthest});
    const std::optional<float> yaw(arguments.numberOption("yaw", {-36000, 36000}));
    const std::optional<float> pitch(arguments.numberOption("pitch", {0, 90}));
    return doing([=, &caller] {
        caller.controls().camera().lookAt({point.x.toFloat(), point.z.toFloat()}, distance, yaw, pitch);
    });
}

Effect readLook(Caller& caller, Arguments& arguments)
{
    const glm::dvec2 angles{arguments.number("YAW", {-36000, 36000}), arguments.number("PITCH", {-90, 90})};
    return [&caller, angles = glm::vec2(angles)]() -> Result<Fields> {
        PlayerControls& controls = caller.controls();
        if (controls.viewMode() == ViewMode::Overhead) {
            return failure("that is for first person; 'camera' turns the command view");
        }
        controls.person().look(angles.x, angles.y);
        return Fields{};
    };
}

Effect readCutaway(Caller& caller, Arguments& arguments)
{
    const auto height = arguments.flag("off")
                            ? std::nullopt
                            : std::optional(arguments.integer("Y", {-maxCoordinate, maxCoordinate}));
    return doing([&caller, height] { caller.controls().setCutaway(height); });
}

Effect readWait(Caller& caller, Arguments& arguments)
{
    constexpr int longest = 24 * 60 * 60 * 1000;
    const std::chrono::milliseconds duration(arguments.integer("MS", {0, longest}));
    return doing([&caller, duration] { caller.host().wait(duration); });
}

Effect readTick(Caller& caller, Arguments& arguments)
{
    return [&caller, count = arguments.integer("N", {0, mostTicksAtOnce})] {
        return nothingOr(runTicks(caller, count));
    };
}

Effect readPause(Caller& caller, Arguments& arguments)
{
    return [&caller, isOn = arguments.onOrOff()]() -> Result<Fields> {
        if (caller.game().network() != nullptr) {
            return askHost(caller, request::SetPaused{isOn});
        }
        caller.game().clock().setPaused(isOn);
        return Fields{};
    };
}

Effect readSet(Caller& caller, Arguments& arguments)
{
    const std::string name = arguments.word("NAME");
    const std::string text = arguments.word("VALUE");
    return [&caller, name, text]() -> Result<Fields> {
        const auto entry = caller.game().tunable(name);
        const auto value = entry ? entry->info->parse(text) : entry.error();
        if (value && caller.game().isInNetworkMatch() && entry->info->name == "game.speed") {
            return askHost(caller, request::SetSpeed{static_cast<float>(*value)});
        }
        return value ? nothingOr(caller.game().setTunable(name, *value)) : value.error();
    };
}

Effect readScreenshot(Caller& caller, Arguments& arguments)
{
    return [&caller, file = pathOf(arguments.rest("FILE"))] {
        return nothingOr(caller.host().screenshot(file));
    };
}

Effect readHelp(Caller& /*caller*/, Arguments& /*arguments*/)
{
    return []() -> Result<Fields> {
        Json commands = Json::array();
        for (const ConsoleCommandInfo& info : consoleCommands()) {
            commands.push_back(
                Fields{}.with("name", info.name()).with("usage", info.usage).with("help", info.help).json);
        }
        return Fields{}.with("commands", commands);
    };
}

} // namespace

Result<> runTicks(Caller& caller, int count, const std::function<void(std::span<const Event>)>& hear)
{
    Game& game = caller.game();
    if (game.network() != nullptr) {
        return failure("a network match keeps the host's time; 'until' waits for a tick");
    }
    for (int i = 0; i < count; ++i) {
        game.session().setEavesdropper(hear); // A tick of a replay may replace the session.
        game.tick();
    }
    game.session().setEavesdropper({});
    caller.host().runFrame(Clock::tickLength * count, false);
    return {};
}

std::span<const ConsoleCommand> keyboardCommands()
{
    static const std::vector<ConsoleCommand> table{
        {{"camera X Z DISTANCE [yaw=DEG] [pitch=DEG]", "Looks at that ground point, at once."},
         readCamera,
         OpenTo::Keyboard},
        {{"cutaway Y|off", "Hides the blocks from that height up."}, readCutaway, OpenTo::Keyboard},
        {{"fly", "In a sandbox, takes off from the command view."},
         [](Caller& caller, Arguments&) -> Effect {
             return [&caller] { return nothingOr(caller.controls().takeOff()); };
         }},
        {{"look YAW PITCH", "Turns the view in first person."}, readLook, OpenTo::Keyboard},
        {{"mouse X Y", "Moves the pointer, in points from the top left."}, readMouse, OpenTo::Keyboard},
        {{"press NAME", "Presses mouse-left, mouse-right, mouse-middle or a key."},
         [](Caller& caller, Arguments& in) { return readPressOrRelease(caller, in, true); }},
        {{"release NAME", "Releases it."},
         [](Caller& caller, Arguments& in) { return readPressOrRelease(caller, in, false); }},
        {{"wheel NOTCHES", "Turns the mouse wheel; positive zooms in."},
         [](Caller& caller, Arguments& in) {
             return queueing(caller, WheelTurned{static_cast<float>(in.number("NOTCHES", {-100, 100}))});
         },
         OpenTo::Keyboard},
        {{"type TEXT", "Types into the text field that is in use."},
         [](Caller& caller, Arguments& in) { return queueing(caller, TextTyped{in.rest("TEXT")}); }},
        {{"click LABEL", "Clicks the control of the panels that has this label."}, readClick},
        {{"widgets", "Lists the panels, controls and text of the last frame."},
         readWidgets,
         OpenTo::Keyboard},
        {{"wait MS", "Runs frames for that long."}, readWait, OpenTo::Anyone},
        {{"tick N", "Runs N ticks as fast as they go, and then one frame."}, readTick, OpenTo::Anyone},
        {{"pause on|off", "Stops or starts the clock."}, readPause, OpenTo::Keyboard},
        {{"set NAME VALUE", "Sets a tunable."}, readSet},
        {{"screenshot FILE", "Writes the picture as a PNG file."}, readScreenshot},
        {{"help", "Lists the commands."}, readHelp, OpenTo::Anyone},
        {{"quit", "Ends the program."},
         [](Caller& caller, Arguments&) { return doing([&caller] { caller.host().quit(); }); }},
    };
    return table;
}

} // namespace echelon
