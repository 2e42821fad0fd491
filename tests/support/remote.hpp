#pragma once

#include "files.hpp"
#include "process.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

#include <functional>

namespace echelon::test {

using Json = nlohmann::json;

struct Screenshot {
    glm::ivec2 size{};
    std::vector<glm::u8vec3> pixels;

    /// How many pixels between two corners, both included, are near this colour.
    int count(glm::ivec2 low, glm::ivec2 high, glm::ivec3 colour) const;
};

/// The real program, driven through its console, with settings of its own.
class Remote {
public:
    Remote(const std::vector<std::string>& flags, std::vector<std::string> environment);

    /// Runs lines that are parted by semicolons, and returns the last answer. The test ends if one fails.
    Json say(std::string_view lines);

    /// Lets frames run until the query's answer passes, and fails if it never does.
    void await(std::string_view query, const std::function<bool(const Json&)>& passes);

    glm::vec2 project(double x, double y, double z);
    Screenshot screenshot();
    std::filesystem::path settingsFile() const { return home_.path() / "echelon" / "settings.toml"; }
    Process::Ending finish() { return process_.finish(); }

private:
    /// A test that is about to look at what its input has done must give that time to be answered.
    void awaitAnswersBefore(std::string_view line);

    bool mayAwaitAnswers_ = false;
    TempFolder home_;
    Process process_;
};

} // namespace echelon::test
