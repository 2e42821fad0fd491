#include "render/figure.hpp"
#include "support/files.hpp"
#include "support/player.hpp"

#include "echelon/render/model.hpp"
#include "echelon/ui/icons.hpp"

#include <glm/glm.hpp>

namespace echelon::test {
namespace {

/// Normal sight, and then the three dichromacies as given by Machado, Oliveira and Fernandes (2009), by rows.
const std::array<glm::mat3, 4> kindsOfSight{
    glm::mat3(1),
    glm::mat3(0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998),
    glm::mat3(0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881),
    glm::mat3(1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900)};

/// In CIELAB, where a distance of about 2 is the least that can be seen.
glm::vec3 asSeen(Colour colour, const glm::mat3& sight)
{
    const glm::vec3 linear =
        glm::pow((glm::vec3(colour.r, colour.g, colour.b) / 255.0F + 0.055F) / 1.055F, glm::vec3(2.4F));
    const glm::vec3 xyz = glm::clamp(linear * sight, 0.0F, 1.0F) *
                          glm::mat3(0.4339, 0.3762, 0.1899, 0.2126, 0.7152, 0.0722, 0.0177, 0.1095, 0.8728);
    const glm::vec3 root = glm::pow(xyz, glm::vec3(1.0F / 3));
    return {116 * root.y - 16, 500 * (root.x - root.y), 200 * (root.y - root.z)};
}

} // namespace

TEST_CASE("Team colours stay apart under each kind of colour blindness")
{
    const Palette palette = must(Palette::load(sourceFolder() / "assets/palette.toml"));
    for (const glm::mat3& sight : kindsOfSight) {
        for (int first = 0; first < teamCount; ++first) {
            for (int second = 0; second < first; ++second) {
                CAPTURE(first, second);
                CHECK(glm::distance(asSeen(palette.teams[first], sight),
                                    asSeen(palette.teams[second], sight)) > (first == 1 ? 80 : 25));
            }
        }
    }
}

TEST_CASE("Every unit type has an icon and every soldier a model that moves and a cheap one for afar")
{
    const Icons icons = must(Icons::load({sourceFolder() / "assets"}));
    const Player player;
    for (const UnitType& type : player.state().rules.types) {
        CAPTURE(type.name);
        CHECK(&icons[type.name] != &icons["unknown"]);
        const Model model = must(loadModel({sourceFolder() / "assets"}, type.model));
        CHECK(model.simple.size() <= 48);
        CHECK((type.isBuilding() || std::ranges::any_of(model.full, [](const ModelVertex& vertex) {
                   return vertex.joint.blow != 0 || vertex.joint.thrust != 0;
               })));
    }
    for (const std::string_view name : std::span(intentNames).subspan(1)) {
        CHECK(&icons[name] != &icons["unknown"]);
    }
}

TEST_CASE("A mistake in a model or an icon is reported with its line")
{
    const TempFolder folder;
    std::filesystem::create_directory(folder.path() / "models");
    folder.write("models/a.toml", "[[part]]\nwlak = 3\nbox = [{ at = [0, 0, 0], size = [1, 1, 1] }]");
    folder.write("icons.toml", "a = ['disc 1 1 1']\nb = ['disc 1 1']");
    CHECK(mentions(errorOf(loadModel({folder.path()}, "a")), "a.toml:2"));
    CHECK(mentions(errorOf(Icons::load({folder.path()})), "icons.toml:2"));
}

TEST_CASE("Fighters level their weapons and strike and sappers swing while idle men stand still")
{
    Player player;
    player.say("spawn spearman 0 0 0; spawn cavalry 1 0 -2; spawn sapper 0 20 0; spawn archer 0 -40 0; group "
               "1; group 3; order 1 attack 2; order 2 dig 22 -2 0 24 -1 2");
    Poser poser;
    std::map<Serial, std::pair<float, float>> beats;
    std::map<Serial, float> guards;
    for (int tick = 0; tick < 80; ++tick) {
        player.say("tick 1");
        poser.begin(player.controls().scene());
        for (UnitIndex unit = 0; unit < player.state().units.size(); ++unit) {
            const Figure figure = poser.figureOf(player.controls().scene(), unit, {});
            const Serial id = player.state().units.idOf(player.state().units.handleAt(unit));
            beats[id] = {std::min(beats[id].first, figure.beat), std::max(beats[id].second, figure.beat)};
            guards[id] = std::max(guards[id], figure.guard);
        }
    }
    for (const Serial busy : {1, 3}) {
        CHECK(beats[busy].first < -0.7F);
        CHECK(beats[busy].second > 0.7F);
        CHECK(guards[busy] == 1);
    }
    CHECK(beats[4] == std::pair(0.0F, 0.0F));
    CHECK(guards[4] == 0);
    CHECK(std::ranges::count(player.controls().scene().remnants, Remnant::Kind::Dug, &Remnant::kind) > 0);
}

} // namespace echelon::test
