#include "presets_tab.hpp"

#include "echelon/base/text.hpp"

namespace echelon {

void PresetsTab::draw(const PanelContext& context)
{
    Game& game = context.game;
    if (!game.library().exists()) {
        wrappedText(theme::dim, "This run has no player's folder. The console's 'preset' takes a file.");
        return;
    }
    if (!names_) {
        names_ = namesIn(game.library().presetFolder(), ".toml");
    }
    const auto report = [&](const Result<>& result, std::string_view done, std::string_view name) {
        context.client().notify(result ? fmt::format("Preset {}: {}", done, name) : result.error().message);
    };

    wrappedText(theme::dim, "A preset holds each tunable and rule that is not at its default. Loading one "
                            "lasts for this run, and for rules and the match's tunables, this match.");
    ImGui::SetNextItemWidth(-110);
    textField("##Preset", "A name for the present values", newName_, maxNameBytes);
    ImGui::SameLine();
    const std::string_view typed = trimmed(newName_);
    ImGui::BeginDisabled(typed.empty());
    if (button(std::ranges::count(*names_, typed) != 0 ? "Replace###Save preset" : "Save###Save preset",
               {-FLT_MIN, 0})) {
        const auto path = game.library().preparePreset(typed);
        report(path ? game.savePreset(*path) : path.error(), "saved", typed);
        names_ = namesIn(game.library().presetFolder(), ".toml");
    }
    ImGui::EndDisabled();

    ImGui::BeginChild("Presets");
    for (const std::string& name : *names_) {
        if (button(Phrase("Load###Load {}", name))) {
            report(game.loadPreset(game.library().presetFolder() / pathOf(name + ".toml")), "loaded", name);
        }
        ImGui::SameLine();
        shortenedText(theme::plain, name);
    }
    ImGui::EndChild();
}

} // namespace echelon
