#include "hud.hpp"
#include "menu.hpp"

namespace echelon {
namespace {

Phrase nameOfSide(const PanelContext& context, Team team)
{
    const PlayerView& known = context.known();
    const std::vector<std::string>& names = context.game.info().names;
    if (const auto general = static_cast<std::size_t>(firstPlayerOf(team));
        general < names.size() && !names[general].empty()) {
        return Phrase("{}", names[general]);
    }
    if (context.game.choice().isSpectated) {
        return Phrase("Team {}", static_cast<int>(team));
    }
    if (known.isFriendly(team)) {
        return Phrase("{}", team == known.team ? "You" : "Ally");
    }
    int enemies = 0;
    for (int other = 0; other < teamCount; ++other) {
        enemies +=
            known.sideOf(static_cast<Team>(other)).isPlaying && !known.isFriendly(static_cast<Team>(other))
                ? 1
                : 0;
    }
    return enemies == 1 ? Phrase("Enemy") : Phrase("Team {}", static_cast<int>(team));
}

void drawStrengthPlot(const PanelContext& context)
{
    constexpr float inset = 5;
    const ImVec2 size{ImGui::GetContentRegionAvail().x,
                      context.known().story.objectives.empty() ? 190.0F : 130.0F};
    const auto& history = context.game.info().history;
    std::uint32_t most = 1;
    for (const auto& armies : history) {
        most = std::max(most, std::ranges::max(armies));
    }
    smallText(theme::dim, Phrase("SOLDIERS IN THE FIELD, UP TO {}", most));
    const ImVec2 low = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled(low, {low.x + size.x, low.y + size.y}, IM_COL32(10, 12, 16, 255), 2);
    const ImVec2 step{(size.x - 2 * inset) / static_cast<float>(std::max<std::size_t>(history.size(), 2) - 1),
                      (size.y - 2 * inset) / static_cast<float>(most)};

    for (int team = 0; team < teamCount; ++team) {
        if (!context.known().sideOf(static_cast<Team>(team)).isPlaying) {
            continue;
        }
        const ImU32 colour = packed(context.desktop.palette.teams[team].mixedWith(Colour::hex(0xffffff), 25));
        for (std::size_t i = 0; i < history.size(); ++i) {
            list->PathLineTo({low.x + inset + step.x * static_cast<float>(i),
                              low.y + size.y - inset - step.y * static_cast<float>(history[i][team])});
        }
        list->PathStroke(colour, 0, 2.5F);
        text(ImGui::ColorConvertU32ToFloat4(colour), nameOfSide(context, static_cast<Team>(team)));
        ImGui::SameLine(110);
        const std::vector<Flag>& flags = context.known().flags;
        Phrase tally("{} fallen", context.game.info().fallen[team]);
        text(flags.empty() ? tally
                           : tally.add(", flags held: {}",
                                       std::ranges::count(flags, std::optional(static_cast<Team>(team)),
                                                          &Flag::holder)));
    }
}

} // namespace

Phrase verdictOf(const PanelContext& context)
{
    const PlayerView& known = context.known();
    if (known.isDraw) {
        return Phrase("Draw");
    }
    if (known.winner && context.game.choice().isSpectated) {
        const bool isAlone = known.alliances.membersWith(*known.winner) == bitOf(*known.winner);
        return Phrase("Team {} {}", static_cast<int>(*known.winner), isAlone ? "wins" : "and its allies win");
    }
    return Phrase("{}", known.hasLost() ? "Defeat" : (known.winner ? "Victory" : "Chapter complete"));
}

void drawResultPage(const PanelContext& context)
{
    if (context.known().isOver() || context.known().hasLost()) {
        const PlayerView& known = context.known();
        const char* fall = known.isDraw ? "The last keeps fell together" : "The keep fell";
        const char* rout = known.isDraw ? "The armies broke together" : "The army broke";
        const char* how = known.terms.routPercent > 0 ? rout : fall;
        if (known.side().hasResigned || known.ending == Ending::ByResignation) {
            how = known.side().hasResigned ? "You gave up" : "The enemy gave up";
        } else if (known.ending == Ending::ByFlags) {
            how = "Holding the flags decided it";
        } else if (known.ending == Ending::ByScript) {
            how = "It was decided";
        }
        if (!known.story.verdict.empty()) {
            wrappedText(theme::plain, known.story.verdict);
        }
        text(known.story.verdict.empty() ? theme::plain : theme::dim,
             Phrase("{} after {}.", how, clockTimeOf(context.client().endedAt())));
        listObjectives(context);
        drawStrengthPlot(context);
    } else if (const auto& tutorial = context.client().tutorial()) {
        wrappedText(theme::plain,
                    chapterAfter(tutorial->chapter())
                        ? Phrase("That was chapter {} of {}: {}", static_cast<int>(tutorial->chapter()) + 1,
                                 chapterNames.size(), infoOf(tutorial->chapter()).summary)
                        : Phrase("That is all that a skirmish needs. Five battles wait to put it to the "
                                 "test, and in the first you hold a pass against five times your number."));
    }
}

} // namespace echelon
