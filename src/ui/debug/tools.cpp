#include "tools.hpp"

namespace echelon {

void chooser(std::string_view id, std::size_t& chosen, std::span<const std::string_view> names, float width)
{
    const std::size_t before = chosen = std::min(chosen, names.size() - 1);
    noteLetters(names[chosen]);
    ImGui::SetNextItemWidth(width);
    const bool isOpen =
        ImGui::BeginCombo(Phrase("##{}", id).terminated(), Phrase("{}", names[chosen]).terminated(),
                          ImGuiComboFlags_HeightLarge);
    if (!isOpen) {
        noteWidget(id);
        return;
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (ImGui::Selectable(Phrase("{}##{}", names[i], i).terminated(), i == before)) {
            chosen = i;
        }
        noteWidget(names[i]);
    }
    ImGui::EndCombo();
}

void numberField(std::string_view id, double& value, Range<double> range, float width)
{
    constexpr std::size_t longest = 12;
    std::string typed = fmt::format("{}", value);
    ImGui::SetNextItemWidth(width);
    if (textField(Phrase("##{}", id).terminated(), "", typed, longest, ImGuiInputTextFlags_AutoSelectAll)) {
        const auto number = parseNumber(trimmed(typed));
        value = number && *number >= range.low && *number <= range.high ? *number : value;
    }
    tooltip(capitalised(std::string(id)), Phrase("A number from {} to {}.", range.low, range.high));
}

void fieldLabel(std::string_view words)
{
    ImGui::AlignTextToFramePadding();
    text(theme::dim, words);
    ImGui::SameLine();
}

void markIfChanged(bool isChanged)
{
    if (isChanged) {
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, ImGui::GetColorU32(ImGuiCol_Header));
    }
}

void exportFile(const PanelContext& context, std::string_view stem, std::string_view ending,
                const Result<std::string>& contents)
{
    const auto path = contents ? context.game.library().prepareExport(stem, ending) : contents.error();
    const auto written = path ? replaceFile(*path, *contents) : path.error();
    context.client().notify(written ? "Written: " + path->string() : written.error().message);
}

} // namespace echelon
