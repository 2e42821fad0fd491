// The real renderer and panels, in this process, so that OpenGL itself can be asked.
#pragma once

#include "app/drawing_host.hpp"
#include "files.hpp"
#include "player.hpp"

namespace echelon::test {

struct OpenHost : DrawingHost {
    using DrawingHost::draw;
    using DrawingHost::DrawingHost;
    using DrawingHost::renderer;
};

struct Studio : Player {
    explicit Studio(const std::string& scenario = "flat", const std::filesystem::path& data = sourceFolder())
        : Studio({.scenario = scenario}, data, {}, {})
    {
    }

    Studio(const MatchChoice& choice, const std::filesystem::path& data,
           const std::filesystem::path& playersFolder, const std::filesystem::path& customFolder)
        : Player(choice, playersFolder, customFolder),
          host(game(), *window,
               must(Renderer::create({data / "assets", customFolder}, game().settings().tunables)),
               must(Icons::load({sourceFolder() / "assets"})), false)
    {
        game().resize({1024, 600});
        useHost(host);
    }

    void drawFrame(Seconds elapsed = Seconds(0.025))
    {
        host.runFrame(elapsed, true);
        host.draw();
    }

    std::vector<std::uint8_t> picture()
    {
        drawFrame(Seconds(0.6));

        return host.renderer().readPicture().rowsFromBottom;
    }

    std::unique_ptr<Window> window = must(Window::open({1024, 600}, 1, false));
    OpenHost host;
};

} // namespace echelon::test
