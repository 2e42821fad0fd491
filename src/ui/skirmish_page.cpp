#include "skirmish_page.hpp"

#include "imgui_shim.hpp"
#include "widgets.hpp"

#include "echelon/base/random.hpp"

namespace echelon {
namespace {

struct Sides {
    std::string_view label;
    std::string_view help;
    const char* scenario = "";
    int teams = 0;
    int usualSize = 0; ///< Blocks.
};

constexpr std::array<Sides, 3> kindsOfSkirmish{{
    {"One against one", "Destroy the enemy's keep.", "skirmish", 2, 384},
    {"Two against two", "Teams 0 and 2 share their sight and their victory, as do 1 and 3.", "skirmish-2v2",
     4, 512},
    {"Four for themselves", "The last keep standing wins.", "skirmish-ffa", 4, 512},
}};

constexpr int previewPixels = 192;

constexpr std::array<std::pair<std::string_view, std::string_view>, landformNames.size()> landformLooks{{
    {"Any", ""},
    {"River", "Hold the fords, or bridge it where they do not look."},
    {"Ridges", "The passes are far apart. A tunnel is not."},
    {"Plateaus", "Each camp is on a height, with two ramps up to it."},
    {"Ravine", "Arrows cross it. Men need a bridge."},
    {"Woods", "An army can hide a stone's throw away."},
}};

/// With their shares of the usual size, in sixths.
constexpr std::array<std::pair<std::string_view, int>, 3> sizesOfCountry{
    {{"Small", 5}, {"Medium", 6}, {"Large", 8}}};

ImVec2 thirdOfARow()
{
    return {std::floor((ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3), 32};
}

void drawLevels(Game& game)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 3> levels{{
        {"Easy", "An opponent who is slow to think and to recruit, and comes straight at you."},
        {"Normal", "He flanks, builds towers, and declines a fight that he would lose."},
        {"Hard", "He also spends all that he has, refills groups and walls his keep."},
    }};
    const ImVec2 size = thirdOfARow();
    for (int level = 0; level < std::ssize(levels); ++level) {
        if (button(levels[level].first, size, game.settings().tunables.opponentLevel == level) &&
            game.setTunable("opponent.level", level)) {
            game.remember("opponent.level");
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    smallText(theme::dim, levels[game.settings().tunables.opponentLevel].second);
}

Colour colourOfSpot(const CountrySpot& spot, const Palette& palette)
{
    if (spot.height < seaLevel) {
        return spot.height < seaLevel - 1 ? palette.deepWater : palette.shallowWater;
    }
    const Material turf =
        spot.isWooded ? Material::Leaves : (spot.height <= seaLevel + 1 ? Material::Sand : Material::Grass);
    return palette.tops[static_cast<std::size_t>(spot.isBare ? Material::Stone : turf)];
}

/// Lit from the top left, with cliffs as dark lines.
std::vector<Colour> pictureOf(const CountryPlan& country, const Palette& palette)
{
    constexpr int leastCliff = 4; ///< Blocks between one point and the next.
    const std::vector<CountrySpot> spots = sketchCountry(country, previewPixels);
    std::vector<Colour> picture;
    for (std::size_t i = 0; i < spots.size(); ++i) {
        const int height = std::max(spots[i].height, seaLevel);
        const int slope =
            height - std::max(spots[i > previewPixels ? i - previewPixels - 1 : i].height, seaLevel);
        picture.push_back(colourOfSpot(spots[i], palette)
                              .shaded(std::abs(slope) >= leastCliff ? 50 : 90 + height + 5 * slope));
    }
    return picture;
}

} // namespace

std::optional<MatchChoice> SkirmishPage::draw(const PanelContext& context, FileList& maps)
{
    drawSides(context);
    drawLevels(context.game);
    drawPreview(context, maps);
    ImGui::SameLine(0, 12);
    ImGui::BeginGroup();
    drawGround(context, maps);
    ImGui::EndGroup();
    if (!maps.isEmpty()) {
        smallText(theme::dim, "Or choose one of your maps:");
        maps.draw(70);
    }
    return button(context.game.isConnected() ? "Choose this match" : "Start", {-FLT_MIN, 34}, true)
               ? std::optional(choice(maps))
               : std::nullopt;
}

MatchChoice SkirmishPage::choice(const FileList& maps) const
{
    const Sides& sides = kindsOfSkirmish[sides_];
    return {.scenario = sides.scenario,
            .map = maps.chosen() != nullptr ? maps.chosen()->path : "",
            .seed = seed_,
            .size = sides.usualSize * sizesOfCountry[size_].second / sizesOfCountry[1].second,
            .landform = landform_,
            .team = team_};
}

void SkirmishPage::drawSides(const PanelContext& context)
{
    const ImVec2 size = thirdOfARow();
    for (std::size_t kind = 0; kind < kindsOfSkirmish.size(); ++kind) {
        sides_ = button(kindsOfSkirmish[kind].label, size, sides_ == kind) ? kind : sides_;
        ImGui::SameLine();
    }
    ImGui::NewLine();
    const Sides& sides = kindsOfSkirmish[sides_];
    smallText(theme::dim, sides.help);
    team_ = static_cast<int>(team_) < sides.teams ? team_ : defaultTeam;
    ImGui::AlignTextToFramePadding();
    text("You play");
    for (int number = 0; number < sides.teams; ++number) {
        const auto team = static_cast<Team>(number);
        ImGui::SameLine();
        team_ = button(Phrase("Team {}", number), {}, team_ == team) ? team : team_;
        underlineItem(context.desktop.palette.of(team));
    }
}

void SkirmishPage::drawGround(const PanelContext& context, FileList& maps)
{
    constexpr std::uint64_t next = 1;
    constexpr std::uint64_t mostRandomSeeds = 100'000;
    const auto before = std::tuple(seed_, landform_, size_);
    const ImVec2 size = thirdOfARow();
    for (std::size_t i = 0; i < landformLooks.size(); ++i) {
        const auto landform = static_cast<Landform>(i);
        landform_ = button(landformLooks[i].first, size, landform_ == landform && maps.chosen() == nullptr)
                        ? landform
                        : landform_;
        if (ImGui::IsItemActivated()) {
            maps.chooseNone();
        }
        i % 3 < 2 ? ImGui::SameLine() : void();
    }
    smallText(
        theme::dim,
        landformLooks[static_cast<std::size_t>(country_ ? country_->chosenLandform() : landform_)].second);
    for (std::size_t i = 0; i < sizesOfCountry.size(); ++i) {
        size_ = button(sizesOfCountry[i].first, size, size_ == i) ? i : size_;
        i + 1 < sizesOfCountry.size() ? ImGui::SameLine() : void();
    }
    if (button("Random", {size.x, 0})) {
        seed_ =
            scramble(seed_ + static_cast<std::uint64_t>(context.game.time().count() * 1e6)) % mostRandomSeeds;
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputScalar("##seed", ImGuiDataType_U64, &seed_, &next);
    tooltip("Seed", "Each number is another country.");
    if (before != std::tuple(seed_, landform_, size_)) {
        maps.chooseNone();
    }
}

void SkirmishPage::drawPreview(const PanelContext& context, const FileList& maps)
{
    const Palette& palette = context.desktop.palette;
    if (const auto causes = std::tuple(sides_, seed_, landform_, size_);
        std::exchange(previewed_, causes) != causes) {
        country_ = context.game.countryFor(choice({}));
        picture_ = country_ ? pictureOf(*country_, palette) : std::vector<Colour>();
    }
    const ImVec2 low = ImGui::GetCursorScreenPos();
    constexpr auto side = static_cast<float>(previewPixels);
    ImGui::Dummy({side, side});
    ImDrawList* list = ImGui::GetWindowDrawList();
    if (!country_ || maps.chosen() != nullptr) {
        list->AddRectFilled(low, {low.x + side, low.y + side}, packed(palette.mist));
        return;
    }
    list->AddImage(shim::textureIdOf(context.desktop.storePicture(picture_, previewPixels)), low,
                   {low.x + side, low.y + side});
    for (std::size_t team = 0; team < std::min<std::size_t>(country_->camps.size(), teamCount); ++team) {
        const Vec2 share = country_->camps[team] / country_->size;
        const ImVec2 point{low.x + (share.x.toFloat() + 0.5F) * side,
                           low.y + (share.z.toFloat() + 0.5F) * side};
        drawCamp(point, palette.of(static_cast<Team>(team)), static_cast<Team>(team) == team_);
    }
}

} // namespace echelon
