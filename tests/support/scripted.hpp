#pragma once

#include "files.hpp"
#include "player.hpp"

namespace echelon::test {

/// Four spearmen, "Van", on a small plain with an area "ford", under a script.
inline std::string writeScripted(const TempFolder& folder, std::string_view script,
                                 std::string_view more = {})
{
    folder.write("test.lua", script);
    return folder
        .write("test.toml",
               fmt::format("script = 'test.lua'\n"
                           "terrain = {{ size = 96 }}\n"
                           "area = [{{ name = 'ford', at = [20, 0], radius = 5 }}]\n"
                           "force = [{{ type = 'spearman', count = 4, at = [0, 0], group = 'Van' }}]\n{}",
                           more))
        .string();
}

struct ScriptsFiles {
    TempFolder files;
};

class Scripted : public ScriptsFiles, public Player {
public:
    explicit Scripted(std::string_view script, std::string_view more = {})
        : Player({.scenario = writeScripted(files, script, more)})
    {
    }

    const Story& story() const { return state().story; }
    /// All that it has said, parted by spaces.
    std::string said() const
    {
        std::string all;
        for (const Announcement& announcement : story().announcements) {
            all += (all.empty() ? "" : " ") + announcement.text;
        }
        return all;
    }
};

} // namespace echelon::test
