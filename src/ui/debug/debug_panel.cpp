#include "debug_panel.hpp"

#include "echelon/base/text.hpp"

namespace echelon {
namespace {

void drawTunable(const PanelContext& context, TunableEntry entry)
{
    const TunableInfo& info = *entry.info;
    const auto set = [&](double value) {
        if (const auto result = context.game.setTunable(info.name, value); !result) {
            context.client().notify(result.error().message);
        }
    };
    ImGui::PushID(&info);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    markIfChanged(entry.value != info.initial);
    text(entry.value != info.initial ? theme::accent : theme::plain, info.name);
    tooltip(info.name, Phrase("{}\nDefault: {} {}. {}", info.help, info.format(info.initial), info.unit,
                              entry.belongsToMatch ? "Belongs to this match." : "One of your settings."));
    ImGui::TableNextColumn();
    if (tunableEditor(info, entry.value)) {
        set(entry.value);
    }
    if (ImGui::IsItemDeactivatedAfterEdit()) {
        context.game.remember(info.name);
    }
    ImGui::TableNextColumn();
    ImGui::BeginDisabled(entry.value == info.initial);
    if (button(Phrase("Reset###Reset {}", info.name))) {
        set(info.initial);
        context.game.remember(info.name);
    }
    ImGui::EndDisabled();
    ImGui::PopID();
}

Reply reportingRefusal(Client& client)
{
    return [&client](const Result<Outcome>& outcome) {
        if (!outcome) {
            client.notify(outcome.error().message);
        }
    };
}

} // namespace

float DebugPanel::draw(PanelContext& context, bool& isOpen, Replacement& wanted)
{
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x - theme::margin, theme::belowBar}, ImGuiCond_Appearing, {1, 0});
    ImGui::SetNextWindowSize({600, std::max(300.0F, screen.y - theme::belowBar - theme::aboveFoot)},
                             ImGuiCond_FirstUseEver);
    const ImVec2 tabPadding{5, ImGui::GetStyle().FramePadding.y};
    const auto tab = [&](const char* name, auto drawContents) {
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, tabPadding);
        const bool isChosen = ImGui::BeginTabItem(name);
        ImGui::PopStyleVar();
        noteWidget(name);
        if (isChosen) {
            drawContents();
            ImGui::EndTabItem();
        }
    };
    if (ImGui::Begin("Debug", &isOpen)) {
        drawTimelineBar(context, wanted);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, tabPadding);
        const bool hasTabs = ImGui::BeginTabBar("Tabs");
        ImGui::PopStyleVar();
        if (hasTabs) {
            tab("Tunables", [&] { drawTunables(context); });
            tab("Rules", [&] { rules_.draw(context, wanted); });
            tab("Presets", [&] { presets_.draw(context); });
            tab("Inspect", [&] { inspect_.draw(context); });
            tab("Duels", [&] { duels_.draw(context, wanted); });
            tab("Timings", [&] { timings_.draw(context); });
            tab("Spawn", [&] { drawSpawnTools(context); });
            tab("Island", [&] { drawIsland(context, wanted); });
            tab("Console", [&] { console_.draw(context); });
            ImGui::EndTabBar();
        }
    }
    const float left = ImGui::GetWindowPos().x;
    ImGui::End();
    return left;
}

void DebugPanel::drawTunables(const PanelContext& context)
{
    ImGui::SetNextItemWidth(-FLT_MIN);
    textField("##search", "Search names and help", search_, 64);
    const auto isWantedIn = [wanted = trimmed(search_)](std::string_view words) {
        const auto isSame = [](unsigned char a, unsigned char b) {
            return std::tolower(a) == std::tolower(b);
        };
        return std::search(words.begin(), words.end(), wanted.begin(), wanted.end(), isSame) != words.end();
    };
    if (ImGui::BeginTable("Tunables", 3, ImGuiTableFlags_ScrollY)) {
        ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthFixed, 190);
        ImGui::TableSetupColumn("Value", ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableSetupColumn("Reset", ImGuiTableColumnFlags_WidthFixed);
        for (const TunableEntry& entry : context.game.tunables()) {
            if (isWantedIn(entry.info->name) || isWantedIn(entry.info->help)) {
                drawTunable(context, entry);
            }
        }
        ImGui::EndTable();
    }
}

