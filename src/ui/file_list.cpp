#include "file_list.hpp"

#include "hud.hpp"

#include <ctime>

namespace echelon {
namespace {

std::string dateOf(const Summary& summary)
{
    const auto seconds = static_cast<std::time_t>(summary.writtenAt / 1000);
    const std::tm* local = std::localtime(&seconds);
    std::array<char, 32> date{};
    return {date.data(), local == nullptr || seconds == 0
                             ? 0
                             : std::strftime(date.data(), date.size(), "%Y-%m-%d %H:%M", local)};
}

} // namespace

void FileList::refresh(Game& game, FileKind kind)
{
    game.finishWriting();
    *this = {};
    kind_ = kind;
    for (const Library::Entry& entry : game.library().list(kind)) {
        rows_.push_back({entry, dateOf(entry.summary)});
    }
}

const Library::Entry* FileList::find(std::string_view name) const
{
    const auto found = std::ranges::find(
        rows_, name, [](const Row& row) -> std::string_view { return row.entry.summary.name; });
    return found == rows_.end() ? nullptr : &found->entry;
}

bool FileList::draw(float height)
{
    bool isClicked = false;
    if (!ImGui::BeginTable("Files", 3,
                           ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX,
                           {0, height})) {
        return false;
    }
    ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch, 1.1F);
    ImGui::TableSetupColumn("What", ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableSetupColumn("When", ImGuiTableColumnFlags_WidthFixed, 130);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const auto& [entry, date] = rows_[i];
        const Summary& summary = entry.summary;
        const std::string_view name = summary.name.empty() ? summary.title : summary.name;
        ImGui::TableNextColumn();
        const ImVec2 start = ImGui::GetCursorPos();
        if (ImGui::Selectable(Phrase("##{}", i).terminated(), i == chosen_,
                              ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowDoubleClick)) {
            chosen_ = i;
            isClicked = true;
            isDeleting_ = false;
        }
        noteWidget(name);
        if (!entry.problem.empty()) {
            tooltip(name, entry.problem);
        }
        ImGui::SetCursorPos(start);
        shortenedText(entry.problem.empty() ? theme::plain : theme::warning, name);
        ImGui::TableNextColumn();
        if (!entry.problem.empty()) {
            shortenedText(theme::warning, "cannot be opened");
        } else if (kind_ == FileKind::Replay) {
            shortenedText(theme::dim, summary.tick == 0 ? Phrase("from the start")
                                                        : Phrase("from {}", clockTimeOf(summary.tick)));
        } else {
            shortenedText(theme::dim, kind_ == FileKind::Map
                                          ? Phrase("{}", summary.title)
                                          : Phrase("{}, {}", summary.title, clockTimeOf(summary.tick)));
        }
        ImGui::TableNextColumn();
        shortenedText(theme::dim, date);
    }
    if (rows_.empty()) {
        ImGui::TableNextColumn();
        text(theme::dim, kind_ == FileKind::Replay ? "No replays yet." : "Nothing saved yet.");
    }
    ImGui::EndTable();
    return isClicked;
}

void FileList::drawDeleteButton(Game& game, ImVec2 size)
{
    ImGui::BeginDisabled(chosen() == nullptr);
    if (button(isDeleting_ ? "Delete for good" : "Delete", size) && std::exchange(isDeleting_, true)) {
        std::error_code ignored; // One that cannot be deleted stays in the list.
        std::filesystem::remove(chosen()->path, ignored);
        refresh(game, kind_);
    }
    ImGui::EndDisabled();
}

} // namespace echelon
