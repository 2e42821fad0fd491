// The commands that stand in for the player: his camera, his hands, his settings and the passing of time.
#include "command_table.hpp"

#include "echelon/base/text.hpp"

namespace echelon {
namespace {

constexpr Range<double> screenPoints{-1e6, 1e6};

template <class Event>
Effect queueing(Host& host, Event event)
{
    return doing([&host, event = std::move(event)] { host.game().input().push(event); });
}

Effect readPressOrRelease(Host& host, Arguments& arguments, bool isDown)
{
    constexpr std::array<std::string_view, 3> buttons{"mouse-left", "mouse-right", "mouse-middle"};
    const std::string name = lowercase(arguments.word("NAME"));
    if (const auto button = enumNamed<Button>(name, buttons)) {
        return queueing(host, ButtonEvent{*button, isDown});
    }
    const auto key = keyNamed(name);
    if (!key) {
        arguments.fail(name.starts_with("mouse")
                           ? failure("there is no button {}{}", inQuotes(name), suggestion(name, buttons))
                           : key.error());
    }
    return queueing(host, KeyEvent{key ? *key : Key::None, isDown});
}

Effect readMouse(Host& host, Arguments& arguments)
{
    const glm::dvec2 position{arguments.number("X", screenPoints), arguments.number("Y", screenPoints)};
    return queueing(host, PointerMoved{position});
}

std::span<const Widget> widgetsOf(Host& host)
{
    return host.game().panels() != nullptr ? host.game().panels()->widgets() : std::span<const Widget>();
}

Effect readClick(Host& host, Arguments& arguments)
{
    return [&host, label = arguments.rest("LABEL")]() -> Result<Fields> {
        std::vector<std::string_view> labels;
        for (const Widget& widget : widgetsOf(host)) {
            if (widget.kind != Widget::Kind::Control) {
                continue;
            }
            if (labels.emplace_back(widget.label) == label) {
                host.game().input().push(PointerMoved{(widget.area.low + widget.area.high) / 2.0F});
                host.runFrame({}, false);
                host.game().input().push(ButtonEvent{Button::Left, true});
                host.game().input().push(ButtonEvent{Button::Left, false});
                for (int frame = 0; frame < 6; ++frame) {
                    host.runFrame({}, false);
                }
                return Fields{};
            }
        }
        return failure("no panel shows a control {}{}", inQuotes(label), suggestion(label, labels));
    };
}

Effect readWidgets(Host& host, Arguments& /*arguments*/)
{
    return [&host]() -> Result<Fields> {
        constexpr std::array kindNames{"panel", "control", "text"};
        Json widgets = Json::array();
        for (const auto& [kind, label, area, isCut] : widgetsOf(host)) {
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

Effect readCamera(Host& host, Arguments& arguments)
{
    const Vec2 point = arguments.point();
    const double distance = arguments.number("DISTANCE", {CommandCamera::nearest, CommandCamera::furthest});
    const std::optional<float> yaw(arguments.numberOption("yaw", {-36000, 36000}));
    const std::optional<float> pitch(arguments.numberOption("pitch", {0, 90}));
    return doing([=, &host] {
        host.game().match().controls().camera().lookAt({point.x.toFloat(), point.z.toFloat()}, distance, yaw,
                                                       pitch);
    });
}

Effect readLook(Host& host, Arguments& arguments)
{
    const glm::dvec2 angles{arguments.number("YAW", {-36000, 36000}), arguments.number("PITCH", {-90, 90})};
    return [&host, angles = glm::vec2(angles)]() -> Result<Fields> {
        PlayerControls& controls = host.game().match().controls();
        if (controls.viewMode() == ViewMode::Overhead) {
            return failure("that is for first person; 'camera' turns the command view");
        }
        controls.person().look(angles.x, angles.y);
        return Fields{};
    };
}

Effect readCutaway(Host& host, Arguments& arguments)
{
    const auto height = arguments.flag("off")
                            ? std::nullopt
                            : std::optional(arguments.integer("Y", {-maxCoordinate, maxCoordinate}));
    return doing([&host, height] { host.game().match().controls().setCutaway(height); });
}

Effect readWait(Host& host, Arguments& arguments)
{
    constexpr int longest = 24 * 60 * 60 * 1000;
    const std::chrono::milliseconds duration(arguments.integer("MS", {0, longest}));
    return doing([&host, duration] { host.wait(duration); });
}

Effect readTick(Host& host, Arguments& arguments)
{
    constexpr int most = 24 * 60 * 60 * ticksPerSecond;
    const int count = arguments.integer("N", {0, most});
    return doing([&host, count] {
        for (int i = 0; i < count; ++i) {
            host.game().tick();
        }
        host.runFrame(Clock::tickLength * count, false);
    });
}

Effect readSet(Host& host, Arguments& arguments)
{
    const std::string name = arguments.word("NAME");
    const std::string text = arguments.word("VALUE");
    return [&host, name, text]() -> Result<Fields> {
        const auto entry = host.game().tunable(name);
        const auto value = entry ? entry->info->parse(text) : entry.error();
        return value ? nothingOr(host.game().setTunable(name, *value)) : value.error();
    };
}

Effect readScreenshot(Host& host, Arguments& arguments)
{
    return [&host, file = pathOf(arguments.rest("FILE"))] { return nothingOr(host.screenshot(file)); };
}

Effect readHelp(Host& /*host*/, Arguments& /*arguments*/)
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

std::span<const ConsoleCommand> playerCommands()
{
    static const std::vector<ConsoleCommand> table{
        {{"camera X Z DISTANCE [yaw=DEG] [pitch=DEG]", "Looks at that ground point, at once."}, readCamera},
        {{"cutaway Y|off", "Hides the blocks from that height up."}, readCutaway},
        {{"fly", "In a sandbox, takes off from the command view."},
         [](Host& host, Arguments&) -> Effect {
             return [&host] { return nothingOr(host.game().match().controls().takeOff()); };
         }},
        {{"look YAW PITCH", "Turns the view in first person."}, readLook},
        {{"mouse X Y", "Moves the pointer, in points from the top left."}, readMouse},
        {{"press NAME", "Presses mouse-left, mouse-right, mouse-middle or a key."},
         [](Host& host, Arguments& in) { return readPressOrRelease(host, in, true); }},
        {{"release NAME", "Releases it."},
         [](Host& host, Arguments& in) { return readPressOrRelease(host, in, false); }},
        {{"wheel NOTCHES", "Turns the mouse wheel; positive zooms in."},
         [](Host& host, Arguments& in) {
             return queueing(host, WheelTurned{static_cast<float>(in.number("NOTCHES", {-100, 100}))});
         }},
        {{"type TEXT", "Types into the text field that is in use."},
         [](Host& host, Arguments& in) { return queueing(host, TextTyped{in.rest("TEXT")}); }},
        {{"click LABEL", "Clicks the control of the panels that has this label."}, readClick},
        {{"widgets", "Lists the panels, controls and text of the last frame."}, readWidgets},
        {{"wait MS", "Runs frames for that long."}, readWait},
        {{"tick N", "Runs N ticks as fast as they go, and then one frame."}, readTick},
        {{"pause on|off", "Stops or starts the clock."},
         [](Host& host, Arguments& in) {
             return doing([&host, isOn = in.onOrOff()] { host.game().match().clock().setPaused(isOn); });
         }},
        {{"set NAME VALUE", "Sets a tunable."}, readSet},
        {{"screenshot FILE", "Writes the picture as a PNG file."}, readScreenshot},
        {{"help", "Lists the commands."}, readHelp},
        {{"quit", "Ends the program."},
         [](Host& host, Arguments&) { return doing([&host] { host.quit(); }); }},
    };
    return table;
}

} // namespace echelon