void DebugPanel::drawIsland(const PanelContext& context, Replacement& wanted)
{
    constexpr float labelWidth = 110;

    if (std::exchange(clientsSeen_, context.game.clientsMade()) != context.game.clientsMade()) {
        island_ = context.game.info().island.value_or(island_);
    }
    const auto label = [](std::string_view name, std::string_view help) {
        ImGui::AlignTextToFramePadding();
        text(name);
        tooltip(name, help);
        ImGui::SameLine(labelWidth);
        ImGui::SetNextItemWidth(-FLT_MIN);
    };
    constexpr std::uint64_t nextSeed = 1;
    label("seed", "Each number is another island.");
    ImGui::InputScalar("##seed", ImGuiDataType_U64, &island_.seed, &nextSeed);
    label("size", "Blocks across, sea included.");
    ImGui::SliderInt("##size", &island_.size, IslandPlan::minSize, World::maxWidth, "%d blocks",
                     clamped | ImGuiSliderFlags_Logarithmic);
    for (const auto& tunable : IslandShape::tunables()) {
        ImGui::PushID(&tunable);
        label(tunable.info().name, tunable.info().help);
        if (double value = tunable.get(island_.shape); tunableEditor(tunable.info(), value)) {
            tunable.set(island_.shape, value);
        }
        ImGui::PopID();
    }
    if (button("Regenerate")) {
        const MatchChoice choice{.scenario =
                                     context.game.info().island ? context.game.choice().scenario : "island",
                                 .seed = island_.seed,
                                 .size = island_.size,
                                 .shape = island_.shape};
        wanted = [choice](Game& game) { return game.start(choice); };
    }
    ImGui::SameLine();
    text(theme::dim, "Starts a new match on that island.");
}

void DebugPanel::drawSpawnTools(const PanelContext& context)
{
    const Rules& rules = context.known().rules;
    typeChooser(rules, spawnType_);
    ImGui::SliderInt("Team", &spawnTeam_, 0, teamCount - 1, "%d", clamped);
    const bool isBuilding = rules[spawnType_].isBuilding();
    ImGui::BeginDisabled(isBuilding);
    ImGui::SliderInt("Count", &spawnCount_, 1, 10000, "%d", clamped | ImGuiSliderFlags_Logarithmic);
    ImGui::SliderInt("Rank", &spawnRank_, 0, highestRank, "%d", clamped);
    ImGui::Checkbox("As a standing group", &spawnsGroup_);
    ImGui::EndDisabled();

    Client& client = context.client();
    if (button("Spawn in the middle of the view")) {
        const CommandCamera& camera = context.controls().camera();
        const Spawn spawn{spawnType_,
                          static_cast<Team>(spawnTeam_),
                          {toFixed(camera.focus()).flat()},
                          isBuilding ? 1 : spawnCount_,
                          spawnRank_,
                          Angle::fromDegrees(static_cast<int>(std::remainder(camera.yawDegrees(), 360.0F)))};
        client.submitAsReferee(
            spawn, [&client, formsGroup = spawnsGroup_ && !isBuilding](const Result<Outcome>& spawned) {
                if (spawned && formsGroup) {
                    client.submitAsReferee(FormGroup{spawned->units}, reportingRefusal(client));
                }
                reportingRefusal(client)(spawned);
            });
    }
    const UnitSet& selection = context.controls().selecting().selection();
    ImGui::SameLine();
    ImGui::BeginDisabled(selection.isEmpty());
    if (button("Kill the selection")) {
        client.submitAsReferee(Kill{selection.all()}, reportingRefusal(client));
    }
    ImGui::EndDisabled();
}

} // namespace echelon
