#include "lobby_page.hpp"

#include "hud.hpp"
#include "imgui_shim.hpp"
#include "menu.hpp"

namespace echelon {
namespace {

// Points.
constexpr float previewSide = 192;
constexpr float seatButtonWidth = 84;
constexpr float choiceWidth = 140;

/// It is made once the page is drawn, because it may change the list that is being walked.
using Wish = std::optional<Request>;

void drawMember(const PanelContext& context, const NetworkMatch& network, const Member& member, Wish& wish)
{
    constexpr float stateWidth = 112;
    constexpr float removeWidth = 70;
    const bool isOwn = member.id == network.self()->id;
    ImGui::PushID(static_cast<int>(member.id));
    if (ImGui::BeginTable("Member", 3)) {
        ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableSetupColumn("State", ImGuiTableColumnFlags_WidthFixed, stateWidth);
        ImGui::TableSetupColumn("Remove", ImGuiTableColumnFlags_WidthFixed,
                                network.isHost() ? removeWidth : 1);
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        teamSwatch(context, member.team);
        const bool sharesTeam =
            member.team && std::ranges::count(network.lobby().members, member.team, &Member::team) > 1;
        shortenedText(isOwn ? theme::accent : theme::plain,
                      Phrase("{}{}", member.name, sharesTeam && member.isGeneral() ? ", general" : ""));
        ImGui::TableNextColumn();
        const bool showsReadiness = !network.lobby().hasStarted && member.id != theHost && member.team;
        shortenedText(
            showsReadiness && member.isReady ? theme::accent : theme::dim,
            Phrase("{}{}", showsReadiness && member.isReady ? "ready, " : "", describeConnection(member)));
        ImGui::TableNextColumn();
        if (network.isHost() && !isOwn && button("Remove", {removeWidth, 0})) {
            wish = request::Remove{member.id};
        }
        ImGui::EndTable();
    }
    ImGui::PopID();
}

/// The one after this, passing over one that would leave nobody to fight.
Team nextSide(const Lobby& lobby, Team side)
{
    const auto sizeOf = [&](Team alliance) {
        return std::ranges::count(lobby.teams, alliance, &TeamSetup::alliance);
    };
    for (int step = 1; step < teamCount; ++step) {
        const auto next = static_cast<Team>((static_cast<int>(side) + step) % teamCount);
        if (lobby.find(next) != nullptr && sizeOf(next) + sizeOf(side) < std::ssize(lobby.teams)) {
            return next;
        }
    }
    return side;
}

void drawTeamChoices(const NetworkMatch& network, const TeamSetup& setup, Wish& wish)
{
    constexpr std::array<std::string_view, 3> opponents{"Easy opponent", "Normal opponent", "Hard opponent"};
    const Lobby& lobby = network.lobby();
    const int number = static_cast<int>(setup.team);
    const char side = static_cast<char>('A' + static_cast<int>(setup.alliance));
    const bool hasGeneral = lobby.holderOf(firstPlayerOf(setup.team)) != nullptr;
    const std::size_t level = setup.opponent ? static_cast<std::size_t>(*setup.opponent) : opponents.size();
    const std::string_view opponent = setup.opponent ? opponents[level] : "Nobody";
    ImGui::SameLine();
    if (!network.isHost()) {
        text(theme::dim, hasGeneral ? Phrase("Side {}", side) : Phrase("Side {}: {}", side, opponent));
        return;
    }
    if (button(Phrase("Side {}###Side of {}", side, number), {seatButtonWidth, 0})) {
        wish = request::SetUpTeam{setup.team, nextSide(lobby, setup.alliance), setup.opponent};
    }
    tooltip("Side", "Teams on one side share their sight and their victory.");
    if (!hasGeneral) {
        ImGui::SameLine();
        if (button(Phrase("{}###Opponent of {}", opponent, number), {choiceWidth, 0})) {
            const std::size_t next = (level + 1) % (opponents.size() + 1);
            wish = request::SetUpTeam{setup.team, setup.alliance,
                                      next < opponents.size() ? std::optional(static_cast<Difficulty>(next))
                                                              : std::nullopt};
        }
        tooltip("Opponent", "Who commands this team while no player does.");
    }
}

void drawSeats(const PanelContext& context, const NetworkMatch& network, Wish& wish)
{
    const Member& self = *network.self();
    const auto drawThoseOf = [&](std::optional<Team> team) {
        for (const Member& member : network.lobby().members) {
            if (member.team == team) {
                drawMember(context, network, member, wish);
            }
        }
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
    for (const TeamSetup& setup : network.lobby().teams) {
        if (button(Phrase("Team {}", static_cast<int>(setup.team)), {seatButtonWidth, 0},
                   self.team == setup.team) &&
            self.team != setup.team) {
            wish = request::TakeSeat{self.id, setup.team};
        }
        underlineItem(context.desktop.palette.of(setup.team));
        tooltip("Take a seat here",
                "The first in a team is its general, who hands branches of the army to the others.");
        drawTeamChoices(network, setup, wish);
        drawThoseOf(setup.team);
    }
    if (button("Watch", {seatButtonWidth, 0}, !self.team) && self.team) {
        wish = request::TakeSeat{self.id};
    }
    tooltip("Watch", "An observer sees everything, and commands nobody.");
    drawThoseOf(std::nullopt);
    ImGui::PopStyleVar();
}

void drawRules(const PanelContext& context, const NetworkMatch& network)
{
    if (network.isHost()) {
        drawSetting(context.game, "network.pauses", "Pauses for each guest");
        drawSetting(context.game, "network.guests-set-speed", "Guests may change the speed");
    } else {
        const Lobby& lobby = network.lobby();
        smallText(theme::dim, Phrase("You may pause {} more times, and {} change the speed.",
                                     std::max(0, lobby.pausesForEachGuest - network.self()->pausesCalled),
                                     lobby.guestsSetSpeed ? "may" : "may not"));
    }
}

void drawGoAhead(const NetworkMatch& network, Wish& wish)
{
    const ImVec2 size{-FLT_MIN, 34};
    const Member& self = *network.self();
    if (network.isHost()) {
        ImGui::BeginDisabled(!network.lobby().areGuestsReady());
        if (button(network.lobby().areGuestsReady() ? "Start the match" : "Waiting for everyone to be ready",
                   size, true)) {
            wish = request::Start{};
        }
        ImGui::EndDisabled();
    } else if (self.team && button(self.isReady ? "Not ready after all" : "Ready", size, !self.isReady)) {
        wish = request::SetReady{!self.isReady};
    }
}

Colour colourOfPoint(const MapPreview& preview, std::size_t point, const Palette& palette)
{
    constexpr std::size_t diagonal = MapPreview::side + 1;
    const int height = preview.heights[point];
    if (preview.tops[point] == Material::Air || preview.tops[point] == Material::Water) {
        return preview.tops[point] == Material::Air
                   ? palette.mist
                   : (height < seaLevel - 1 ? palette.deepWater : palette.shallowWater);
    }
    const int slope = height - preview.heights[point >= diagonal ? point - diagonal : point];
    return palette.groundFromAbove(preview.tops[point], height, slope);
}

} // namespace

void LobbyPage::draw(const PanelContext& context, NetworkMatch& network)
{
    if (network.self() == nullptr || network.lobby().hasStarted) {
        wrappedText(theme::plain, network.self() == nullptr
                                      ? Phrase("Calling {}...", network.address().text())
                                      : Phrase("The match is on its way from the host: {} kB so far.",
                                               network.bytesReceived() / 1000));
        return;
    }
    // What the heading, the rules and the button take.
    const float room = ImGui::GetIO().DisplaySize.y - (network.isHost() ? 262 : 222);
    const float seatsHeight = std::clamp(room * 0.68F, previewSide + 22, 330.0F);
    Wish wish;
    ImGui::BeginChild("Seats", {-previewSide - 12, seatsHeight});
    drawSeats(context, network, wish);
    ImGui::EndChild();
    ImGui::SameLine(0, 12);
    drawPreview(context, network);
    chat_.drawInLobby(context, network, std::clamp(room - seatsHeight - 16, 40.0F, 130.0F));
    drawRules(context, network);
    drawGoAhead(network, wish);
    if (wish) {
        network.attempt(*wish);
    }
}

void LobbyPage::drawPreview(const PanelContext& context, const NetworkMatch& network)
{
    const MapPreview& preview = network.preview();
    const Palette& palette = context.desktop.palette;
    if (preview.tops.empty()) {
        ImGui::NewLine();
        return;
    }
    picture_.resize(preview.tops.size());
    for (std::size_t point = 0; point < picture_.size(); ++point) {
        picture_[point] = colourOfPoint(preview, point, palette);
    }
    ImGui::BeginGroup();
    const ImVec2 low = ImGui::GetCursorScreenPos();
    ImGui::Image(shim::textureIdOf(context.desktop.storePicture(picture_, MapPreview::side)),
                 {previewSide, previewSide});
    for (const TeamSetup& setup : network.lobby().teams) {
        if (setup.camp) {
            const glm::vec2 share =
                glm::clamp(glm::vec2(setup.camp->x.toFloat(), setup.camp->z.toFloat()), 0.0F, 1.0F);
            drawCamp({low.x + share.x * previewSide, low.y + share.y * previewSide}, palette.of(setup.team),
                     network.self()->team == setup.team);
        }
    }
    shortenedText(theme::plain, preview.title);
    if (network.isHost()) {
        smallText(theme::dim, Phrase("Hosted at UDP port {}", network.address().port));
    }
    ImGui::EndGroup();
}

void drawPlayersPage(const PanelContext& context, NetworkMatch& network)
{
    Wish wish;
    for (const Member& member : network.lobby().members) {
        drawMember(context, network, member, wish);
    }
    drawRules(context, network);
    if (wish) {
        network.attempt(*wish);
    }
}

} // namespace echelon
